#include "kernels/isa/entries.hpp"
#include "kernels/isa/simd.hpp"

namespace karst::kernels::KARST_ISA {

extern const Table table;
constinit const Table table{
    .name = KARST_ISA_NAME,
    .vector_words = lanes,
    .noise = noise,
    .drift_thresholds = drift_thresholds,
    .refine_lattice = refine_lattice,
    .cells_lattice = cells_lattice,
    .cut_band = cut_band,
    .stream_words = stream_words,
    .combine = combine,
    .combine_shifted = combine_shifted,
    .combine_beside = combine_beside,
    .find_steps = find_steps,
    .count_cells = count_cells,
    .count_cells_before = count_cells_before,
    .nth_bit = nth_bit,
    .adder_scratch_words = adder_scratch_words,
    .count_by_adders = count_by_adders,
    .summed_area_scratch_words = summed_area_scratch_words,
    .count_by_summed_area = count_by_summed_area,
    .board_words = board_words,
    .to_board = to_board,
    .from_board = from_board,
    .step_board = step_board,
    .step_patch = step_patch,
    .keep_largest_of_patch = keep_largest_of_patch,
    .ring_vectors = ring_vectors,
    .ring_scratch_words = ring_scratch_words,
    .search_rings = search_rings,
    .ring_of_cell = ring_of_cell,
    .farthest_of = farthest_of,
    .trace_rings = trace_rings,
    .block_scratch_words = block_scratch_words,
    .search_blocks = search_blocks,
    .count_runs = count_runs,
    .count_runs_up_to = count_runs_up_to,
    .label_scratch_entries = label_scratch_entries,
    .label_runs = label_runs,
    .pick_regions = pick_regions,
    .flood_rows = flood_rows,
    .jump = jump,
    .propagate = propagate,
    .spread_territories = spread_territories,
    .find_gaps = find_gaps,
};

} // namespace karst::kernels::KARST_ISA
