/* Resources that a backend mirrors on the GPU: surfaces, geometry and programs. An owner may
 * release a resource while no GL context is current, so it is retired first and freed later. */
#ifndef SEG_DRAW_RESOURCE_H
#define SEG_DRAW_RESOURCE_H

#include "runtime/base/env.h"

typedef enum seg_gpu_resource_kind {
    SEG_RESOURCE_SURFACE,
    SEG_RESOURCE_GEOMETRY,
    SEG_RESOURCE_PROGRAM
} seg_gpu_resource_kind;

/* The first member of seg_surface, seg_geometry and seg_program. */
typedef struct seg_gpu_resource {
    seg_gpu_resource_kind kind;
    bool is_retired;
    bool is_referenced; /* temporary mark set by seg_draw_list_free_retired */
    struct seg_gpu_resource *next_retired;

    unsigned gpu_names[3]; /* the backend's object names; element 0 is 0 while none exist */
    struct seg_gpu_resource *next_resident;
} seg_gpu_resource;

/* Adds `resource` to `retired_list`. `resource` may be NULL. */
void seg_retire_resource(seg_gpu_resource **retired_list, seg_gpu_resource *resource);

/* Frees the resources in `retired_list`, except those that a draw list references or that still
 * have GPU objects. */
void seg_free_retired_resources(seg_env *env, seg_gpu_resource **retired_list);

/* Frees `resource` immediately. No draw list or backend may have used it. */
void seg_resource_free(seg_env *env, seg_gpu_resource *resource);

#endif
