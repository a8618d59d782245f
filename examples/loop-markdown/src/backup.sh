#!/bin/sh
# Packs a directory into an archive that is named for the day.
tar -czf "${BACKUP_TARGET:-.}/${BACKUP_PREFIX:-backup}-$(date +%F).tar.gz" "${BACKUP_SOURCE:?}"
