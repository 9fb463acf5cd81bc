# tests/public_api.txt lists what users may depend on. `make api` adds new entries, and never changes one.

PUBLIC_API := tests/public_api.txt

.PHONY: api check-api

$(BUILD)/declarations.txt: clmagma_lite.h tools/declarations.awk
	@mkdir -p $(@D)
	$(CC) -std=c99 $(CPPFLAGS) -x c -E $< -o $(BUILD)/declarations.i
	awk -f tools/declarations.awk $(BUILD)/declarations.i >$@

$(BUILD)/public_api.txt: $(BUILD)/declarations.txt tools/public-api.awk
	$(CC) -std=c99 $(CPPFLAGS) -x c -E -dM clmagma_lite.h | awk -f tools/public-api.awk $< - | LC_ALL=C sort >$@

api: $(BUILD)/public_api.txt
	LC_ALL=C sort -u -o $(PUBLIC_API) $(PUBLIC_API) $<

check-api: $(BUILD)/public_api.txt $(LIBRARY_OBJECT)
	@sh tools/check-api.sh $(PUBLIC_API) $^
