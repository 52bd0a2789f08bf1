# A thin front over tools/setup.sh and the CMake presets.
export NNGAUGE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/nngauge
export CCACHE_DIR ?= $(NNGAUGE_CACHE)/ccache
export CCACHE_BASEDIR ?= $(CURDIR)
export PATH := $(NNGAUGE_CACHE)/build-tools/bin:$(PATH)
export NINJA_STATUS ?= [%f/%t, about %W left]$(shell echo ' ')
PRESET ?= release
PYTHON := $(NNGAUGE_CACHE)/test-python/bin/python
BENCH ?= overhead stream thread_pools peers scale large ratio compare profile diverge depth tune gate checking verdict porting quantising
FUZZ_SECONDS ?= 20
EXAMPLE := examples/tinynet

.PHONY: all gpu demo test test-arm test-package lint format fuzz sanitize portable ndk agent harmony stage package bench clean

all:
	@tools/setup.sh libraries runtimes web
	@cmake --preset $(PRESET) --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
	@cmake --build build

# Once it has run, every build has the GPU's backends.
gpu:
	@tools/setup.sh gpu
	@$(MAKE) --no-print-directory all

demo: all
	build/nngauge run $(EXAMPLE) --reference $(EXAMPLE)/tinynet.onnx \
		--xlsx build/demo.xlsx $$(test -e build/lib/nngauge/page.html && echo --html build/demo.html)

test: gpu
	@tools/setup.sh test package
	cmake --build build --target tests
	ctest --test-dir build --output-on-failure
	$(PYTHON) -m pytest --ignore=tests/arm

test-arm: all
	@tools/setup.sh test package machine portable musl ncnn-source
	$(MAKE) agent FOR=aarch64
	cmake --build build --target tests
	NNGAUGE_NDK=quick $(PYTHON) -m pytest tests/arm tests/ndk/test_builds.py

lint: all
	@tools/setup.sh test lint
	tools/lint.sh

format:
	@tools/setup.sh web test lint
	tools/lint.sh --fix

fuzz:
	@tools/setup.sh libraries test fuzz
	@cmake --preset fuzz --log-level=ERROR >/dev/null
	cmake --build build/fuzz --target fuzzers
	$(PYTHON) -m fuzz.run build/fuzz $(FUZZ_SECONDS)

sanitize: gpu
	@tools/setup.sh test
	cmake --build build --target tests
	tools/sanitize.sh address
	tools/sanitize.sh threads

portable: all
	@tools/setup.sh test portable arm
	cmake --build build --target tests
	tools/portable.sh

ndk: all
	@tools/setup.sh test portable musl ncnn-source
	NNGAUGE_NDK=whole $(PYTHON) -m pytest tests/ndk

# FOR is ohos, android or aarch64.
agent:
	$(if $(FOR),,$(error Say which: make agent FOR=ohos, FOR=android or FOR=aarch64))
	@tools/setup.sh libraries ncnn-source $(if $(filter aarch64,$(FOR)),arm)
	@cmake --preset $(FOR) --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
	cmake --build build/$(FOR) --target agent

harmony:
	@tools/setup.sh libraries ncnn-source web
	@cmake --preset $(PRESET) --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
	@cmake --build build --target page
	@python3 tools/prepare_app.py

stage: gpu
	@tools/setup.sh package
	tools/stage.sh build build/stage/nngauge

# NCNN=native saves a quarter of an hour, but the packages then suit this processor and system alone.
package: gpu
	@tools/setup.sh package
ifeq ($(NCNN),native)
	tools/package.sh build dist
else
	@tools/setup.sh manylinux
	@cmake --preset package --log-level=WARNING >/dev/null
	cmake --build build/package
	tools/package.sh build/package dist manylinux_2_34
endif
	$(MAKE) agent FOR=aarch64
	tools/package_agent.sh dist

# The packages as they are published, and pip's build from the last commit.
test-package: package
	@tools/setup.sh test
	NNGAUGE_DIST=dist NNGAUGE_GIT_INSTALL=1 $(PYTHON) -m pytest tests/package/test_install.py

bench: all
	@tools/setup.sh test
	cmake --build build --target benchmarks
	for name in $(BENCH); do $(PYTHON) -m bench.$$name || exit; done

clean:
	rm -rf build
