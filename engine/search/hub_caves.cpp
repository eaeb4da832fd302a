#include "engine/search/hub_caves.hpp"

#include <tuple>

namespace karst {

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

bool HubCaves::touches_joined(CellRun run) const {
    const Word* above = joined_.row(std::max(run.y - 1, 0));
    const Word* below = joined_.row(std::min(run.y + 1, side_ - 1));
    for (int x = run.begin; x < run.end; x = (x | 63) + 1)
        if (((above[x >> 6] | below[x >> 6]) >> (x & 63) << (64 - std::min(run.end - x, 64))) != 0) return true;
    return joined_.has({run.begin - 1, run.y}) || joined_.at({run.end, run.y});
}

bool HubCaves::take(std::span<const Point> cells) {
    for (const Point cell : cells) seeds_.push_back(placed(cell));
    bool reaches_hub = false;
    erase_runs(rest_, seeds_, false, [&](CellRun run) {
        part_.push_back(run);
        reaches_hub = reaches_hub || touches_joined(run);
    });
    return reaches_hub;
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
int HubCaves::look_round(CellRun run, int reach, Gap& best) const {
    int least = (reach + 1) * (reach + 1);
    const auto offer = [&](Point own, Point other) {
        const Point span = other - own;
        const Gap gap{span.x * span.x + span.y * span.y, own, other};
        least = std::min(least, gap.square);
        if (gap.square <= best.square && gap.is_less(best)) best = gap;
    };
    const int top = std::max(run.y - reach, goals_.y);
    const int bottom = std::min(run.y + reach + 1, goals_.bottom());
    const int end = std::min(run.end + reach, goals_.right());
    const std::ptrdiff_t stride = rest_.stride();
    for (int left = std::max(run.begin - reach, goals_.x); left < end; left = (left | 63) + 1) {
        const Word mask = ~Word{0} >> (64 - std::min(end - left, 64)) << (left & 63);
        const Word* const rest = rest_.words() + (left >> 6);
        const Word* const joined = joined_.words() + (left >> 6);
        for (int y = top; y < bottom; ++y) {
            const Word cells = (rest[y * stride] | joined[y * stride]) & mask;
            if (cells == 0) continue;
            const int first = left & ~63;
            const Word from_begin = run.begin - first < 64 ? ~Word{0} << std::max(run.begin - first, 0) : 0;
            if (const int x = first + std::countr_zero(cells & from_begin); x < first + 64)
                offer({std::min(x, run.end - 1), run.y}, {x, y});
            if (const int x = first + 63 - std::countl_zero(cells & ~from_begin); x >= first)
                offer({run.begin, run.y}, {x, y});
        }
    }
    return least;
}

// While a part grows, other floor only shrinks. So a run is looked at again only if it might beat the best so far.
std::optional<std::pair<Point, Point>> HubCaves::shortest_gap(Rect within) {
    goals_ = {within.x + left_, within.y, within.width, within.height};
    at_least_.resize(part_.size());
    Gap best;
    for (int far = 4, done = 0; done < 2 * side_ && done * done < best.square; done = far, far += far / 2 + 2) {
        int reach = far;
        for (std::size_t i = part_.size(); i-- > 0;) {
            while (reach * reach > best.square) --reach;
            if (at_least_[i] <= std::min(far * far, best.square)) at_least_[i] = look_round(part_[i], reach, best);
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
