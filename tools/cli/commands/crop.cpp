#include "engine/core/text.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/recipe/chunks.hpp"
#include "engine/world/builder/inspect.hpp"
#include "engine/world/reader.hpp"
#include "tools/cli/art_options.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/pairs.hpp"
#include "tools/cli/progress.hpp"

#include "engine/io/console.hpp"
#include "engine/io/input.hpp"
#include "engine/io/output.hpp"

namespace karst::cli {
namespace {

/// What the command line asks to have written.
struct CropOutput {
    std::string path;
    LevelFormat format;
    int zoom;
};

Rect chosen_window(const Arguments& arguments, Rect world) {
    const Point at = position_option(arguments, "--at", max_world_side).value_or(Point{});
    const Point rest{std::max(world.width - at.x, 1), std::max(world.height - at.y, 1)};
    const Point size = size_option(arguments, "--size", max_world_side).value_or(rest);
    return {at.x, at.y, size.x, size.y};
}

void write_overview(const Arguments& arguments, const CropOutput& output, const TileSource& world, Rect window) {
    if (output.format != LevelFormat::png) throw Error("--scale draws a picture; give -o FILE.png");
    if (output.zoom > 0) throw Error("give --scale or --zoom, not both");
    require_output_place(output.path);
    const auto scale = static_cast<int>(arguments.integer("--scale", 1, max_world_side, 1));
    std::uint64_t tiles = 0;
    world.tiling.for_each_tile(window, [&](int /*tile*/) { ++tiles; });
    ProgressBar bar(tiles);
    const auto show = [&](int done) { bar.show(done, ""); };
    write_file(output.path, world_overview(world, window, scale, thread_count(arguments), show).png());
}

/// `head` gives seed and attempt, and `read` the window's cells.
void write_window(const Arguments& arguments, const CropOutput& output, const TileSource& world, Rect window,
                  const WorldHead& head, const std::function<Level()>& read) {
    const std::optional<TerrainArtist> artist = chosen_artist(arguments, output.format, *world.legend);
    if (arguments.has("--scale")) return write_overview(arguments, output, world, window);
    if (!arguments.has("--size") && window.area() > std::int64_t{4096} * 4096)
        throw Error(concat("the world is ", world.tiling.width, 'x', world.tiling.height,
                           "; give --size WxH for a part of it, or --scale N for an overview"));
    require_level_output({window.width, window.height}, output.format, output.path, output.zoom);
    const Level level = read();
    write_level_with(artist, {level, head.seed, head.attempt}, output.format, output.path, output.zoom);
}

void crop_recipe(const Arguments& arguments, const CropOutput& output) {
    const Recipe recipe = recipe_source(arguments, "FILE").load(world_recipe_options());
    std::optional<int> attempt;
    if (arguments.has("--attempt")) attempt = arguments.integer("--attempt", 0, max_attempts - 1, 0);
    const WorldHead head{{recipe.width, recipe.height}, chosen_seed(arguments), attempt.value_or(0), ""};
    ChunkMaker maker(recipe, head.seed, {}, attempt);
    const Rect window = chosen_window(arguments, head.tiling.bounds());
    try {
        require_inside(window, head.tiling.bounds());
    } catch (const Error& error) {
        throw Error(concat(error.what(), "; --set width=W --set height=H gives it another size"));
    }
    write_window(arguments, output, made_tiles(recipe, head.seed, attempt), window, head,
                 [&] { return maker.make(window); });
}

void crop_file(const Arguments& arguments, const CropOutput& output) {
    const std::string path = arguments.text("FILE");
    protect_input(path);
    WorldReader world(path);
    const Rect window = chosen_window(arguments, world.head().tiling.bounds());
    world.require_inside(window);
    write_window(arguments, output, stored_tiles(path), window, world.head(), [&] { return world.read_level(window); });
}

Status crop(const Arguments& arguments) {
    const std::string path = arguments.text("--output", "-");
    const CropOutput output{path, choose_level_format(arguments.text("--format"), path),
                            static_cast<int>(arguments.integer("--zoom", 1, 256, 0))};
    if (output.format == LevelFormat::png && path == "-" && is_terminal(Console::output))
        throw Error("a PNG is not for the terminal; give -o FILE.png");
    const std::string source = arguments.text("FILE");
    const bool has_seed = arguments.has("--seed") || arguments.has("--seed-text");
    const bool has_recipe_options = has_seed || arguments.has("--set") || arguments.has("--attempt");
    if (has_recipe_options && is_world_file(source))
        throw Error(concat(source, " is a built world; --seed, --set and --attempt are for a recipe"));
    if (!has_seed && (has_recipe_options || lower_case(source).ends_with(".toml")) && !is_world_file(source))
        throw Error(concat(source, ": not a karst world; to make a window of a recipe, give --seed S"));
    has_seed ? crop_recipe(arguments, output) : crop_file(arguments, output);
    return done;
}

const Registration crop_command{{
    61,
    "crop",
    "Read a part of a world, or draw an overview",
    "  karst crop big.world --at 5000,5000 --size 120x40\n"
    "  karst crop big.world --at 5000,5000 --size 400x300 -o part.png\n"
    "  karst crop big.world --scale 20 -o overview.png\n"
    "  karst crop endless.toml --seed 7 --at 5000,5000 --size 64x64",
    Options{{"FILE", "", "A file from `karst world`, or with --seed a recipe whose steps look only nearby", true},
            {"--at", "X,Y", "The window's top left cell (0,0)"},
            {"--size", "WxH", "The window's size (the rest of the world)"},
            output_option("-o,--output", "Where to write; the extension picks the format (standard output)", "-"),
            {"--format", "F", std::string(level_format_names)},
            {"--scale", "N", "Draw an overview, with a pixel for each NxN cells"},
            {"--zoom", "N", "Pixels a cell in other pictures"},
            {"--threads", "N", "Threads to use for an overview (all cores)"},
            {"--seed", "S", "Make the window from a recipe and this seed, with no world file"},
            {"--seed-text", "TEXT", "The same with the hash of a text as the seed"},
            set_option(),
            {"--attempt", "K", "Which attempt of the recipe, counted from 0"}} +
        art_options(),
    crop,
}};

} // namespace
} // namespace karst::cli
