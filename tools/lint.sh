#!/usr/bin/env bash
# Checks format, lint and types: tools/lint.sh [--fix] [PATH...]. `--fix` only reformats.
# `make lint` installs the linters and configures the build first.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH="$NNGAUGE_CACHE/test-python/bin:$PATH"
clang="$NNGAUGE_CACHE/clang-tools/bin"

fix=false
if [ "${1:-}" = --fix ]; then
  fix=true
  shift
fi
mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "$@")

# each PATTERN XARGS-ARGUMENT...: runs a command on the files whose path matches.
each() {
  local pattern=$1
  shift
  printf '%s\n' "${files[@]}" | { grep -E "$pattern" || true; } | xargs -r -d '\n' "$@"
}

if $fix; then
  each '\.(cpp|h|hpp)$' "$clang/clang-format" -i
  each '\.py$' ruff check --quiet --select I --fix
  each '\.py$' ruff format --quiet
  exit
fi

echo "lint: clang-format, ruff, mypy, shellcheck"
each '\.(cpp|h|hpp)$' "$clang/clang-format" --dry-run --Werror
each '\.py$' ruff format --quiet --check
each '\.py$' ruff check --quiet
each '^(tools|bench|examples)/.*\.py$' mypy --no-error-summary
each '\.sh$|^\.ci/run$' shellcheck

echo "lint: clang-tidy"
each '\.cpp$' -n 1 -P "$(nproc)" "$clang/clang-tidy" -p build --quiet
