#include "engine/core/text.hpp"
#include "engine/metrics/bounds.hpp"
#include "engine/steps/step.hpp"

#include <algorithm>
#include <numeric>

namespace karst {
namespace {

/// Turns a draw into the next direction, by the one just taken.
class Steering {
public:
    /// For each direction just taken, the running sums of the chances of the first three directions, in Chance units.
    using Turns = std::array<std::array<std::uint64_t, 3>, 4>;

    explicit Steering(const Turns& turns) : turns_(turns) {
        for (std::uint32_t upper = 0; upper < by_upper_bits_.size(); ++upper)
            for (int heading = 0; heading < 4; ++heading) {
                const int first = by_sums(heading, upper << lower_bits);
                const bool is_sure = first == by_sums(heading, ((upper + 1) << lower_bits) - 1);
                by_upper_bits_[upper][heading] = is_sure ? static_cast<std::uint8_t>(first) : unsure;
            }
    }

    [[nodiscard]] int after(int heading, std::uint32_t draw) const {
        const int next = by_upper_bits_[draw >> lower_bits][heading];
        if (next == unsure) [[unlikely]]
            return by_sums(heading, draw);
        return next;
    }

private:
    static constexpr int lower_bits = 22;
    static constexpr std::uint8_t unsure = 4;

    [[nodiscard]] int by_sums(int heading, std::uint32_t draw) const {
        const auto& sums = turns_[heading];
        return int{draw >= sums[0]} + int{draw >= sums[1]} + int{draw >= sums[2]};
    }

    Turns turns_;
    std::array<std::array<std::uint8_t, 4>, 1U << (32 - lower_bits)> by_upper_bits_{};
};

/// Random walkers that turn the cells they visit into floor, inside a one-cell border. They move by turns.
struct WalkStep {
    std::int64_t steps = 0;      ///< of each walker
    std::int64_t open_cells = 0; ///< if not 0, the walk goes on until the map has this much floor instead
    int walkers = 1;
    std::vector<Point> starts;     ///< shared out in turn; empty for a random start each
    std::optional<Steering> turns; ///< without it, every direction is as likely
};

struct Walker {
    std::uint64_t place = 0; ///< see Spade
    int heading = 0;
};

/// Moves without finding new floor after which a walk gives up. A fair walk finds even the last cell of a square in
/// about ten moves a cell, and crosses a corridor in the square of its length.
std::int64_t patience(const Grid& floor) {
    const std::int64_t side = std::max(floor.width(), floor.height());
    return std::min(64 * floor.bounds().area() + 8 * side * side, std::int64_t{1} << 32);
}

/// Digs as walkers move. A copy of it stays in registers, where no write to the map can reach it.
///
/// A place is one number, so that a step is one addition. Its high half is the column and its low half the cell's bit,
/// both counted from cell (1, 1). A step onto the border makes a half negative, or greater than that of the last place.
class Spade {
public:
    explicit Spade(Grid& floor)
        : words_(floor.row(1)), row_bits_(64 * floor.stride()),
          last_(place_of({floor.width() - 2, floor.height() - 2})) {}

    [[nodiscard]] std::uint64_t offset_of(Point step) const {
        return static_cast<std::uint64_t>(step.x * (std::int64_t{1} << 32) + step.y * row_bits_ + step.x);
    }
    [[nodiscard]] std::uint64_t place_of(Point cell) const { return offset_of(cell - Point{1, 1}); }
    [[nodiscard]] Point cell_at(std::uint64_t place) const {
        return {static_cast<int>(place >> 32) + 1, static_cast<int>(static_cast<std::uint32_t>(place) / row_bits_) + 1};
    }

    [[nodiscard]] bool is_inside(std::uint64_t place) const {
        constexpr std::uint64_t signs = 0x8000'0000'8000'0000;
        return ((place | (last_ - place)) & signs) == 0;
    }

    void move(std::uint64_t& place, std::uint64_t offset) {
        place = is_inside(place + offset) ? place + offset : place;
        dig(place);
    }

    void dig(std::uint64_t place) {
        const std::uint32_t bit = static_cast<std::uint32_t>(place) + 1;
        const Word old = words_[bit / 64];
        words_[bit / 64] = old | Word{1} << (bit % 64);
        const auto was_floor = static_cast<std::int64_t>((old >> (bit % 64)) & 1);
        retrodden += was_floor;
        idle = (idle + 1) & -was_floor;
    }

    std::int64_t retrodden = 0; ///< moves that found no new floor
    std::int64_t idle = 0;      ///< those since the last that did

private:
    Word* words_;
    std::int64_t row_bits_;
    std::uint64_t last_;
};

template <class Stream> class Walk {
public:
    Walk(const WalkStep& step, Grid& floor, std::vector<Walker>& walkers, Stream& stream, const Backend& backend)
        : step_(step), backend_(backend), walkers_(walkers), stream_(stream), spade_(floor),
          patience_(patience(floor)) {
        std::transform(directions.begin(), directions.end(), offsets_.begin(),
                       [&](Point way) { return spade_.offset_of(way); });
    }

    void by_steps() {
        for (std::int64_t left = step_.steps * step_.walkers; left > 0; left -= moves_at_a_time)
            move<false>(std::min(left, moves_at_a_time));
    }

    // A move digs one cell at most, so no batch can pass the goal and a move has no end to look for.
    bool to_coverage(std::int64_t open) {
        std::int64_t moves = 0;
        const auto missing = [&] { return step_.open_cells - open - moves + spade_.retrodden; };
        while (missing() > 0 && spade_.idle < patience_) {
            const std::int64_t batch = std::min({missing(), patience_ - spade_.idle, moves_at_a_time});
            move<true>(batch);
            moves += batch;
        }
        return missing() <= 0;
    }

private:
    static constexpr std::int64_t moves_at_a_time = 1 << 16;

    /// Unless it `Counts`, the spade is not copied back, so the compiler leaves its counting out.
    template <bool Counts> [[gnu::noinline, gnu::flatten]] void move(std::int64_t count) {
        backend_.heed_stop();
        Spade spade = spade_;
        if (walkers_.size() == 1) {
            Walker alone = walkers_[0];
            move_each(count, spade, [&]() -> Walker& { return alone; });
            walkers_[0] = alone;
        } else {
            Walker* const first = walkers_.data();
            Walker* const last = &walkers_.back();
            Walker* turn = first + turn_;
            move_each(count, spade, [&]() -> Walker& { return *std::exchange(turn, turn != last ? turn + 1 : first); });
            turn_ = turn - first;
        }
        if constexpr (Counts) spade_ = spade;
    }

    /// Steered walkers often run into the border, so that takes no branch. Digging has a loop of its own, in which no
    /// address has to wait for a draw.
    template <std::size_t Most, class Next> void steer_each(std::int64_t count, Spade& spade, Next next_walker) {
        std::array<std::uint64_t, Most> places; // NOLINT(cppcoreguidelines-pro-type-member-init): filled before use
        std::uint64_t* end = places.data();
        const auto steer = [&, &steering = *step_.turns](std::uint32_t draw) {
            Walker& walker = next_walker();
            walker.heading = steering.after(walker.heading, draw);
            const std::uint64_t offset = offsets_[walker.heading];
            *end++ = walker.place += offset & -std::uint64_t{spade.is_inside(walker.place + offset)};
        };
        if constexpr (std::is_same_v<Stream, CounterStream>)
            stream_.draw_words(count, steer);
        else
            for (; count > 0; --count) steer(stream_.bits());
        for (const std::uint64_t* place = places.data(); place != end; ++place) spade.dig(*place);
    }

    template <class Next> void move_each(std::int64_t count, Spade& spade, Next next_walker) {
        if (step_.turns) {
            constexpr std::int64_t batch = 64;
            for (; count > 0; count -= batch) steer_each<batch>(std::min(count, batch), spade, next_walker);
        } else if constexpr (std::is_same_v<Stream, CounterStream>) {
            stream_.draw_directions(count, [&](int heading) { spade.move(next_walker().place, offsets_[heading]); });
        } else {
            for (; count > 0; --count) spade.move(next_walker().place, offsets_[stream_.direction()]);
        }
    }

    const WalkStep& step_;
    const Backend& backend_;
    std::vector<Walker>& walkers_;
    Stream& stream_;
    Spade spade_;
    std::array<std::uint64_t, 4> offsets_{}; ///< by heading
    std::int64_t patience_;
    std::ptrdiff_t turn_ = 0;
};

Fault dig_walk(const WalkStep& step, StepContext& context) {
    Level& level = context.level;
    Random& random = context.random;
    Grid& floor = level.edit_floor();
    auto& walkers = context.scratch.get<std::vector<Walker>>();
    walkers.resize(step.walkers);
    const Spade spade(floor);
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        const Point start = step.starts.empty()
                                ? Point{random.between(1, floor.width() - 2), random.between(1, floor.height() - 2)}
                                : step.starts[i % step.starts.size()];
        walkers[i] = {spade.place_of(start), step.turns ? random.between(0, 3) : 0};
        floor.set(start);
    }
    level.walk_start = spade.cell_at(walkers[0].place);
    const bool arrived = random.visit([&](auto& stream) {
        const Backend& backend = context.floor.backend();
        const std::int64_t open = step.open_cells > 0 ? backend.count(floor) : 0;
        Walk walk(step, floor, walkers, stream, backend);
        if (step.open_cells > 0) return walk.to_coverage(open);
        walk.by_steps();
        return true;
    });
    level.walk_end = spade.cell_at(walkers[0].place);
    return arrived ? Fault::none : Fault::coverage_not_reached;
}

constexpr std::int64_t max_moves = std::int64_t{1} << 32;

using Weights = std::vector<double>;

std::vector<Weights> read_weights(Fields& fields) {
    if (!fields.has("turns")) return {4, Weights(4, 1)};
    constexpr std::string_view form = "four rows of four weights from 0 to 1000, in the order up, down, left, right";
    const auto* rows = fields.find("turns")->as<Setting::List>();
    if (rows == nullptr || rows->size() != 4) fields.refuse("turns", concat("expected ", form));
    std::vector<Weights> weights;
    Setting::List resolved;
    for (const Setting& row : *rows) {
        weights.push_back(fields.numbers("turns", row, 4, form));
        for (const double weight : weights.back())
            if (weight < 0 || weight > 1000) fields.refuse("turns", concat("expected ", form));
        resolved.push_back(Fields::list_of(weights.back()));
    }
    fields.resolve("turns", {std::move(resolved)});
    return weights;
}

/// `straight` fixes the chance of going on; the weights share out the rest.
Steering::Turns read_turns(Fields& fields) {
    const bool has_straight = fields.has("straight");
    const double straight = has_straight ? fields.share("straight") : 0;
    std::vector<Weights> rows = read_weights(fields);
    Steering::Turns turns{};
    for (std::size_t from = 0; from < 4; ++from) {
        Weights& weights = rows[from];
        if (has_straight) weights[from] = 0;
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        if (total == 0)
            fields.refuse("turns",
                          concat("row ", from + 1, " gives no weight to any ", has_straight ? "turn" : "direction"));
        double sum = 0;
        for (std::size_t to = 0; to < 3; ++to) {
            sum += weights[to];
            turns[from][to] = Chance::of(sum / total * (1 - straight) + (to >= from ? straight : 0)).units;
        }
    }
    return turns;
}

std::vector<Point> read_starts(Fields& fields, Rect map, int walkers) {
    const auto* list = fields.has("start") ? fields.find("start")->as<Setting::List>() : nullptr;
    if (list == nullptr)
        return fields.choice("start", {"centre", "center", "random"}) == 2 ? std::vector<Point>{}
                                                                           : std::vector{map.centre()};
    const bool is_one_point = list->empty() || list->front().as<Setting::List>() == nullptr;
    std::vector<Point> starts;
    Setting::List resolved;
    for (const Setting& pair : is_one_point ? Setting::List{*fields.find("start")} : *list) {
        starts.push_back(fields.point("start", pair, map.grown(-1)));
        resolved.push_back(Fields::pair_of(starts.back()));
    }
    if (starts.size() > static_cast<std::size_t>(walkers)) fields.refuse("start", "there are more points than walkers");
    fields.resolve("start", {std::move(resolved)});
    return starts;
}

Step read_walk(Fields& fields, StepReading& reading) {
    reading.require_size(fields, "use", 3, 3);
    fields.refuse_both("coverage", "steps");
    const Rect map{0, 0, reading.width, reading.height};
    WalkStep step;
    step.walkers = fields.integer("walkers", 1, 100'000);
    if (fields.has("coverage")) {
        step.open_cells = least_count_for(fields.share("coverage"), map.area());
        if (const std::int64_t inner = map.grown(-1).area(); step.open_cells > inner)
            fields.refuse("coverage",
                          concat("asks for ", step.open_cells, " cells, but only ", inner, " lie inside the border"));
    } else {
        fields.set_fallback("steps", std::min(map.area(), max_moves) / step.walkers);
        step.steps = fields.long_integer("steps", 0, max_moves / step.walkers);
    }
    step.starts = read_starts(fields, map, step.walkers);
    if (fields.has("straight") || fields.has("turns")) step.turns.emplace(read_turns(fields));
    return {[step](StepContext& context) { return dig_walk(step, context); }, in_worlds::never()};
}

} // namespace

StepKind walk_step() {
    return {"walk",
            "Dig by a random walk inside a one-cell border",
            {{"steps", {}, "moves of each walker (one for each cell of the map, shared out)"},
             {"coverage", {}, "instead of steps: walk until this share of all cells is floor"},
             {"walkers", 1, "how many"},
             {"start", "centre", R"("centre", "random" for a place each, [x, y], or a list of those pairs)"},
             {"straight", 0.25, "the chance to keep direction; the other three share the rest"},
             {"turns", {}, "a 4x4 matrix of weights, from row to column, in the order up, down, left, right"}},
            read_walk};
}

} // namespace karst
