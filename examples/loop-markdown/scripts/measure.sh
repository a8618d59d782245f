#!/bin/sh
# Counts the environment variables that src/ reads and docs/settings.md omits.
missing=0
for name in $(grep -rho 'BACKUP_[A-Z_]*' src | sort -u); do
  grep -qsw "$name" docs/settings.md || { echo "Not documented: $name"; missing=$((missing + 1)); }
done
echo "{\"undocumented\": $missing}" >metrics.json
