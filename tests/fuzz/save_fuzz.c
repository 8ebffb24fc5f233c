/* Reads the input as a save file, and as the payload of a save file with a valid checksum. */
#include "target.h"

#include "runtime/base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char MAIN_SCRIPT[] =
    "local function isDeepEqual(a, b, visited)\n"
    "  if type(a) ~= 'table' then return ('%q'):format(a) == ('%q'):format(b) end\n"
    "  if visited[a] then return visited[a] == b end\n"
    "  visited[a] = b\n"
    "  for key, value in pairs(a) do\n"
    "    if type(key) ~= 'table' and not isDeepEqual(value, b[key], visited) then return false "
    "end\n"
    "  end\n"
    "  return true\n"
    "end\n"
    "function checkSlot(slot)\n"
    "  local data, errorMessage = segue.save.read(slot)\n"
    "  assert(not data ~= not errorMessage, 'save.read must return either a table or an error')\n"
    "  local ok, result = pcall(segue.save.write, slot, data or {})\n"
    "  if not ok then return assert(result:find('nested more than'), result) end\n"
    "  assert(result == not errorMessage, 'save.write must overwrite only a valid save')\n"
    "  assert(not data or isDeepEqual(data, segue.save.read('written'), {}),\n"
    "    'the data changed in a write and read round trip')\n"
    "end";

enum { RAW_SAVE, CHECKSUMMED_SAVE, WRITTEN_SAVE, FILE_COUNT };

static memory_file save_files[FILE_COUNT + 1] = {
    {"raw.save"}, {"checksummed.save"}, {"written.save"}};

static const char *store_written_save(void *, const char *, const void *bytes, size_t size) {
    void *copy = realloc((void *)save_files[WRITTEN_SAVE].bytes, size);
    assert_invariant(copy, "out of memory");
    save_files[WRITTEN_SAVE].bytes = memcpy(copy, bytes, save_files[WRITTEN_SAVE].size = size);
    return nullptr;
}

static segue_runtime *create_runtime() {
    static memory_file game[] = {
        TEXT_FILE("game.lua", "return { id = 'g', main = 'main.lua', start = {}, screens = {} }"),
        TEXT_FILE("main.lua", MAIN_SCRIPT),
        {}};
    static segue_store files, saves;
    files = create_memory_store(game);
    saves = create_memory_store(save_files);
    saves.write = store_written_save;
    segue_config config = create_fuzz_config(&files);
    config.saves = &saves;
    config.script_seconds = 60;
    segue_runtime *runtime;
    assert_invariant(segue_create(&config, &runtime) == SEGUE_OK, "segue_create failed");
    return runtime;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static segue_runtime *runtime;
    if (!runtime) runtime = create_runtime();
    constexpr int MAX_HEADER_SIZE = 64;
    char *checksummed_bytes = malloc(MAX_HEADER_SIZE + size);
    assert_invariant(checksummed_bytes, "out of memory");
    size_t header_size =
        (size_t)snprintf(checksummed_bytes, MAX_HEADER_SIZE, "segue save 1 %016" PRIx64 "\n",
                         seg_hash_bytes(0, data, size));
    memcpy(checksummed_bytes + header_size, data, size);
    checksummed_bytes[header_size + size] = '\n';
    save_files[RAW_SAVE] = (memory_file){"raw.save", data, size};
    save_files[CHECKSUMMED_SAVE] =
        (memory_file){"checksummed.save", checksummed_bytes, header_size + size + 1};
    segue_status status = segue_eval(runtime, "checkSlot('raw') checkSlot('checksummed')");
    assert_invariant(status == SEGUE_OK, segue_last_error(runtime));
    free(checksummed_bytes);
    return 0;
}
