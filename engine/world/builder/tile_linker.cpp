// A minimum spanning tree needs only pairs of floor cells whose bounding box holds no other floor, for any cell in the
// box is nearer to both. One sweep down the tile finds all such pairs, knowing only the lowest floor of each column:
// the lower cell of a pair looks straight up, or is the end of a run and looks up from each wall cell beside it.
// One cell of each pair is outside the bulk, so the sweep looks only at such cells and at the columns below them.

#include "engine/world/builder/tile_linker.hpp"

#include "engine/core/run_edges.hpp"

namespace karst {
namespace {

constexpr int region_bits = 20;
constexpr std::uint32_t region_mask = (1U << region_bits) - 1;
static_assert(link_tile_side * link_tile_side / 2 <= region_mask && link_tile_side < 1 << (32 - region_bits));

constexpr int hash_bits = 12;
constexpr int fill_chunk = 16;

/// `first` plus the place of the highest set bit, or a lesser `otherwise` if there is none.
int last_bit_or(Word bits, int first, int otherwise) {
    return std::max((first + 63 - std::countl_zero(bits | 1)) | -int{bits == 0}, otherwise);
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
[[gnu::noinline]] void TileLinker::catch_up(int word, int y) {
    const int known = std::exchange(marked_rows_[word], y);
    Word open = ~(cells_->row(y)[word] & cells_->row(y - 1)[word]);
    for (int row = y - 1; row >= known && open != 0; open &= ~cells_->row(row--)[word])
        for (Word rest = cells_->row(row)[word] & open; rest != 0; rest &= rest - 1)
            marks_[64 * word + std::countr_zero(rest)] = static_cast<Mark>(row + 1) << region_bits | bulk_;
}

/// Looks up from the wall beside the end of a run, which has wall above it, for floor lower than all before it. It
/// moves by `Step` until column `end`.
template <int Step>
TileLinker::Sighting* TileLinker::look_across(int y, int bank, int end, std::uint32_t region, Sighting* next) {
    const int far_word = (end - Step) >> 6;
    update_marks(far_word, y);
    for (int word = bank >> 6; word != far_word; word += Step) update_marks(word, y);
    const Mark* const marks = marks_.data();
    const Mark just_above = static_cast<Mark>(y) << region_bits;
    Mark lowest = marks[bank] | region_mask;
    for (std::ptrdiff_t x = bank + Step; x != end; x += Step) {
        const Mark mark = marks[x];
        if (mark <= lowest) [[likely]]
            continue;
        *next = {region, mark, static_cast<std::uint16_t>(bank), static_cast<std::uint16_t>(x)};
        next += (mark & region_mask) != region ? 1 : 0;
        if (mark >= just_above) break;
        lowest = mark | region_mask;
    }
    return next;
}

// The order of the sightings settles ties, so it is part of every linked world.
TileLinker::Sighting* TileLinker::scan_row(int y, Sighting* next) {
    const Word* const row = cells_->row(y);
    const Word* const above = cells_->row(std::max(y - 1, 0));
    const auto is_top = [above](int x) { return (above[x >> 6] >> (x & 63) & 1) == 0; };
    int last_floor = -1;   // in the words before
    Word floor_before = 1; // of the last word's last cell
    Word outside_before = 0;
    Word carry = 0;
    for (int i = 0, words = cells_->stride(); i < words; ++i) {
        const Word floor = row[i];
        const Word outside = std::as_const(outside_bulk_).words()[i];
        // A wall matters if it lies beside or below floor outside the bulk. A carry takes that news to its end.
        Word carried = 0;
        const Word news = (shadows_[i] | outside << 1 | outside_before | carry) & ~floor;
        const Word arriving = carry;
        carry = Word{__builtin_add_overflow(~floor, news, &carried)};
        const Word starts = floor & ~(floor << 1 | floor_before);
        const Word banks = starts & (carried | outside | arriving);
        const Word tops = floor & ~above[i] & (outside | shadows_[i]);
        if ((banks | tops) != 0) update_marks(i, y);
        for (Word rest = banks | tops; rest != 0; rest &= rest - 1) {
            const Word cell = rest & (0 - rest);
            const int x = 64 * i + std::countr_zero(rest);
            const std::uint32_t region = bulk_ ^ ((bulk_ ^ regions_[x]) & (0 - std::uint32_t{(outside & cell) != 0}));
            if ((banks & cell) != 0) {
                const int left = last_bit_or(floor & (cell - 1), 64 * i, last_floor);
                if ((above[i] & cell) == 0) next = look_across<-1>(y, x, left, region, next);
                if (left >= 0) {
                    const std::uint32_t other = region_at(left);
                    if (is_top(left)) next = look_across<1>(y, left, x, other, next);
                    *next = {other, static_cast<Mark>(y + 1) << region_bits | region, static_cast<std::uint16_t>(left),
                             static_cast<std::uint16_t>(x)};
                    next += other != region ? 1 : 0;
                }
                if ((tops & cell) == 0) continue;
            }
            const Mark mark = marks_[x];
            *next = {region, mark, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(x)};
            next += Word{mark != 0} & Word{(mark & region_mask) != region};
        }
        last_floor = last_bit_or(floor, 64 * i, last_floor);
        floor_before = floor >> 63;
        outside_before = outside >> 63;
    }
    const bool last_wall_matters = carry != 0 && last_floor + 1 < cells_->width(); // it runs to the end of the word
    if (!last_wall_matters || last_floor < 0 || !is_top(last_floor)) return next;
    return look_across<1>(y, last_floor, cells_->width(), region_at(last_floor), next);
}

/// Only floor with wall below it is ever looked up to.
void TileLinker::mark_row(int y) {
    const Word* const row = cells_->row(y);
    const Word* const below = cells_->row(y + 1);
    std::array<int, link_tile_side + 1> columns; // NOLINT(cppcoreguidelines-pro-type-member-init)
    int* end = columns.data();
    for (int i = 0, words = cells_->stride(); i < words; ++i) {
        const Word outside = std::as_const(outside_bulk_).words()[i];
        shadows_[i] = (shadows_[i] & ~row[i]) | outside;
        if (outside == 0) continue;
        update_marks(i, y);
        marked_rows_[i] = y + 1;
        end = list_bits<4>(row[i] & ~below[i], 64 * i, end);
    }
    for (const int x : std::span(columns.data(), end))
        marks_[x] = static_cast<Mark>(y + 1) << region_bits | region_at(x);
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
