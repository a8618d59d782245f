#!/bin/sh
latest=$(cat ~/latest-tag)
grep -q "\"tag\": \"$latest\"" deploy/manifest.json || { echo "The manifest's tag is not $latest."; exit 1; }
