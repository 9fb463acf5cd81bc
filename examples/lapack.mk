# Runs the examples of the dense solver, a least-squares fit and principal components. ARGS has the order or the samples.

.PHONY: solve fit pca

solve fit pca: %: $(BUILD)/examples/%
	$< $(ARGS)

$(BUILD)/examples/solve $(BUILD)/examples/fit $(BUILD)/examples/pca: $(BUILD)/examples/%: examples/%.c clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS) $(OPENCL_LIBS) -lm
