// The shortest way between each two territories that touch.
//
// A meeting is a cell whose right or lower neighbour has another cave. Meetings are marked a vector at a time, and
// then offered to a table of pairs of caves, which is hashed unless the caves are few. Of equally short ways the first
// in the order of the marks stays.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/keys.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// A Gap as two words. An unused one has all bits set.
struct PackedGap {
    Word way;   ///< the length above the number of its mark
    Word caves; ///< the second above the first
};
static_assert(sizeof(PackedGap) == sizeof(Gap));

/// The number of the mark towards the right of the cell with this index; the mark downwards is the next.
/// Their order settles ties, so it is part of every linked level.
constexpr std::uint32_t mark_of_cell(std::uint32_t cell) {
    return (cell & ~31U) << 1 | (cell & 7) << 3 | (cell >> 2 & 6);
}

/// From the number of a mark to a Gap's place.
constexpr std::uint32_t place_of_mark(std::uint32_t mark) {
    return (mark & ~0x3eU) | (mark & 6) << 3 | (mark >> 2 & 0xe);
}

/// Up to this many bits of caves, each pair has a place of its own in a table on the stack.
constexpr int few_cave_bits = 5;

/// The marks of a patch of 32 cells. Each of its columns has a key's bits, and each row two of those.
struct Marks {
    Word bits;
    std::uint32_t first_key;
    std::uint32_t first_mark;
};

template <class Key> class GapFinder {
public:
    GapFinder(const TerritoryJob& job, Key* keys, Gap* table, std::size_t slots)
        : job_(job), keys_(keys), table_(table), slots_(slots), cave_mask_((Word{1} << job.cave_bits) - 1) {
        const auto pitch = static_cast<std::uint32_t>(job.pitch);
        for (std::uint32_t bit = 0; bit < 64; ++bit) {
            const std::uint32_t cell = bit / 2 % patch_rows * pitch + bit / 2 / patch_rows;
            by_bit_.near[bit] = cell;
            by_bit_.far[bit] = cell + (bit % 2 != 0 ? pitch : 1);
            by_bit_.mark[bit] = mark_of_cell(cell) + bit % 2;
        }
    }

    std::size_t run() {
        const std::size_t count = job_.cave_bits <= few_cave_bits ? among_few() : among_many();
        for (Gap* gap = table_; gap != table_ + count; ++gap) gap->place = place_of_mark(gap->place);
        return count;
    }

private:
    using Lanes = KeyLanes<Key>;
    using Keys = typename Lanes::Keys;
    static constexpr std::uint32_t patch_rows = 4 * sizeof(Key);
    static constexpr Index patch_columns = sizeof(Word) / sizeof(Key);
    static constexpr Index batch_patches = 256;

    /// Calls offer(near key, far key, number of the mark) for each meeting.
    template <class Offer> KARST_INLINE void for_each_meeting(Offer offer) const {
        Marks batch[batch_patches + lanes + 1];
        for (Cell corner{0, 0}; corner.y < job_.floor.height;) {
            const Marks* const end = mark(corner, batch);
            const Key* const keys = keys_;
            // One loop takes the marks of all patches, because a loop for each would mispredict its end.
            const Marks* marks = batch;
            for (Word bits = marks->bits; marks != end;) {
                const Index bit = lowest_bit(bits);
                const Key* const first = keys + marks->first_key;
                offer(static_cast<Word>(first[by_bit_.near[bit]]), static_cast<Word>(first[by_bit_.far[bit]]),
                      Word{marks->first_mark + by_bit_.mark[bit]});
                bits &= bits - 1;
                const Word is_spent = 0 - Word{bits == 0};
                bits |= marks[1].bits & is_spent;
                marks += is_spent & 1;
            }
        }
    }

    // A pair has an entry for each of its caves being the near one. The sum of two keys stands in for their length,
    // as it holds the same caves throughout an entry.
    [[gnu::noinline]] std::size_t among_few() const {
        constexpr Word side = 1 << few_cave_bits;
        constexpr Word unused = ~Word{0} >> 1;
        const Word caves = job_.caves.count;
        Word ways[side * side];
        for (Word i = 0; i < caves * side; i += lanes) put(ways + i, Words(unused));
        for_each_meeting([&ways, mask = cave_mask_](Word near, Word far, Word mark) {
            Word& shortest = ways[(near & mask) * side + (far & mask)];
            const Word way = (near + far) << 32 | mark;
            shortest = way < shortest ? way : shortest;
        });
        Gap* end = table_;
        for (Word first = 0, second = 1; second < caves;) {
            const Word one_way = ways[first * side + second];
            const Word other_way = ways[second * side + first];
            const Word way = one_way < other_way ? one_way : other_way;
            write(end, {way, second << 32 | first});
            end += way != unused;
            const Word goes_on = 0 - Word{++first < second};
            second += 1 + goes_on;
            first &= goes_on;
        }
        for (Gap* gap = table_; gap != end; ++gap)
            gap->length = (gap->length - static_cast<std::int32_t>(gap->first + gap->second)) >> job_.cave_bits;
        return static_cast<std::size_t>(end - table_);
    }

    [[gnu::noinline]] std::size_t among_many() const {
        __builtin_memset(static_cast<void*>(table_), 0xff, slots_ * sizeof(Gap));
        for_each_meeting([table = table_, slots = Word{slots_}, mask = cave_mask_,
                          cave_bits = job_.cave_bits](Word near, Word far, Word mark) {
            const Word way = ((near >> cave_bits) + (far >> cave_bits)) << 32 | mark;
            const Word one_way = (near << 32 | (far & mask)) & (mask << 32 | mask);
            const Word other_way = one_way << 32 | one_way >> 32;
            const Word caves = one_way > other_way ? one_way : other_way;
            Gap* gap = table + ((caves * 0x9e3779b97f4a7c15 >> 32) * slots >> 32);
            // The caves of an unused slot are negative.
            while (static_cast<std::int64_t>(read(gap).caves ^ caves) > 0)
                gap = gap + 1 < table + slots ? gap + 1 : table;
            write(gap, {way < read(gap).way ? way : read(gap).way, caves});
        });
        Gap* end = table_;
        for (const Gap *gap = table_, *stop = table_ + slots_; gap != stop; ++gap) {
            const bool is_used = gap->length >= 0;
            __builtin_memmove(end, gap, sizeof(Gap));
            end += is_used;
        }
        return static_cast<std::size_t>(end - table_);
    }

    /// Lists a batch of the patches with marks, from `corner` on, which it moves. Returns the end of the list.
    [[gnu::noinline]] Marks* mark(Cell& next, Marks* const list) const {
        const int width = job_.floor.width;
        const int height = job_.floor.height;
        Cell corner = next;
        Index count = 0;
        while (corner.y < height && count < batch_patches) {
            const Index first = corner.y * job_.pitch + corner.x;
            Word patches[lanes];
            put(patches, marks_below(keys_ + first, height - corner.y, width - corner.x));
#pragma GCC unroll 8
            for (Index i = 0; i < lanes; ++i) {
                const auto key = static_cast<std::uint32_t>(first);
                const auto across = static_cast<std::uint32_t>(i * patch_columns);
                list[count] = {patches[i], key + across, mark_of_cell(key) + mark_of_cell(across)};
                count += Index{patches[i] != 0};
            }
            corner.x += Lanes::count;
            if (corner.x >= width) corner = {0, corner.y + int{patch_rows}};
        }
        next = corner;
        list[count] = {};
        return list + count;
    }

    /// A patch in each word. The map has so many rows and columns from `first` on.
    /// Comparisons are combined as words: on 8-byte vectors of keys, clang 14 never finishes compiling for WebAssembly.
    KARST_INLINE Words marks_below(const Key* first, Index rows, Index columns) const {
        const Keys cave_mask = Lanes::all(static_cast<Key>(cave_mask_));
        const Index pitch = job_.pitch;
        Keys below = Lanes::at(first + smaller(patch_rows, rows - 1) * pitch) & cave_mask;
        const Words ones(~Word{0} / (~Word{0} >> (64 - 8 * sizeof(Key)))); // the lowest bit of each key
        Words differs(Word{0});
        const auto push = [&](Keys down, Keys right) { // no bit leaves its key
            differs = (differs << 2) | (~load(&down) & (ones << 1)) | (~load(&right) & ones);
        };
#pragma GCC unroll 8
        for (Index y = smaller(patch_rows, rows) - 1; y >= 0; --y) {
            const Keys here = Lanes::at(first + y * pitch) & cave_mask;
            push(here == below, here == (Lanes::at(first + y * pitch + 1) & cave_mask));
            below = here;
        }
        const Keys left = Lanes::all(static_cast<Key>(smaller(columns, Lanes::count + 1))) - Lanes::numbers();
        const Keys has_right = left > 1;
        const Keys is_inside = left > 0;
        return differs & (load(&has_right) | (load(&is_inside) & Words(Word{0xaaaaaaaaaaaaaaaa})));
    }

    KARST_INLINE static PackedGap read(const Gap* gap) {
        PackedGap packed{};
        __builtin_memcpy(&packed, gap, sizeof packed);
        return packed;
    }

    KARST_INLINE static void write(Gap* gap, PackedGap packed) {
        __builtin_memcpy(&gap->place, &packed.way, sizeof(Word));
        __builtin_memcpy(&gap->first, &packed.caves, sizeof(Word));
    }

    const TerritoryJob& job_;
    const Key* keys_;
    Gap* table_;
    std::size_t slots_;
    Word cave_mask_;
    /// By bit of a patch: its two cells and its mark, counted from the patch's first.
    struct {
        std::uint32_t near[64], far[64], mark[64];
    } by_bit_;
};

} // namespace

std::size_t find_gaps(const TerritoryJob& job, Gap* table, std::size_t slots) {
    return with_keys(job, [&](auto* keys) { return GapFinder(job, keys, table, slots).run(); });
}

} // namespace karst::kernels::KARST_ISA
