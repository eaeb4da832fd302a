#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace karst {

/// The untyped form of run_in_order(). `thread` is below `threads`, and at most `window` numbers are under way.
void run_pipeline(int first, int end, int threads, int window, const std::function<void(int number, int thread)>& make,
                  const std::function<void(int number)>& take);

/// For each number from `first` up to `end`, calls make(worker, number, result) in parallel, and then
/// take(number, result) in order. Each thread has a worker from new_worker(); results are few and are reused.
/// An exception from either ends the run and comes out here.
template <class Result, class NewWorker, class Make, class Take>
void run_in_order(int first, int end, int threads, NewWorker new_worker, Make make, Take take) {
    std::vector<decltype(new_worker())> workers(threads);
    std::vector<Result> results(4 * static_cast<std::size_t>(threads));
    run_pipeline(
        first, end, threads, static_cast<int>(results.size()),
        [&](int number, int thread) {
            if (!workers[thread]) workers[thread] = new_worker();
            make(*workers[thread], number, results[number % results.size()]);
        },
        [&](int number) { take(number, results[number % results.size()]); });
}

} // namespace karst
