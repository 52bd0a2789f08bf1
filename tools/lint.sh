#!/usr/bin/env bash
# Checks format, lint and types: tools/lint.sh [--fix] [PATH...]. `--fix` only reformats.
# `make lint` installs the linters first.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH="$NNGAUGE_CACHE/test-python/bin:$NNGAUGE_CACHE/node/bin:$PWD/web/node_modules/.bin:$PATH"
clang="$NNGAUGE_CACHE/clang-tools/bin"

fix=false
if [ "${1:-}" = --fix ]; then
  fix=true
  shift
fi
mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "$@" |
  while read -r file; do if [ -f "$file" ]; then echo "$file"; fi; done)

# each PATTERN XARGS-ARGUMENT...: runs a command on the files whose path matches.
each() {
  local pattern=$1
  shift
  printf '%s\n' "${files[@]}" | { grep -E "$pattern" || true; } | xargs -r -d '\n' "$@"
}

scripts='^(tests|tools)/.*\.js$|^harmony/.*\.ts$'
wants_web() { [[ " ${files[*]}" == *" web/"* ]]; }

if $fix; then
  each '\.(cpp|h|hpp)$' "$clang/clang-format" -i
  each '\.py$' ruff check --quiet --select I --fix
  each '\.py$' ruff format --quiet
  if wants_web; then (cd web && prettier --write --log-level warn .); fi
  each "$scripts" prettier --config web/.prettierrc.json --write --log-level warn
  exit
fi

echo "lint: clang-format, ruff, mypy, shellcheck"
each '\.(cpp|h|hpp)$' "$clang/clang-format" --dry-run --Werror
each '\.py$' ruff format --quiet --check
each '\.py$' ruff check --quiet
each '^(converters|tools|bench|examples|fuzz|python)/.*\.py$' mypy --no-error-summary
each '\.sh$|^\.ci/run$' shellcheck

if wants_web; then
  echo "lint: Prettier, ESLint, tsc"
  (cd web && node make-types.js && prettier --check --log-level warn . && eslint --max-warnings 0 . && tsc)
fi
each "$scripts" prettier --config web/.prettierrc.json --check --log-level warn
each '^(tests|tools)/.*\.js$' eslint --config web/eslint.config.js --max-warnings 0
if [[ " ${files[*]}" == *" harmony/"* ]]; then
  echo "lint: ArkTS"
  node tools/arkts/check.js
fi
echo "lint: clang-tidy"
cmake --preset lint --log-level=ERROR >/dev/null
each '\.cpp$' -n 1 -P "$(nproc)" "$clang/clang-tidy" -p build/lint --quiet
