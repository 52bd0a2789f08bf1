#!/usr/bin/env bash
# tools/package_agent.sh FOLDER: writes the standalone agent's archive and wheel there.
# Each unpacks into nngauge's own package of the same kind, which then finds the agent.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(build/nngauge --version | sed -n '1s/.* //p')
name=nngauge_agent_aarch64-$version
mkdir -p "$1"
out=$(realpath "$1")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
program=$stage/wheel/nngauge/program
agent=$program/lib/nngauge/agents/linux-aarch64
licences=$program/licences/agent-aarch64

mkdir -p "$(dirname "$agent")" "$licences/system"
cp -rL build/lib/nngauge/agents/linux-aarch64 "$agent"
rm "$agent/"*.stamp
for plugin in "$agent"/*/libnngauge_*.so; do
  patchelf --force-rpath --set-rpath "\$ORIGIN" "$plugin"
done

cp LICENSE THIRD_PARTY.md "$licences"
tools/copy_licences.sh "$licences" runtimes-aarch64 sources
cp /usr/share/common-licenses/{GPL-3,LGPL-2.1} "$licences/system"
for package in libc6 libstdc++6 libgcc-s1 libgomp1; do
  cp "/usr/share/doc/$package-arm64-cross/copyright" "$licences/system/$package.copyright"
  dpkg-query --show --showformat="\${Package} \${Version}, built from \${Built-Using}\n" "$package-arm64-cross"
done >"$licences/system/SOURCES"
echo "These are Debian's builds, unchanged. \`apt-get source\` gives their sources." >>"$licences/system/SOURCES"

rm -f "$out/"nngauge_agent_aarch64-*
tar -C "$(dirname "$program")" --owner=0 --group=0 -czf "$out/$name.tar.gz" \
  --transform "s/^program/nngauge-$version-linux-$(uname -m)/" program

info=$stage/wheel/$name.dist-info
mkdir "$info"
printf '%s\n' "Metadata-Version: 2.1" "Name: nngauge_agent_aarch64" "Version: $version" \
  "Summary: nngauge's agent for 64-bit ARM devices and for --on arm" \
  "Requires-Dist: nngauge==$version" >"$info/METADATA"
# It holds nothing that the host's processor executes.
printf '%s\n' "Wheel-Version: 1.0" "Generator: nngauge" "Root-Is-Purelib: false" "Tag: py3-none-any" >"$info/WHEEL"
"$NNGAUGE_CACHE/setup-python/bin/python" -m wheel pack --dest-dir "$out" "$stage/wheel" >/dev/null
ls -sh "$out/$name"*
