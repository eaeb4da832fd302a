// Counter-based noise with one threshold. Each lane takes a group of 32 cells, in reading order, so no width wastes
// lanes.

#include "kernels/isa/draw.hpp"
#include "kernels/isa/entries.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

constexpr std::uint32_t lane_numbers[stream_blocks] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/// The column and row of each lane's group.
class GroupCursor {
public:
    explicit GroupCursor(std::uint32_t groups_per_row)
        : per_row_(groups_per_row), column_step_(half_lanes % groups_per_row), row_step_(half_lanes / groups_per_row) {
        const Halves lane = load<Halves>(lane_numbers);
        row_ = lane * Halves(256 / groups_per_row + 1) >> 8; // exact for so few lanes
        column_ = lane - row_ * per_row_;
    }

    [[nodiscard]] Halves column() const { return column_; }
    [[nodiscard]] Halves row() const { return row_; }

    void advance() {
        const Halves wrapped = column_ + column_step_ - per_row_;
        const Halves stays = Halves(0U) - (wrapped >> 31);
        column_ = wrapped + (per_row_ & stays);
        row_ = row_ + row_step_ + Halves(1U) + stays;
    }

private:
    Halves per_row_, column_step_, row_step_, column_, row_;
};

/// Moves rows of `groups` 32-bit groups apart to whole words, in place, and clears the bits past the width.
void spread_rows(const NoiseJob& job, Index groups) {
    const Index stride = divide_up(job.width, 64);
    const Word last_cells = ~Word{0} >> (stride * 64 - job.width);
    const auto* packed = reinterpret_cast<const unsigned char*>(job.out);
    const auto word_at = [packed](Index group) {
        Word word = 0;
        __builtin_memcpy(&word, packed + 4 * group, sizeof word);
        return word;
    };
    Word* const out = job.out;
    const Index height = job.height;
    if (groups % 2 == 0 || stride == 1) {
        for (Index y = height - 1; y >= 0; --y)
            out[y * stride + stride - 1] = word_at(y * groups + 2 * (stride - 1)) & last_cells;
        return;
    }
    const WordPair last_pair{~Word{0}, last_cells};
    const auto move_last_pair = [=](Index y) {
        put_pair(out + (y + 1) * stride - 2, load_pair(packed + 4 * ((y + 1) * groups - 3)) & last_pair);
    };
    if (stride == 2) {
        for (Index y = height - 1; y >= 0; --y) move_last_pair(y);
        return;
    }
    for (Index y = height - 1; y >= 0; --y) {
        move_last_pair(y);
        for (Index i = stride - 3; i >= 0; --i) out[y * stride + i] = word_at(y * groups + 2 * i);
    }
}

[[gnu::flatten]] void draw_groups(const NoiseJob& job, Index groups) {
    const Cipher cipher(job.key);
    const Halves left(job.left / 32);
    const Halves top(job.top);
    Complements complements;
    for (int bit = 0; bit <= noise_bits; ++bit) complements.plane[bit] = Halves(((job.threshold >> bit) & 1U) - 1U);
    GroupCursor cursor(static_cast<std::uint32_t>(groups));
    auto* const out = reinterpret_cast<unsigned char*>(job.out);
    const Index end = groups * job.height;
    if (job.threshold % 256 == 0) { // such as one half: the last block decides alone
        for (Index i = 0; i < end; i += half_lanes, cursor.advance()) {
            Cipher::Block block{{cursor.column() + left, cursor.row() + top, Halves(2U), Halves(0U)}};
            cipher.encrypt(block);
            Halves carry(~0U);
#pragma GCC unroll 4
            for (int bit = 0; bit < 4; ++bit) carry = majority(block.word[bit], complements.plane[8 + bit], carry);
            put(out + 4 * i, carry & complements.plane[noise_bits]);
        }
        return;
    }
    TiedGroups tied; // NOLINT(cppcoreguidelines-pro-type-member-init): each batch fills it
    for (Index first = 0; first < end; first += TiedGroups::most) {
        const Index count = smaller(end - first, TiedGroups::most);
        DrawnBatch<false> batch(cipher, tied, count, out + 4 * first);
        for (Index i = 0; i < count; i += half_lanes, cursor.advance())
            batch.draw(i, cursor.column() + left, cursor.row() + top, complements, Halves(0U));
        batch.settle_ties(&complements);
    }
}

} // namespace

void noise(const NoiseJob& job) {
    const Index groups = divide_up(job.width, 32);
    draw_groups(job, groups);
    spread_rows(job, groups);
}

// The counter's last word keeps this stream apart from the noise of the same key, where it is 0.
void stream_words(const std::uint32_t* key, std::uint64_t first, std::uint32_t* out) {
    const Cipher cipher(key);
    const Halves low(static_cast<std::uint32_t>(first));
    const Halves high(static_cast<std::uint32_t>(first >> 32));
    const auto counter = [&](Index i) {
        return Cipher::Block{{low + load<Halves>(lane_numbers + i), high, Halves(0U), Halves(1U)}};
    };
    for (Index i = 0; i < stream_blocks; i += 2 * Index{half_lanes}) {
        const Index other = (i + half_lanes) % stream_blocks; // two at once, since one would wait for itself
        Cipher::Block blocks[2] = {counter(i), counter(other)};
        cipher.encrypt(blocks[0], blocks[1]);
#pragma GCC unroll 4
        for (Index word = 0; word < 4; ++word) {
            put(out + word * stream_blocks + i, blocks[0].word[word]);
            put(out + word * stream_blocks + other, blocks[1].word[word]);
        }
    }
}

} // namespace karst::kernels::KARST_ISA
