#pragma once
// Words in, words out. The kernels are built once per instruction set and reached through one table.
// They never allocate: callers pass scratch memory, sized by the functions of the same table.

#include <cstddef>
#include <cstdint>

namespace karst::kernels {

using Word = std::uint64_t;

/// Words in the widest vector. A kernel may read this far around a plane and write this far past an output.
inline constexpr int margin_words = 8;

/// A bit a cell, row after row. Cell x is bit x % 64 of word x / 64; bits past the width are zero.
struct Plane {
    const Word* words;
    int width;
    int height;
    int stride;          ///< words a row
    const Word* inside;  ///< for word i % stride, the bits that are cells; stride + margin_words entries
    const Word* follows; ///< likewise, all ones unless the word starts a row; one entry more
};

inline constexpr int noise_bits = 12;

/// Sets each cell whose noise_bits-bit random value is at least `threshold`. See docs/internals/determinism.md.
struct NoiseJob {
    std::uint32_t key[4];
    std::uint32_t threshold; ///< 0 to 2^noise_bits
    std::uint32_t left;      ///< position of the first cell in its world; a multiple of 32
    std::uint32_t top;
    int width;
    int height;
    Word* out;
};

/// A call draws this many Threefry blocks of a sequential stream.
inline constexpr int stream_blocks = 16;

/// Asks where the number of set cells in the square around a cell reaches a bound of 0 to (cells in the square) + 1.
struct Threshold {
    int if_clear; ///< the bound for a clear cell
    int if_set;
    bool negate;
    Word* out; ///< receives the job's rows
};

/// Up to this radius the adders need no rows to start up, and beyond it twice the radius.
inline constexpr int max_flat_radius = 2;
inline constexpr int max_adder_radius = 7;
inline constexpr int max_radius = 64;
inline constexpr int max_step_board_width = 128;

/// Cells outside the plane count as clear.
struct CountJob {
    Plane source;
    int first_row;
    int end_row;
    int radius;
    const Threshold* thresholds;
    int threshold_count;
};

struct Cell {
    int x;
    int y;
};

/// Of the cells of one plane, those are kept or dropped that another has. Or the other's are added.
enum class Combine : std::uint8_t { keep, drop, add };

enum class Moves : std::uint8_t { straight, diagonal, diagonal_no_cutting };

/// A breadth-first search over set cells.
struct SearchJob {
    Plane floor;
    Moves moves;
    Cell start;    ///< a set cell
    Cell target;   ///< the search ends here; x < 0 for none
    Word* reached; ///< receives the start's region unless null; needs a job without target
};

/// Grows each ring over the whole map, which fits a board. With diagonal moves it is max_step_board_width wide at most.
struct RingJob {
    SearchJob search;
    const Word* board;    ///< of the floor, or of at least the start's region
    float rings_per_cell; ///< the search gives up if it needs many more rings than this for each cell that it finds
    int max_rings;        ///< and also at about this depth
    bool keeps_all;       ///< whether the scratch memory keeps every ring, for ring_of_cell
};

/// Grows rings only in the blocks of the map that the last ring touches.
struct BlockJob {
    SearchJob search;
    int min_yield; ///< the search gives up if a round of a block finds fewer cells than this on average
};

struct SearchResult {
    enum End : std::uint8_t { exhausted, found_target, gave_up };
    End end;
    int depth;     ///< of the target, or of the last ring
    Cell farthest; ///< if exhausted, the last ring's first cell in reading order
};

/// Labels the runs of set cells in a band of rows. Labels are nodes of a union-find forest in which a parent is
/// never greater than its child, and are handed out in reading order.
struct LabelJob {
    Plane floor;
    int first_row;
    int end_row;
    bool diagonal;            ///< whether cells that share only a corner are connected
    std::uint32_t first_run;  ///< number of the band's first run and of its first label; at least 1
    std::uint32_t* row_start; ///< by row: the number of its first run
    std::uint32_t* label;     ///< by run
    std::uint32_t* parent;    ///< by label
    std::uint32_t* area;      ///< unless null, by label: cells in the runs that carry it
};

struct DriftJob;  // kernels/drift.hpp
struct RefineJob; // kernels/field.hpp
struct CellsJob;  // likewise
struct BandJob;   // likewise
struct JumpJob;   // kernels/jumps.hpp
struct TextJob;   // kernels/text.hpp
struct WaveJob;   // kernels/wave.hpp

/// The regions of a labelled plane.
struct RunRegions {
    const std::uint32_t* row_start; ///< by row: the number of its first run
    const std::uint32_t* label;     ///< by run
    const std::uint32_t* region;    ///< by label
    std::uint32_t count;
};

/// Picks out the cells of some regions from a band of rows.
struct PickJob {
    Plane floor;
    RunRegions regions;
    int first_row;
    int end_row;
    std::uint32_t runs;         ///< in the band
    const std::uint8_t* wanted; ///< by region: 0 or 1
    Word* out;                  ///< a plane like the floor, or the floor itself
};

/// A map so small that it stays in registers. Cells past its size are clear.
struct alignas(64) Patch {
    static constexpr int max_width = 31;
    static constexpr int max_height = 32;

    std::uint32_t rows[max_height];
    int width;
    int height;
};

/// Gives every cell a key: its distance from the nearest set cell, above the number of that cell's region, its cave.
/// Of equally near caves the lowest wins.
struct TerritoryJob {
    Plane floor;
    RunRegions caves;
    int cave_bits;
    int key_bytes;        ///< 2, 4 or 8, for signed keys with room for a distance of 127 at least
    std::ptrdiff_t pitch; ///< keys a row: more than the width, and a multiple of territory_pitch_unit
    void* keys;           ///< with territory_pitch_unit spare keys at the end
};
inline constexpr int territory_pitch_unit = 32;

/// The shortest way through rock between two caves whose territories touch.
struct Gap {
    /// Where the way crosses over. From find_gaps: twice the index of a key, plus 1 if it goes on down and not right.
    std::uint32_t place;
    std::int32_t length; ///< walls to dig
    std::uint32_t first; ///< the cave of lower number
    std::uint32_t second;
};

struct Table {
    const char* name;
    int vector_words;

    void (*noise)(const NoiseJob&);
    void (*drifting_noise)(const DriftJob&);
    void (*refine_lattice)(const RefineJob&);
    void (*cells_lattice)(const CellsJob&);
    void (*cut_band)(const BandJob&);
    /// Word w of block `first + b` goes to out[w * stream_blocks + b]. `first` is a multiple of stream_blocks.
    void (*stream_words)(const std::uint32_t* key, std::uint64_t first, std::uint32_t* out);

    /// `out` may be `own`.
    void (*combine)(Combine, Word* out, const Word* own, const Word* other, std::size_t count);
    /// Likewise, with the cell at an offset in `other`, which has cells and is not `out`. Cells outside are clear.
    /// The offset goes less than 64 cells sideways.
    void (*combine_shifted)(Combine, Word* out, const Word* own, const Plane& other, Cell offset);
    /// Likewise, with both of the cells beside each: those above and below it, or else those left and right.
    void (*combine_beside)(Combine, Word* out, const Word* own, const Plane& other, bool upright);
    /// The cells of `within` that are a straight step from one of `from`. Returns whether there are any.
    /// `out` also receives the cells of `own`, which may be null or `out`.
    bool (*find_steps)(Word* out, const Word* own, const Plane& from, const Word* within);
    std::uint64_t (*count_cells)(const Word* words, std::size_t count);
    /// The same, and for each word the cells of those before it.
    std::uint32_t (*count_cells_before)(const Word* words, std::size_t count, std::uint32_t* before);
    /// The place of set bit number n, which must exist.
    int (*nth_bit)(Word, std::uint32_t n);
    /// For each word of a row, the cells in it and below it, in so many rows.
    void (*count_columns)(const Word* row, int stride, int rows, std::uint32_t* counts);
    /// Lists the places at which two arrays of words differ, and returns the end of the list.
    std::uint32_t* (*list_differences)(const Word* some, const Word* others, std::size_t count, std::uint32_t* places);

    std::size_t (*adder_scratch_words)(const CountJob&);
    void (*count_by_adders)(const CountJob&, Word* scratch); ///< radius 1 to max_adder_radius
    std::size_t (*summed_area_scratch_words)(const CountJob&);
    void (*count_by_summed_area)(const CountJob&, Word* scratch); ///< radius 0 to max_radius

    /// A board holds a plane up to 256 cells wide, for work that passes over it many times. Scratch for these is as
    /// large as the board. Boards, and the scratch of a search, are aligned to a vector.
    std::size_t (*board_words)(int width, int height);
    void (*to_board)(const Plane&, Word* board);
    void (*from_board)(const Word* board, const Plane& shape, Word* out, Word* scratch);
    /// Replaces the cells by the threshold's answer at radius 1, `times` over. The width is max_step_board_width at
    /// most.
    void (*step_board)(const Plane& shape, const Threshold&, int times, Word* board, Word* scratch);

    /// As step_board.
    void (*step_patch)(Patch&, const Threshold&, int times);
    /// Clears all regions but the first of the largest, and returns its area.
    int (*keep_largest_of_patch)(Patch&, bool diagonal);

    std::size_t (*ring_vectors)(int width, int height); ///< the work in one ring of straight steps
    std::size_t (*ring_scratch_words)(const RingJob&);
    SearchResult (*search_rings)(const RingJob&, Word* scratch);
    /// After a search that kept all rings and was exhausted: the steps to a cell of the map, or -1.
    int (*ring_of_cell)(const RingJob&, const Word* scratch, int last_ring, Cell);
    /// After such a search: the farthest cell of a board. Its depth is -1 if the search has reached none.
    SearchResult (*farthest_of)(const RingJob&, Word* scratch, int last_ring, const Word* board);
    /// After such a search: a shortest way back from way[0], which is so many steps from the start. Each step is the
    /// first that will do of up, down, left, right and the diagonals in reading order.
    void (*trace_rings)(const RingJob&, const Word* scratch, int steps, Cell* way);
    std::size_t (*block_scratch_words)(const BlockJob&);
    SearchResult (*search_blocks)(const BlockJob&, Word* scratch);

    std::uint64_t (*count_runs)(const Plane&, int first_row, int end_row);
    std::uint32_t (*count_runs_up_to)(const Word* row, int x); ///< those that start in cell x or before it
    std::size_t (*label_scratch_entries)(int width); ///< an even number, since the scratch is aligned to a word
    std::uint32_t (*label_runs)(const LabelJob&, std::uint32_t* scratch); ///< returns the end of its labels
    void (*pick_regions)(const PickJob&, Word* scratch);                  ///< a word for each 64 runs, and three more
    /// Adds to `flooded`, a plane like the floor, much of what it touches: each row after `first`, going down (step 1)
    /// or up (-1), takes over from the row before and spreads that sideways. It never leaves a region.
    void (*flood_rows)(const Plane& floor, Word* flooded, int first, int step);

    void (*jump)(const JumpJob&);

    std::size_t (*count_bytes)(const char* text, std::size_t size, char wanted);
    /// Returns the number of lines before the first with another byte. That one's row holds its set cells at most.
    int (*read_lines)(const TextJob&);

    void (*propagate)(WaveJob&);

    /// False if a distance is too great for keys of this size.
    bool (*spread_territories)(const TerritoryJob&);
    /// Returns the number of gaps, which it leaves in no order at the start of `table`. There must be more slots.
    std::size_t (*find_gaps)(const TerritoryJob&, Gap* table, std::size_t slots);
};

} // namespace karst::kernels
