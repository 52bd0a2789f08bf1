#!/usr/bin/env bash
# gate.sh BASE FOLDER [FLAG...]: fails if the models in FOLDER are slower than they were at the
# commit BASE, or give other results. Run it in the root of your repository.
set -euo pipefail
base=$(mktemp -d)
trap 'rm -rf "$base"; git worktree prune' EXIT
# A checkout, unlike an archive, also brings the files that Git LFS holds.
git worktree add --quiet --detach "$base" "$1"

status=0
nngauge gate "$base/$2" "$2" --md gate.md --junit gate.xml "${@:3}" || status=$?
# Status 3 says that the machine was too noisy to tell. Give --strict to fail then too.
[ "$status" = 0 ] || [ "$status" = 3 ] || exit "$status"
