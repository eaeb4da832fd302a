/* Prints the hash and the cells of a level. Usage: level RECIPE SEED
 * Build: cc level.c $(pkg-config --cflags --libs karst) -o level */
#include <inttypes.h>
#include <karst/karst.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    const char* name = argc > 1 ? argv[1] : "cave";
    const uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 7;

    karst_context* context = karst_context_create();
    karst_recipe* recipe = NULL;
    const karst_level* level = NULL;
    karst_status status = karst_recipe_builtin(context, name, NULL, &recipe);
    if (status == KARST_OK) status = karst_generate(context, recipe, seed, &level);

    if (status == KARST_OK) {
        printf("%016" PRIx64 "\n", level->hash);
        for (int y = 0; y < level->height; ++y) printf("%.*s\n", level->width, level->cells + y * level->width);
    } else {
        fprintf(stderr, "%s\n", karst_context_error(context));
    }
    karst_recipe_destroy(recipe);
    karst_context_destroy(context);
    return status == KARST_OK ? 0 : 2;
}
