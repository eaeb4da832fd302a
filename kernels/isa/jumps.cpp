// Jumps and falls, for a word of cells at a time. Only words with news are looked at, so the time follows the cells
// that are found, however the way winds.
//
// A player with more steps left can do all that one with fewer can. So a row needs no plane for each number of steps
// sideways: a step up or down spreads over the whole drift at once. And since whoever is in the air may step down,
// `reached` also tells from where a fall has been followed.

#include "kernels/jumps.hpp"
#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

using Aim = JumpJob::Aim;

template <Aim aim> class Jumper {
public:
    explicit Jumper(const JumpJob& job)
        : job_(job), stride_(job.stride), words_(stride_ * job.height), pending_(job.scratch), top_(job.queue),
          dirty_(job.queue + words_ + 1), halts_(aim == Aim::once ? job.stops : job.held) {}

    void run() {
        for (const JumpCells* seed = job_.seeds; seed != job_.seeds + job_.seed_count; ++seed) plant(*seed);
        while (top_ != job_.queue) {
            const Index i = *--top_;
            const Word cells = pending_[i];
            pending_[i] = 0;
            is_backwards ? come_to(i, cells) : go_from(i, cells);
        }
        while (dirty_ != job_.queue + words_ + 1) {
            const Index i = *--dirty_;
            job_.reached[i] = 0;
            for (int ups = 0; ups < job_.jump; ++ups) risen(ups)[i] = 0;
        }
    }

private:
    static constexpr bool is_backwards = aim == Aim::backwards;
    static constexpr Word last_bit = Word{1} << 63;
    enum Step : std::uint8_t { up, down, left, right };

    /// Forwards, the cells that a step up has entered with so many more left. Backwards, those from which so many do.
    [[nodiscard]] Word* risen(int ups) const { return job_.scratch + (ups + 1) * words_; }

    // The cells of a word that the search may enter from the bit below, and from the bit above.
    [[nodiscard]] KARST_INLINE Word from_lower(Index i) const {
        return is_backwards ? (job_.enters[left][i] << 1) & job_.open[i] : job_.enters[right][i];
    }
    [[nodiscard]] KARST_INLINE Word from_higher(Index i) const {
        return is_backwards ? (job_.enters[right][i] >> 1) & job_.open[i] : job_.enters[left][i];
    }
    [[nodiscard]] KARST_INLINE Word beside(Index i, Word cells) const {
        return ((cells << 1) & from_lower(i)) | ((cells >> 1) & from_higher(i));
    }
    /// Calls visit(word, cell) for the steps sideways that leave the word.
    template <class Visit> KARST_INLINE void for_each_beyond(Index i, Word cells, Visit visit) const {
        if ((cells & (last_bit | 1)) == 0) return;
        const auto leads = [&](Step step, Step back, Index other, Word own_bit, Word other_bit) {
            const bool is_open = is_backwards ? (job_.enters[back][i] & own_bit) && (job_.open[other] & other_bit)
                                              : (job_.enters[step][other] & other_bit) != 0;
            if (is_open) visit(other, other_bit);
        };
        const Index column = static_cast<std::uint32_t>(i) % static_cast<std::uint32_t>(stride_);
        if ((cells & 1) != 0 && column > 0) leads(left, right, i - 1, 1, last_bit);
        if ((cells & last_bit) != 0 && column + 1 < stride_) leads(right, left, i + 1, last_bit, 1);
    }

    /// All of the word that walking joins to these held cells: upwards by a carry, and downwards by doubling.
    [[nodiscard]] KARST_INLINE Word along_ledges(Index i, Word ground) const {
        const Word higher = from_lower(i) & job_.held[i];
        const Word first = (ground << 1) & higher;
        Word all = ground | first | (((higher + first) ^ higher) & higher);
        Word lower = from_higher(i) & job_.held[i];
#pragma GCC unroll 6
        for (int by = 1; by < 64; by *= 2) {
            all |= lower & (all >> by);
            lower &= lower >> by;
        }
        return all;
    }

    KARST_INLINE void enqueue(Index i, Word cells) {
        *top_ = static_cast<std::uint32_t>(i);
        top_ += static_cast<int>(pending_[i] == 0) & static_cast<int>(cells != 0);
        pending_[i] |= cells;
    }
    KARST_INLINE void touch(Index i, Word cells) {
        const Word known = job_.reached[i];
        job_.reached[i] = known | cells;
        if (aim == Aim::once && known == 0 && cells != 0) *dirty_++ = static_cast<std::uint32_t>(i);
        enqueue(i, cells & ~known & (aim == Aim::once ? ~job_.stops[i] : ~Word{0}));
    }
    KARST_INLINE void report(Index i, Word cells, int ups, int sides) const {
        if (aim == Aim::once && cells != 0)
            job_.meet(job_.listener, {static_cast<std::uint32_t>(i), cells, ups, sides});
    }

    void plant(JumpCells seed) {
        const Index i = seed.word;
        if (aim != Aim::once) {
            job_.reached[i] |= seed.cells;
            return enqueue(i, seed.cells);
        }
        enqueue(i, seed.cells);
        fly(i, 0, seed.cells & ~job_.held[i], seed.ups, seed.sides);
    }

    /// Spreads `front`, which is in the air, by the steps sideways. Returns the cells that this enters.
    KARST_INLINE Word drift(Index i, Word known, Word front, int ups, int sides) {
        Word entered = 0;
        for (int left_over = sides - 1; left_over >= 0; --left_over) {
            for_each_beyond(i, front, [&](Index other, Word cell) {
                is_backwards ? arrive(other, cell & ~job_.held[other], ups, left_over)
                             : enter_far(other, cell, ups, left_over);
            });
            const Word next = beside(i, front) & ~(known | entered | (is_backwards ? job_.held[i] : 0));
            report(i, next, ups, left_over);
            entered |= next;
            front = next & ~halts_[i];
        }
        return entered;
    }

    // Forwards.

    /// Goes on from `air` to the top of the jump. `entered` are all cells that the last step led to.
    KARST_INLINE void fly(Index i, Word entered, Word air, int ups, int sides) {
        for (;; sides = job_.drift) {
            const Word drifted = drift(i, entered | air, air, ups, sides);
            touch(i, entered | drifted);
            i -= stride_;
            if (--ups < 0 || i < 0) return;
            entered = (air | (drifted & ~halts_[i + stride_])) & job_.enters[up][i] & ~risen(ups)[i];
            if (entered == 0) return;
            risen(ups)[i] |= entered;
            report(i, entered, ups, job_.drift);
            air = entered & ~halts_[i];
        }
    }
    KARST_INLINE void enter(Index i, Word cells, int ups, int sides) {
        report(i, cells, ups, sides);
        fly(i, cells, cells & ~halts_[i], ups, sides);
    }
    [[gnu::noinline]] void enter_far(Index i, Word cell, int ups, int sides) { enter(i, cell, ups, sides); }

    KARST_INLINE void go_from(Index i, Word cells) {
        if (Word ground = cells & job_.held[i]; ground != 0) {
            if (aim != Aim::once) ground = along_ledges(i, ground);
            const Word edges = beside(i, ground);
            if (aim == Aim::once) {
                enter(i, edges, 0, 0);
            } else {
                cells |= (ground | edges) & ~job_.reached[i];
                job_.reached[i] |= cells;
            }
            for_each_beyond(i, ground, [&](Index other, Word cell) { enter_far(other, cell, 0, 0); });
            if (i >= stride_)
                enter(i - stride_, ground & job_.takes_off[i] & job_.enters[up][i - stride_],
                      job_.jump > 0 ? job_.jump - 1 : 0, job_.drift);
        }
        if (i + stride_ < words_) enter(i + stride_, cells & job_.enters[down][i + stride_], 0, job_.drift);
    }

    // Backwards.

    /// Whoever enters these cells with so many steps left gets to a seed. Finds from where they can.
    void arrive(Index i, Word cells, int ups, int sides) {
        for (;; sides = job_.drift) {
            cells |= drift(i, cells, cells, ups, sides);
            if (ups == 0 && i >= stride_) touch(i - stride_, cells & job_.enters[down][i] & job_.open[i - stride_]);
            if (i + stride_ >= words_) return;
            const Word below = cells & job_.enters[up][i] & job_.open[i + stride_];
            i += stride_;
            touch(i, below & job_.takes_off[i]);
            if (++ups >= job_.jump) return;
            cells = below & ~job_.held[i] & ~risen(ups)[i] & ~job_.reached[i];
            if (cells == 0) return;
            risen(ups)[i] |= cells;
        }
    }

    KARST_INLINE void come_to(Index i, Word cells) {
        if (const Word ground = (cells | beside(i, cells)) & job_.held[i]; ground != 0) {
            cells |= along_ledges(i, ground) & ~job_.reached[i];
            job_.reached[i] |= cells;
        }
        for_each_beyond(i, cells, [&](Index other, Word cell) { touch(other, cell & job_.held[other]); });
        arrive(i, cells, 0, job_.drift);
    }

    const JumpJob job_;
    const Index stride_;
    const Index words_;
    Word* const pending_; ///< reached cells that are still to be followed. A word that has any is in the queue, once
    std::uint32_t* top_;
    std::uint32_t* dirty_; ///< the end of a second list, of the words to clear after `once`
    const Word* const halts_;
};

} // namespace

void jump(const JumpJob& job) {
    if (job.aim == Aim::forwards) Jumper<Aim::forwards>(job).run();
    if (job.aim == Aim::backwards) Jumper<Aim::backwards>(job).run();
    if (job.aim == Aim::once) Jumper<Aim::once>(job).run();
}

} // namespace karst::kernels::KARST_ISA
