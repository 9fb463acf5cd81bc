# Users need none of this: clmagma_lite.h is the whole library. README.md lists the targets.

CFLAGS ?= -O2
CXXFLAGS ?= -O2
BUILD ?= build
WARNINGS := -Wall -Wextra -pedantic -Wshadow $(if $(WERROR),-Werror)
OPENCL_LIBS ?= $(if $(filter Darwin,$(shell uname -s)),-framework OpenCL,-lOpenCL)

COMPILE_C = $(CC) -std=c99 $(WARNINGS) -I. $(CPPFLAGS) $(CFLAGS)
LIBRARY_OBJECT := $(BUILD)/clmagma_lite.o
KERNEL_SOURCES := $(sort $(shell find src -name '*.cl'))

# For the goals that must set the machine up first, and then build on every core.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
IN_PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
export CC CPPFLAGS LDFLAGS OPENCL_LIBS

.PHONY: all setup run generate fresh clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(LIBRARY_OBJECT)

setup:
	@sh tools/setup.sh

run: setup
	@$(MAKE) $(IN_PARALLEL) $(BUILD)/tour
	$(BUILD)/tour

$(BUILD)/tour: examples/tour.c clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS) $(OPENCL_LIBS)

# The implementation, compiled once from the shipped header, for the tests and the benchmark to link.
$(LIBRARY_OBJECT): clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) -DCLMAGMA_LITE_IMPLEMENTATION -x c -c $< -o $@

$(BUILD)/amalgamate: tools/amalgamate.c
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS)

# $(call regenerate,FILE,ARGUMENTS) leaves an unchanged file's date alone, so that nothing is rebuilt.
regenerate = $(BUILD)/amalgamate $2 >$(BUILD)/$1.new && { cmp -s $(BUILD)/$1.new $1 || cp $(BUILD)/$1.new $1; }
require_fresh = $(BUILD)/amalgamate $2 | cmp -s - $1 || { echo "$1 is stale: run 'make generate'" >&2; exit 1; }

generate: $(BUILD)/amalgamate
	@$(call regenerate,kernels.cl.h,kernels src $(KERNEL_SOURCES))
	@$(call regenerate,clmagma_lite.h,header src/clmagma_lite.h)

fresh: $(BUILD)/amalgamate
	@$(call require_fresh,kernels.cl.h,kernels src $(KERNEL_SOURCES))
	@$(call require_fresh,clmagma_lite.h,header src/clmagma_lite.h)

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard */*.mk))
