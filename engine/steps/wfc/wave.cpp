#include "engine/steps/wfc/wave.hpp"

#include <algorithm>

namespace karst::wfc {
namespace {

constexpr std::size_t first_log_capacity = 256; // a quarter of it is room enough for the kernel
constexpr std::size_t most_saved_words = std::size_t{1} << 20;

} // namespace

Rect grown_within(Rect area, int margin, Rect bounds) {
    const int left = std::max(area.x - margin, bounds.x);
    const int top = std::max(area.y - margin, bounds.y);
    return {left, top, std::min(area.right() + margin, bounds.right()) - left,
            std::min(area.bottom() + margin, bounds.bottom()) - top};
}

Wave::Wave(const Patterns& patterns) : patterns_(patterns) {
    job_.neighbours = patterns.neighbours();
    job_.set_words = patterns.set_words();
    job_.patterns = patterns.count();
    resize_log(first_log_capacity);
}

bool Wave::reset(int width, int height, const Backend& backend) {
    backend_ = &backend;
    bounds_ = {0, 0, width, height};
    job_.stride = width + 1; // one column is the frame of both sides
    waiting_.assign(std::size_t{job_.stride} * (height + 2), 0);
    job_.waiting = waiting_.data();
    job_.sets = sets_.reserve(waiting_.size() * job_.set_words);
    job_.head = job_.tail = 0;

    const std::size_t row_words = std::size_t{job_.stride} * job_.set_words;
    std::fill_n(job_.sets, row_words + job_.set_words, 0);
    for (int x = 0; x < width; ++x) std::copy_n(patterns_.all(), job_.set_words, set_of(cell_of({x, 0})));
    for (int y = 1; y < height; ++y) std::copy_n(job_.sets + row_words, row_words, job_.sets + (y + 1) * row_words);
    std::fill_n(job_.sets + (height + 1) * row_words, row_words, 0);
    return patterns_.all_continue() || refill(bounds_, [](Point /*place*/, Word* /*set*/) {});
}

bool Wave::save() {
    const std::size_t words = waiting_.size() * job_.set_words;
    if (words > most_saved_words) return false;
    saved_.assign(job_.sets, job_.sets + words);
    return true;
}

void Wave::restore(const Backend& backend) {
    backend_ = &backend;
    std::copy(saved_.begin(), saved_.end(), job_.sets);
    std::fill(waiting_.begin(), waiting_.end(), 0); // a stop may have cut a propagation short
    job_.head = job_.tail = 0;
}

void Wave::keep_only(Point place, const Word* allowed) {
    backend_->heed_stop();
    const std::uint32_t cell = cell_of(place);
    Word* set = set_of(cell);
    if (job_.waiting[cell] == 0) log(cell, set);
    patterns_.intersect(set, allowed);
}

// Without the patterns that lead nowhere, a set fits a neighbour that holds all. The kernel takes it from there.
bool Wave::refill(Rect area, const Limit& limit) {
    constexpr std::array<Point, kernels::wave_sides> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    const Rect around = grown_within(area, 1, bounds_);
    for (int y = around.y; y < around.bottom(); ++y) {
        for (int x = around.x; x < around.right(); ++x) {
            const Point place{x, y};
            log(cell_of(place), patterns_.all());
            if (!area.contains(place)) continue;
            Word* set = set_of(cell_of(place));
            std::copy_n(patterns_.all(), job_.set_words, set);
            for (int side = 0; side < kernels::wave_sides; ++side)
                if (bounds_.contains(place + sides[side])) patterns_.intersect(set, patterns_.continuing(side));
            limit(place, set);
        }
    }
    return propagate();
}

void Wave::log(std::uint32_t cell, const Word* before) {
    if (job_.tail == job_.log_capacity) resize_log(2 * job_.log_capacity);
    Word* logged = logged_set(job_.tail);
    for (int i = 0; i < job_.set_words; ++i) logged[i] = before[i];
    job_.log_cells[job_.tail++] = cell;
    job_.waiting[cell] = 1;
}

bool Wave::propagate() {
    backend_->kernels->propagate(job_);
    while (job_.head != job_.tail && !job_.met_empty_set) {
        backend_->heed_stop();
        make_room_in_log();
        backend_->kernels->propagate(job_);
    }
    if (job_.met_empty_set) undo();
    job_.head = job_.tail = 0;
    return !job_.met_empty_set;
}

void Wave::undo() {
    for (std::size_t entry = job_.tail; entry-- > 0;) {
        std::copy_n(logged_set(entry), job_.set_words, set_of(job_.log_cells[entry]));
        job_.waiting[job_.log_cells[entry]] = 0;
    }
}

// Undoing needs only a cell's first entry, so the log stays in proportion to the wave however often cells change.
void Wave::make_room_in_log() {
    constexpr std::uint8_t seen = 2;
    std::size_t kept = 0;
    for (std::size_t entry = 0; entry < job_.tail; ++entry) {
        const std::uint32_t cell = job_.log_cells[entry];
        if (entry < job_.head && (job_.waiting[cell] & seen) != 0) continue;
        job_.waiting[cell] |= seen;
        job_.log_cells[kept] = cell;
        if (kept != entry) std::copy_n(logged_set(entry), job_.set_words, logged_set(kept));
        ++kept;
    }
    for (std::size_t entry = 0; entry < kept; ++entry) job_.waiting[job_.log_cells[entry]] &= 1;
    job_.head -= job_.tail - kept;
    job_.tail = kept;
    if (4 * kept > 3 * job_.log_capacity) resize_log(kept + kept / 2);
}

void Wave::resize_log(std::size_t capacity) {
    log_cells_.resize(capacity);
    Buffer<Word> sets;
    std::copy_n(log_sets_.data(), job_.tail * job_.set_words, sets.reserve(capacity * job_.set_words));
    log_sets_ = std::move(sets);
    job_.log_cells = log_cells_.data();
    job_.log_sets = log_sets_.data();
    job_.log_capacity = capacity;
}

} // namespace karst::wfc
