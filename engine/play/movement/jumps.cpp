#include "engine/play/movement/jumps.hpp"

#include "engine/core/shifts.hpp"

namespace karst::play {

void Jumps::begin(const FromSide& side, const Backend& backend, Aim aim, const Grid* within) {
    const Grid& open = side.steps().passable();
    side_ = &side;
    backend_ = &backend;
    within_ = within != nullptr ? within : &open;
    found_.reset(open.width(), open.height());
    scratch_.assign((side.body().jump + 1) * open.word_count(), 0);
    seeds_.clear();
    job_.aim = aim;
    job_.stride = open.stride();
    job_.height = open.height();
    job_.jump = side.body().jump;
    job_.drift = side.body().drift;
    job_.scratch = scratch_.data();
    job_.queue = queue_.reserve(2 * open.word_count() + 2);
    find_ways_in();
}

void Jumps::find_ways_in() {
    const FromAbove& steps = side_->steps();
    job_.open = within_->words();
    job_.held = side_->held().words();
    job_.takes_off = side_->takes_off().words();
    for (std::size_t step = 0; step < directions.size(); ++step) {
        const Grid* barred = steps.barred(step);
        const bool is_down = directions[step].y > 0;
        job_.enters[step] = steps.passable().words();
        if (barred == nullptr && !is_down) continue;
        enters_[step] = steps.passable();
        if (barred != nullptr) drop_where(enters_[step], *barred, Point{} - directions[step]);
        if (is_down) enters_[step] -= side_->platforms();
        job_.enters[step] = enters_[step].words();
    }
}

void Jumps::add_run(Spot first, int length) {
    for (int x = first.cell.x, end = x + length; x < end; x = (x | 63) + 1) {
        const Word from_x = ~Word{0} << (x % 64);
        const Word to_end = end > (x | 63) ? ~Word{0} : (Word{1} << (end % 64)) - 1;
        seeds_.push_back({static_cast<std::uint32_t>(first.cell.y * found_.stride() + x / 64), from_x & to_end,
                          side_->ups_left(first.phase), side_->sides_left(first.phase)});
    }
}

void Jumps::add_seed(Point cell) {
    if (within_->has(cell)) add_run({cell}, 1);
}

void Jumps::add_seeds(std::span<const Point> cells) {
    for (const Point cell : cells) add_seed(cell);
}

void Jumps::add_seeds(const Grid& cells) {
    for (std::uint32_t word = 0; word < cells.word_count(); ++word)
        if (const Word open = cells.words()[word] & within_->words()[word]; open != 0) seeds_.push_back({word, open});
}

const Grid& Jumps::spread() {
    backend_->heed_stop();
    job_.seeds = seeds_.data();
    job_.seed_count = seeds_.size();
    job_.reached = found_.words();
    backend_->kernels->jump(job_);
    seeds_.clear();
    return found_;
}

} // namespace karst::play
