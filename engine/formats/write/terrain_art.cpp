#include "engine/formats/write/terrain_art.hpp"

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/editors/tiled_files.hpp"

#include <algorithm>
#include <cmath>

namespace karst {
namespace {

/// Where the entries of a pattern lie, from a tile's centre.
constexpr std::array<Point, 8> pattern_places{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

template <class Named> std::string names_of(const std::vector<Named>& all) {
    std::string names;
    for (const Named& one : all) names += (names.empty() ? "" : ", ") + in_quotes(one.name);
    return names;
}

Tileset art_tileset(const std::string& path) {
    const MapOptions options;
    LinkedFiles files(options);
    return load_tileset(path, files);
}

const WangSet& chosen_wang_set(const Tileset& tileset, const ArtOptions& options) {
    const std::vector<WangSet>& sets = tileset.wang_sets;
    if (!tileset.fault.empty()) throw Error(tileset.fault);
    if (std::ranges::all_of(sets, [](const WangSet& set) { return set.tiles.empty(); }))
        throw Error(options.tileset + " has no terrain set with tiles; make one in Tiled 1.5 or later");
    if (options.wang_set.empty() && sets.size() == 1) return sets[0];
    for (const WangSet& set : sets)
        if (lower_case(set.name) == lower_case(options.wang_set) && !set.tiles.empty()) return set;
    throw Error(concat(options.wang_set.empty()
                           ? "say which terrain set to use with --wangset"
                           : "there is no terrain set " + in_quotes(options.wang_set) + " with tiles",
                       "; ", options.tileset, " has ", names_of(sets)));
}

/// From 1; 0 if there is none such.
std::uint8_t terrain_named(const WangSet& set, std::string_view name) {
    for (std::size_t i = 0; i < std::min<std::size_t>(set.terrains.size(), UINT8_MAX); ++i)
        if (lower_case(set.terrains[i].name) == lower_case(name)) return static_cast<std::uint8_t>(i + 1);
    return 0;
}

std::vector<std::uint32_t> allowed_flips(const Tileset& set) {
    constexpr std::uint32_t both = flipped_x | flipped_y;
    std::vector<std::uint32_t> flips{0};
    if (set.may_rotate) flips.insert(flips.end(), {swapped_axes | flipped_x, both, swapped_axes | flipped_y});
    if (set.may_rotate && (set.may_flip_x || set.may_flip_y))
        flips.insert(flips.end(), {flipped_x, flipped_y, swapped_axes, swapped_axes | both});
    if (set.may_rotate) return flips;
    if (set.may_flip_x) flips.push_back(flipped_x);
    if (set.may_flip_y) flips.push_back(flipped_y);
    if (set.may_flip_x && set.may_flip_y) flips.push_back(both);
    return flips;
}

WangSet::Pattern flipped(const WangSet::Pattern& pattern, std::uint32_t flips) {
    WangSet::Pattern result{};
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        Point place = pattern_places[i];
        if ((flips & swapped_axes) != 0) std::swap(place.x, place.y);
        if ((flips & flipped_x) != 0) place.x = -place.x;
        if ((flips & flipped_y) != 0) place.y = -place.y;
        result[std::ranges::find(pattern_places, place) - pattern_places.begin()] = pattern[i];
    }
    return result;
}

/// In [0, 1).
double chance_at(Point at, std::uint64_t seed) {
    const std::array<std::int32_t, 2> place{at.x, at.y};
    return static_cast<double>(hash_bytes(place.data(), sizeof place, seed) >> 11) * 0x1p-53;
}

} // namespace

TerrainArtist::TerrainArtist(const ArtOptions& options, const Legend& legend)
    : TerrainArtist(art_tileset(options.tileset), options, legend) {}

TerrainArtist::TerrainArtist(const Tileset& tileset, const ArtOptions& options, const Legend& legend) {
    constexpr double max_tile_side = 4096;
    const WangSet& set = chosen_wang_set(tileset, options);
    const Spot size = tileset.tile_size;
    if (!(size.x >= 1 && size.y >= 1 && size.x <= max_tile_side && size.y <= max_tile_side))
        throw Error(options.tileset + ": the tiles must be from 1 to 4096 pixels a side");
    if (tileset.isometric_grid) throw Error(options.tileset + " is isometric, but karst writes orthogonal maps");
    blank_ = {options.tileset, {static_cast<int>(size.x), static_cast<int>(size.y)}, set.type == "corner"};
    has_corners_ = set.type != "edge";
    for (const TileKind& kind : legend.tiles) {
        const auto tile = std::ranges::find_if(
            tileset.tiles, [&](const auto& entry) { return lower_case(entry.second.type) == kind.name; });
        blank_.tile_of_class.push_back(tile == tileset.tiles.end() ? 0 : tile->first + 1);
    }
    choose_terrains(set, options.terrains, legend);
    list_candidates(set, tileset);
}

void TerrainArtist::choose_terrains(const WangSet& set, std::string_view pairs, const Legend& legend) {
    const std::string known = concat("; the set ", in_quotes(set.name), " has ", names_of(set.terrains));
    for (const TileKind& kind : legend.tiles)
        terrain_of_.push_back(std::max(terrain_named(set, kind.name), terrain_named(set, kind.name + 's')));
    for (const std::string_view pair : pairs.empty() ? std::vector<std::string_view>{} : split(pairs, ",")) {
        const std::size_t equals = pair.find('=');
        const std::optional<Mark> mark = legend.named(trim(pair.substr(0, equals)));
        if (equals == std::string_view::npos || !mark || mark->kind != Mark::Kind::tile)
            throw Error(concat("--terrains: expected a tile of the recipe, as in wall=Brick, not ", in_quotes(pair)));
        const std::string_view name = trim(pair.substr(equals + 1));
        terrain_of_[mark->number] = terrain_named(set, name);
        if (terrain_of_[mark->number] == 0) throw Error(concat("--terrains: there is no ", in_quotes(name), known));
    }
    std::uint8_t& floor = terrain_of_[static_cast<std::size_t>(Tile::floor)];
    std::uint8_t& wall = terrain_of_[static_cast<std::size_t>(Tile::wall)];
    if (set.terrains.size() <= 2 && (set.terrains.size() == 1 ? floor + wall == 0 : (floor == 0) != (wall == 0)))
        for (std::size_t terrain = 1; terrain <= set.terrains.size(); ++terrain)
            if (std::ranges::count(terrain_of_, terrain) == 0)
                (wall == 0 ? wall : floor) = static_cast<std::uint8_t>(terrain);
    if (floor == wall)
        throw Error(concat("say which terrains are wall and floor, as in --terrains wall=NAME,floor=NAME", known));
    for (std::size_t tile = 0; tile < terrain_of_.size(); ++tile) {
        has_terrain_.push_back(terrain_of_[tile] != 0 || tile <= static_cast<std::size_t>(Tile::wall));
        if (!has_terrain_.back()) terrain_of_[tile] = legend.tiles[tile].walk ? floor : wall;
    }
}

void TerrainArtist::list_candidates(const WangSet& set, const Tileset& tileset) {
    for (const std::uint32_t flips : allowed_flips(tileset))
        for (auto [id, pattern] : set.tiles) {
            const auto info = tileset.tiles.find(id);
            double weight = info == tileset.tiles.end() ? 1 : info->second.probability;
            for (std::size_t i = 0; i < pattern.size(); ++i) {
                if (i % 2 == 0 ? blank_.is_on_corners : !has_corners_) pattern[i] = 0;
                if (pattern[i] != 0) weight *= set.terrains[pattern[i] - 1].probability;
            }
            std::vector<Candidate>& list = candidates_[flipped(pattern, flips)];
            const bool has_untransformed = !list.empty() && list[0].tile <= without_flips;
            if (flips == 0 || !(tileset.prefers_untransformed && has_untransformed))
                list.push_back({(id + 1) | flips, std::isfinite(weight) ? std::max(weight, 0.0) : 0});
        }
    candidates_.try_emplace({}, std::vector<Candidate>{{0, 1}}); // no terrain needs no tile
}

// With a corner set, `at` is the top left corner of a cell. Otherwise it is a cell, and a side or corner between
// terrains takes the one that yields, so that the other's tiles draw the border.
TerrainArtist::Pattern TerrainArtist::wanted_at(const Level& level, Point at, bool floor_yields) const {
    const auto terrain = [&](int x, int y) {
        const Point cell{std::clamp(x, 0, level.width() - 1), std::clamp(y, 0, level.height() - 1)};
        return terrain_of_[static_cast<std::size_t>(level.tile_at(cell))];
    };
    const std::uint8_t ground = terrain_of_[static_cast<std::size_t>(floor_yields ? Tile::floor : Tile::wall)];
    const auto rank = [&](std::uint8_t one) { return one == 0 ? -2 : one == ground ? -1 : int{one}; };
    Pattern pattern{};
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const auto [dx, dy] = pattern_places[i];
        if (i % 2 == 0 ? blank_.is_on_corners : !has_corners_) continue;
        pattern[i] = blank_.is_on_corners ? terrain(at.x + std::min(dx, 0), at.y + std::min(dy, 0))
                                          : std::ranges::min({terrain(at.x, at.y), terrain(at.x + dx, at.y),
                                                              terrain(at.x, at.y + dy), terrain(at.x + dx, at.y + dy)},
                                                             {}, rank);
    }
    return pattern;
}

const std::vector<TerrainArtist::Candidate>& TerrainArtist::nearest_to(const Pattern& pattern) const {
    // A terrain that the level does not have is worse than a wrong one, and a hole is worst.
    const auto distance = [&](const auto& entry) {
        int sum = entry.second[0].tile == 0 && entry.first != pattern ? 100 : 0;
        for (std::size_t i = 0; i < pattern.size(); ++i)
            if (entry.first[i] != pattern[i]) sum += std::ranges::count(pattern, entry.first[i]) > 0 ? 1 : 9;
        return sum;
    };
    return std::ranges::min_element(candidates_, {}, distance)->second;
}

TerrainArt TerrainArtist::paint(const Level& level, std::uint64_t seed, bool floor_yields) const {
    TerrainArt art = blank_;
    art.details.reset(level.width(), level.height());
    const int margin = art.is_on_corners ? 1 : 0;
    std::map<Pattern, const std::vector<Candidate>*> nearest;
    for (int y = 0; y < level.height() + margin; ++y)
        for (int x = 0; x < level.width() + margin; ++x) {
            const Pattern wanted = wanted_at(level, {x, y}, floor_yields);
            const std::vector<Candidate>*& list = nearest[wanted];
            if (list == nullptr) list = &nearest_to(wanted);
            if (!candidates_.contains(wanted)) ++art.misfits;
            art.tiles.push_back(pick(*list, chance_at({x, y}, seed)));
            if (x == level.width() || y == level.height()) continue;
            const auto tile = static_cast<std::size_t>(level.tile_at({x, y}));
            const bool shows = art.is_on_corners || std::ranges::count(wanted, terrain_of_[tile]) > 0;
            if (!has_terrain_[tile] || !shows) art.details.set({x, y});
        }
    return art;
}

std::uint32_t TerrainArtist::pick(const std::vector<Candidate>& list, double chance) {
    double total = 0;
    for (const Candidate& candidate : list) total += candidate.weight;
    double left = chance * total;
    for (const Candidate& candidate : list) {
        left -= candidate.weight;
        if (left < 0) return candidate.tile;
    }
    return list[0].tile;
}

// A set does not say whether its walls or its floors have the borders, so the way that fits better is taken.
TerrainArt TerrainArtist::paint(const Level& level, std::uint64_t seed) const {
    TerrainArt art = paint(level, seed, true);
    if (art.is_on_corners || art.misfits == 0) return art;
    TerrainArt other = paint(level, seed, false);
    return other.misfits < art.misfits ? std::move(other) : std::move(art);
}

} // namespace karst
