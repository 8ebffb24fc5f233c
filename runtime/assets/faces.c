#include "runtime/assets/faces.h"

#include "runtime/base/embedded.h"

#include <stdio.h>
#include <stdlib.h>

extern const seg_embedded_file seg_embedded_fonts[];

typedef struct face_entry {
    seg_map_entry entry;
    seg_face face;
    seg_bytes contents;
    size_t reference_count;
} face_entry;

unsigned seg_parse_face_path(const char *path, seg_path *file_path) {
    snprintf(file_path->text, sizeof file_path->text, "%s", path);
    char *separator = strrchr(file_path->text, '#');
    size_t digit_count = separator ? strspn(separator + 1, "0123456789") : 0;
    if (digit_count == 0 || digit_count > 4 || separator[1] == '0' || separator[1 + digit_count])
        return 0;
    *separator = '\0';
    return (unsigned)strtoul(separator + 1, nullptr, 10) - 1;
}

/* `path` must stay valid for the lifetime of the face. */
static bool open_face(seg_assets *assets, face_entry *entry, const char *path) {
    seg_path file_path;
    unsigned index = seg_parse_face_path(path, &file_path);
    entry->face.id = seg_atlas_allocate_owner_id(assets->atlas);
    entry->face.path = path;
    if (!path[0])
        return seg_face_open(assets->env, &entry->face, "the built-in font",
                             (const char *)seg_embedded_fonts[0].data, seg_embedded_fonts[0].size,
                             0);
    return seg_files_read(assets->files, file_path.text, &entry->contents) &&
           seg_face_open(assets->env, &entry->face, file_path.text, entry->contents.data,
                         entry->contents.size, index);
}

const seg_face *seg_faces_acquire(seg_assets *assets, const char *path) {
    face_entry *entry = seg_map_find_name(&assets->faces, path);
    if (!entry) entry = seg_map_add_name(assets->env, &assets->faces, path, sizeof *entry);
    if (!entry) return nullptr;
    if (entry->reference_count++ > 0 || open_face(assets, entry, seg_map_get_key(entry)))
        return &entry->face;
    seg_faces_release(assets, path);
    return nullptr;
}

void seg_faces_release(seg_assets *assets, const char *path) {
    face_entry *entry = seg_map_find_name(&assets->faces, path);
    if (--entry->reference_count > 0) return;
    seg_face_close(&entry->face);
    seg_free(assets->env, entry->contents.data);
    seg_map_remove(assets->env, &assets->faces, entry);
}

static bool reopen_face(seg_assets *assets, face_entry *entry) {
    face_entry new_entry = {};
    bool ok = open_face(assets, &new_entry, entry->face.path);
    face_entry *discarded_entry = ok ? entry : &new_entry;
    seg_face_close(&discarded_entry->face);
    seg_free(assets->env, discarded_entry->contents.data);
    if (!ok) return false;
    entry->face = new_entry.face;
    entry->contents = new_entry.contents;
    return true;
}

/* Any face may be a fallback of another, so every face gets a new id, which invalidates every
 * cached layout. */
static void invalidate_fonts(seg_assets *assets) {
    SEG_MAP_EACH (face_entry, entry, &assets->faces)
        entry->face.id = seg_atlas_allocate_owner_id(assets->atlas);
    SEG_MAP_EACH (seg_asset, asset, &assets->dictionaries[SEG_ASSET_FONT])
        if (asset->is_loaded) seg_font_set_face(&asset->font, asset->font.face);
}

bool seg_faces_refresh(seg_assets *assets, const char *path, bool *is_used) {
    SEG_MAP_EACH (face_entry, entry, &assets->faces) {
        seg_path file_path;
        seg_parse_face_path(entry->face.path, &file_path);
        if (strcmp(file_path.text, path) != 0) continue;
        if (!reopen_face(assets, entry)) return false;
        invalidate_fonts(assets);
        *is_used = true;
    }
    return true;
}

bool seg_face_list_add(seg_assets *assets, seg_face_list *list, const char *path, float size) {
    if (list->count == SEG_MAX_FALLBACKS)
        return seg_fail(assets->env,
                        "cannot add fallback '%s': a font can have at most %d fallbacks",
                        path[0] ? path : "built-in", SEG_MAX_FALLBACKS);
    const seg_face *face = seg_faces_acquire(assets, path);
    if (face) list->items[list->count++] = (seg_sized_face){face, size};
    return face != nullptr;
}

void seg_face_list_release(seg_assets *assets, seg_face_list *list) {
    while (list->count > 0) seg_faces_release(assets, list->items[--list->count].face->path);
}

static void release_lists(seg_assets *assets, seg_map *lists) {
    SEG_MAP_EACH (seg_fallback_entry, entry, lists) seg_face_list_release(assets, &entry->list);
    seg_map_clear(assets->env, lists);
}

void seg_declared_fallbacks_release(seg_assets *assets, seg_declared_fallbacks *declared) {
    release_lists(assets, &declared->by_file);
    seg_face_list_release(assets, &declared->global_list);
    seg_face_list_release(assets, &declared->built_in_list);
}

void seg_fallbacks_release(seg_assets *assets, seg_fallbacks *fallbacks) {
    release_lists(assets, &fallbacks->by_font);
    seg_declared_fallbacks_release(assets, &fallbacks->declared);
    seg_declared_fallbacks_release(assets, &fallbacks->staged);
}

size_t seg_faces_get_size_bytes(const seg_assets *assets) {
    size_t total_bytes = 0;
    SEG_MAP_EACH (face_entry, entry, &assets->faces) total_bytes += entry->contents.size;
    return total_bytes;
}
