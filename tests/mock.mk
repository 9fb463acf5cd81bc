# The programs that use mock/driver.h get the mock in place of OpenCL.

MOCK_OBJECTS := $(patsubst tests/%.c,$(BUILD)/tests/%.o,$(wildcard tests/mock/*.c)) $(BUILD)/tests/generated/idle.o
MOCKED := $(patsubst tests/%.c,$(BUILD)/tests/%,$(shell grep -l mock/driver.h tests/*.c))

$(BUILD)/tests/generated/idle.c: tests/generate/idle.awk $(BUILD)/declarations.txt
	@mkdir -p $(@D)
	awk -f $^ >$@

$(BUILD)/tests/generated/idle.o: WARNINGS += -Wno-unused-parameter
$(MOCK_OBJECTS) $(MOCKED:=.o): tests/mock/driver.h
$(MOCKED): $(MOCK_OBJECTS)

$(BUILD)/tests/record_programs: $(addprefix $(BUILD)/tests/,record_programs.o generated/routines.o support.a) \
    $(LIBRARY_OBJECT)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter-out %.a,$^) $(filter %.a,$^) -o $@ -lm
