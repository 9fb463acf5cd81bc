# `make fuzz` needs clang. FUZZ_ARGS go to libFuzzer; the inputs that it finds are kept in $(BUILD)/fuzz.

FUZZ_ARGS ?= -max_total_time=60

.PHONY: fuzz

fuzz: $(BUILD)/fuzz_mtx
	@mkdir -p $(BUILD)/fuzz
	$< -artifact_prefix=$(BUILD)/ -max_len=2000 $(FUZZ_ARGS) $(BUILD)/fuzz tests/fuzz_seeds

$(BUILD)/fuzz_mtx: tests/fuzz_mtx.c clmagma_lite.h
	@mkdir -p $(@D)
	clang -std=c99 $(WARNINGS) -I. -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $< -o $@ $(OPENCL_LIBS)
