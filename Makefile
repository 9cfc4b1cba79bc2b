# The README's commands. CMake does the building.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Such as CMAKE_FLAGS=-DUNDERSTUDY_STRICT=ON
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory

build = cmake --preset release --log-level=WARNING $(CMAKE_FLAGS) $(1) >/dev/null && \
	cmake --build build --parallel $(JOBS)

.PHONY: all demo test bench clean

all:
	@tools/packages check build
	@$(call build,-DUNDERSTUDY_TESTS=OFF -DUNDERSTUDY_BENCH=OFF)

demo:
	@tools/packages install build
	@$(MAKE) all
	build/understudy playtest examples/levels/museum.txt -o out

test:
	@tools/packages install build test
	@$(call build,-DUNDERSTUDY_TESTS=ON)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure

bench:
	@tools/packages install build bench
	@$(call build,-DUNDERSTUDY_BENCH=ON -DUNDERSTUDY_TESTS=OFF)
	bench/run build

clean:
	rm -rf build
