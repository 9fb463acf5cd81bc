$(BUILD)/tests/test_gemm_fallback: TEST_LINK_FLAGS += -Wl,--wrap=clCreateProgramWithSource,--wrap=clGetDeviceInfo,--wrap=clGetPlatformInfo
