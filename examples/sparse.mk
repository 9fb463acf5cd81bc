# The examples that take a Matrix Market file.

$(BUILD)/spmv $(BUILD)/cg: $(BUILD)/%: examples/%.c examples/sparse_problem.h clmagma_lite.h | setup
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS) $(OPENCL_LIBS) -lm

$(BUILD)/mtx_solve: examples/mtx_solve.c clmagma_lite.h | setup
	@mkdir -p $(@D)
	$(COMPILE_C) $< -o $@ $(LDFLAGS) $(OPENCL_LIBS)
