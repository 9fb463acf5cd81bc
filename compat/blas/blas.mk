# The BLAS adapter as a drop-in libblas.so.3, and Netlib's test programs run on it.

BLAS_OBJECTS := $(patsubst %,$(BUILD)/compat/blas/%.o,level1 level2 level3 errors)

.PHONY: netlib

$(BUILD)/libblas.so.3: $(BLAS_OBJECTS) $(STAGING_OBJECTS) compat/blas/blas.exports
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,libblas.so.3 -Wl,--version-script,compat/blas/blas.exports \
	    $(filter %.o,$^) -o $@ $(OPENCL_LIBS) -pthread

$(BUILD)/tests/test_blas_adapter: $(BLAS_OBJECTS) $(BUILD)/compat/staging/staging.o

# SIZES=large adds sizes up to 65. PROGRAMS=xblat2d picks some.
netlib: $(BUILD)/libblas.so.3
	@sh tests/netlib.sh $(BUILD) $(or $(SIZES),stock) $(PROGRAMS)
