// Every cell's nearest cave. Rock has no obstacles, so the number of walls to dig is the Manhattan distance. That
// separates: first along each row, between its runs, then down and up the columns.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/keys.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

/// Fills a row in stretches, each from the last cell of one run to that of the next. Keys rise from the one and fall to
/// the other. A stretch is written a chunk at a time, and overwrites the spill of the one before.
template <class Key> class RowFiller {
public:
    static constexpr int chunk = 64 / sizeof(Key);

    /// Keys of distance `reach` or more are not exact. `ramp` has room for two chunks.
    RowFiller(int cave_bits, int reach, Key* ramp)
        : cave_bits_(cave_bits), reach_(reach), far_(Lanes::all(key_of(reach))), at_run_(ramp + chunk) {
#pragma GCC unroll 8
        for (Index i = 0; i < vectors; ++i) {
            away_[i] = (Lanes::numbers() + static_cast<Key>(i * Lanes::count)) << cave_bits;
            Lanes::write(ramp + i * Lanes::count, key_of(chunk) - away_[i]);
            Lanes::write(ramp + chunk + i * Lanes::count, Keys{});
        }
    }

    // A run that crosses into the next word counts as two.
    KARST_INLINE void fill(const TerritoryJob& job, Index y, Key* keys) const {
        const Word* word = job.floor.words + y * job.floor.stride;
        const std::uint32_t* label = job.caves.label + job.caves.row_start[y];
        Keys before = far_;
        Index done = 0; // like `keys`, from the word's first cell
        Word carry = 0;
        for (const Word* const stop = word + job.floor.stride; word != stop; ++word, keys += 64, done -= 64) {
            const Word cells = *word;
            label -= carry & cells;
            carry = cells >> 63;
            for (Word firsts = cells & ~(cells << 1), lasts = cells & ~(cells >> 1); lasts != 0;
                 firsts &= firsts - 1, lasts &= lasts - 1) {
                const Keys cave = Lanes::all(static_cast<Key>(job.caves.region[*label++]));
                const Index first = lowest_bit(firsts);
                const Index last = lowest_bit(lasts);
                for (; __builtin_expect(last - done > chunk, 0); done += chunk) {
                    const Index rock = larger(first - done, 0);
                    const Index beyond = smaller(larger(rock - chunk, 0), reach_);
                    write_chunk(keys + done, before, smaller(rock, chunk), cave + key_of(beyond));
                    before = a_chunk_on(before);
                }
                write_chunk(keys + done, before, larger(first - done, 0), cave);
                before = cave;
                done = last;
            }
        }
        for (const Index end = job.pitch - 64 * job.floor.stride; done < end;
             done += chunk, before = a_chunk_on(before))
            write_chunk(keys + done, before, 0, far_);
    }

private:
    using Lanes = KeyLanes<Key>;
    using Keys = typename Lanes::Keys;
    static constexpr Index vectors = chunk / Lanes::count;

    // Shifted as a key, which may be wider than an index.
    [[nodiscard]] KARST_INLINE Key key_of(Index distance) const {
        return static_cast<Key>(static_cast<Key>(distance) << cave_bits_);
    }
    [[nodiscard]] KARST_INLINE Keys a_chunk_on(Keys keys) const { return Lanes::least(keys + key_of(chunk), far_); }

    /// Keys rise from `before`, and fall to `after` over so many cells, which are a chunk at most.
    KARST_INLINE void write_chunk(Key* keys, Keys before, Index falling, Keys after) const {
#pragma GCC unroll 8
        for (Index i = 0; i < vectors; ++i)
            Lanes::write(keys + i * Lanes::count,
                         Lanes::least(before + away_[i], after + Lanes::at(at_run_ - falling + i * Lanes::count)));
    }

    int cave_bits_;
    Index reach_;
    Keys far_;
    Keys away_[vectors];
    const Key* at_run_; ///< a chunk of zeros, to which the chunk before falls
};

template <class Key> class Spreader {
public:
    Spreader(const TerritoryJob& job, Key* keys)
        : job_(job), keys_(keys), unit_(static_cast<Key>(Key{1} << job.cave_bits)) {}

    bool run() {
        // What a key can hold, less a chunk's rise. No map needs 2^20.
        const int distance_bits = 8 * int{sizeof(Key)} - 1 - job_.cave_bits;
        const int reach = (1 << (distance_bits < 20 ? distance_bits : 20)) - RowFiller<Key>::chunk - 3;
        spread_down(reach);
        return spread_up() >> job_.cave_bits < reach;
    }

private:
    using Lanes = KeyLanes<Key>;
    using Keys = typename Lanes::Keys;

    // The pass down follows a few rows behind, or its loads would wait for the stores that they straddle.
    [[gnu::noinline]] void spread_down(int reach) const {
        constexpr Index batch_rows = 16;
        Key ramp[2 * RowFiller<Key>::chunk];
        const RowFiller<Key> filler(job_.cave_bits, reach, ramp);
        const TerritoryJob job = job_;
        const Keys unit = Lanes::all(unit_);
        for (Index first = 0; first < job.floor.height; first += batch_rows) {
            const Index end = smaller(first + batch_rows, job.floor.height);
            for (Index y = first; y < end; ++y) filler.fill(job, y, keys_ + y * job.pitch);
#pragma GCC unroll 2
            for (Key *at = keys_ + larger(first, 1) * job.pitch, *stop = keys_ + end * job.pitch; at < stop;
                 at += Lanes::count)
                Lanes::write(at, Lanes::least(Lanes::at(at), Lanes::at(at - job.pitch) + unit));
        }
    }

    /// Returns the greatest key.
    [[nodiscard]] Key spread_up() const {
        const Keys unit = Lanes::all(unit_);
        const Index pitch = job_.pitch;
        Key* const last_row = keys_ + (job_.floor.height - 1) * pitch;
        Keys greatest{};
        for (Index x = 0; x < pitch; x += Lanes::count) greatest = Lanes::greatest(greatest, Lanes::at(last_row + x));
#pragma GCC unroll 2
        for (Key *at = last_row, *stop = keys_; at != stop;) {
            at -= Lanes::count;
            const Keys keys = Lanes::least(Lanes::at(at), Lanes::at(at + pitch) + unit);
            Lanes::write(at, keys);
            greatest = Lanes::greatest(greatest, keys);
        }
        Key by_lane[Lanes::count];
        Lanes::write(by_lane, greatest);
        Key result = 0;
        for (const Key key : by_lane) result = key > result ? key : result;
        return result;
    }

    const TerritoryJob& job_;
    Key* keys_;
    Key unit_; ///< of distance
};

} // namespace

bool spread_territories(const TerritoryJob& job) {
    return with_keys(job, [&](auto* keys) { return Spreader(job, keys).run(); });
}

} // namespace karst::kernels::KARST_ISA
