#pragma once
// One instruction set's entries of the Table, which documents them.

#include "kernels/kernels.hpp"

namespace karst::kernels::KARST_ISA {

void noise(const NoiseJob& job);
void drifting_noise(const DriftJob& job);
void refine_lattice(const RefineJob& job);
void cells_lattice(const CellsJob& job);
void cut_band(const BandJob& job);
void stream_words(const std::uint32_t* key, std::uint64_t first, std::uint32_t* out);

void combine(Combine how, Word* out, const Word* own, const Word* other, std::size_t count);
void combine_shifted(Combine how, Word* out, const Word* own, const Plane& other, Cell offset);
void combine_beside(Combine how, Word* out, const Word* own, const Plane& other, bool upright);
bool find_steps(Word* out, const Word* own, const Plane& from, const Word* within);
std::uint64_t count_cells(const Word* words, std::size_t count);
std::uint32_t count_cells_before(const Word* words, std::size_t count, std::uint32_t* before);
int nth_bit(Word word, std::uint32_t n);
void count_columns(const Word* row, int stride, int rows, std::uint32_t* counts);
std::uint32_t* list_differences(const Word* some, const Word* others, std::size_t count, std::uint32_t* places);

std::size_t adder_scratch_words(const CountJob& job);
void count_by_adders(const CountJob& job, Word* scratch);
std::size_t summed_area_scratch_words(const CountJob& job);
void count_by_summed_area(const CountJob& job, Word* scratch);

std::size_t board_words(int width, int height);
void to_board(const Plane& plane, Word* board);
void from_board(const Word* board, const Plane& shape, Word* out, Word* scratch);
void step_board(const Plane& shape, const Threshold& threshold, int times, Word* board, Word* scratch);

void step_patch(Patch& patch, const Threshold& threshold, int times);
int keep_largest_of_patch(Patch& patch, bool diagonal);

std::size_t ring_vectors(int width, int height);
std::size_t ring_scratch_words(const RingJob& job);
SearchResult search_rings(const RingJob& job, Word* scratch);
int ring_of_cell(const RingJob& job, const Word* scratch, int last_ring, Cell cell);
SearchResult farthest_of(const RingJob& job, Word* scratch, int last_ring, const Word* board);
void trace_rings(const RingJob& job, const Word* scratch, int steps, Cell* way);
std::size_t block_scratch_words(const BlockJob& job);
SearchResult search_blocks(const BlockJob& job, Word* scratch);

std::uint64_t count_runs(const Plane& floor, int first_row, int end_row);
std::uint32_t count_runs_up_to(const Word* row, int x);
std::size_t label_scratch_entries(int width);
std::uint32_t label_runs(const LabelJob& job, std::uint32_t* scratch);
void pick_regions(const PickJob& job, Word* scratch);
void flood_rows(const Plane& floor, Word* flooded, int first, int step);

void jump(const JumpJob& job);

std::size_t count_bytes(const char* text, std::size_t size, char wanted);
int read_lines(const TextJob& job);

void propagate(WaveJob& job);

bool spread_territories(const TerritoryJob& job);
std::size_t find_gaps(const TerritoryJob& job, Gap* table, std::size_t slots);

} // namespace karst::kernels::KARST_ISA
