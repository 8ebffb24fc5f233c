#include "runtime/assets/names.h"

#include "runtime/base/hint.h"
#include "runtime/base/path.h"

typedef struct name_entry {
    seg_map_entry entry;
    seg_asset_source source; /* owns `source.path` */
    bool is_declared;
    seg_asset_scope scope;
} name_entry;

static void delete_name(seg_assets *assets, name_entry *entry) {
    seg_assets_release_scope(assets, &entry->scope);
    seg_free(assets->env, (char *)entry->source.path);
    seg_map_remove(assets->env, &assets->names, entry);
}

void seg_asset_names_release(seg_assets *assets) {
    SEG_MAP_EACH (name_entry, entry, &assets->names) delete_name(assets, entry);
}

static name_entry *define_name(seg_assets *assets, const char *name,
                               const seg_asset_source *source) {
    char *path = seg_copy_string(assets->env, source->path);
    name_entry *entry = path ? seg_map_find_name(&assets->names, name) : nullptr;
    if (path && !entry) entry = seg_map_add_name(assets->env, &assets->names, name, sizeof *entry);
    if (!entry) {
        seg_free(assets->env, path);
        return nullptr;
    }
    seg_free(assets->env, (char *)entry->source.path);
    entry->source = *source;
    entry->source.path = path;
    return entry;
}

bool seg_assets_declare(seg_assets *assets, const char *name, const seg_asset_source *source) {
    name_entry *entry = define_name(assets, name, source);
    if (entry) entry->is_declared = true;
    return entry != nullptr;
}

void seg_assets_undeclare(seg_assets *assets, const char *name) {
    name_entry *entry = seg_map_find_name(&assets->names, name);
    if (entry && entry->scope.references.head)
        entry->is_declared = false;
    else if (entry)
        delete_name(assets, entry);
}

seg_asset *seg_assets_add(seg_assets *assets, const char *name, const seg_asset_source *source) {
    /* Load first, so that a failure leaves `name` unchanged. */
    seg_asset_scope scope = {};
    seg_asset *asset = seg_assets_acquire(assets, &scope, source);
    name_entry *entry = asset ? define_name(assets, name, source) : nullptr;
    seg_assets_release_scope(assets, entry ? &entry->scope : &scope);
    if (!entry) return nullptr;
    entry->scope = scope;
    return asset;
}

void seg_assets_remove(seg_assets *assets, const char *name) {
    name_entry *entry = seg_map_find_name(&assets->names, name);
    seg_path path;
    if (seg_path_normalize(assets->env, entry ? entry->source.path : name, &path))
        seg_assets_release_path(assets, &assets->game_scope, path.text);
    if (!entry) return;
    if (entry->is_declared)
        seg_assets_release_scope(assets, &entry->scope);
    else
        delete_name(assets, entry);
}

const seg_asset_source *seg_assets_find_source(const seg_assets *assets, const char *name) {
    const name_entry *entry = seg_map_find_name(&assets->names, name);
    return entry ? &entry->source : nullptr;
}

static bool is_unknown_name(const seg_assets *assets, const char *name) {
    return name[0] && !strpbrk(name, "./\\") && !seg_files_contains(assets->files, name);
}

seg_asset *seg_assets_request(seg_assets *assets, seg_asset_scope *scope,
                              const seg_asset_source *request) {
    const seg_asset_source *named_source = seg_assets_find_source(assets, request->path);
    if (!named_source && is_unknown_name(assets, request->path)) {
        seg_spelling_hint hint = seg_spelling_hint_create(request->path);
        seg_spelling_hint_add_map_keys(&hint, &assets->names);
        seg_fail(assets->env, "unknown asset or file '%s'%s", request->path,
                 hint.text[0] ? hint.text : "; add it to `assets` in game.lua, or pass a path");
        return nullptr;
    }
    if (named_source && named_source->kind != request->kind) {
        seg_fail(assets->env, "asset '%s' is of kind %s, expected %s; load it with segue.assets.%s",
                 request->path, SEG_ASSET_KIND_NAMES[named_source->kind],
                 SEG_ASSET_KIND_NAMES[request->kind], SEG_ASSET_KIND_NAMES[named_source->kind]);
        return nullptr;
    }
    seg_asset_source source = named_source ? *named_source : *request;
    if (request->size != 0) source.size = request->size;
    return seg_assets_acquire(assets, scope, &source);
}
