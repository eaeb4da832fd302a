#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/world/atlas/overview.hpp"
#include "tools/cli/art_options.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/pairs.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/world_source_options.hpp"

#include "engine/io/console.hpp"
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

void write_overview(const Arguments& arguments, const CropOutput& output, const WorldSource& world, Rect window) {
    if (output.format != LevelFormat::png) throw Error("--scale draws a picture; give -o FILE.png");
    if (output.zoom > 0) throw Error("give --scale or --zoom, not both");
    require_output_place(output.path);
    const auto scale = static_cast<int>(arguments.integer("--scale", 1, max_world_side, 1));
    std::uint64_t tiles = 0;
    world.head.tiling.for_each_tile(window, [&](int /*tile*/) { ++tiles; });
    ProgressBar bar(tiles);
    const auto show = [&](int done) { bar.show(done, ""); };
    const OverviewOptions options{
        .scale = scale, .threads = thread_count(arguments), .paints_items = true, .report = show};
    write_file(output.path, world_overview(world, window, options).picture.png());
}

void write_window(const Arguments& arguments, const CropOutput& output, const WorldSource& world, Rect window) {
    const std::optional<TerrainArtist> artist = chosen_artist(arguments, output.format, *world.legend);
    if (arguments.has("--scale")) return write_overview(arguments, output, world, window);
    const WorldHead& head = world.head;
    if (!arguments.has("--size") && window.area() > std::int64_t{4096} * 4096)
        throw Error(concat("the world is ", head.tiling.width, 'x', head.tiling.height,
                           "; give --size WxH for a part of it, or --scale N for an overview"));
    require_level_output({window.width, window.height}, output.format, output.path, output.zoom);
    const Level level = read_window(world, window);
    write_level_with(artist, {.level = level, .seed = head.seed, .attempt = head.attempt, .origin = window.corner()},
                     output.format, output.path, output.zoom);
}

Status crop(const Arguments& arguments) {
    const std::string path = arguments.text("--output", "-");
    const CropOutput output{path, choose_level_format(arguments.text("--format"), path),
                            static_cast<int>(arguments.integer("--zoom", 1, 256, 0))};
    if (output.format == LevelFormat::png && path == "-" && is_terminal(Console::output))
        throw Error("a PNG is not for the terminal; give -o FILE.png");
    const WorldSource world = chosen_world(arguments);
    const Rect window = chosen_window(arguments, world.head.tiling.bounds());
    require_in_world(world, window);
    write_window(arguments, output, world, window);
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
    world_source_options() +
        Options{{"--at", "X,Y", "The window's top left cell (0,0)"},
                {"--size", "WxH", "The window's size (the rest of the world)"},
                output_option("-o,--output", "Where to write; the extension picks the format (standard output)", "-"),
                {"--format", "F", std::string(level_format_names)},
                {"--scale", "N", "Draw an overview, with a pixel for each NxN cells"},
                {"--zoom", "N", "Pixels a cell in other pictures"},
                {"--threads", "N", "Threads to use for an overview (all cores)"}} +
        art_options(),
    crop,
}};

} // namespace
} // namespace karst::cli
