#!/usr/bin/env bash
# Puts into harmony/ what DevEco Studio cannot make: libraries' sources, the page and a first model.
# They are plain copies, so that the checkout can then be opened on Windows or macOS.
set -euo pipefail
cd "$(dirname "$0")/.."
resources=harmony/entry/src/main/resources

rm -rf harmony/third_party
mkdir -p harmony/third_party "$resources/rawfile" "$resources/resfile"
tar -C "$NNGAUGE_CACHE" --exclude=.pc --exclude=debian --exclude=share -c sources ncnn-source |
  tar -C harmony/third_party -x
find harmony/third_party -type l -delete

# ArkWeb shows the first; the core fills in the second to save a report.
cp build/lib/nngauge/page.html "$resources/rawfile"
cp build/lib/nngauge/page.html "$resources/resfile"
if [ ! -e "$resources/resfile/bundled" ]; then
  mkdir "$resources/resfile/bundled"
  cp -r examples/tinynet "$resources/resfile/bundled/models"
fi
echo "Open harmony/ in DevEco Studio; docs/harmonyos.md has the next steps."
