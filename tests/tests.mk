# Each tests/test_NAME.c is a program and each tests/test_NAME.sh a script. ONLY=NAME runs those that begin so.

TEST_PROGRAMS := $(patsubst tests/%.c,$(BUILD)/tests/%,$(sort $(wildcard tests/test_$(ONLY)*.c)))
TEST_SCRIPTS := $(sort $(wildcard tests/test_$(ONLY)*.sh))
TEST_HEADERS := $(wildcard tests/support/*.h) clmagma_lite.h
TEST_SUPPORT := $(BUILD)/tests/support.a

.PHONY: test test-programs

test: fresh test-programs
	@SHARED='$(abspath $(SHARED))' BUILD='$(BUILD)' sh tests/run.sh $(TEST_PROGRAMS) $(TEST_SCRIPTS)

test-programs: $(TEST_PROGRAMS)

$(BUILD)/tests/%.o: tests/%.c $(TEST_HEADERS)
	@mkdir -p $(@D)
	$(COMPILE_C) -c $< -o $@

$(TEST_SUPPORT): $(patsubst tests/%.c,$(BUILD)/tests/%.o,$(wildcard tests/support/*.c))
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(TEST_SUPPORT) $(LIBRARY_OBJECT)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@ $(TEST_LINK_FLAGS) $(OPENCL_LIBS) -lm -pthread
