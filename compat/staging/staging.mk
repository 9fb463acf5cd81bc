# What every drop-in library links: the staging of host arrays, and the library itself.

STAGING_OBJECTS := $(BUILD)/compat/staging/staging.o $(BUILD)/compat/clmagma_lite.o
COMPAT_HEADERS := compat/blas/blas.h $(wildcard compat/staging/*.h) clmagma_lite.h

$(BUILD)/compat/clmagma_lite.o: clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) -fPIC -DCLMAGMA_LITE_IMPLEMENTATION -x c -c $< -o $@

$(BUILD)/compat/%.o: compat/%.c $(COMPAT_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE_C) -fPIC -c $< -o $@
