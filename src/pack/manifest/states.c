#include "pack/manifest/states.h"

#include "base/util/strmap.h"
#include "pack/manifest/settings.h"

struct merging {
    struct states *states;
    struct strmap
        owners; /* each name to the first map that has it; a map comes before those that it merges */
    size_t maps;
    struct diag *diag;
};

bool states_given(const struct node *node) {
    return node && (node->count || node->kind == NODE_SCALAR);
}

static void list_map(struct merging *merging, const struct node *map) {
    if (map->kind != NODE_MAP) {
        diag_error_at(
            merging->diag, &map->place,
            "`states` takes a name for each state; write lines like `walk: {row: 1}`, without a dash");
        return;
    }
    size_t number = merging->maps++, owner = 0;
    for (size_t i = 0; i < map->count; i += 2)
        if (!strmap_get(&merging->owners, map->items[i]->text, NULL))
            strmap_put(&merging->owners, map->items[i]->text, number);
    for (size_t i = 0; i + 1 < map->count; i += 2) {
        const struct node *name = map->items[i], *keys = map->items[i + 1];
        if (settings_is_merge(name)) {
            for (size_t j = 0; j < (keys->kind == NODE_LIST ? keys->count : 1); j++)
                list_map(merging, keys->kind == NODE_LIST ? keys->items[j] : keys);
        } else if (!*name->text) {
            diag_error_at(merging->diag, &name->place,
                          "this state has no name; write it like `walk: {row: 1}`");
        } else if (strmap_get(&merging->owners, name->text, &owner) && owner == number) {
            APPEND(merging->states->items, merging->states->count,
                   (struct state){name, keys, map->spans[i + 1].is_alias});
        } else {
            merging->states->overruled++;
        }
    }
}

void states_list(struct states *states, const struct node *node, struct diag *diag) {
    struct merging merging = {states, .diag = diag};
    list_map(&merging, node);
    strmap_free(&merging.owners);
}
