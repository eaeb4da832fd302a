// OpenCV beside karst, one thread each. Before OpenCV is timed, its result is compared with karst's, cell by cell.
// OpenCV gets a byte a cell, 1 for floor, and its outputs are allocated before the clock starts.

#include "bench/support/harness.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <opencv2/imgproc.hpp>

namespace karst::bench {
namespace {

using benchmark::State;

cv::Mat image_of(const Grid& floor) {
    cv::Mat image = cv::Mat::zeros(floor.height(), floor.width(), CV_8U);
    for (int y = 0; y < floor.height(); ++y)
        floor.for_each_run(y, [&](int begin, int end) { std::fill(image.ptr(y) + begin, image.ptr(y) + end, 1); });
    return image;
}

void require_same_step(const cv::Mat& theirs, Grid floor, int radius, Counts counts) {
    Automaton().run(floor, majority_step(radius), {.counts = counts});
    if (cv::norm(theirs, image_of(floor), cv::NORM_INF) != 0) throw Error("OpenCV's step differs from karst's");
}

// The median of nine bits is their majority. medianBlur repeats the edge, so it is given a frame of wall.
void time_median_blur(State& state) {
    const Grid& floor = maps_of(Scene::noise, large_size).front();
    cv::Mat framed, stepped;
    cv::copyMakeBorder(image_of(floor), framed, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    cv::medianBlur(framed, stepped, 3);
    require_same_step(stepped(cv::Rect(1, 1, floor.width(), floor.height())), floor, 1, Counts::automatic);
    while (state.KeepRunning()) cv::medianBlur(framed, stepped, 3);
    report_per_cell(state, large_size);
}

void time_box_filter(State& state, int radius) {
    const Grid& floor = maps_of(Scene::noise, large_size).front();
    const cv::Mat image = image_of(floor);
    const int half = cells_in_square(radius) / 2;
    cv::Mat stepped;
    const auto step = [&] {
        cv::boxFilter(image, stepped, CV_8U, {2 * radius + 1, 2 * radius + 1}, {-1, -1}, false, cv::BORDER_CONSTANT);
        cv::threshold(stepped, stepped, half, 1, cv::THRESH_BINARY);
    };
    step();
    require_same_step(stepped, floor, radius, Counts::summed_area);
    while (state.KeepRunning()) step();
    report_per_cell(state, large_size);
}

// Both number regions in reading order, and OpenCV's label 0 is the wall.
void require_same_regions(const cv::Mat& labels, const cv::Mat& statistics, const Grid& floor) {
    Regions regions;
    regions.label(floor, false, {});
    bool same = statistics.rows == static_cast<int>(regions.count()) + 1;
    for (int y = 0; same && y < floor.height(); ++y)
        regions.for_each_run(floor, y, [&](int begin, int end, std::uint32_t region) {
            const int label = static_cast<int>(region) + 1;
            same = same && std::count(labels.ptr<int>(y) + begin, labels.ptr<int>(y) + end, label) == end - begin &&
                   statistics.at<int>(label, cv::CC_STAT_AREA) == static_cast<int>(regions.area(region));
        });
    if (!same) throw Error("OpenCV's regions differ from karst's");
}

void time_components(State& state, Scene scene) {
    const Grid& floor = maps_of(scene, large_size).front();
    const cv::Mat image = image_of(floor);
    cv::Mat labels, statistics, centroids;
    const auto label = [&] { cv::connectedComponentsWithStats(image, labels, statistics, centroids, 4, CV_32S); };
    label();
    require_same_regions(labels, statistics, floor);
    while (state.KeepRunning()) label();
    report_per_cell(state, large_size);
}

} // namespace

void add_benchmarks() {
    cv::setNumThreads(0);
    benchmark::AddCustomContext("opencv", cv::getVersionString());
    add("step/r1/opencv", time_median_blur);
    add("step/r1/karst", [](State& state) { time_step(state, large_size, 1, {}); });
    add("step/r5/opencv", [](State& state) { time_box_filter(state, 5); });
    add("step/r5/karst", [](State& state) { time_step(state, large_size, 5, {.counts = Counts::summed_area}); });
    for (const Scene scene : all_scenes) {
        add(concat("label/", name_of(scene), "/opencv"), [=](State& state) { time_components(state, scene); });
        add(concat("label/", name_of(scene), "/karst"),
            [=](State& state) { time_labelling(state, scene, large_size, {}); });
    }
}

} // namespace karst::bench
