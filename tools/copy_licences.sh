#!/usr/bin/env bash
# tools/copy_licences.sh FOLDER PART...: copies the licences below those parts of the cache.
set -euo pipefail
(cd "$NNGAUGE_CACHE" && find "${@:2}" -type f \
  \( -iname 'licen[sc]e*' -o -iname '*notices*' -o -name copyright -o -name COPYING \) -print0 |
  tar --null -T - -c) | tar -C "$1" -x
