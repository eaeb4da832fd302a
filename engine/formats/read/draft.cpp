#include "engine/formats/read/draft.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/file_legend.hpp"

#include <algorithm>

namespace karst {
namespace {

std::string place_of(Point at) { return concat("row ", at.y + 1, ", column ", at.x + 1); }

} // namespace

void require_map_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) throw Error("the map is empty");
    if (std::max(width, height) > max_grid_side || width * height > max_map_cells)
        throw Error(
            concat("the map is too large: the limit is ", max_grid_side, " a side and ", max_map_cells, " cells"));
}

void require_room_for_item_kind(const Legend& legend) {
    constexpr std::size_t max_kinds = 4096;
    if (legend.items.size() >= max_kinds) throw Error(concat("there are more than ", max_kinds, " kinds of item"));
}

std::string_view take_line(std::string_view& text) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    while (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

void MapDraft::adopt(const Legend& carried, bool ignores_wall_and_floor, std::string source) {
    const auto joined = std::make_shared<Legend>(joined_legend(*options.legend, carried));
    const auto adopted = std::make_shared<AdoptedLegend>();
    adopted->source = std::move(source);
    adopted->legend = joined;
    if (has_own_tiles(*joined) || has_own_tiles(carried) || !carried.stacks.empty() || decoder_->is_given()) {
        MapOptions reading = ignores_wall_and_floor ? MapOptions{} : options;
        reading.legend = std::make_shared<Legend>(with_symbols_of(carried, *joined));
        adopted->decoder.emplace(reading);
    }
    take_on(adopted);
    if (last_legend == nullptr) return;
    const std::scoped_lock lock(last_legend->mutex);
    last_legend->adopted = adopted;
}

bool MapDraft::adopt_again(std::string_view source) {
    if (last_legend == nullptr) return false;
    const std::scoped_lock lock(last_legend->mutex);
    if (!last_legend->adopted || last_legend->adopted->source != source) return false;
    take_on(last_legend->adopted);
    return true;
}

void MapDraft::take_on(std::shared_ptr<const AdoptedLegend> adopted) {
    legend_ = adopted->legend;
    if (legend_->terms != options.legend->terms) assume(Convention::file_states_play);
    if (adopted->decoder) decoder_ = &*adopted->decoder;
    adopted_ = std::move(adopted);
}

void MapDraft::start(std::int64_t width, std::int64_t height) {
    require_map_size(width, height);
    level.reset(static_cast<int>(width), static_cast<int>(height));
    level.set_legend(legend_);
}

void MapDraft::move_to_offset(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    line = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

Meaning MapDraft::meaning_of(std::string_view value) {
    const auto number = whole_number(value);
    if (!number) return decoder_->of_value(value);
    if (!decoder_->is_given() && *number == 1 && !decoder_->stated_number(1)) assume(Convention::one_is_wall);
    return decoder_->of_number(*number);
}

void MapDraft::put(Point at, Meaning meaning, std::string_view value) {
    if (!meaning) refuse_value(at, value);
    if (meaning == wall_mark) return;
    if (meaning->kind == Mark::Kind::stack) {
        const Stack& stack = decoder_->legend().stacks[meaning->number];
        level.set_tile(at, stack.tile);
        for (const Mark thing : stack.things) add(at, thing);
        return;
    }
    if (meaning == letter_mark) {
        assume(Convention::letters_are_items);
        meaning = item_kind(value, value, false);
    }
    if (meaning == floor_mark || meaning->kind != Mark::Kind::tile) level.edit_floor().set(at);
    if (meaning != floor_mark) add(at, *meaning);
}

void MapDraft::add(Point at, Mark mark) {
    const bool is_stair = mark == Mark::entrance() || mark == Mark::exit();
    if (!is_stair || !options.ignores_stairs) level.add(at, mark);
}

Mark MapDraft::item_kind(std::string_view name, std::string_view letter, std::optional<bool> blocks) {
    const auto [entry, is_new] = kinds_.try_emplace({std::string(name), blocks});
    if (!is_new) return entry->second;
    if (const std::optional<int> kind = options.legend->item_named(name)) return entry->second = Mark::item(*kind);
    const Legend& legend = level.legend();
    const auto known = std::find_if(legend.items.begin(), legend.items.end(), [&](const ItemKind& kind) {
        return kind.name == name && kind.blocks == blocks.value_or(kind.blocks);
    });
    entry->second = Mark::item(static_cast<int>(known - legend.items.begin()));
    if (known == legend.items.end()) {
        const Look look{std::string(name), std::string(letter), legend.unused_item_colour()};
        add_item_kind(level.edit_legend(), {look, blocks.value_or(false)});
    }
    return entry->second;
}

void MapDraft::refuse_value(Point at, std::string_view value) const {
    throw Error(concat(place_of(at), ": ", in_quotes(value),
                       decoder_->is_given() ? " is not settled by the values given for wall and floor"
                                            : " could be wall or floor; say which values are wall with --wall (in a "
                                              "map step, wall), or give it a [tile] table in the recipe"));
}

void MapDraft::require_width(std::size_t y, std::size_t cells, std::size_t width) {
    if (cells != width)
        throw Error(concat("ragged rows: row ", y + 1, " has ", cells, " cells, but row 1 has ", width,
                           y == 1 ? "; if row 1 is a title, remove it" : ""));
}

} // namespace karst
