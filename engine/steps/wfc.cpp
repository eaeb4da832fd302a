#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/level/rows.hpp"
#include "engine/steps/map.hpp"
#include "engine/steps/wfc/solver.hpp"

#include "engine/play/mechanic.hpp"
#include <cstring>
#include <map>

namespace karst {
namespace {

constexpr std::int64_t max_wave_bytes = std::int64_t{1} << 29;

struct WfcStep {
    std::shared_ptr<const wfc::Patterns> patterns;
    std::vector<Tile> keep;
    int border = 0;
};

struct WfcScratch {
    std::map<std::shared_ptr<const wfc::Patterns>, wfc::Solver> solvers;
    wfc::TileMap map;
    Grid kept;
    Grid cells;
};

void read_tile_map(const Level& level, wfc::TileMap& map, Grid& cells) {
    map.width = level.width();
    map.height = level.height();
    map.tiles.assign(level.floor().bounds().area(), Tile::wall);
    level.floor().for_each_cell([&](Point cell) { map.at(cell) = Tile::floor; });
    for (const Tile tile : level.further_tiles()) {
        level.cells_of(Mark::of(tile), cells);
        cells.for_each_cell([&](Point cell) { map.at(cell) = tile; });
    }
}

/// Bit i tells whether tile i of eight is this one.
Word matches_of(const Tile* tiles, Tile tile) {
    static_assert(built_in_tiles + max_own_tiles <= 128);
    constexpr Word ones = 0x0101010101010101;
    Word bytes = 0;
    std::memcpy(&bytes, tiles, sizeof bytes);
    const Word same = ((ones << 7) - (bytes ^ ones * static_cast<Word>(tile))) >> 7 & ones; // only 0 borrows no top bit
    return same * 0x0102040810204080 >> 56;
}

void write_tile_map(const wfc::TileMap& map, const std::vector<Tile>& tiles, Level& level, Grid& cells) {
    for (const Tile tile : tiles) {
        cells.reset(map.width, map.height);
        for (int y = 0; y < map.height; ++y) {
            Word* row = cells.row(y);
            int x = 0;
            for (; x + 8 <= map.width; x += 8)
                row[x / 64] |= matches_of(&map.tiles[map.index_of({x, y})], tile) << (x % 64);
            for (; x < map.width; ++x) row[x / 64] |= Word{map.at({x, y}) == tile} << (x % 64);
        }
        level.set_tile(cells, tile);
    }
}

void find_kept_cells(const WfcStep& step, const StepContext& context, Grid& kept, Grid& cells) {
    const Level& level = context.level;
    kept.reset(level.width(), level.height());
    kept.invert();
    kept.fill(kept.bounds().grown(-step.border), false);
    for (const Tile tile : step.keep) {
        level.cells_of(Mark::of(tile), cells);
        kept |= cells;
    }
    for (const Point cell : level.entrances) kept.set(cell);
    for (const Point cell : level.exits) kept.set(cell);
    for (const Item& item : level.items) kept.set(item.at);
    if (context.notes.has_protected()) kept |= context.notes.protected_cells();
}

Fault collapse(const WfcStep& step, StepContext& context) {
    auto& [solvers, map, kept, cells] = context.scratch.get<WfcScratch>();
    wfc::Solver& solver = solvers.try_emplace(step.patterns, *step.patterns).first->second;
    read_tile_map(context.level, map, cells);
    find_kept_cells(step, context, kept, cells);
    if (const std::optional<Point> cell = solver.fill(map, kept, context.random, context.floor.backend())) {
        context.notes.cell_at_fault = cell;
        return Fault::contradiction;
    }
    write_tile_map(map, step.patterns->tiles(), context.level, cells);
    return Fault::none;
}

std::string_view sample_key(const Fields& fields) { return fields.has("file") ? "file" : "sample"; }

Level load_sample(const Fields& fields, const StepReading& reading) {
    for (const std::string_view key : {"file", "layer", "level", "wall", "floor"}) fields.refuse_both(key, "sample");
    if (fields.has("file")) {
        const std::vector<std::string> files = fields.words("file");
        if (files.size() != 1) fields.refuse("file", "expected the name of one file");
        return load_map_file(fields, files.front(), reading.options, reading.legend);
    }
    if (!fields.has("sample")) fields.refuse("sample", "wfc needs the rows of a sample, or a file");
    const std::vector<std::string> rows = fields.rows("sample", *fields.find("sample"));
    try {
        return level_from_rows(rows, reading.legend);
    } catch (const Error& error) {
        fields.refuse("sample", error.what());
    }
}

wfc::Sampling read_sampling(Fields& fields) {
    wfc::Sampling sampling;
    sampling.size = fields.integer("size", wfc::min_size, wfc::max_size);
    sampling.symmetry = fields.integer("symmetry", 1, 8);
    if (!std::has_single_bit(static_cast<unsigned>(sampling.symmetry)))
        fields.refuse("symmetry", "expected 1, 2, 4 or 8");
    sampling.wrap = fields.flag("wrap_sample");
    return sampling;
}

std::shared_ptr<const wfc::Patterns> read_patterns(Fields& fields, StepReading& reading) {
    const wfc::TileMap& drawn = *reading.once("sample", [&] {
        const Level level = load_sample(fields, reading);
        fields.resolve_list("sample", terrain_rows(level));
        wfc::TileMap map;
        Grid cells;
        read_tile_map(level, map, cells);
        return map;
    });
    wfc::Sampling sampling = read_sampling(fields);
    sampling.turn_tile = [&](Tile tile, Turn turn) { return turned_tile(*reading.legend, tile, turn); };
    reading.require_size(fields, "size", sampling.size, sampling.size);
    if (!sampling.wrap && std::min(drawn.width, drawn.height) < sampling.size)
        fields.refuse(sample_key(fields), concat("a sample of ", drawn.width, 'x', drawn.height,
                                                 " holds no square of size ", sampling.size, " unless it wraps"));
    try {
        return reading.once(concat("size ", sampling.size, ", symmetry ", sampling.symmetry),
                            [&] { return wfc::Patterns(drawn, sampling); });
    } catch (const Error& error) {
        fields.refuse(sample_key(fields), error.what());
    }
}

void require_room_for_wave(const Fields& fields, const StepReading& reading, const wfc::Patterns& patterns) {
    constexpr int word_bytes = sizeof(Word);
    const std::int64_t most_cells = max_wave_bytes / word_bytes / patterns.set_words();
    if (std::int64_t{reading.width} * reading.height > most_cells)
        fields.refuse(sample_key(fields),
                      concat("with the sample's ", patterns.count(), " different squares, a map may have ", most_cells,
                             " cells, not ", reading.width, 'x', reading.height,
                             "; use a smaller map, or lower size or symmetry"));
}

void require_in_sample(const Fields& fields, std::string_view key, const wfc::Patterns& patterns, Tile tile,
                       const Legend& legend) {
    if (!std::binary_search(patterns.tiles().begin(), patterns.tiles().end(), tile))
        fields.refuse(key, concat("the sample has no ", legend[tile].name, ", so none of its squares could keep it"));
}

std::vector<Tile> read_kept_tiles(Fields& fields, const Legend& legend, const wfc::Patterns& patterns) {
    std::vector<Tile> tiles;
    std::vector<std::string> names;
    for (const std::string& name : fields.words("keep")) {
        const std::optional<Mark> mark = legend.named(name);
        if (!mark || mark->kind != Mark::Kind::tile) {
            Choices known;
            for (const Tile tile : patterns.tiles()) known.push_back(legend[tile].name);
            fields.refuse("keep", concat(in_quotes(name), " is not a tile; use ", one_of(known)));
        }
        require_in_sample(fields, "keep", patterns, mark->tile(), legend);
        tiles.push_back(mark->tile());
        names.push_back(legend[*mark].name);
    }
    if (!names.empty()) fields.resolve_list("keep", names);
    return tiles;
}

Step read_wfc(Fields& fields, StepReading& reading) {
    WfcStep step;
    step.patterns = read_patterns(fields, reading);
    require_room_for_wave(fields, reading, *step.patterns);
    step.keep = read_kept_tiles(fields, *reading.legend, *step.patterns);
    step.border = fields.integer("border", 0, std::min(reading.width, reading.height) / 2);
    reading.border = std::max(reading.border, step.border);
    return {.apply = [step](StepContext& context) { return collapse(step, context); },
            .role = in_worlds::never(),
            .replaces_map = step.keep.empty()};
}

} // namespace

StepKind wfc_step() {
    return {"wfc",
            "Make more of a sample, by Wave Function Collapse",
            {{"sample", {}, "rows, as in a map"},
             {"file", {}, "instead of sample: a map file, relative to the recipe"},
             {"layer", {}, "which layers of a Tiled or LDtk map"},
             {"level", {}, "which level of an LDtk project"},
             {"wall", {}, "which characters, values or tiles of the file are wall"},
             {"floor", {}, "which are floor"},
             {"size", 3, "every square of this side, 2 to 5, occurs in the sample"},
             {"symmetry", 8, "1 as drawn, 2 also mirrored left to right, 4 also top to bottom, 8 also turned"},
             {"wrap_sample", true, "whether the sample continues at its opposite edge"},
             {"keep", {}, "the names of tiles on the map that must stay"},
             {"border", 0, "so many cells along the map's edge stay too"}},
            read_wfc};
}

} // namespace karst
