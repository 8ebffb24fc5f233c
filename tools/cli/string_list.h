/* A dynamic array that owns its strings. */
#ifndef SEGUE_CLI_STRING_LIST_H
#define SEGUE_CLI_STRING_LIST_H

typedef struct string_list {
    char **items;
    int count;
} string_list;

/* Appends a copy of `text`. Exits the process if an allocation fails. */
void string_list_append(string_list *list, const char *text);
void string_list_free(string_list *list);

#endif
