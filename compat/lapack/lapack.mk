# The preloadable LAPACK adapter. It exports only LAPACK's names.

LAPACK_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard compat/lapack/*.c))

$(BUILD)/libclm_lapack.so: $(LAPACK_OBJECTS) $(PRELOAD_OBJECTS) compat/lapack/lapack.exports
	$(LINK_DROP_IN)
