# The preloadable LAPACK adapter. It exports only LAPACK's names.

$(BUILD)/libclm_lapack.so: compat/lapack/lapack.c compat/lapack/lapack.exports $(COMPAT_HEADERS) $(STAGING_OBJECTS)
	$(COMPILE_C) -shared -fPIC -Wl,--version-script,compat/lapack/lapack.exports $< $(STAGING_OBJECTS) -o $@ \
	    $(LDFLAGS) $(OPENCL_LIBS) -pthread
