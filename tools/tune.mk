.PHONY: tune

tune: $(BUILD)/tune
	@$<

$(BUILD)/tune: tools/tune.c $(LIBRARY_OBJECT)
	$(COMPILE_C) $(LDFLAGS) $^ -o $@ $(OPENCL_LIBS)
