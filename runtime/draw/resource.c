#include "runtime/draw/resource.h"

#include "runtime/draw/geometry.h"
#include "runtime/draw/program.h"
#include "runtime/draw/surface.h"

void seg_retire_resource(seg_gpu_resource **retired_list, seg_gpu_resource *resource) {
    if (!resource) return;
    resource->is_retired = true;
    resource->next_retired = *retired_list;
    *retired_list = resource;
}

void seg_resource_free(seg_env *env, seg_gpu_resource *resource) {
    if (!resource) return;
    switch (resource->kind) {
    case SEG_RESOURCE_SURFACE: seg_surface_free(env, (seg_surface *)resource); break;
    case SEG_RESOURCE_GEOMETRY: seg_geometry_free(env, (seg_geometry *)resource); break;
    case SEG_RESOURCE_PROGRAM: seg_program_free(env, (seg_program *)resource); break;
    }
}

void seg_free_retired_resources(seg_env *env, seg_gpu_resource **retired_list) {
    for (seg_gpu_resource **link = retired_list; *link;) {
        seg_gpu_resource *resource = *link;
        if (resource->gpu_names[0] || resource->is_referenced) {
            link = &resource->next_retired;
            continue;
        }
        *link = resource->next_retired;
        seg_resource_free(env, resource);
    }
}
