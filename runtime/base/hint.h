/* "Did you mean" hints: finds the candidate with the smallest edit distance to a misspelled
 * name. */
#ifndef SEG_BASE_HINT_H
#define SEG_BASE_HINT_H

#include "runtime/base/map.h"

constexpr int SEG_HINT_MAX_LENGTH = 96;

typedef struct seg_spelling_hint {
    const char *misspelled_name;
    size_t best_distance;
    char text[SEG_HINT_MAX_LENGTH + 32]; /* "; did you mean 'x'?", or empty without a close match */
} seg_spelling_hint;

seg_spelling_hint seg_spelling_hint_create(const char *misspelled_name);
void seg_spelling_hint_add_candidate(seg_spelling_hint *hint, const char *candidate);
void seg_spelling_hint_add_map_keys(seg_spelling_hint *hint, const seg_map *map);

#endif
