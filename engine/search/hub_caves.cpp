#include "engine/search/hub_caves.hpp"

#include "engine/core/shifts.hpp"
#include "engine/level/windows.hpp"

#include <cmath>
#include <tuple>

namespace karst {
namespace {

int root_of(int square) { return static_cast<int>(std::sqrt(square)); }

/// The bits from `begin` up to but not including `end`, as far as a word has them.
Word cells_between(int begin, int end) {
    const auto from = [](int bit) { return bit < 64 ? ~Word{0} << std::max(bit, 0) : 0; };
    return from(begin) & ~from(end);
}

} // namespace

/// Some runs of the part, side by side in short numbers so that compilers measure from all at once.
class HubCaves::RunGroup {
public:
    static constexpr std::size_t size = 32;
    static constexpr std::int16_t farthest = 127; ///< a gap counts as no longer than this along either axis

    /// Spare places repeat the first run.
    RunGroup(std::span<const CellRun> part, std::span<const std::size_t> members) {
        for (std::size_t i = 0; i < size; ++i) {
            const CellRun run = part[members[i < members.size() ? i : 0]];
            rows_[i] = static_cast<std::int16_t>(run.y);
            firsts_[i] = static_cast<std::int16_t>(run.begin);
            lasts_[i] = static_cast<std::int16_t>(run.end - 1);
        }
        squares_.fill(INT16_MAX);
    }

    [[nodiscard]] Rect box() const {
        const Point corner{*std::min_element(firsts_.begin(), firsts_.end()),
                           *std::min_element(rows_.begin(), rows_.end())};
        return {corner.x, corner.y, *std::max_element(lasts_.begin(), lasts_.end()) + 1 - corner.x,
                *std::max_element(rows_.begin(), rows_.end()) + 1 - corner.y};
    }

    void measure_to(int y, int first, int last) {
        const auto less = [](int a, int b) { return static_cast<std::int16_t>(a - b); };
        const auto within = [](std::int16_t value, std::int16_t least) {
            return std::min(std::max(value, least), std::int16_t{farthest});
        };
        for (std::size_t i = 0; i < size; ++i) {
            const std::int16_t across = within(std::max(less(first, lasts_[i]), less(firsts_[i], last)), 0);
            const std::int16_t down = within(less(y, rows_[i]), -farthest);
            squares_[i] = std::min(squares_[i], static_cast<std::int16_t>(across * across + down * down));
        }
    }

    /// Of the shortest gap so far.
    [[nodiscard]] int square(std::size_t member) const { return squares_[member]; }

private:
    std::array<std::int16_t, size> rows_{}, firsts_{}, lasts_{}, squares_{};
};

void HubCaves::begin(int count, int side) {
    side_ = first_hub_row_ = side;
    pitch_ = (side / 64 + 1) * 64;
    rest_.reset(count * pitch_, side);
    joined_.reset(count * pitch_, side);
}

void HubCaves::copy_view(int view, const Grid& floor, Point corner) {
    const int shift = corner.x & 63;
    const int top = std::max(corner.y, 0);
    const int rows = std::min(corner.y + side_, floor.height()) - top;
    const std::ptrdiff_t from_stride = floor.stride();
    const std::ptrdiff_t to_stride = rest_.stride();
    for (int x = 0; x < side_; x += 64) {
        // A grid can be read a word beyond either end of a row. The mask takes out what comes from there.
        const int first = std::max(-(corner.x + x), 0);
        const int end = std::min({side_ - x, floor.width() - (corner.x + x), 64});
        if (first >= end) continue;
        const Word mask = (~Word{0} << first) & (~Word{0} >> (64 - end));
        const Word* from = floor.row(top) + ((corner.x + x) >> 6);
        Word* to = rest_.row(top - corner.y) + (view * pitch_ + x) / 64;
        for (int y = 0; y < rows; ++y, from += from_stride, to += to_stride)
            *to = (from[0] >> shift | from[1] << 1 << (63 - shift)) & mask;
    }
}

void HubCaves::set_hub(int view, Point cell) {
    look_at(view);
    rest_.set(placed(cell));
    joined_.set(placed(cell));
    first_hub_row_ = std::min(first_hub_row_, cell.y);
}

void HubCaves::flood(const Backend& backend) {
    constexpr int sweeps = 4; // in caves, more would cost more than taking what they miss
    backend.kernels->flood_rows(rest_.plane(), joined_.words(), first_hub_row_, 1);
    for (int sweep = 1; sweep < sweeps; ++sweep)
        backend.kernels->flood_rows(rest_.plane(), joined_.words(), sweep % 2 == 0 ? 0 : side_ - 1,
                                    sweep % 2 == 0 ? 1 : -1);
    rest_ -= joined_;
}

bool HubCaves::any_is_joined(Rect area, const Grid& among, Point corner) const {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); x += 64)
            if ((cells_of_stretch(joined_, {y, left_ + x, left_ + area.right()}) &
                 cells_of_stretch(among, {corner.y + y, corner.x + x, corner.x + area.right()})) != 0)
                return true;
    return false;
}

std::optional<Point> HubCaves::first_of_rest(Rect area, Point from) const {
    const int end = left_ + area.right();
    for (int y = from.y, x = left_ + from.x; y < area.bottom(); ++y, x = left_ + area.x)
        for (const Word* row = rest_.row(y); x < end; x = (x | 63) + 1)
            if (const Word cells = row[x >> 6] >> (x & 63); cells != 0 && x + std::countr_zero(cells) < end)
                return Point{x + std::countr_zero(cells) - left_, y};
    return std::nullopt;
}

void HubCaves::dig(Point cell) {
    if (!is_joined(cell)) rest_.set(placed(cell));
}

// The order of the runs settles ties in find_way().
bool HubCaves::take(std::span<const Point> cells) {
    for (const Point cell : cells) seeds_.push_back(placed(cell));
    bool touches = false;
    erase_runs(rest_, seeds_, false, [&](CellRun run) {
        part_.push_back(run);
        const int length = run.end - run.begin;
        touches = touches || has_any(joined_, {run.begin, run.y - 1, length, 3}) ||
                  has_any(joined_, {run.begin - 1, run.y, length + 2, 1});
    });
    return touches;
}

void HubCaves::move_part(Grid& to) {
    for (const CellRun run : part_) to.fill_run(run.y, run.begin, run.end, true);
    drop_part();
}

// Ties go by the ends alone, so that two views of the same gap find the same ends.
bool HubCaves::Gap::is_less(const Gap& rival) const {
    if (square != rival.square) return square < rival.square;
    const auto order = [](const Gap& gap) {
        const auto [a, b] = std::minmax(gap.own, gap.other, reads_before);
        return std::tuple(a.y, a.x, b.y, b.x);
    };
    return order(*this) < order(rival);
}

/// Offers the gaps to all floor within `reach` rows and columns of a run. No gap from it has a lesser square than the
/// result.
int HubCaves::offer_gaps(CellRun run, int reach, Gap& best) const {
    int least = (reach + 1) * (reach + 1);
    const auto offer = [&](Point own, Point other) {
        const Point span = other - own;
        const Gap gap{span.x * span.x + span.y * span.y, own, other};
        least = std::min(least, gap.square);
        if (gap.square <= best.square && gap.is_less(best)) best = gap;
    };
    const Rect area = overlap(Rect{run.begin, run.y, run.end - run.begin, 1}.grown(reach), goals_);
    for (int first = area.x & ~63; first < area.right(); first += 64) {
        const Word before = cells_between(area.x - first, std::min(run.begin, area.right()) - first);
        const Word from_begin = cells_between(std::max(run.begin, area.x) - first, area.right() - first);
        for (int y = area.y; y < area.bottom(); ++y) {
            const Word cells = rest_.row(y)[first >> 6] | joined_.row(y)[first >> 6];
            if ((cells & from_begin) != 0) {
                const int x = first + std::countr_zero(cells & from_begin);
                offer({std::min(x, run.end - 1), run.y}, {x, y});
            }
            if ((cells & before) != 0) offer({run.begin, run.y}, {first + 63 - std::countl_zero(cells & before), y});
        }
    }
    return least;
}

/// Offers the shortest of the gaps from some runs, if it is `far` at most. It also raises their bounds.
void HubCaves::look_round(std::span<const std::size_t> runs, int far, Gap& best) {
    const auto reach_now = [&] { return best.square < far * far ? root_of(best.square) : far; };
    const auto look_one_by_one = [&] {
        for (const std::size_t run : runs) at_least_[run] = offer_gaps(part_[run], reach_now(), best);
    };
    // A group pays only for many runs that look far and lie close together.
    const int reach = reach_now();
    const std::int64_t rows_saved = std::ssize(runs) * reach;
    if (rows_saved < 64) return look_one_by_one();
    RunGroup group(part_, runs);
    const Rect area = overlap(group.box().grown(reach), goals_);
    if (area.area() > 48 * rows_saved) return look_one_by_one();
    const std::ptrdiff_t stride = rest_.stride();
    for (int left = area.x & ~63; left < area.right(); left += 64) {
        const Word columns = cells_between(area.x - left, area.right() - left);
        const Word* const rest = std::as_const(rest_).words() + (left >> 6);
        const Word* const joined = std::as_const(joined_).words() + (left >> 6);
        for (int y = area.y; y < area.bottom(); ++y) {
            const Word cells = (rest[y * stride] | joined[y * stride]) & columns;
            for (Word firsts = cells & ~(cells << 1), lasts = cells & ~(cells >> 1); firsts != 0;
                 firsts &= firsts - 1, lasts &= lasts - 1)
                group.measure_to(y, left + std::countr_zero(firsts), left + std::countr_zero(lasts));
        }
    }
    int least = std::min(far * far, best.square);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        at_least_[runs[i]] = std::min(group.square(i), (reach + 1) * (reach + 1));
        if (group.square(i) < RunGroup::farthest * RunGroup::farthest) least = std::min(least, group.square(i));
    }
    for (const std::size_t run : runs)
        if (at_least_[run] <= least) offer_gaps(part_[run], root_of(least), best);
}

// While a part grows, other floor only shrinks. So a run is looked at again only if it might beat the best so far.
std::optional<std::pair<Point, Point>> HubCaves::shortest_gap(Rect within) {
    goals_ = {within.x + left_, within.y, within.width, within.height};
    at_least_.resize(part_.size());
    Gap best;
    std::array<std::size_t, RunGroup::size> runs{};
    for (int far = part_.size() < 16 ? 4 : 14, done = 0; done < 2 * side_ && done * done < best.square;
         done = far, far = 2 * far) {
        for (std::size_t left = part_.size(); left > 0;) {
            std::size_t count = 0;
            for (const int limit = std::min(far * far, best.square); left > 0 && count < runs.size();)
                if (at_least_[--left] <= limit) runs[count++] = left;
            if (count > 0) look_round(std::span(runs).first(count), far, best);
        }
    }
    if (best.square == INT32_MAX) return std::nullopt;
    return std::minmax({best.own - Point{left_, 0}, best.other - Point{left_, 0}}, reads_before);
}

void HubCaves::find_way(const std::function<bool(Point)>& can_dig, std::vector<Point>& way) {
    constexpr std::uint8_t in_part = directions.size();
    constexpr std::uint8_t unseen = in_part + 1;
    const auto came_by = [&](Point cell) -> std::uint8_t& { return came_by_[cell.y * side_ + cell.x]; };
    came_by_.assign(static_cast<std::size_t>(side_) * side_, unseen);
    std::vector<Point> queue;
    for (const CellRun run : part_)
        for (int x = run.begin; x < run.end; ++x) came_by(queue.emplace_back(Point{x - left_, run.y})) = in_part;
    way.clear();
    for (std::size_t next = 0; next < queue.size() && way.empty(); ++next)
        for (std::uint8_t step = 0; step < in_part && way.empty(); ++step) {
            const Point cell = queue[next] + directions[step];
            if (!Rect{0, 0, side_, side_}.contains(cell) || came_by(cell) != unseen) continue;
            came_by(cell) = step;
            if (is_joined(cell) || rest_.at(placed(cell)))
                way.push_back(cell);
            else if (can_dig(cell))
                queue.push_back(cell);
        }
    while (!way.empty() && came_by(way.back()) != in_part) way.push_back(way.back() - directions[came_by(way.back())]);
}

} // namespace karst
