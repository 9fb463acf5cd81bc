.PHONY: devices

all test-programs: $(BUILD)/devices

devices: $(BUILD)/devices
	@$<

$(BUILD)/devices: tools/devices.c $(LIBRARY_OBJECT)
	$(COMPILE_C) $(LDFLAGS) $^ -o $@ $(OPENCL_LIBS) -ldl
