#include "runtime/base/hint.h"

#include <ctype.h>
#include <stdio.h>

static size_t get_minimum(size_t a, size_t b) { return a < b ? a : b; }

static bool equals_ignoring_case(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Case-insensitive. An insertion, deletion, substitution or adjacent transposition costs 1. */
static size_t compute_edit_distance(const char *a, size_t a_length, const char *b,
                                    size_t b_length) {
    size_t rows[3][SEG_HINT_MAX_LENGTH + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *previous_row = rows[(i + 2) % 3],
               *second_previous_row = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t substitution_cost =
                previous_row[j - 1] + !equals_ignoring_case(a[i - 1], b[j - 1]);
            row[j] = get_minimum(substitution_cost, get_minimum(previous_row[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && equals_ignoring_case(a[i - 1], b[j - 2]) &&
                equals_ignoring_case(a[i - 2], b[j - 1]))
                row[j] = get_minimum(row[j], second_previous_row[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

seg_spelling_hint seg_spelling_hint_create(const char *misspelled_name) {
    return (seg_spelling_hint){.misspelled_name = misspelled_name,
                               .best_distance = (strlen(misspelled_name) + 1) / 2 + 1};
}

void seg_spelling_hint_add_candidate(seg_spelling_hint *hint, const char *candidate) {
    size_t name_length = strlen(hint->misspelled_name), candidate_length = strlen(candidate);
    if (name_length > SEG_HINT_MAX_LENGTH || candidate_length > SEG_HINT_MAX_LENGTH) return;
    size_t distance =
        compute_edit_distance(hint->misspelled_name, name_length, candidate, candidate_length);
    if (distance >= hint->best_distance) return;
    hint->best_distance = distance;
    snprintf(hint->text, sizeof hint->text, "; did you mean '%s'?", candidate);
}

void seg_spelling_hint_add_map_keys(seg_spelling_hint *hint, const seg_map *map) {
    SEG_MAP_EACH (seg_map_entry, entry, map)
        seg_spelling_hint_add_candidate(hint, seg_map_get_key(entry));
}
