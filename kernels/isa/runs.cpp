// Connected regions by union-find over runs of set cells.
//
// Runs are numbered in reading order, so the run at a cell is a popcount of run starts. Nearly every run simply takes
// the label of the last run above it. The two exceptions are found a vector at a time: births (nothing above) and
// merges (more than one run above). Only those touch the forest.
//
// Each stage is one loop over a batch of rows, and sees only the words that concern it. A loop for each row or word
// would mispredict its end.

#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {
namespace {

using Id = std::uint32_t;

KARST_INLINE Word up_to_lowest(Word bits) { return bits ^ (bits - 1); }
KARST_INLINE Word shifted_in(Word word, Word previous) { return (word << 1) | (previous >> 63); }

/// Numbers the runs at the cells of one word.
struct RunStarts {
    Word bits;
    Word last_before; ///< the last run to start in an earlier word

    /// The last run to start in or before the cells of `mask`.
    [[nodiscard]] KARST_INLINE Id run_at(Word mask) const {
        return static_cast<Id>(last_before) + popcount(bits & mask);
    }
};

/// Some cells of a word of the batch.
struct Cells {
    Word bits;
    Index word;
};

/// Keeps the entry only if it has cells. Arithmetic stops the compiler from making a branch of that.
KARST_INLINE void append(Cells*& end, Cells cells) {
    *end = cells;
    end += Index{cells.bits != 0};
}

/// Goes on to the next entry if `bits`, which are what is left of this one, are spent.
KARST_INLINE void move_on(const Cells*& entry, Word& bits, bool is_spent) {
    const Word all = 0 - Word{is_spent};
    bits |= entry[1].bits & all;
    entry += is_spent;
}

/// Calls visit(run) for each cell of a list, with the run that `starts` gives it.
template <class Visit>
KARST_INLINE void for_each_run_at(const Cells* entry, Index count, const RunStarts* starts, Visit visit) {
    const Cells* const end = entry + count;
    for (Word bits = entry->bits; entry != end; move_on(entry, bits, bits == 0)) {
        visit(starts[entry->word].run_at(up_to_lowest(bits)));
        bits &= bits - 1;
    }
}

constexpr Index batch_words = 128;

constexpr Index batch_rows(Index stride) { return divide_up(batch_words, stride); }
/// With the row above, and spare ones.
constexpr Index most_words(Index stride) { return (batch_rows(stride) + 1) * stride + 2 + margin_words; }
constexpr Index runs_a_word = 32;
constexpr Index entries_a_word =
    (sizeof(RunStarts) + 3 * sizeof(Cells) + 4 * sizeof(Word)) / sizeof(Id) + 2 * runs_a_word;

/// What the runs of a batch are made of, as planes.
struct RunCells {
    Word* starts;
    Word* lasts;
    Word* births; ///< the last cells of runs with nothing above
    Word* merges; ///< below the start of a run that joins the run before it
};

/// For whole rows from word `first` up to `end`.
template <bool HasAbove>
KARST_INLINE void find_run_cells(const Plane& plane, const Word* words, Index first, Index end, RunCells out) {
    const Index stride = plane.stride;
    const Word* const follows = plane.follows;
    const Index step = stride > lanes ? lanes : static_cast<unsigned>(lanes) % static_cast<unsigned>(stride);
    const Words none(Word{0});
    Words untouched_before = none;
    for (Index i = first, column = 0; i < end; i += lanes, column += column + step < stride ? step : step - stride) {
        const auto starts_at = [&](const Word* at) {
            return load(at) & ~((load(at) << 1) | ((load(at - 1) & load(follows + column)) >> 63));
        };
        const Words here = load(words + i);
        const Words starts = starts_at(words + i);
        const Words lasts = here & ~((here >> 1) | ((load(words + i + 1) & load(follows + column + 1)) << 63));
        const Words up = HasAbove ? load(words + i - stride) : none;
        // A carry from each run's start ripples along its uncovered cells, to its first contact or its last cell.
        // `untouched` is 1 where it leaves a word. That takes more than one turn only if it crosses a whole word.
        const Words uncovered = here & ~(up | lasts);
        Words landed = uncovered + starts;
        Words untouched = (uncovered & ~landed) >> 63;
        for (bool goes_on = true; goes_on;) {
            landed = uncovered + (starts | words_from<lanes - 1>(untouched_before, untouched));
            const Words further = (uncovered & ~landed) >> 63;
            goes_on = lanes > 1 && any_bit(further ^ untouched);
            untouched = further;
        }
        untouched_before = untouched;
        put(out.starts + i, starts);
        put(out.lasts + i, lasts);
        put(out.births + i, landed & lasts & ~up);
        put(out.merges + i, HasAbove ? here & starts_at(words + i - stride) & ~landed : none);
    }
}

class Labeller {
public:
    Labeller(const LabelJob& job, Id* scratch)
        : job_(job), stride_(job.floor.stride), next_run_(job.first_run), next_label_(job.first_run),
          starts_up_(reinterpret_cast<RunStarts*>(scratch)), starts_(starts_up_ + stride_),
          ends_(reinterpret_cast<Cells*>(starts_up_ + most_words(stride_))), births_(ends_ + most_words(stride_)),
          merges_(births_ + most_words(stride_)), planes_(reinterpret_cast<Word*>(merges_ + most_words(stride_))),
          sources_(reinterpret_cast<Id*>(planes_ + 4 * most_words(stride_))),
          cells_so_far_(sources_ + runs_a_word * most_words(stride_)) {}

    Id run() {
        const Index rows = batch_rows(stride_);
        for (Index top = job_.first_row; top < job_.end_row; top += rows) {
            for (Index i = 0; i < stride_; ++i)
                starts_up_[i] = top > job_.first_row ? starts_up_[rows * stride_ + i] : RunStarts{0, next_run_ - 1};
            label_rows(top, smaller(top + rows, job_.end_row));
        }
        return next_label_;
    }

private:
    void label_rows(Index top, Index bottom) {
        const Word* words = job_.floor.words + top * stride_;
        const Id first = next_run_;
        const Index pitch = most_words(stride_);
        const RunCells cells{planes_, planes_ + pitch, planes_ + 2 * pitch, planes_ + 3 * pitch};
        const Index topmost = top == job_.first_row ? stride_ : 0;
        find_run_cells<false>(job_.floor, words, 0, topmost, cells);
        find_run_cells<true>(job_.floor, words, topmost, (bottom - top) * stride_, cells);
        number_runs(top, bottom, cells);
        job_.area != nullptr ? hand_down<true>(words, first) : hand_down<false>(words, first);
        for_each_run_at(merges_, merge_words_, starts_up_,
                        [this, label = job_.label](Id run) { unite(label[run - 1], label[run]); });
        for (Index y = larger(top, job_.first_row + 1); job_.diagonal && y < bottom; ++y)
            join_corners(job_.floor.words + y * stride_, job_.row_start[y - 1], job_.row_start[y]);
    }

    /// Also lists the words that have cells, births and merges.
    [[gnu::noinline]] void number_runs(Index top, Index bottom, RunCells cells) {
        const Word* const words = job_.floor.words + top * stride_;
        RunStarts* const starts = starts_;
        Cells* ends = ends_;
        Cells* births = births_;
        Cells* merges = merges_;
        Word last = next_run_ - 1;
        for (Index i = 0, end = (bottom - top) * stride_; i < end; ++i) {
            const Word bits = cells.starts[i];
            starts[i] = {bits, last};
            last += popcount(bits);
            *ends = {cells.lasts[i], i};
            ends += Index{words[i] != 0}; // also within a long run, whose cells count
            append(births, {cells.births[i], i});
            append(merges, {cells.merges[i], i});
        }
        Id* const row_start = job_.row_start + top;
        for (Index y = 0, stride = stride_; y < bottom - top; ++y)
            row_start[y] = static_cast<Id>(starts[y * stride].last_before + 1);
        next_run_ = static_cast<Id>(last + 1);
        filled_words_ = ends - ends_;
        birth_words_ = births - births_;
        merge_words_ = merges - merges_;
    }

    /// Labels the batch's runs, of which the first has this number.
    template <bool Areas> void hand_down(const Word* words, Id first) {
        const Index count = static_cast<Index>(next_run_ - first);
        count > 5 * filled_words_ ? find_sources<8, Areas>(words) : find_sources<4, Areas>(words);
        give_birth<Areas>(first);
        Id* const label = job_.label;
        Id* const area = job_.area;
        const Id* const sources = sources_;
        const Id* const cells_so_far = cells_so_far_;
#pragma GCC unroll 4
        for (Index run = 0; run < count; ++run) label[first + run] = label[sources[run]];
        Id cells = 0;
#pragma GCC unroll 4
        for (Index run = 0; run < (Areas ? count : 0); ++run) {
            const Id before = cells;
            cells = cells_so_far[run];
            area[label[first + run]] += cells - before;
        }
    }

    /// A turn takes `AtOnce` runs of a word, whether or not so many are left. Spare results are overwritten later.
    template <Index AtOnce, bool Areas> [[gnu::noinline]] void find_sources(const Word* words) const {
        const RunStarts* const starts_up = starts_up_;
        Id* const sources = sources_;
        Id* const cells_so_far = cells_so_far_;
        const Cells* entry = ends_;
        const Cells* const stop = entry + filled_words_;
        Index run = 0;
        Id cells = 0;
        for (Word bits = entry->bits; entry != stop;) {
            const RunStarts above = starts_up[entry->word];
            const Word here = words[entry->word];
            const Index left = popcount(bits);
            // Counting what lies past a cell takes a shift, which is less work than a mask.
            const Id last_above = above.run_at(~Word{0});
            const Id with_word = cells + popcount(here);
#pragma GCC unroll 8
            for (Index i = 0; i < AtOnce; ++i, bits &= bits - 1) {
                const int cell = lowest_bit(bits) & 63;
                sources[run + i] = last_above - popcount(above.bits >> 1 >> cell);
                if constexpr (Areas) cells_so_far[run + i] = with_word - popcount(here >> 1 >> cell);
            }
            run += smaller(left, AtOnce);
            cells += (with_word - cells) & (0 - Id{left <= AtOnce});
            move_on(entry, bits, left <= AtOnce);
        }
    }

    /// A run with nothing above it gets a new label, and is its own source.
    template <bool Areas> void give_birth(Id first) {
        Id next = next_label_;
        for_each_run_at(births_, birth_words_, starts_, [&, job = job_, sources = sources_](Id run) {
            sources[run - first] = run;
            job.label[run] = job.parent[next] = next;
            if constexpr (Areas) job.area[next] = 0;
            ++next;
        });
        next_label_ = next;
    }

    /// Unites runs that touch the row above at a corner only: one starts where the other has just ended.
    void join_corners(const Word* row, Id above, Id first) {
        const Index stride = job_.floor.stride;
        for (Index i = 0; i < stride; ++i) {
            const Word here = row[i];
            const Word up = row[i - stride];
            const Word left = shifted_in(here, i > 0 ? row[i - 1] : 0);
            const Word left_up = shifted_in(up, i > 0 ? row[i - 1 - stride] : 0);
            const Word starts = here & ~left;
            const Word starts_up = up & ~left_up;
            for (Word corners = (starts & left_up & ~up) | (starts_up & left & ~here); corners != 0;
                 corners &= corners - 1) {
                const Word mask = up_to_lowest(corners);
                unite(job_.label[first + popcount(starts & mask) - 1],
                      job_.label[above + popcount(starts_up & mask) - 1]);
            }
            first += popcount(starts);
            above += popcount(starts_up);
        }
    }

    /// Most trees are flat, so the first steps are taken without asking.
    [[nodiscard]] KARST_INLINE Id find(Id label) const {
        Id* parent = job_.parent;
        Id root = parent[parent[parent[label]]];
        while (parent[root] != root) root = parent[root] = parent[parent[root]];
        return root;
    }

    KARST_INLINE void unite(Id a, Id b) const {
        const Id root_a = find(a);
        const Id root_b = find(b);
        const Id root = root_a < root_b ? root_a : root_b;
        Id* parent = job_.parent;
        parent[root_a] = parent[root_b] = parent[a] = parent[b] = root;
    }

    const LabelJob& job_;
    Index stride_;
    Id next_run_;
    Id next_label_;
    RunStarts* starts_up_; ///< by word of the batch: those of the word above it
    RunStarts* starts_;
    Cells* ends_;
    Cells* births_;
    Cells* merges_;
    Word* planes_;     ///< for RunCells
    Id* sources_;      ///< by run of the batch: the run whose label it takes
    Id* cells_so_far_; ///< likewise: its cells and those of the runs before it
    Index filled_words_ = 0;
    Index birth_words_ = 0;
    Index merge_words_ = 0;
};

} // namespace

std::uint64_t count_runs(const Plane& floor, int first_row, int end_row) {
    std::uint64_t runs = 0;
    for (Index y = first_row; y < end_row; ++y) {
        const Word* row = floor.words + y * floor.stride;
        runs += popcount(row[0] & ~(row[0] << 1));
        for (Index i = 1; i < floor.stride; ++i) runs += popcount(row[i] & ~shifted_in(row[i], row[i - 1]));
    }
    return runs;
}

// The word before is counted even where there is none, so that a narrow map takes no branch.
std::uint32_t count_runs_up_to(const Word* row, int x) {
    const Word* const last = row + (x >> 6);
    std::uint32_t runs = 0;
    Word previous = 0;
    for (; row < last - 1; previous = *row++) runs += popcount(*row & ~shifted_in(*row, previous));
    const Word before = last[-1] & (0 - Word{x >= 64});
    return runs + popcount(before & ~shifted_in(before, previous)) +
           popcount((*last & ~shifted_in(*last, before)) << (63 - (x & 63)));
}

std::size_t label_scratch_entries(int width) {
    return static_cast<std::size_t>(entries_a_word * most_words(divide_up(width, 64)));
}

[[gnu::flatten]] std::uint32_t label_runs(const LabelJob& job, std::uint32_t* scratch) {
    return Labeller(job, scratch).run();
}

} // namespace karst::kernels::KARST_ISA
