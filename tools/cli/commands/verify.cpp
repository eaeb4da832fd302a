#include "engine/core/text.hpp"
#include "engine/io/console.hpp"
#include "engine/store/pack.hpp"
#include "engine/world/atlas/summary.hpp"
#include "engine/world/builder/inspect.hpp"
#include "engine/world/reader.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/cli/verify_pack.hpp"
#include "tools/text/numbers.hpp"

namespace karst::cli {
namespace {

std::string damage_text(const std::vector<int>& tiles, const Tiling& tiling) {
    constexpr std::size_t most_named = 100;
    std::string text = concat(grouped(tiles.size()), " of ", counted(tiling.count(), "tile"), " damaged:");
    for (std::size_t i = 0; i < std::min(tiles.size(), most_named); ++i) text += "\n  " + tiling.describe(tiles[i]);
    return tiles.size() > most_named ? concat(text, "\n  and ", grouped(tiles.size() - most_named), " more") : text;
}

std::string totals_text(WorldTotals totals) {
    return concat(counted(totals.open_cells, "floor cell"), " in ", counted(totals.regions, "region"));
}

/// A line for each further tile and each kind of item that the world holds.
std::string contents_text(const Legend& legend, const WorldAudit& audit) {
    const std::vector<Mark> marks = legend.marks();
    std::string text;
    for (std::size_t i = static_cast<std::size_t>(Tile::rubble); i < marks.size(); ++i)
        if (audit.marks[i] > 0) text += concat("  ", legend[marks[i]].name, ' ', grouped(audit.marks[i]), '\n');
    return text;
}

void require_true_summary(const std::string& path, const WorldAudit& audit) {
    const std::optional<WorldSummary> summary = stored_summary(stored_world(path));
    // The things come last among the legend's marks.
    if (!summary || !std::equal(summary->things.rbegin(), summary->things.rend(), audit.marks.rbegin(),
                                [](const Places& places, std::int64_t count) { return places.count == count; }))
        throw Error(concat(path, ": its summary is damaged. All tiles are whole, so nothing is lost, but view and find "
                                 "must read them all"));
}

Status verify_world(const std::string& path, const Arguments& arguments) {
    const WorldReader world(path);
    const WorldHead& head = world.head();
    const WorldAudit audit = [&] {
        ProgressBar bar(head.tiling.count());
        return audit_world(path, thread_count(arguments), chosen_backend(arguments),
                           [&](int done) { bar.show(done, ""); });
    }();
    if (!audit.damaged_tiles.empty()) throw Error(concat(path, ": ", damage_text(audit.damaged_tiles, head.tiling)));
    if (audit.totals != world.totals())
        throw Error(
            concat(path, ": it claims ", totals_text(world.totals()), ", but holds ", totals_text(audit.totals)));
    if (head.has_summary()) require_true_summary(path, audit);
    print(concat(path, ": whole, ", world.width(), 'x', world.height(), " cells in ",
                 counted(head.tiling.count(), "tile"), ", seed ", head.seed, ", attempt ", head.attempt, "\n  ",
                 totals_text(audit.totals), "\n  open ",
                 metric_text(Per::cell, audit.totals.open_cells, world.width(), world.height()), ", regions ",
                 grouped(audit.totals.regions), '\n', contents_text(*world.legend(), audit)));
    return done;
}

Status verify(const Arguments& arguments) {
    const std::string path = arguments.text("FILE");
    if (is_pack_file(path)) return verify_pack(path, arguments);
    if (chosen_program(arguments)) throw Error(concat("--exec is for a seed pack, and ", path, " is none"));
    return verify_world(path, arguments);
}

const Registration verify_command{{
    62,
    "verify",
    "Check a world or a seed pack",
    "  karst verify big.world",
    Options{{"FILE", "", "A file from `karst world` or `karst sweep --pack`", true}} + exec_options() + speed_options(),
    verify,
}};

} // namespace
} // namespace karst::cli
