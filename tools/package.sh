#!/usr/bin/env bash
# tools/package.sh BUILD FOLDER [SYSTEM]: writes that build's archive and wheel to the folder.
# SYSTEM goes into the wheel's tag.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$("$1/nngauge" --version | sed -n '1s/.* //p')
name=nngauge-$version-linux-$(uname -m)

mkdir -p "$2"
rm -f "$2"/nngauge-[0-9]*
tools/stage.sh "$1" "$1/stage/$name"
tar -C "$1/stage" --owner=0 --group=0 -czf "$2/$name.tar.gz" "$name"
NNGAUGE_STAGE=$PWD/$1/stage/$name NNGAUGE_WHEEL_SYSTEM=${3:-linux} \
  "$NNGAUGE_CACHE/setup-python/bin/pip" wheel --quiet --no-deps --wheel-dir "$2" .
ls -sh "$2"/nngauge-[0-9]*
