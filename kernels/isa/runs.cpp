// Connected regions by union-find over runs of set cells.
//
// Runs are numbered in reading order, so the run at a cell is a popcount of run starts. Nearly every run simply takes
// the label of the last run above it. The two exceptions are found a word at a time: births (nothing above) and merges
// (more than one run above). Only those touch the forest.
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
KARST_INLINE void append(Cells* list, Index& count, Cells cells) {
    list[count] = cells;
    count += Index{cells.bits != 0};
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
/// With the row above, and two spare ones.
constexpr Index most_words(Index stride) { return (batch_rows(stride) + 1) * stride + 2; }
constexpr Index runs_a_word = 32;
constexpr Index entries_a_word = (sizeof(RunStarts) + 3 * sizeof(Cells)) / sizeof(Id) + 2 * runs_a_word;

class Labeller {
public:
    Labeller(const LabelJob& job, Id* scratch)
        : job_(job), stride_(job.floor.stride), next_run_(job.first_run), next_label_(job.first_run),
          starts_up_(reinterpret_cast<RunStarts*>(scratch)), starts_(starts_up_ + stride_),
          ends_(reinterpret_cast<Cells*>(starts_up_ + most_words(stride_))), births_(ends_ + most_words(stride_)),
          merges_(births_ + most_words(stride_)), sources_(reinterpret_cast<Id*>(merges_ + most_words(stride_))),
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
        number_runs(top, bottom);
        find_exceptions(words, top == job_.first_row ? stride_ : 0);
        job_.area != nullptr ? hand_down<true>(words, first) : hand_down<false>(words, first);
        for_each_run_at(merges_, merge_words_, starts_up_,
                        [this, label = job_.label](Id run) { unite(label[run - 1], label[run]); });
        for (Index y = larger(top, job_.first_row + 1); job_.diagonal && y < bottom; ++y)
            join_corners(job_.floor.words + y * stride_, job_.row_start[y - 1], job_.row_start[y]);
    }

    /// Also lists the words that have cells, in ends_.
    [[gnu::noinline]] void number_runs(Index top, Index bottom) {
        const Index stride = stride_;
        const Word* const words = job_.floor.words + top * stride;
        RunStarts* const starts = starts_;
        Cells* const ends = ends_;
        Index filled = 0;
        Word last = next_run_ - 1;
        Index i = 0;
        for (Id *row_start = job_.row_start + top, *stop = job_.row_start + bottom; row_start != stop; ++row_start) {
            *row_start = static_cast<Id>(last + 1);
            Word previous = 0;
            const Index row_end = i + stride;
            do {
                const Word here = words[i];
                const Word bits = here & ~shifted_in(here, previous);
                starts[i] = {bits, last};
                last += popcount(bits);
                ends[filled].word = i;
                filled += Index{here != 0};
                previous = here;
            } while (++i < row_end);
        }
        starts[i].bits = ~Word{0}; // no run goes on past the batch
        next_run_ = static_cast<Id>(last + 1);
        filled_words_ = filled;
    }

    /// Also gives ends_ the last cells of the runs. The first `topmost` words have nothing above them.
    [[gnu::noinline]] void find_exceptions(const Word* words, Index topmost) {
        const Index stride = stride_;
        const RunStarts* const starts_up = starts_up_;
        const RunStarts* const starts = starts_;
        Cells* const births = births_;
        Cells* const merges = merges_;
        Index birth_words = 0;
        Index merge_words = 0;
        Word untouched = 0; // 1 if a run reaches into this word and has had nothing above it so far
        const auto find = [&](Cells& ends, Word up) {
            const Index i = ends.word;
            const Word here = words[i];
            const Word lasts = here & ~(here >> 1 | (words[i + 1] & ~starts[i + 1].bits) << 63);
            // A carry from each run's start ripples along its uncovered cells, to its first contact or its last cell.
            const Word uncovered = here & ~(up | lasts);
            const Word landed = uncovered + (starts[i].bits | untouched);
            untouched = (uncovered & ~landed) >> 63;
            ends.bits = lasts;
            append(births, birth_words, {landed & lasts & ~up, i});
            append(merges, merge_words, {here & starts_up[i].bits & ~landed, i});
        };
        Cells* ends = ends_;
        Cells* const stop = ends + filled_words_;
        for (; ends != stop && ends->word < topmost; ++ends) find(*ends, 0);
        for (; ends != stop; ++ends) find(*ends, words[ends->word - stride]);
        birth_words_ = birth_words;
        merge_words_ = merge_words;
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
#pragma GCC unroll 8
            for (Index i = 0; i < AtOnce; ++i, bits &= bits - 1) {
                sources[run + i] = above.run_at(up_to_lowest(bits));
                if constexpr (Areas) cells_so_far[run + i] = cells + popcount(here & up_to_lowest(bits));
            }
            run += smaller(left, AtOnce);
            cells += popcount(here) & (0 - Id{left <= AtOnce});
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
    Cells* births_;    ///< the last cells of runs with nothing above
    Cells* merges_;    ///< below the start of a run that joins the run before it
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

std::uint32_t count_runs_up_to(const Word* row, int x) {
    std::uint32_t runs = 0;
    Word previous = 0;
    for (const Word* const last = row + (x >> 6); row != last; previous = *row++)
        runs += popcount(*row & ~shifted_in(*row, previous));
    return runs + popcount((*row & ~shifted_in(*row, previous)) << (63 - (x & 63)));
}

std::size_t label_scratch_entries(int width) {
    return static_cast<std::size_t>(entries_a_word * most_words(divide_up(width, 64)));
}

[[gnu::flatten]] std::uint32_t label_runs(const LabelJob& job, std::uint32_t* scratch) {
    return Labeller(job, scratch).run();
}

} // namespace karst::kernels::KARST_ISA
