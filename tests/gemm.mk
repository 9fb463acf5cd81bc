$(BUILD)/tests/test_gemm_fallback: TEST_LINK_FLAGS += -Wl,--wrap=clCreateProgramWithSource,--wrap=clCreateBuffer,--wrap=clGetDeviceInfo,--wrap=clGetPlatformInfo
