# The README's commands. CMake does the building.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Such as CMAKE_FLAGS=-DUNDERSTUDY_STRICT=ON
CMAKE_FLAGS ?=
# Such as CTEST_FLAGS="-R lab/levels"
CTEST_FLAGS ?=
MAKEFLAGS += --no-print-directory

build = cmake --preset release --log-level=WARNING $(CMAKE_FLAGS) $(1) >/dev/null && \
	cmake --build build --parallel $(JOBS)

VERSION := $(shell awk '/^project/ { print $$3 }' CMakeLists.txt)

.PHONY: all lean demo package windows godot wheel test test-install test-bindings test-windows test-long bench manual clean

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

windows:
	@tools/packages install web mingw windows-libraries
	tools/windows-libraries
	@cmake --preset windows --log-level=WARNING $(CMAKE_FLAGS) >/dev/null && cmake --build build/windows --parallel $(JOBS)
	@rm -rf build/windows/packed && cmake --install build/windows --prefix build/windows/packed >/dev/null
	cd build/windows/packed && cmake -E tar cf ../../understudy-$(VERSION)-windows.zip --format=zip *

godot:
	@rm -rf build/godot-plugin build/understudy-*-godot.zip && mkdir -p build/godot-plugin
	@cp -R bindings/godot/addons build/godot-plugin && cp LICENSE build/godot-plugin/addons/understudy
	cd build/godot-plugin && cmake -E tar cf ../understudy-$(VERSION)-godot.zip --format=zip addons

wheel:
	@tools/packages install build optional wheel
	@cmake --preset release --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
	@cmake --build build --parallel $(JOBS) --target understudy_python
	python3 -B bindings/python/packaging/backend.py build

test:
	@tools/packages install build optional web test
	@$(call build,-DUNDERSTUDY_TESTS=ON)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure $(CTEST_FLAGS)
	@test node_modules/.package-lock.json -nt package-lock.json || npm ci --no-audit --no-fund
	npm test

test-install:
	@tools/packages install build optional web package install
	tests/install/run

test-bindings: godot wheel
	@tools/packages install web godot mingw wine
	@cmake --build build --parallel $(JOBS) --target understudy
	tests/bindings/run
	tests/windows/run runtime

test-windows: windows
	@tools/packages install test wine
	@$(MAKE) all
	tests/windows/run program

test-long: test test-install test-bindings test-windows
	@tools/packages install slurm ci languages
	tests/languages/run
	tests/bindings/run long
	tests/macos/run
	cmake --preset sanitize --log-level=WARNING && cmake --build build/sanitize --parallel $(JOBS)
	ctest --test-dir build/sanitize --parallel $(JOBS) --output-on-failure --label-exclude measuring
	tools/fuzz 10
	PYTHONPATH=tests/support python3 -B tests/lab/shards/slurm.py
	UNDERSTUDY_KILLS=50 PYTHONPATH=tests/support python3 -B tests/lab/study/test_server_holds.py
	build/understudy evolve animat -o build/animat.model
	sha256sum -c tests/determinism/animat.sha256

bench:
	@tools/packages install build optional web bench
	@$(call build,-DUNDERSTUDY_BENCH=ON -DUNDERSTUDY_TESTS=OFF)
	bench/run build

# The generated pages and the screenshots of the manual.
manual:
	@tools/packages install build optional web test
	@$(call build,-DUNDERSTUDY_TESTS=ON)
	@test node_modules/.package-lock.json -nt package-lock.json || npm ci --no-audit --no-fund
	tools/reference build/understudy docs
	node tools/pictures.js build

clean:
	rm -rf build
