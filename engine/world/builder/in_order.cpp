#include "engine/world/builder/in_order.hpp"

#include "engine/sweep/threads.hpp"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace karst {

void run_pipeline(int first, int end, int threads, int window, const std::function<void(int, int)>& make,
                  const std::function<void(int)>& take) {
    const auto count = [&](tbb::flow_control& control) {
        if (first >= end) control.stop();
        return first++;
    };
    const auto work = [&](int number) {
        make(number, tbb::this_task_arena::current_thread_index());
        return number;
    };
    run_on_threads(threads, [&] {
        tbb::parallel_pipeline(window, tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, count) &
                                           tbb::make_filter<int, int>(tbb::filter_mode::parallel, work) &
                                           tbb::make_filter<int, void>(tbb::filter_mode::serial_in_order, take));
    });
}

} // namespace karst
