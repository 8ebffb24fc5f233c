/* Constructors and accessors of segue_value. */
#include <segue/value.h>

#include <string.h>

static const segue_value NIL = {SEGUE_NIL};

segue_value segue_boolean(bool boolean) { return (segue_value){SEGUE_BOOLEAN, .boolean = boolean}; }
segue_value segue_integer(int64_t integer) {
    return (segue_value){SEGUE_INTEGER, .integer = integer};
}
segue_value segue_number(double number) { return (segue_value){SEGUE_NUMBER, .number = number}; }

segue_value segue_string(const char *string) {
    return string ? (segue_value){SEGUE_STRING, .string = string, .count = strlen(string)} : NIL;
}

segue_value segue_list(const segue_value *items, size_t count) {
    return (segue_value){SEGUE_LIST, .items = items, .count = count};
}

segue_value segue_map(const segue_value *keys_and_values, size_t count) {
    return (segue_value){SEGUE_MAP, .items = keys_and_values, .count = count};
}

const segue_value *segue_field(const segue_value *map, const char *key) {
    for (size_t i = 0; key && map && map->type == SEGUE_MAP && i < map->count; i++) {
        const segue_value *entry_key = &map->items[2 * i];
        if (entry_key->type == SEGUE_STRING && entry_key->count == strlen(key) &&
            memcmp(entry_key->string, key, entry_key->count) == 0)
            return entry_key + 1;
    }
    return &NIL;
}

const segue_value *segue_item(const segue_value *list, size_t index) {
    return list && list->type == SEGUE_LIST && index < list->count ? &list->items[index] : &NIL;
}
