#include "engine/steps/wfc/solver.hpp"

#include "engine/steps/wfc/curve.hpp"

namespace karst::wfc {
namespace {

// These are part of what a seed means: see docs/internals/determinism.md.
constexpr int curve_shifts = 16;
constexpr int block_side = 8;
constexpr int wrong_picks_a_block = 1024;
constexpr int repairs_a_block = 64;
constexpr std::int64_t budget_a_place = 8;
constexpr std::int64_t least_budget = 4096;

int blocks_in(int places) { return (places + block_side - 1) / block_side; }

int first_pattern(const Word* set) {
    int word = 0;
    while (set[word] == 0) ++word;
    return 64 * word + std::countr_zero(set[word]);
}

} // namespace

std::optional<Point> Solver::fill(TileMap& map, const Grid& kept, Random& random, const Backend& backend) {
    const int size = patterns_.size();
    const Task task{map, kept, random};
    if (const std::optional<Point> cell = start(task, backend)) return cell;

    const Rect places = wave_.bounds();
    setbacks_.assign(static_cast<std::size_t>(blocks_in(places.width)) * blocks_in(places.height), {});
    budget_ = least_budget + budget_a_place * places.area();
    Point shift; // or the curve's seams would lie on the same rows and columns of every level
    shift.x = static_cast<int>(random.below(curve_shifts));
    shift.y = static_cast<int>(random.below(curve_shifts));
    std::optional<Point> stuck;
    follow_curve(places, shift, [&](Point place) {
        if (is_decided(place) || decide(place, random)) return true;
        stuck = repair(place, task);
        return !stuck;
    });
    if (stuck) return *stuck + Point{size / 2, size / 2};
    write_tiles(map);
    return std::nullopt;
}

// One square is enough to hold a cell, since all that overlap it must agree.
Point Solver::place_covering(Point cell) const {
    return {std::min(cell.x, wave_.bounds().width - 1), std::min(cell.y, wave_.bounds().height - 1)};
}

const Word* Solver::patterns_keeping(Point cell, const TileMap& map) const {
    return patterns_.with(map.at(cell), cell - place_covering(cell));
}

// Only if they do not fit together are they tried in turn, to find the first misfit.
std::optional<Point> Solver::impose(std::span<const Point> cells, const TileMap& map) {
    for (const Point cell : cells) wave_.keep_only(place_covering(cell), patterns_keeping(cell, map));
    if (wave_.propagate()) return std::nullopt;
    for (const Point cell : cells)
        if (!wave_.narrow(place_covering(cell), patterns_keeping(cell, map))) return cell;
    return std::nullopt;
}

std::optional<Point> Solver::impose_kept(const Task& task) {
    constexpr std::size_t most_at_once = 1024; // which bounds the wave's log
    std::optional<Point> misfit;
    std::vector<Point> cells;
    task.kept.for_each_cell([&](Point cell) {
        if (misfit) return;
        cells.push_back(cell);
        if (cells.size() == most_at_once) misfit = impose(std::exchange(cells, {}), task.map);
    });
    return misfit ? misfit : impose(cells, task.map);
}

// Many recipes keep the same cells in every level, such as a border, so what follows from them is worked out once.
std::optional<Point> Solver::start(const Task& task, const Backend& backend) {
    if (saved_ && saved_->kept == task.kept && saved_->tiles == task.map.tiles) {
        wave_.restore(backend);
        return std::nullopt;
    }
    saved_.reset();
    const int spare = patterns_.size() - 1;
    if (!wave_.reset(task.map.width - spare, task.map.height - spare, backend)) return Point{};
    const std::optional<Point> misfit = impose_kept(task);
    if (!misfit && wave_.save()) saved_ = {task.map.tiles, task.kept};
    return misfit;
}

bool Solver::is_decided(Point place) const {
    const Word* set = wave_.at(place);
    Word beyond_first = 0;
    int words_in_use = 0;
    for (int i = 0; i < patterns_.set_words(); ++i) {
        beyond_first |= set[i] & (set[i] - 1);
        words_in_use += static_cast<int>(set[i] != 0);
    }
    return (beyond_first | (words_in_use - 1)) == 0;
}

int Solver::pick(const Word* set, Random& random) {
    const std::uint64_t draw = random.bits();
    std::size_t count = 0;
    std::uint32_t total = 0;
    for (int i = 0; i < patterns_.set_words(); ++i) {
        for (Word rest = set[i]; rest != 0; rest &= rest - 1) {
            const int pattern = 64 * i + std::countr_zero(rest);
            candidates_[count] = static_cast<std::uint16_t>(pattern);
            weight_up_to_[count++] = total += patterns_.weight(pattern);
        }
    }
    const auto target = static_cast<std::uint32_t>(draw * total >> 32);
    std::size_t passed = 0;
    for (std::size_t i = 0; i < count; ++i) passed += static_cast<std::size_t>(weight_up_to_[i] <= target);
    return candidates_[passed];
}

Solver::Setbacks& Solver::setbacks_near(Point place) {
    return setbacks_[place.y / block_side * blocks_in(wave_.bounds().width) + place.x / block_side];
}

// A pick that leads to a contradiction is ruled out. False if that leads to one too, or if too many have been wrong.
bool Solver::decide(Point place, Random& random) {
    const int words = patterns_.set_words();
    do {
        const int pattern = pick(wave_.at(place), random);
        for (int i = 0; i < words; ++i) choice_[i] = Word{i == pattern / 64} << (pattern % 64);
        if (wave_.narrow(place, choice_.data())) return true;
        if (++setbacks_near(place).wrong_picks > wrong_picks_a_block) return false;
        for (int i = 0; i < words; ++i) choice_[i] = ~choice_[i];
        if (!wave_.narrow(place, choice_.data())) return false;
    } while (!is_decided(place));
    return true;
}

// Returns the place at which the budget ran out, if it did.
std::optional<Point> Solver::repair(Point place, const Task& task) {
    reopened_.clear();
    if (!reopen_around(place, task)) return place;
    while (!reopened_.empty()) {
        const Point next = reopened_.back();
        reopened_.pop_back();
        if (!is_decided(next) && !decide(next, task.random) && !reopen_around(next, task)) return next;
    }
    return std::nullopt;
}

// The area grows with each repair nearby, in case the cause lies farther off.
bool Solver::reopen_around(Point place, const Task& task) {
    const Rect places = wave_.bounds();
    auto& [wrong_picks, repairs] = setbacks_near(place);
    const Rect area = grown_within({place.x, place.y, 1, 1}, patterns_.size() + repairs / 2, places);
    budget_ -= area.area();
    if (wrong_picks > wrong_picks_a_block || ++repairs > repairs_a_block || budget_ < 0) return false;

    wave_.reopen(area, [&](Point corner, Word* set) {
        for (int y = corner.y; y < corner.y + patterns_.size(); ++y)
            for (int x = corner.x; x < corner.x + patterns_.size(); ++x)
                if (task.kept.at({x, y}))
                    patterns_.intersect(set, patterns_.with(task.map.at({x, y}), Point{x, y} - corner));
    });
    follow_curve(area, {}, [&](Point again) {
        reopened_.push_back(again);
        return true;
    });
    return true;
}

// Squares side by side cover the map, so the ones between them need not be read.
void Solver::write_tiles(TileMap& map) const {
    const int size = patterns_.size();
    for (int top = 0; top < map.height; top += size) {
        for (int left = 0; left < map.width; left += size) {
            const Point place = place_covering({left, top});
            const int pattern = first_pattern(wave_.at(place));
            for (int y = 0; y < size; ++y)
                for (int x = 0; x < size; ++x) map.at(place + Point{x, y}) = patterns_.tile(pattern, {x, y});
        }
    }
}

} // namespace karst::wfc
