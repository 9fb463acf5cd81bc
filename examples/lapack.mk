# Runs the dense solver's example. Pass the order in ARGS.

.PHONY: solve

solve: $(BUILD)/examples/solve
	$< $(ARGS)

$(BUILD)/examples/solve: examples/solve.c clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS) $(OPENCL_LIBS) -lm
