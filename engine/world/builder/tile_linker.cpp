// A minimum spanning tree needs only pairs of floor cells whose bounding box holds no other floor, for any cell in the
// box is nearer to both. One sweep down the tile finds all such pairs, knowing only the lowest floor of each column:
// the lower cell of a pair looks straight up, or is the end of a run and looks up from each wall cell beside it.
// One cell of each pair is outside the bulk, so the sweep looks only at such cells and at the columns below them.

#include "engine/world/builder/tile_linker.hpp"

namespace karst {
namespace {

constexpr int region_bits = 20;
constexpr std::uint32_t region_mask = (1U << region_bits) - 1;
static_assert(link_tile_side * link_tile_side / 2 <= region_mask && link_tile_side < 1 << (32 - region_bits));

constexpr int hash_bits = 12;
constexpr int fill_chunk = 16;

/// Where the wall begins that ends just before column `end`.
int start_of_wall(const Word* row, int end) {
    int word = (end - 1) >> 6;
    Word floor = row[word] & (~Word{0} >> (-end & 63));
    while (floor == 0 && word > 0) floor = row[--word];
    return 64 * word + static_cast<int>(std::bit_width(floor));
}

} // namespace

// Two regions face each other in many places. Most repeats are caught here, and the rest only cost time.
inline void TileLinker::offer(const Sighting& seen, int y) {
    const std::uint32_t other = seen.mark & region_mask;
    const std::uint32_t a = std::min(seen.region, other);
    const std::uint32_t b = std::max(seen.region, other);
    const auto top = static_cast<int>(seen.mark >> region_bits) - 1;
    const int steps = std::abs(seen.from - seen.to) + y - top;
    Latest& latest = latest_[(a * 0x9e3779b1U + b) * 0x85ebca6bU >> (32 - hash_bits)];
    if (latest.a != a || latest.b != b) {
        latest = {a, b, static_cast<std::uint32_t>(edges_.size()), INT32_MAX};
        edges_.push_back({a, b, {}});
    }
    if (steps >= latest.steps) return;
    latest.steps = steps;
    edges_[latest.place].tunnel = {{seen.from, y}, {seen.to, top}};
}

/// A run is filled in whole chunks, which spares a loop that would mispredict its end. The next overwrites the spill.
void TileLinker::load_row(int y, std::span<const TileRegions::Run> runs) {
    outside_bulk_.reset(cells_->width(), 1);
    Word* const firsts = outside_bulk_.words();
    for (const TileRegions::Run run : runs) {
        for (int x = run.begin; x < run.end; x += fill_chunk) std::fill_n(&regions_[x], fill_chunk, run.region);
        firsts[run.begin >> 6] ^= Word{1} << (run.begin & 63);
    }
    // A carry from each run's first cell clears the run.
    Word carry = 0;
    for (int i = 0; i < cells_->stride(); ++i) {
        const Word floor = cells_->row(y)[i];
        Word sum = 0;
        carry = Word{__builtin_add_overflow(floor, firsts[i] | (carry & floor), &sum)};
        firsts[i] = floor & ~sum;
    }
}

std::uint32_t TileLinker::region_at(int x) const {
    const auto is_outside = static_cast<std::uint32_t>(outside_bulk_.words()[x >> 6] >> (x & 63) & 1);
    return bulk_ ^ ((bulk_ ^ regions_[x]) & -is_outside);
}

/// Takes in the rows above row y. Those that have had to wait hold no floor but the bulk's.
inline void TileLinker::update_marks(int word, int y) {
    const int known = std::exchange(marked_rows_[word], y);
    if (known == y) return;
    Word open = ~(cells_->row(y)[word] & cells_->row(y - 1)[word]);
    for (int row = y - 1; row >= known && open != 0; open &= ~cells_->row(row--)[word])
        for (Word rest = cells_->row(row)[word] & open; rest != 0; rest &= rest - 1)
            marks_[64 * word + std::countr_zero(rest)] = static_cast<Mark>(row + 1) << region_bits | bulk_;
}

/// Looks up from the wall beside the end of a run, moving by `step` until column `end`, for floor lower than all before
/// it.
TileLinker::Sighting* TileLinker::look_across(int y, int bank, int step, int end, Sighting* next) {
    if (y == 0 || cells_->at({bank, y - 1})) return next;
    for (int word = std::max(std::min(bank, end), 0) >> 6; word <= std::max(bank, end - 1) >> 6; ++word)
        update_marks(word, y);
    const Mark* const marks = marks_.data();
    const Mark just_above = static_cast<Mark>(y) << region_bits;
    const std::uint32_t region = region_at(bank);
    Mark lowest = marks[bank] | region_mask;
    for (int x = bank + step; lowest < just_above && x != end; x += step) {
        const Mark mark = marks[x];
        if (mark <= lowest) continue;
        lowest = mark | region_mask;
        if ((mark & region_mask) != region)
            *next++ = {region, mark, static_cast<std::uint16_t>(bank), static_cast<std::uint16_t>(x)};
    }
    return next;
}

/// The wall that ends just before column `end`, at floor or at the tile's side.
TileLinker::Sighting* TileLinker::cross_wall(int y, int end, Sighting* next) {
    const int left = start_of_wall(cells_->row(y), end) - 1;
    const bool has_right = end < cells_->width();
    if (has_right) next = look_across(y, end, -1, left, next);
    if (left < 0) return next;
    next = look_across(y, left, 1, end, next);
    if (!has_right) return next;
    *next = {region_at(left), static_cast<Mark>(y + 1) << region_bits | region_at(end),
             static_cast<std::uint16_t>(left), static_cast<std::uint16_t>(end)};
    return next + int{region_at(left) != region_at(end)};
}

// The order of the sightings settles ties, so it is part of every linked world.
TileLinker::Sighting* TileLinker::scan_row(int y, Sighting* next) {
    Word floor_before = 1; // of the last word's last cell
    Word outside_before = 0;
    Word carry = 0;
    for (int i = 0; i < cells_->stride(); ++i) {
        const Word floor = cells_->row(y)[i];
        const Word outside = std::as_const(outside_bulk_).words()[i];
        // A wall matters if it lies beside or below floor outside the bulk. A carry takes that news to its end.
        Word carried = 0;
        const Word news = (shadows_[i] | outside << 1 | outside_before | carry) & ~floor;
        const Word arriving = carry;
        carry = Word{__builtin_add_overflow(~floor, news, &carried)};
        const Word starts = floor & ~(floor << 1 | floor_before);
        const Word banks = starts & (carried | outside | arriving);
        const Word tops = y == 0 ? 0 : floor & ~cells_->row(y - 1)[i] & (outside | shadows_[i]);
        for (Word rest = banks | tops; rest != 0; rest &= rest - 1) {
            const int bit = std::countr_zero(rest);
            const int x = 64 * i + bit;
            update_marks(i, y);
            if ((banks >> bit & 1) != 0) next = cross_wall(y, x, next);
            const Mark mark = marks_[x];
            *next = {region_at(x), mark, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(x)};
            next += (tops >> bit) & Word{mark != 0} & Word{(mark & region_mask) != region_at(x)};
        }
        floor_before = floor >> 63;
        outside_before = outside >> 63;
    }
    const bool last_wall_matters =
        carry != 0 && !cells_->at({cells_->width() - 1, y}); // it runs to the end of the word
    return last_wall_matters ? cross_wall(y, cells_->width(), next) : next;
}

/// Only floor with wall below it is ever looked up to.
void TileLinker::mark_row(int y) {
    for (int i = 0; i < cells_->stride(); ++i) {
        const Word floor = cells_->row(y)[i];
        const Word outside = std::as_const(outside_bulk_).words()[i];
        shadows_[i] = (shadows_[i] & ~floor) | outside;
        if (outside == 0) continue;
        update_marks(i, y);
        marked_rows_[i] = y + 1;
        for (Word rest = floor & ~cells_->row(y + 1)[i]; rest != 0; rest &= rest - 1) {
            const int x = 64 * i + std::countr_zero(rest);
            marks_[x] = static_cast<Mark>(y + 1) << region_bits | region_at(x);
        }
    }
}

void TileLinker::link(Grid& cells, const Outliner& outliner, Outline& outline, Brush brush) {
    assert(std::max(cells.width(), cells.height()) <= link_tile_side);
    const TileRegions& regions = outliner.regions();
    if (regions.count() < 2) return;
    cells_ = &cells;
    bulk_ = regions.bulk();
    marks_.assign(cells.width(), 0);
    marked_rows_.assign(cells.stride(), 0);
    regions_.resize(cells.width() + fill_chunk);
    sightings_.resize(3 * cells.width() + 1);
    shadows_.assign(cells.stride(), 0);
    latest_.assign(std::size_t{1} << hash_bits, {});
    edges_.clear();
    for (int y = 0; y < cells.height(); ++y) {
        load_row(y, regions.runs(y));
        for (const Sighting& seen : std::span(sightings_.data(), scan_row(y, sightings_.data()))) offer(seen, y);
        if (y + 1 < cells.height()) mark_row(y);
    }

    const auto nodes = static_cast<std::uint32_t>(outline.nodes.size());
    const auto nodes_first = [&](std::uint32_t region) { return std::min(outliner.node_of(region), nodes + region); };
    for (Edge& edge : edges_) edge = {nodes_first(edge.a), nodes_first(edge.b), edge.tunnel};
    choose_sure_edges(edges_, nodes + regions.count(), nodes,
                      [&](const Edge& edge) { dig(cells, {}, edge.tunnel, brush); });
    for (const Edge& edge : edges_)
        outline.offers.push_back({{Outline::Cell::of(edge.tunnel.from), static_cast<Outline::Number>(edge.a)},
                                  {Outline::Cell::of(edge.tunnel.to), static_cast<Outline::Number>(edge.b)}});
}

} // namespace karst
