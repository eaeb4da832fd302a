#pragma once
// What the benchmark programs share: main(), and the timed loops that more than one of them runs.

#include "bench/support/scenes.hpp"

#include <benchmark/benchmark.h>

namespace karst::bench {

/// Each program defines this, and calls add() from it.
void add_benchmarks();

/// A body that throws is reported as an error, and the program's exit status is then 1.
benchmark::internal::Benchmark* add(const std::string& name, std::function<void(benchmark::State&)> body);

/// Adds the column `per_cell`, for iterations that each cover a map of this size.
void report_per_cell(benchmark::State& state, Size size);

/// One step of majority_step(radius).
void time_step(benchmark::State& state, Size size, int radius, const Backend& backend);

/// The 4-way regions of a map, with their areas.
void time_labelling(benchmark::State& state, Scene scene, Size size, const Backend& backend);

} // namespace karst::bench
