# The preloadable LAPACK adapter. It exports only LAPACK's names.

$(BUILD)/libclm_lapack.so: compat/lapack.c compat/lapack.exports compat/blas.h compat/staging.h $(STAGING_OBJECTS)
	$(COMPILE_C) -shared -fPIC -Wl,--version-script,compat/lapack.exports $< $(STAGING_OBJECTS) -o $@ \
	    $(LDFLAGS) $(OPENCL_LIBS) -pthread
