#!/usr/bin/env bash
# `tools/sanitize.sh address` runs the suite under the address and undefined-behaviour sanitizers,
# and `threads` runs what has threads under the thread sanitizer. Further words go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
kind=$1
shift
# A plug-in that does not load must fail its tests, not skip them.
export CI=true

# A finding ends the process with a status that no test expects. Crashes are left to nngauge,
# which has to name their signal.
common=exitcode=99:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1
if [ "$kind" = address ]; then
  export ASAN_OPTIONS="$common:max_allocation_size_mb=2048:hard_rss_limit_mb=4096"
  export UBSAN_OPTIONS="$common:print_stacktrace=1"
  export LSAN_OPTIONS="suppressions=$PWD/tests/support/leaks.supp:print_suppressions=0"
  library=libasan.so
  # The GPU's drivers keep memory until the process ends.
  suites=(--exclude-regex conformance_gpu)
  tests=(tests --ignore=tests/package)
else
  # The runtimes' own locks are out of the sanitizer's sight.
  export TSAN_OPTIONS="$common:halt_on_error=1:ignore_noninstrumented_modules=1"
  library=libtsan.so
  # These have MindSpore Lite call back from its threads, which it then joins unseen.
  suites=(--exclude-regex '^conformance$|conformance_gpu|mslite_ndk')
  tests=(tests/page/test_{server,app,phone}.py tests/cli/test_compare{,_models}.py tests/devices/test_on.py)
fi

NNGAUGE_SANITIZER="$(c++ -print-file-name=$library) $NNGAUGE_CACHE/node/lib/libstdc++.so.6"
export NNGAUGE_SANITIZER NNGAUGE_BUILD="$PWD/build/$kind"
cmake --preset "$kind" --log-level=WARNING >/dev/null
cmake --build "$NNGAUGE_BUILD" --target all tests
ctest --test-dir "$NNGAUGE_BUILD" --output-on-failure "${suites[@]}"
"$NNGAUGE_CACHE/test-python/bin/python" -m pytest "${tests[@]}" "$@"
