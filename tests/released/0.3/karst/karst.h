/* karst's C API: the levels of `karst gen`, made inside a game. C99; the manual is docs/library.md.
 *
 * There is no global state, no thread is started and no exception escapes. A context or a world belongs to one thread
 * at a time; a recipe never changes, so threads may share it. Text is UTF-8 and ends in a NUL. Recipes, cells,
 * packs and world files may come from anywhere: bad ones give KARST_BAD_INPUT. */
#ifndef KARST_KARST_H
#define KARST_KARST_H

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define KARST_API __attribute__((visibility("default")))
#else
#define KARST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when the API grows; nothing is ever taken away. 1 is release 0.1, which lacks the macro.
 * A program that may meet an older shared library than its header asks karst_api_version(). */
#define KARST_API_VERSION 3

/* The most cells in a level or in a window of a world. */
#define KARST_MAX_CELLS (INT64_C(1) << 30)

typedef struct karst_context karst_context; /* working memory, the last level and the last error */
typedef struct karst_recipe karst_recipe;
typedef struct karst_world karst_world;

/* After anything but KARST_OK, karst_context_error() says why, and a handle or level asked for is NULL.
 * A level that fails its checks is no error. */
typedef enum karst_status {
    KARST_OK = 0,
    KARST_BAD_INPUT = 1,     /* a recipe, seed, size or file is at fault */
    KARST_NULL_ARGUMENT = 2, /* a pointer that is needed is NULL */
    KARST_OUT_OF_MEMORY = 3,
    KARST_INTERNAL_ERROR = 4
} karst_status;

/* Counted from the top left. */
typedef struct karst_point {
    int32_t x, y;
} karst_point;

typedef struct karst_rect {
    int32_t x, y, width, height;
} karst_rect;

/* A tunnel or corridor, by its two end cells. */
typedef struct karst_link {
    karst_point from, to;
    int32_t length;  /* cells between the ends */
    int32_t loop;    /* 1 if its ends were already connected */
    int32_t blocked; /* 1 if rubble blocks it */
} karst_link;

typedef struct karst_item {
    const char* name;
    karst_point at;
    int32_t letter; /* its symbol, as a Unicode code point */
    int32_t blocks;
} karst_item;

typedef enum karst_type { KARST_FLAG = 0, KARST_NUMBER = 1, KARST_TEXT = 2 } karst_type;

/* A key of a recipe's [tile.NAME] or [item.NAME] table, such as `needs` or `way`, with its value. */
typedef struct karst_property {
    int32_t type; /* a karst_type */
    const char* name;
    const char* text; /* "" unless it is a text */
    int64_t number;   /* 1 or 0 for a flag, and 0 for a text */
} karst_property;

/* Those of one kind of tile or item: `walk` or `blocks`, and whichever others the recipe sets. */
typedef struct karst_properties {
    int32_t count;
    const karst_property* list;
} karst_properties;

/* A row of the legend: a kind of terrain. The level's tile_properties has all its rules; these are only some. */
typedef struct karst_tile_kind {
    const char* name;
    const char* symbol; /* one character */
    const char* needs;  /* the item that opens it, or "" */
    uint32_t colour;    /* 0xRRGGBB */
    int32_t walk;       /* 1 if it can be walked on */
    int32_t spends;     /* 1 if entering uses that item up, and opens the lock for good */
    karst_point way;    /* the only step that enters and leaves it, or 0, 0 */
} karst_tile_kind;

typedef struct karst_item_kind {
    const char* name;
    const char* symbol;
    uint32_t colour;
    int32_t blocks;
} karst_item_kind;

typedef struct karst_metric {
    const char* name;
    double value;
} karst_metric;

/* A broken bound, or a fault: something that a step could not do. Its texts, like a metric's name, are static;
 * those of a recipe's own metrics and checks last as long as the recipe or the level does. */
typedef struct karst_failure {
    const char* check; /* "open", or for a fault "no_floor" and the like */
    const char* side;  /* "min", "max", "unreachable" or "undefined"; "" for a fault or an untrue expression */
    const char* help;  /* what the metric or the fault means */
    double value;      /* both 0 unless a bound is broken */
    double bound;
} karst_failure;

/* The context owns a level and all that it points to, until it next generates, checks or sweeps.
 * Later versions may add fields at the end. */
typedef struct karst_level {
    uint64_t seed;
    uint64_t hash;    /* `karst gen` prints it as 16 hexadecimal digits */
    int32_t attempt;  /* from 0 */
    int32_t accepted; /* 1 if there is no failure */
    int32_t width, height;
    karst_point entrance, exit; /* the first of each; -1, -1 if there is none */
    int32_t room_count, link_count, item_count, metric_count, failure_count;
    const char* cells; /* cells[y * width + x] is '.' if walkable, '%' for rubble, and else '#' */
    const karst_rect* rooms;
    const karst_link* links;
    const karst_item* items;
    const karst_metric* metrics; /* those that a sweep reports */
    const karst_failure* failures;
    /* From API version 2 on: */
    int32_t tile_kind_count, item_kind_count, entrance_count, exit_count;
    const uint8_t* tiles;              /* tiles[y * width + x] is an index into tile_kinds */
    const karst_tile_kind* tile_kinds; /* floor, wall, rubble, and then the recipe's own */
    const karst_item_kind* item_kinds;
    const karst_point* entrances;
    const karst_point* exits;
    int32_t floor; /* from 1, or 0 if the level is not one of a run */
    /* From API version 3 on: */
    const karst_properties* tile_properties; /* one for each of tile_kinds */
    const karst_properties* item_properties; /* one for each of item_kinds */
    const int32_t* kinds_of_items;           /* for each of items, an index into item_kinds */
    const char* const* reasons;              /* for each of failures, such as "soft_lock" or "open.max" */
} karst_level;

typedef struct karst_event {
    const char* verb; /* such as "take", "open" or "cross"; later versions may add others */
    const char* name; /* of the item or tile */
    karst_point at;
    int32_t step; /* index into the play's path */
} karst_event;

/* A play, which a bot can follow. Later versions may add fields at the end. */
typedef struct karst_play {
    const char* text; /* "take key at 3,1; open gate at 2,1; stuck" */
    int32_t path_count, event_count;
    const karst_point* path; /* from a start; each cell is one step from the last, but a pad or stair leads far */
    const karst_event* events;
    /* From API version 3 on: */
    const int32_t* floors; /* for each cell of path, its floor, counted as a level's is */
    const karst_point* to; /* for each of events, where a pad leads or a pushed item ends up; otherwise -1, -1 */
    const int32_t* in_air; /* for each cell of path, 1 if the player is jumping or falling there */
} karst_play;

typedef struct karst_evidence {
    const char* reason; /* such as "soft_lock" or "open.max" */
    int32_t cell_count;
    const karst_point* cells; /* at fault */
    const karst_play* play;   /* for "soft_lock": it ends with the fatal move. Otherwise NULL */
} karst_evidence;

/* The context owns it, as it does the level. Later versions may add fields at the end. */
typedef struct karst_explanation {
    int32_t evidence_count;
    const karst_evidence* evidence; /* one for each of the level's failures */
    const karst_play* solution;     /* NULL if the level cannot be won */
    /* From API version 3 on: */
    const char* const* why; /* for each of evidence, what a win lacks, such as "no key exists"; or "" */
    /* For a level seen from the side. Both are cells on which a player is held: */
    int32_t unreached_ledge_count, pit_count;
    const karst_point* unreached_ledges; /* no play gets there */
    const karst_point* pits;             /* some play does, and no exit can be reached from there */
} karst_explanation;

/* Why a seed is rejected. */
typedef struct karst_reasons {
    int32_t count;
    const char* const* names; /* such as "soft_lock" or "open.max", each once */
} karst_reasons;

/* The recipe owns it. Later versions may add fields at the end. */
typedef struct karst_recipe_info {
    int32_t width, height, attempts;
    int32_t step_count, reason_count;
    const char* const* steps;   /* each step's `use` */
    const char* const* reasons; /* such as "open.max", by bit of karst_sweep()'s results; bit 31 is "other" */
    /* From API version 2 on: */
    int32_t floors; /* the levels that a seed gives */
    /* From API version 3 on: */
    const int32_t*
        step_runs; /* at (floor - 1) * step_count + step: 1, or 0 if the step's `floors` leave that one out */
} karst_recipe_info;

/* Such as "0.3.0". */
KARST_API const char* karst_version(void);
/* The library's KARST_API_VERSION. Release 0.1 lacks this function. */
KARST_API int32_t karst_api_version(void);

/* The name and the text of built-in recipe `index`, from 0; NULL past the last. */
KARST_API const char* karst_builtin_name(int32_t index);
KARST_API const char* karst_builtin_toml(int32_t index);

/* The seed that `--seed-text` makes of a text. NULL counts as empty. */
KARST_API uint64_t karst_seed_from_text(const char* text);

/* NULL if memory is short. Keep a context: it reuses its memory while the recipe stays the same. */
KARST_API karst_context* karst_context_create(void);
/* Like every function that frees a handle, it accepts NULL. */
KARST_API void karst_context_destroy(karst_context* context);
/* The message of the last call that took this context; "" if that succeeded. */
KARST_API const char* karst_context_error(const karst_context* context);

/* `overrides` is NULL, or what `--set` takes, one a line: "width=120\nnoise.walls=0.47".
 * The context only receives the error; the recipe does not depend on it. */
KARST_API karst_status karst_recipe_builtin(karst_context* context, const char* name, const char* overrides,
                                            karst_recipe** recipe);
/* `name` stands for the text in messages; NULL gives "recipe". No file is read, so a `map` step needs `rows`.
 * A recipe without steps serves karst_check() only. */
KARST_API karst_status karst_recipe_parse(karst_context* context, const char* toml, const char* name,
                                          const char* overrides, karst_recipe** recipe);
/* NULL for NULL. */
KARST_API const karst_recipe_info* karst_recipe_describe(const karst_recipe* recipe);
/* Levels made from the recipe stay valid. */
KARST_API void karst_recipe_destroy(karst_recipe* recipe);

/* The level of `karst gen --seed`: the first attempt that passes, or else the last. Of a run, it is floor 1. */
KARST_API karst_status karst_generate(karst_context* context, const karst_recipe* recipe, uint64_t seed,
                                      const karst_level** level);

/* One attempt, as it stands after its first `steps` steps: 0 to the recipe's step_count, which gives the level of
 * `karst gen --attempt`. Verdict, metrics and failures are always those of the finished attempt. */
KARST_API karst_status karst_generate_stage(karst_context* context, const karst_recipe* recipe, uint64_t seed,
                                            int32_t attempt, int32_t steps, const karst_level** level);

/* Those two for any floor, from 1 to the recipe's floors. No other floor is made. */
KARST_API karst_status karst_generate_floor(karst_context* context, const karst_recipe* recipe, uint64_t seed,
                                            int32_t floor, const karst_level** level);
KARST_API karst_status karst_generate_floor_stage(karst_context* context, const karst_recipe* recipe, uint64_t seed,
                                                  int32_t floor, int32_t attempt, int32_t steps,
                                                  const karst_level** level);

/* Holds width * height cells of your own against the recipe's checks, as `karst check` does. Each is one byte: one of
 * "#.%<>", or a symbol of the recipe's. A level with no stairs gets two, far apart, and one with only an entrance
 * or only an exit is rejected. The recipe's `require_stairs` changes that: see docs/reference/checks.md. */
KARST_API karst_status karst_check(karst_context* context, const karst_recipe* recipe, const char* cells, int32_t width,
                                   int32_t height, const karst_level** level);

/* The same for rows of any symbols, each row but the last ending in '\n'. */
KARST_API karst_status karst_check_rows(karst_context* context, const karst_recipe* recipe, const char* rows,
                                        const karst_level** level);

/* Why the context's last level failed, and how it is won. That level stays valid. For a stage it explains the finished
 * attempt. This costs more than the verdict did. */
KARST_API karst_status karst_explain(karst_context* context, const karst_explanation** explanation);

/* NULL if there is none of that name. */
KARST_API const karst_property* karst_find_property(const karst_properties* properties, const char* name);

/* Judges `count` seeds from `first_seed` on, faster than generating them. reasons[i] becomes NULL if seed first_seed +
 * i is accepted, and otherwise points to the reasons of all its floors' last attempts. Seeds with the same reasons get
 * the same pointer. The context owns what they point to, until the next call of this function. */
KARST_API karst_status karst_sweep_reasons(karst_context* context, const karst_recipe* recipe, uint64_t first_seed,
                                           size_t count, const karst_reasons** reasons);

/* The same in 32 bits a seed: 0 if it is accepted, and otherwise a bit for each reason; see karst_recipe_info.
 * Bit 31 stands for all reasons without a bit of their own. */
KARST_API karst_status karst_sweep(karst_context* context, const karst_recipe* recipe, uint64_t first_seed,
                                   size_t count, uint32_t* reasons);

/* Opens a file of `karst world`, reading only its head and trailer. `bounds`, unless NULL, receives its size. */
KARST_API karst_status karst_world_open(karst_context* context, const char* path, karst_world** world,
                                        karst_rect* bounds);
/* The same for a file's bytes, which are copied. */
KARST_API karst_status karst_world_open_bytes(karst_context* context, const void* bytes, size_t size,
                                              karst_world** world, karst_rect* bounds);
/* Writes '#' or '.' for each cell of a window within the world, row by row and without a NUL.
 * `capacity` is the room at `cells`, and must be at least width * height. */
KARST_API karst_status karst_world_read(karst_context* context, karst_world* world, const karst_rect* window,
                                        char* cells, size_t capacity);
/* The same with tiles and items, in the window's coordinates and unjudged. Valid until the world's next call. */
KARST_API karst_status karst_world_read_level(karst_context* context, karst_world* world, const karst_rect* window,
                                              const karst_level** level);
KARST_API void karst_world_close(karst_world* world);

/* Chunks: any window of a world, made on demand with no file and no thread. It belongs to one thread at a time. */
typedef struct karst_chunks karst_chunks;

/* The world has the recipe's size, up to 2,097,152 a side. A step that needs the whole map is refused by name. */
KARST_API karst_status karst_chunks_create(karst_context* context, const char* toml, const char* overrides,
                                           uint64_t seed, karst_chunks** chunks);
/* That part of what `karst world` builds, in the window's coordinates and unjudged. Valid until the next call with
 * these chunks. */
KARST_API karst_status karst_chunks_make(karst_context* context, karst_chunks* chunks, int32_t x, int32_t y,
                                         int32_t width, int32_t height, const karst_level** level);
KARST_API void karst_chunks_destroy(karst_chunks* chunks);

/* A file of `karst sweep --pack`: a recipe and vetted seeds. It never changes, so threads may share it. */
typedef struct karst_pack karst_pack;

/* Takes the file's bytes, which need not outlive the call. */
KARST_API karst_status karst_pack_parse(karst_context* context, const void* bytes, size_t size, karst_pack** pack);
/* How many seeds it holds; 0 for NULL. */
KARST_API size_t karst_pack_count(const karst_pack* pack);
/* The pack owns it. NULL for NULL. */
KARST_API const karst_recipe* karst_pack_recipe(const karst_pack* pack);
/* Makes the level of seed number `index`, from 0, and verifies it: KARST_BAD_INPUT unless it is accepted and has the
 * pack's hash. `floor` is 1, or any floor of a run. */
KARST_API karst_status karst_pack_level(karst_context* context, const karst_pack* pack, size_t index, int32_t floor,
                                        const karst_level** level);
KARST_API void karst_pack_destroy(karst_pack* pack);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using, performance-enum-size) */

#endif
