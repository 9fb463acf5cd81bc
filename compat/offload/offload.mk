# The preloadable level-3 offload, and the benchmark that finds the size from which it pays.

.PHONY: offload bench-offload

offload: $(BUILD)/libclm_offload.so

$(BUILD)/compat/offload/level3.o: compat/blas/level3.c $(COMPAT_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE_C) -fPIC -D'FORTRAN_NAME(name)=device_##name' -c $< -o $@

$(BUILD)/libclm_offload.so: compat/offload/offload.c $(BUILD)/compat/offload/level3.o $(STAGING_OBJECTS) compat/offload/offload.exports
	$(COMPILE_C) -fPIC -shared -Wl,--version-script,compat/offload/offload.exports $(LDFLAGS) \
	    $(filter %.c %.o,$^) -o $@ $(OPENCL_LIBS) -ldl -pthread

$(BUILD)/bench/offload: bench/offload.c
	@mkdir -p $(@D)
	$(COMPILE_C) $(LDFLAGS) $< -o $@ -ldl -lm

bench-offload: $(BUILD)/bench/offload $(BUILD)/libclm_offload.so
	$^ $(ARGS)
