# The README's commands. CMake does the building.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Such as CMAKE_FLAGS=-DUNDERSTUDY_STRICT=ON
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory

build = cmake --preset release --log-level=WARNING $(CMAKE_FLAGS) $(1) >/dev/null && \
	cmake --build build --parallel $(JOBS)

.PHONY: all lean demo package test test-install test-long bench clean

all:
	@tools/packages check build optional
	@$(call build,-DUNDERSTUDY_TESTS=OFF -DUNDERSTUDY_BENCH=OFF)

lean:
	@tools/packages check build
	@cmake --preset lean --log-level=WARNING $(CMAKE_FLAGS) >/dev/null && cmake --build build/lean --parallel $(JOBS)

demo:
	@tools/packages install build optional web
	@$(MAKE) all
	build/understudy playtest examples/levels/townhouse.obj -o out

package:
	@tools/packages install build optional web package
	@$(MAKE) all
	cd build && cpack

test:
	@tools/packages install build optional web test
	@$(call build,-DUNDERSTUDY_TESTS=ON)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure
	@test node_modules/.package-lock.json -nt package-lock.json || npm ci --no-audit --no-fund
	npm test

test-install:
	@tools/packages install build optional web package install
	tests/install/run

test-long: test test-install
	@tools/packages install slurm ci
	tools/fuzz 10
	PYTHONPATH=tests/support python3 -B tests/lab/shards/slurm.py
	UNDERSTUDY_KILLS=50 PYTHONPATH=tests/support python3 -B tests/lab/study/test_server_holds.py
	build/understudy evolve animat -o build/animat.model
	sha256sum -c tests/determinism/animat.sha256

bench:
	@tools/packages install build optional web bench
	@$(call build,-DUNDERSTUDY_BENCH=ON -DUNDERSTUDY_TESTS=OFF)
	bench/run build

clean:
	rm -rf build
