/* The host's side of packs.cl. Its kernels have two shapes: many work-items with 16 bytes each, or lone
   work-items that stream through whole cache lines. */

#ifndef CLMI_CORE_PROGRAM_PACKS_H
#define CLMI_CORE_PROGRAM_PACKS_H

#include "../base/base.h"
#include "../base/state.h"
#include "../base/types.h"
#include "../device/families.h"
#include "kernels.h"

CLMI_SHARED int clmi_pack_length(clm_handle h, clm_type type) {
    return h->settings.family->pack_bytes / clmi_size_of(type);
}

CLMI_SHARED clmi_recipe clmi_pack_recipe(clm_handle h, const clmi_source *source, const char *entry,
                                         clm_type type, int group) {
    clmi_recipe recipe = clmi_recipe_for(source, entry, type, clmi_cooperative_group(h, group));
    clmi_define(&recipe, "WIDE_PACKS", h->settings.family->pack_bytes > 16);
    return recipe;
}

#endif
