#!/usr/bin/env bash
# Builds and tests the core as devices need it. `make portable` prepares the host's build first.
set -euo pipefail
cd "$(dirname "$0")/.."
# Under CI the tests insist on all five runtimes, and these builds have two.
unset CI
python="$NNGAUGE_CACHE/test-python/bin/python"
quick=(--log-level=WARNING -DNNGAUGE_TESTS=ON -DNNGAUGE_NCNN_SOURCE=
  -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_C_FLAGS_RELEASE=-O0)

# check FOLDER [EMULATOR...]: the unit tests, and the program's with ONNX Runtime and the NPU.
check() {
  cp build/lib/nngauge/page.html "$1/lib/nngauge"
  # MindSpore Lite's C API shows no inner tensors.
  GTEST_FILTER='-*ShowsInnerTensors*/mslite' ctest --test-dir "$1" --output-on-failure
  NNGAUGE_BUILD="$PWD/$1" NNGAUGE_EMULATOR="${*:2}" "$python" -m pytest -q \
    tests/cli/test_portable.py tests/cli/test_npu.py
}

echo "portable: the app's own CMake project, with clang 15 and libc++ 15"
cmake -S harmony/entry/src/main/cpp -B build/libcxx -G Ninja "${quick[@]}" \
  --toolchain "$PWD/tests/ndk/ohos.toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
  -DNNGAUGE_CACHE="$NNGAUGE_CACHE" -DNNGAUGE_ORT_ROOT="$NNGAUGE_CACHE/runtimes/ort" >/dev/null
cmake --build build/libcxx --target entry nngauge nngauge-agent tests
check build/libcxx/core

echo "portable: AArch64, under qemu"
cmake --preset aarch64 -B build/qemu -DNNGAUGE_AGENTS="$PWD/build/qemu/agents" "${quick[@]}" \
  -DNNGAUGE_FETCHED_RUNTIMES= -DNNGAUGE_ORT_ROOT="$NNGAUGE_CACHE/runtimes-aarch64/ort" >/dev/null
cmake --build build/qemu --target all tests
check build/qemu qemu-aarch64 -L /usr/aarch64-linux-gnu
