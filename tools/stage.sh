#!/usr/bin/env bash
# tools/stage.sh BUILD FOLDER: copies a build, with its runtimes, into a folder that can be moved.
set -euo pipefail
cd "$(dirname "$0")/.."
own=$2/lib/nngauge
agent=agents/linux-$(uname -m)

rm -rf "$2"
mkdir -p "$own/agents" "$2/licences"
cp "$1/nngauge" "$2"
cp -r "$1/lib/nngauge/"{page.html,converters} "$own"
cp -rL "$1/lib/nngauge/$agent" "$own/agents"
rm "$own/$agent/"*.stamp

# The packages' compiler writes its own folder into all that it links.
patchelf --remove-rpath "$2/nngauge" "$own/$agent/nngauge-agent"
# The old kind of rpath also serves the libraries that a runtime needs in turn.
find "$own/$agent" \( -name 'libnngauge_*.so' -o -name 'libncnn.so*' -o -name '_mnncengine*' \) \
  -exec patchelf --force-rpath --set-rpath "\$ORIGIN" {} \;
if [ -e "$1/lib/nngauge/nngauge-ms-convert" ]; then
  cp "$1/lib/nngauge/nngauge-ms-convert" "$own"
  patchelf --force-rpath --set-rpath "\$ORIGIN/$agent/mslite" "$own/nngauge-ms-convert"
fi

cp -r README.md README.zh.md LICENSE THIRD_PARTY.md docs "$2"
mkdir "$2/examples"
cp -r examples/{ci,tinynet} "$2/examples"
tools/copy_licences.sh "$2/licences" runtimes runtimes-gpu sources
