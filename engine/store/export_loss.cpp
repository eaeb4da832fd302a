#include "engine/store/export_loss.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/formats/write/level_csv.hpp"
#include "engine/formats/write/tiled_export.hpp"
#include "engine/level/rows.hpp"
#include "engine/recipe/inspector.hpp"

#include <algorithm>

namespace karst {
namespace {

bool is_tiled(LevelFormat format) { return format == LevelFormat::tmx || format == LevelFormat::tmj; }

/// For the formats that lose something.
Level read_back(const LevelDocument& document, LevelFormat format) {
    const Level& level = document.level;
    MapText text{is_tiled(format)             ? MapFormat::tmx
                 : format == LevelFormat::csv ? MapFormat::csv
                 : format == LevelFormat::npy ? MapFormat::npy
                                              : MapFormat::text,
                 ""};
    std::string bytes = series_head(format, {}, {level.width(), level.height()});
    if (is_tiled(format))
        bytes = tmx_text(TiledExport({level}, "-"));
    else if (format == LevelFormat::csv)
        write_csv_rows(document, [&](std::string_view row) { bytes += row; });
    else
        append_to_series(bytes, document, format, true);
    text.bytes = bytes;
    Level back;
    MapReader({.legend = document.rules->legend, .read_linked = [](const std::string&) { return std::string(); }})
        .read(text, "", back);
    return back;
}

/// Nothing if the file could not be read with these rules.
std::optional<Verdict> verdict_of_file(const LevelDocument& document, LevelFormat format) try {
    Level back = read_back(document, format);
    back.floors_above = document.level.floors_above;
    back.has_floor_below = document.level.has_floor_below;
    return Inspector(*document.rules, {}, {}).judge(back);
} catch (const Error&) {
    return std::nullopt;
}

std::string name_of_first_hidden(const Level& level) {
    const std::vector<TopMark> tops = marks_on_top(level);
    const auto first = std::ranges::find(tops, false, &TopMark::is_whole);
    if (first == tops.end()) return "";
    return concat("what lies under the ", printable(level.legend()[first->mark].name), " at ", first->cell.x, ',',
                  first->cell.y, " (`symbols` in the recipe can name both)");
}

/// What the format lacks of the level, as far as a verdict can depend on it.
std::vector<std::string> lost_parts(const LevelDocument& document, LevelFormat format) {
    const Level& level = document.level;
    if (is_json(format) || format == LevelFormat::png) return {};
    const bool is_bare_table = format == LevelFormat::csv && !table_names_all(document);
    const bool has_only_tiles = format == LevelFormat::npy || is_bare_table;
    const MetricSet checked = document.rules->checked_metrics();
    const bool has_own_rows = level.legend().tiles != document.rules->legend->tiles;
    std::vector<std::string> parts;
    const auto note = [&](bool is_lost, std::string_view part) {
        if (is_lost && !part.empty()) parts.emplace_back(part);
    };
    note(has_only_tiles && (level.entrance() || level.exit()), "the stairs");
    note(has_only_tiles && !level.items.empty(), "the items");
    note(is_bare_table && !level.further_tiles().empty(), "the rubble");
    if (!has_only_tiles && !is_tiled(format)) note(true, name_of_first_hidden(level));
    note(!is_tiled(format) && has_own_rows, "the tiles that the recipe lacks");
    note(!is_tiled(format) && !level.rooms.empty() && checked[index_of(Metric::rooms)], "the rooms");
    note(!level.links.empty() && checked[index_of(Metric::loops)], "the links");
    note(document.floor > 0 && &document.rules->checks_on(document.floor) != &document.rules->checks_on(0),
         "the floor's number");
    for (const Reason reason : document.verdict->reasons)
        if (reason.is_fault() && !shows_in_cells(reason.fault()))
            parts.push_back("the fault " + document.rules->name_of(reason));
    return parts;
}

} // namespace

bool keeps_reasons(const LevelDocument& document, LevelFormat format) {
    const std::optional<Verdict> again = verdict_of_file(document, format);
    return again && std::ranges::includes(again->reasons, document.verdict->reasons);
}

std::string export_warning(const LevelDocument& document, LevelFormat format) {
    constexpr std::int64_t most_cells_to_judge_again = 1 << 22;
    std::string lost;
    for (const std::string& part : lost_parts(document, format)) lost += (lost.empty() ? "" : " and ") + part;
    if (lost.empty()) return "";
    std::string outcome = "may judge it otherwise";
    if (document.level.floor().bounds().area() <= most_cells_to_judge_again) {
        const std::optional<Verdict> again = verdict_of_file(document, format);
        if (again && again->accepted() == document.verdict->accepted()) return "";
        outcome = !again              ? "cannot read it"
                  : again->accepted() ? "passes it"
                                      : "rejects it for " + document.rules->name_of(again->reasons.front());
    }
    return concat("seed ", document.seed, ": this format drops ", lost, ", so `check` ", outcome,
                  "; JSON and PNG keep all");
}

} // namespace karst
