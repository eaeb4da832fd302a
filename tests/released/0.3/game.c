/* Built against the headers beside it, which are those of the release, and run on today's library. */
#include <inttypes.h>
#include <karst/karst.h>
#include <stdio.h>

static void print_level(const karst_level* level) {
    printf("%016" PRIx64 " %d %dx%d %d,%d %d,%d rooms %d links %d\n%.*s\n", level->hash, level->accepted, level->width,
           level->height, level->entrance.x, level->entrance.y, level->exit.x, level->exit.y, level->room_count,
           level->link_count, 2 * level->width, level->cells + level->width * (level->height / 2));
    for (int i = 0; i < level->item_count; ++i)
        printf("%s %c %d,%d\n", level->items[i].name, level->items[i].letter, level->items[i].at.x,
               level->items[i].at.y);
    for (int i = 0; i < level->metric_count; ++i) printf("%s %.4f\n", level->metrics[i].name, level->metrics[i].value);
    for (int i = 0; i < level->failure_count; ++i)
        printf("%s.%s %.4f\n", level->failures[i].check, level->failures[i].side, level->failures[i].bound);
    for (int i = 0; i < level->failure_count; ++i) printf("%s\n", level->reasons[i]);
    for (int i = 0; i < level->tile_kind_count; ++i)
        for (int k = 0; k < level->tile_properties[i].count; ++k) {
            const karst_property* property = &level->tile_properties[i].list[k];
            printf("%s=%s%" PRId64 " ", property->name, property->text, property->number);
        }
}

static int use_recipe(karst_context* context, const char* name) {
    enum { seeds = 16 };
    karst_recipe* recipe = NULL;
    const karst_level* level = NULL;
    uint32_t reasons[seeds];
    const karst_reasons* named[seeds];
    if (karst_recipe_builtin(context, name, "attempts=1", &recipe) != KARST_OK) return 1;
    int failed = karst_sweep(context, recipe, 1, seeds, reasons) != KARST_OK;
    for (int i = 0; i < seeds && !failed; ++i) printf("%" PRIx32 " ", reasons[i]);
    failed |= karst_sweep_reasons(context, recipe, 1, seeds, named) != KARST_OK;
    for (int i = 0; i < seeds && !failed; ++i) printf("%s ", named[i] != NULL ? named[i]->names[0] : "-");
    failed |= karst_generate(context, recipe, 7, &level) != KARST_OK;
    if (!failed) print_level(level);
    failed |= karst_generate_stage(context, recipe, 7, 1, 1, &level) != KARST_OK;
    if (!failed) print_level(level);
    failed |= karst_check(context, recipe, "#<.%#..>#..#", 4, 3, &level) != KARST_OK;
    if (!failed) print_level(level);
    karst_recipe_destroy(recipe);
    return failed;
}

int main(void) {
    karst_context* context = karst_context_create();
    const int failed = use_recipe(context, "cliffs") || use_recipe(context, "citadel");
    if (failed) printf("%s\n", karst_context_error(context));
    karst_context_destroy(context);
    return failed;
}
