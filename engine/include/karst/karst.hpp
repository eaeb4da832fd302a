// karst's C++ API: owning values and exceptions over karst.h, which has the contracts. C++17.
// Only C crosses into the library, so a game may use another compiler or standard library than karst was built with.
#pragma once

#include <cstdint>
#include <karst/karst.h>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace karst {
// The static library has other classes of these names; this namespace keeps their symbols apart.
// Its number rises when a class changes its layout.
inline namespace v2 {

using Point = karst_point;
using Rect = karst_rect;
using Link = karst_link;

/// The keys of a recipe's [tile.NAME] or [item.NAME] table, such as "needs" or "way".
using Property = std::variant<bool, std::int64_t, std::string>;
using Properties = std::map<std::string, Property, std::less<>>;

/// Bad input, with a message for the user. Lack of memory throws std::bad_alloc.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace detail {

class Context {
public:
    Context() {
        if (!handle_) throw std::bad_alloc();
    }

    template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
        const karst_status status = function(handle_.get(), arguments...);
        if (status == KARST_OUT_OF_MEMORY) throw std::bad_alloc();
        if (status != KARST_OK) throw Error(karst_context_error(handle_.get()));
    }

private:
    std::unique_ptr<karst_context, void (*)(karst_context*)> handle_{karst_context_create(), karst_context_destroy};
};

/// C would stop reading at a NUL, and so take a part of the text for the whole.
inline const char* c_text(const std::string& text) {
    if (text.find('\0') != std::string::npos) throw Error("the text holds a NUL byte; it must be UTF-8, not UTF-16");
    return text.c_str();
}

inline std::string lines(const std::vector<std::string>& texts) {
    std::string joined;
    for (const std::string& text : texts) joined.append(text).push_back('\n');
    return joined;
}

inline Properties properties_of(const karst_properties& properties) {
    Properties copy;
    for (const karst_property* one = properties.list; one != properties.list + properties.count; ++one) {
        if (one->type == KARST_FLAG) copy.emplace(one->name, one->number != 0);
        if (one->type == KARST_NUMBER) copy.emplace(one->name, one->number);
        if (one->type == KARST_TEXT) copy.emplace(one->name, std::string(one->text));
    }
    return copy;
}

} // namespace detail

/// A rectangle of '.' for what is walkable, '%' for rubble and '#' for the rest.
struct Terrain {
    int width = 0;
    int height = 0;
    std::string cells; ///< row by row

    [[nodiscard]] std::string_view row(int y) const {
        return std::string_view(cells).substr(static_cast<std::size_t>(y) * width, width);
    }
    /// Cells outside are not floor.
    [[nodiscard]] bool is_floor(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y < height && row(y)[x] == '.';
    }
};

struct Item {
    std::string name;
    Point at;
    char letter; ///< if it is ASCII; its kind's symbol may be any character
    bool blocks;
    int kind; ///< index into the level's item_kinds
};

struct ItemKind {
    std::string name;
    std::string symbol;
    std::uint32_t colour;
    bool blocks;
    Properties properties;

    ItemKind(const karst_item_kind& kind, const karst_properties& its_properties)
        : name(kind.name), symbol(kind.symbol), colour(kind.colour), blocks(kind.blocks != 0),
          properties(detail::properties_of(its_properties)) {}
};

struct TileKind {
    std::string name;
    std::string symbol;
    std::string needs;
    std::uint32_t colour;
    bool walk;
    bool spends;
    std::optional<Point> way;
    Properties properties;

    TileKind(const karst_tile_kind& kind, const karst_properties& its_properties)
        : name(kind.name), symbol(kind.symbol), needs(kind.needs), colour(kind.colour), walk(kind.walk != 0),
          spends(kind.spends != 0), properties(detail::properties_of(its_properties)) {
        if (kind.way.x != 0 || kind.way.y != 0) way = kind.way;
    }
};

struct Play {
    struct Event {
        std::string verb;
        std::string name;
        Point at;
        int step;
        std::optional<Point> to; ///< where a pad leads, or a pushed item ends up
    };

    std::string text;
    std::vector<Point> path;
    std::vector<int> floors; ///< of each cell of the path
    std::vector<Event> events;

    explicit Play(const karst_play& play)
        : text(play.text), path(play.path, play.path + play.path_count),
          floors(play.floors, play.floors + play.path_count) {
        for (int i = 0; i < play.event_count; ++i) {
            const karst_event& event = play.events[i];
            events.push_back({event.verb, event.name, event.at, event.step, std::nullopt});
            if (play.to[i].x >= 0) events.back().to = play.to[i];
        }
    }
};

struct Explanation {
    struct Evidence {
        std::string reason;
        std::vector<Point> cells;
        std::optional<Play> play;
        std::string why; ///< what a win lacks, such as "no key exists"; or empty
    };

    std::vector<Evidence> evidence;
    std::optional<Play> solution;

    explicit Explanation(const karst_explanation& told) {
        const auto play_of = [](const karst_play* play) {
            return play != nullptr ? std::optional<Play>(*play) : std::nullopt;
        };
        for (int i = 0; i < told.evidence_count; ++i) {
            const karst_evidence& one = told.evidence[i];
            evidence.push_back({one.reason, {one.cells, one.cells + one.cell_count}, play_of(one.play), told.why[i]});
        }
        solution = play_of(told.solution);
    }
};

// The texts that these two point to last as long as the program; those of a recipe's own metrics, as long as the level.
using Metric = karst_metric;
using Failure = karst_failure;

struct Level : Terrain {
    std::uint64_t seed;
    std::uint64_t hash;
    int attempt;
    std::optional<Point> entrance;
    std::optional<Point> exit;
    std::vector<Rect> rooms;
    std::vector<Link> links;
    std::vector<Item> items;
    std::vector<Metric> metrics;
    std::vector<Failure> failures;
    std::vector<std::string> reasons; ///< for each failure, such as "soft_lock" or "open.max"
    std::vector<std::uint8_t> tiles;  ///< row by row, indices into tile_kinds
    std::vector<TileKind> tile_kinds;
    std::vector<ItemKind> item_kinds;
    std::vector<Point> entrances;
    std::vector<Point> exits;
    int floor; ///< from 1, or 0 if it is not one of a run

    /// `recipe` is kept for the texts of its metrics.
    explicit Level(const karst_level& level, std::shared_ptr<const karst_recipe> recipe = {})
        : Terrain{level.width, level.height, level.cells}, seed(level.seed), hash(level.hash), attempt(level.attempt),
          rooms(level.rooms, level.rooms + level.room_count), links(level.links, level.links + level.link_count),
          metrics(level.metrics, level.metrics + level.metric_count),
          failures(level.failures, level.failures + level.failure_count),
          reasons(level.reasons, level.reasons + level.failure_count), tiles(level.tiles, level.tiles + cells.size()),
          entrances(level.entrances, level.entrances + level.entrance_count),
          exits(level.exits, level.exits + level.exit_count), floor(level.floor), recipe_(std::move(recipe)) {
        if (level.entrance.x >= 0) entrance = level.entrance;
        if (level.exit.x >= 0) exit = level.exit;
        for (int i = 0; i < level.tile_kind_count; ++i)
            tile_kinds.emplace_back(level.tile_kinds[i], level.tile_properties[i]);
        for (int i = 0; i < level.item_kind_count; ++i)
            item_kinds.emplace_back(level.item_kinds[i], level.item_properties[i]);
        for (int i = 0; i < level.item_count; ++i) {
            const karst_item& item = level.items[i];
            items.push_back(
                {item.name, item.at, static_cast<char>(item.letter), item.blocks != 0, level.kinds_of_items[i]});
        }
    }

    [[nodiscard]] bool accepted() const { return failures.empty(); }
    /// Outside the level there is wall.
    [[nodiscard]] const TileKind& tile(int x, int y) const {
        const bool is_inside = x >= 0 && x < width && y >= 0 && y < height;
        return tile_kinds[is_inside ? tiles[static_cast<std::size_t>(y) * width + x] : 1];
    }
    /// Nothing unless it was measured.
    [[nodiscard]] std::optional<double> metric(std::string_view name) const {
        for (const Metric& measured : metrics)
            if (measured.name == name) return measured.value;
        return std::nullopt;
    }

private:
    std::shared_ptr<const karst_recipe> recipe_;
};

/// It never changes: copies are cheap, and threads may share it. `overrides` are what `--set` takes.
class Recipe {
public:
    static Recipe builtin(const std::string& name, const std::vector<std::string>& overrides = {}) {
        karst_recipe* recipe = nullptr;
        detail::Context().call(karst_recipe_builtin, detail::c_text(name), detail::c_text(detail::lines(overrides)),
                               &recipe);
        return Recipe(recipe);
    }

    /// `name` stands for the text in messages.
    static Recipe parse(const std::string& toml, const std::vector<std::string>& overrides = {},
                        const std::string& name = "recipe") {
        karst_recipe* recipe = nullptr;
        detail::Context().call(karst_recipe_parse, detail::c_text(toml), name.c_str(),
                               detail::c_text(detail::lines(overrides)), &recipe);
        return Recipe(recipe);
    }

    [[nodiscard]] const karst_recipe_info& info() const { return *karst_recipe_describe(handle()); }
    [[nodiscard]] const karst_recipe* handle() const { return handle_.get(); }

private:
    friend class Generator;
    explicit Recipe(karst_recipe* recipe) : handle_(recipe, karst_recipe_destroy) {}

    std::shared_ptr<karst_recipe> handle_;
};

/// Makes and judges the levels of one recipe. It keeps its working memory, so it belongs to one thread at a time.
class Generator {
public:
    explicit Generator(Recipe recipe) : recipe_(std::move(recipe)) {}

    /// The level of `karst gen --seed`: the first attempt that passes, or else the last.
    Level generate(std::uint64_t seed) { return level_from(karst_generate, seed); }
    /// Any floor of a run, from 1 to the recipe's info().floors.
    Level generate(std::uint64_t seed, int floor) { return level_from(karst_generate_floor, seed, floor); }

    /// One attempt after its first `steps` steps, with the verdict of the finished attempt.
    Level stage(std::uint64_t seed, int attempt, int steps) {
        return level_from(karst_generate_stage, seed, attempt, steps);
    }
    Level stage(std::uint64_t seed, int attempt, int steps, int floor) {
        return level_from(karst_generate_floor_stage, seed, floor, attempt, steps);
    }

    /// Holds cells of your own against the recipe's checks. They may include '<' and '>'.
    Level check(const Terrain& terrain) {
        if (static_cast<std::int64_t>(terrain.cells.size()) != std::int64_t{terrain.width} * terrain.height)
            throw Error("the terrain does not have width * height cells");
        return level_from(karst_check, terrain.cells.data(), terrain.width, terrain.height);
    }

    /// The same for rows of the recipe's symbols.
    Level check_rows(const std::vector<std::string>& rows) {
        return level_from(karst_check_rows, detail::c_text(detail::lines(rows)));
    }

    /// Why the last level failed, and how it is won.
    Explanation explain() {
        const karst_explanation* explanation = nullptr;
        context_.call(karst_explain, &explanation);
        return Explanation(*explanation);
    }

    /// Why each seed is rejected, or nothing if it is accepted. This is faster than generating them.
    std::vector<std::vector<std::string>> sweep_reasons(std::uint64_t first_seed, std::size_t count) {
        std::vector<const karst_reasons*> found(count);
        context_.call(karst_sweep_reasons, recipe_.handle(), first_seed, count, found.data());
        std::vector<std::vector<std::string>> reasons(count);
        for (std::size_t i = 0; i < count; ++i)
            if (found[i] != nullptr) reasons[i].assign(found[i]->names, found[i]->names + found[i]->count);
        return reasons;
    }

    /// For each seed 0 if it is accepted, or else a bit for each of the recipe's info().reasons that applies.
    std::vector<std::uint32_t> sweep(std::uint64_t first_seed, std::size_t count) {
        std::vector<std::uint32_t> reasons(count);
        context_.call(karst_sweep, recipe_.handle(), first_seed, count, reasons.data());
        return reasons;
    }

private:
    template <class Function, class... Arguments> Level level_from(Function function, Arguments... arguments) {
        const karst_level* level = nullptr;
        context_.call(function, recipe_.handle(), arguments..., &level);
        return Level(*level, recipe_.handle_);
    }

    Recipe recipe_;
    detail::Context context_;
};

/// A file of `karst world`. It belongs to one thread at a time.
class World {
public:
    static World open(const std::string& path) { return World(karst_world_open, detail::c_text(path)); }
    static World from_bytes(std::string_view bytes) {
        return World(karst_world_open_bytes, bytes.data(), bytes.size());
    }

    [[nodiscard]] int width() const { return bounds_.width; }
    [[nodiscard]] int height() const { return bounds_.height; }

    /// Reads only the tiles that the window touches.
    Terrain read(Rect window) {
        // The library refuses any other size, and need not be given memory for that.
        const std::int64_t area = std::int64_t{window.width} * window.height;
        const bool can_be_read = area > 0 && area <= KARST_MAX_CELLS;
        Terrain terrain{window.width, window.height, std::string(can_be_read ? area : 0, '#')};
        context_.call(karst_world_read, handle_.get(), &window, terrain.cells.data(), terrain.cells.size());
        return terrain;
    }

    /// The same with tiles and items, in the window's coordinates and unjudged.
    Level read_level(Rect window) {
        const karst_level* level = nullptr;
        context_.call(karst_world_read_level, handle_.get(), &window, &level);
        return Level(*level);
    }

private:
    template <class Function, class... Arguments> explicit World(Function function, Arguments... arguments) {
        karst_world* world = nullptr;
        context_.call(function, arguments..., &world, &bounds_);
        handle_.reset(world);
    }

    detail::Context context_;
    std::unique_ptr<karst_world, void (*)(karst_world*)> handle_{nullptr, karst_world_close};
    Rect bounds_{};
};

/// The world of a recipe and a seed, made a window at a time. It belongs to one thread at a time.
class Chunks {
public:
    Chunks(const std::string& toml, std::uint64_t seed, const std::vector<std::string>& overrides = {}) {
        karst_chunks* chunks = nullptr;
        context_.call(karst_chunks_create, detail::c_text(toml), detail::c_text(detail::lines(overrides)), seed,
                      &chunks);
        handle_.reset(chunks);
    }

    /// That part of what `karst world` builds, in the window's coordinates and unjudged.
    Level make(Rect window) {
        const karst_level* level = nullptr;
        context_.call(karst_chunks_make, handle_.get(), window.x, window.y, window.width, window.height, &level);
        return Level(*level);
    }

private:
    detail::Context context_;
    std::unique_ptr<karst_chunks, void (*)(karst_chunks*)> handle_{nullptr, karst_chunks_destroy};
};

/// A file of `karst sweep --pack`. It belongs to one thread at a time.
class Pack {
public:
    explicit Pack(std::string_view bytes) {
        karst_pack* pack = nullptr;
        context_.call(karst_pack_parse, bytes.data(), bytes.size(), &pack);
        handle_.reset(pack, karst_pack_destroy);
    }

    [[nodiscard]] std::size_t size() const { return karst_pack_count(handle_.get()); }
    [[nodiscard]] const karst_recipe_info& info() const { return *karst_recipe_describe(recipe()); }

    /// Makes the level of seed number `index`, and throws Error unless it is the one that was vetted.
    Level level(std::size_t index, int floor = 1) {
        const karst_level* level = nullptr;
        context_.call(karst_pack_level, handle_.get(), index, floor, &level);
        return Level(*level, std::shared_ptr<const karst_recipe>(handle_, recipe()));
    }

private:
    [[nodiscard]] const karst_recipe* recipe() const { return karst_pack_recipe(handle_.get()); }

    detail::Context context_;
    std::shared_ptr<karst_pack> handle_;
};

inline std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    for (int i = 0; karst_builtin_name(i) != nullptr; ++i) names.emplace_back(karst_builtin_name(i));
    return names;
}

/// The seed that `--seed-text` makes of a text.
inline std::uint64_t seed_from_text(const std::string& text) { return karst_seed_from_text(detail::c_text(text)); }

} // namespace v2
} // namespace karst
