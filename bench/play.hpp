#pragma once

namespace karst::bench {

/// The rows play/SCENE/karst and play/SCENE/cell_by_cell. An iteration proves one level safe.
void add_play_benchmarks();
void add_side_benchmarks();

} // namespace karst::bench
