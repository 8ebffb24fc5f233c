/* Converts an assimp scene to a seg_model. */
#include "runtime/model/model.h"

#include "runtime/image/image.h"
#include "runtime/model/assimp/reader.h"

#include <assimp/GltfMaterial.h>
#include <stdio.h>
#include <stdlib.h>

/* Fully transparent texels are discarded, so that they do not occlude the geometry behind them. */
constexpr float MIN_ALPHA_CUTOFF = 1.0F / 255;

typedef struct cached_surface {
    seg_map_entry entry;
    seg_surface *surface;
} cached_surface;

typedef struct model_importer {
    seg_env *env;
    seg_model_reader reader;
    const struct aiScene *scene;
    seg_model *model;
    seg_model_part *mesh_parts; /* one per mesh of `scene`, without a transform */
    seg_map surface_cache;      /* keyed by wrap modes, opacity and texture name */
    size_t part_count;
} model_importer;

static bool add_resource(model_importer *importer, void *resource, size_t memory_size) {
    importer->model->memory_size += memory_size;
    if (resource && SEG_ARRAY_APPEND(importer->env, importer->model->resources, resource))
        return true;
    seg_resource_free(importer->env, resource);
    return false;
}

/* glTF colors are linear, whereas Segue draws in sRGB, the color space of its textures. */
static float convert_to_srgb(const model_importer *importer, float value) {
    value = seg_clamp(value, 0, 1);
    if (!importer->reader.is_gltf) return value;
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

typedef bool (*image_loader)(const seg_files *files, const char *path, seg_image *image);

static bool decode_embedded_texture(model_importer *importer, const char *name,
                                    image_loader load_image, seg_image *image) {
    unsigned long index = strtoul(name + 1, nullptr, 10);
    const struct aiTexture *texture =
        index < importer->scene->mNumTextures ? importer->scene->mTextures[index] : nullptr;
    if (!texture)
        return seg_fail(importer->env,
                        "embedded texture %lu is missing; the model's texture count is %u", index,
                        importer->scene->mNumTextures);
    if (texture->mHeight != 0 || !texture->pcData)
        return seg_fail(importer->env, "embedded texture %lu is not an encoded image file", index);
    char path[32];
    snprintf(path, sizeof path, "texture %lu", index);
    seg_files memory_files = {.env = importer->env};
    bool is_decoded = seg_files_write_to_memory(&memory_files, path, (const char *)texture->pcData,
                                                texture->mWidth) &&
                      load_image(&memory_files, path, image);
    seg_files_close(&memory_files);
    return is_decoded;
}

static bool decode_texture(model_importer *importer, const char *name, bool is_opaque,
                           seg_image *image) {
    image_loader load_image = is_opaque ? seg_image_load_opaque : seg_image_load;
    if (name[0] == '*') return decode_embedded_texture(importer, name, load_image, image);
    seg_path path;
    return seg_model_reader_resolve_path(&importer->reader, name, &path) &&
           seg_string_list_append(importer->env, &importer->model->source_paths, path.text) &&
           load_image(importer->reader.files, path.text, image);
}

static int get_material_integer(const model_importer *importer, const ai_material *material,
                                const char *key, unsigned type, unsigned index) {
    int value = 0;
    /* A missing property leaves `value` at 0. */
    (void)importer->reader.assimp.get_material_integers(material, key, type, index, &value,
                                                        nullptr);
    return value;
}

static bool has_alpha_mode(const model_importer *importer, const ai_material *material,
                           const char *name) {
    struct aiString mode = {};
    /* A missing property leaves `mode` empty. */
    (void)importer->reader.assimp.get_material_string(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    return strcmp(mode.data, name) == 0;
}

static seg_wrap_mode convert_wrap_mode(int mode) {
    if (mode == aiTextureMapMode_Clamp) return SEG_WRAP_CLAMP;
    return mode == aiTextureMapMode_Mirror ? SEG_WRAP_MIRROR : SEG_WRAP_REPEAT;
}

static bool read_texture(model_importer *importer, const ai_material *material,
                         seg_submesh *mesh_draw) {
    struct aiString name;
    if (importer->reader.assimp.get_material_string(material, AI_MATKEY_TEXTURE_DIFFUSE(0),
                                                    &name) != aiReturn_SUCCESS)
        return true;
    seg_wrap_mode wrap_u = convert_wrap_mode(
        get_material_integer(importer, material, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0)));
    seg_wrap_mode wrap_v = convert_wrap_mode(
        get_material_integer(importer, material, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0)));
    int filter = get_material_integer(importer, material,
                                      AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0));
    constexpr int GLTF_NEAREST = 9728;
    mesh_draw->filter = filter == GLTF_NEAREST ? SEG_FILTER_NEAREST : SEG_FILTER_LINEAR;

    char key[sizeof name.data + 8];
    bool is_opaque = has_alpha_mode(importer, material, "OPAQUE");
    snprintf(key, sizeof key, "%c%c%c%s", '0' + wrap_u, '0' + wrap_v, '0' + is_opaque, name.data);
    cached_surface *cache_entry = seg_map_find_name(&importer->surface_cache, key);
    if (!cache_entry) {
        seg_image image;
        cache_entry =
            seg_map_add_name(importer->env, &importer->surface_cache, key, sizeof *cache_entry);
        if (!cache_entry || !decode_texture(importer, name.data, is_opaque, &image)) return false;
        seg_surface *surface = seg_surface_new(importer->env, image.width, image.height,
                                               image.pixels, importer->reader.path);
        if (!surface || !add_resource(importer, surface, seg_surface_get_size_bytes(surface)))
            return false;
        surface->retains_pixels = surface->has_mipmaps = true;
        surface->wrap[0] = wrap_u;
        surface->wrap[1] = wrap_v;
        cache_entry->surface = surface;
    }
    mesh_draw->surface = cache_entry->surface;
    return true;
}

static bool read_material(model_importer *importer, const ai_material *material,
                          seg_model_part *part) {
    const seg_assimp_api *assimp = &importer->reader.assimp;
    seg_submesh *mesh_draw = &part->mesh_draw;
    if (!read_texture(importer, material, mesh_draw)) return false;
    /* A missing property leaves the default that read_mesh set. */
    (void)assimp->get_material_floats(material, AI_MATKEY_COLOR_DIFFUSE, mesh_draw->color,
                                      &(unsigned){3});
    for (int i = 0; i < 3; i++)
        mesh_draw->color[i] = convert_to_srgb(importer, mesh_draw->color[i]);

    if (!has_alpha_mode(importer, material, "OPAQUE"))
        (void)assimp->get_material_floats(material, AI_MATKEY_OPACITY, &mesh_draw->color[3],
                                          nullptr);
    if (has_alpha_mode(importer, material, "MASK")) {
        (void)assimp->get_material_floats(material, AI_MATKEY_GLTF_ALPHACUTOFF,
                                          &mesh_draw->alpha_cutoff, nullptr);
        mesh_draw->alpha_cutoff =
            fmaxf(mesh_draw->alpha_cutoff / fmaxf(mesh_draw->color[3], MIN_ALPHA_CUTOFF), 0);
        mesh_draw->color[3] = 1;
        mesh_draw->is_alpha_masked = true;
    }
    part->is_translucent = has_alpha_mode(importer, material, "BLEND") || mesh_draw->color[3] < 1;
    mesh_draw->is_single_sided =
        importer->reader.is_gltf && !get_material_integer(importer, material, AI_MATKEY_TWOSIDED);
    return true;
}

static void copy_vertices(const model_importer *importer, const struct aiMesh *mesh,
                          const ai_material *material, seg_mesh_vertex *vertex) {
    unsigned uv_set =
        (unsigned)get_material_integer(importer, material, AI_MATKEY_UVWSRC_DIFFUSE(0));
    const struct aiVector3D *texture_coordinates =
        uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh->mTextureCoords[uv_set] : nullptr;
    bool is_lit =
        get_material_integer(importer, material, AI_MATKEY_SHADING_MODEL) != aiShadingMode_Unlit ||
        !importer->reader.is_gltf;
    bool is_opaque = has_alpha_mode(importer, material, "OPAQUE");
    for (unsigned i = 0; i < mesh->mNumVertices; i++, vertex++) {
        memcpy(vertex->position, &mesh->mVertices[i], sizeof vertex->position);
        if (texture_coordinates) memcpy(vertex->uv, &texture_coordinates[i], sizeof vertex->uv);
        if (is_lit && mesh->mNormals)
            memcpy(vertex->normal, &mesh->mNormals[i], sizeof vertex->normal);
        if (!mesh->mColors[0]) continue;
        const struct aiColor4D *source_color = &mesh->mColors[0][i];
        const float color[4] = {convert_to_srgb(importer, source_color->r),
                                convert_to_srgb(importer, source_color->g),
                                convert_to_srgb(importer, source_color->b),
                                is_opaque ? 1 : seg_clamp(source_color->a, 0, 1)};
        for (int channel = 0; channel < 4; channel++)
            vertex->color[channel] = (uint8_t)seg_round(color[channel] * 255);
    }
}

/* Skips points and lines. A mesh without triangles gets no geometry. */
static bool read_mesh(model_importer *importer, const struct aiMesh *mesh, seg_model_part *part) {
    size_t index_count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        index_count += mesh->mFaces[i].mNumIndices == 3 ? 3 : 0;
    if (index_count == 0) return true;
    seg_geometry *geometry = seg_geometry_new(importer->env, mesh->mNumVertices, index_count);
    if (!geometry || !add_resource(importer, geometry, seg_geometry_get_size_bytes(geometry)))
        return false;
    uint32_t *index = geometry->indices.items;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++)
            if ((*index++ = face->mIndices[corner]) >= mesh->mNumVertices)
                return seg_fail(importer->env,
                                "vertex index %u is out of range for a mesh of %u vertices",
                                face->mIndices[corner], mesh->mNumVertices);
    const ai_material *material = importer->scene->mMaterials[mesh->mMaterialIndex];
    copy_vertices(importer, mesh, material, geometry->vertices.items);
    part->mesh_draw = (seg_submesh){geometry,
                                    SEG_PRIMITIVE_TRIANGLES,
                                    0,
                                    (uint32_t)index_count,
                                    .color = {1, 1, 1, 1},
                                    .alpha_cutoff = MIN_ALPHA_CUTOFF};
    /* In an OBJ file, a texture or vertex colors replace the material's color. */
    if (!read_material(importer, material, part)) return false;
    for (int i = 0;
         i < 3 && !importer->reader.is_gltf && (part->mesh_draw.surface || mesh->mColors[0]); i++)
        part->mesh_draw.color[i] = 1;
    return true;
}

/* Transforms only the corners of `box`, so that the cost per instance is independent of mesh
 * size. */
static void expand_bounds(seg_model *model, const seg_model_part *part, const struct aiAABB *box) {
    for (int corner = 0; corner < 8; corner++) {
        seg_vector point = {{corner & 1 ? box->mMax.x : box->mMin.x,
                             corner & 2 ? box->mMax.y : box->mMin.y,
                             corner & 4 ? box->mMax.z : box->mMin.z}};
        point = seg_matrix_transform_point(part->transform, point);
        if (model->triangle_count == 0 && corner == 0)
            model->bounds_min = model->bounds_max = point;
        for (int axis = 0; axis < 3; axis++) {
            model->bounds_min.xyz[axis] = fminf(model->bounds_min.xyz[axis], point.xyz[axis]);
            model->bounds_max.xyz[axis] = fmaxf(model->bounds_max.xyz[axis], point.xyz[axis]);
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` is limited to SEG_MAX_MODEL_DEPTH */
static bool read_node(model_importer *importer, const struct aiNode *node,
                      seg_matrix parent_transform, int depth) {
    importer->part_count += node->mNumMeshes;
    if (depth > SEG_MAX_MODEL_DEPTH)
        return seg_fail(importer->env,
                        "the model's nodes exceed the limit of %d nesting levels at node '%.100s'",
                        SEG_MAX_MODEL_DEPTH, node->mName.data);
    if (importer->part_count > SEG_MAX_MODEL_PARTS)
        return seg_fail(importer->env, "the model exceeds the limit of %d parts, got at least %zu",
                        SEG_MAX_MODEL_PARTS, importer->part_count);
    seg_matrix row_major;
    memcpy(&row_major, &node->mTransformation, sizeof row_major);
    seg_matrix transform = seg_matrix_multiply(parent_transform, seg_matrix_transpose(row_major));
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        seg_model_part part = importer->mesh_parts[node->mMeshes[i]];
        if (!part.mesh_draw.geometry) continue;
        part.transform = transform;
        if (!SEG_ARRAY_APPEND(importer->env, importer->model->parts, part)) return false;
        expand_bounds(importer->model, &part, &importer->scene->mMeshes[node->mMeshes[i]]->mAABB);
        importer->model->triangle_count += part.mesh_draw.element_count / 3;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!read_node(importer, node->mChildren[i], transform, depth + 1)) return false;
    return true;
}

static bool read_scene(model_importer *importer) {
    const struct aiScene *scene = importer->scene;
    importer->mesh_parts =
        seg_alloc(importer->env, scene->mNumMeshes * sizeof *importer->mesh_parts);
    if (!importer->mesh_parts) return false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!read_mesh(importer, scene->mMeshes[i], &importer->mesh_parts[i])) return false;
    return (!scene->mRootNode || read_node(importer, scene->mRootNode, SEG_IDENTITY_MATRIX, 0)) &&
           (importer->model->triangle_count > 0 ||
            seg_fail(importer->env, "the model has no triangles"));
}

bool seg_model_load(const seg_files *files, const char *path, seg_model *model) {
    if (!seg_files_contains(files, path)) return seg_files_fail_not_found(files, path);
    model_importer importer = {files->env, {files, path, &model->source_paths}, .model = model};
    importer.scene = seg_model_reader_import(&importer.reader);
    bool ok = importer.scene && read_scene(&importer);
    if (importer.scene) importer.reader.assimp.release_scene(importer.scene);
    seg_free(importer.env, importer.mesh_parts);
    seg_map_clear(importer.env, &importer.surface_cache);
    if (ok) return true;
    seg_model_unload(importer.env, model, nullptr);
    return seg_fail_with_status(importer.env, importer.env->status, "cannot load model '%s': %s",
                                path, importer.env->error);
}
