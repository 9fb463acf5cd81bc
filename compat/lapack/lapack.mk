# The preloadable LAPACK adapter. It exports only LAPACK's names.

$(BUILD)/libclm_lapack.so: $(BUILD)/compat/lapack/lapack.o $(PRELOAD_OBJECTS) compat/lapack/lapack.exports
	$(LINK_DROP_IN)
