#include "string_list.h"

#include "allocation.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

static void grow_list(string_list *list) {
    int capacity;
    size_t size;
    if (ckd_add(&capacity, list->count, list->count + 1) ||
        ckd_mul(&size, capacity, sizeof *list->items))
        exit_out_of_memory();
    list->items = check_allocation(realloc(list->items, size));
}

void string_list_append(string_list *list, const char *text) {
    /* The capacity is not stored: it doubles each time `count` reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0) grow_list(list);
    list->items[list->count++] = check_allocation(strdup(text));
}

void string_list_free(string_list *list) {
    for (int i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
    *list = (string_list){};
}
