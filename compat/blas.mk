# The BLAS adapter as a drop-in libblas.so.3, and Netlib's test programs run on it.

STAGING_OBJECTS := $(BUILD)/compat/staging.o $(BUILD)/compat/clmagma_lite.o
BLAS_OBJECTS := $(patsubst %,$(BUILD)/compat/%.o,blas1 blas2 blas3 blas_errors)

.PHONY: netlib

$(BUILD)/compat/clmagma_lite.o: clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) -fPIC -DCLMAGMA_LITE_IMPLEMENTATION -x c -c $< -o $@

$(BLAS_OBJECTS) $(BUILD)/compat/staging.o: $(BUILD)/compat/%.o: compat/%.c compat/blas.h compat/staging.h clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) -fPIC -c $< -o $@

$(BUILD)/libblas.so.3: $(BLAS_OBJECTS) $(STAGING_OBJECTS) compat/blas.exports
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,libblas.so.3 -Wl,--version-script,compat/blas.exports \
	    $(filter %.o,$^) -o $@ $(OPENCL_LIBS) -pthread

$(BUILD)/tests/test_blas_adapter: $(BLAS_OBJECTS) $(BUILD)/compat/staging.o

# SIZES=large adds sizes up to 65. PROGRAMS=xblat2d picks some.
netlib: $(BUILD)/libblas.so.3
	@sh tests/netlib.sh $(BUILD) $(or $(SIZES),stock) $(PROGRAMS)
