# Runs the examples of the dense solver and of a least-squares fit. Pass the order or the number of samples in ARGS.

.PHONY: solve fit

solve fit: %: $(BUILD)/examples/%
	$< $(ARGS)

$(BUILD)/examples/solve $(BUILD)/examples/fit: $(BUILD)/examples/%: examples/%.c clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS) $(OPENCL_LIBS) -lm
