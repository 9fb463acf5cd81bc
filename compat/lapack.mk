# The preloadable LAPACK adapter. It exports only LAPACK's names.

$(BUILD)/compat/hidden_library.o: clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) -fPIC -fvisibility=hidden -DCLMAGMA_LITE_IMPLEMENTATION -x c -c $< -o $@

$(BUILD)/libclm_lapack.so: compat/lapack.c compat/staging.c compat/staging.h $(BUILD)/compat/hidden_library.o
	$(COMPILE_C) -shared -fPIC -fvisibility=hidden $(filter-out %.h,$^) -o $@ $(LDFLAGS) $(OPENCL_LIBS) -pthread
