# With a private copy of the library, since the tests link their own.
$(BUILD)/compat/magma.o: compat/magma.c $(wildcard compat/magma*.h compat/magma/*.h) clmagma_lite.h
	@mkdir -p $(@D)
	$(COMPILE_C) -DCLMAGMA_LITE_STATIC -c $< -o $@

$(BUILD)/tests/test_magma.o: compat/magma.h
$(BUILD)/tests/test_magma: $(BUILD)/compat/magma.o
