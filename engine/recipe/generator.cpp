#include "engine/recipe/generator.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/level/dug_records.hpp"
#include "engine/steps/item_mender.hpp"
#include "engine/steps/shaft.hpp"

namespace karst {

std::string Outcome::why_no_level(const Rules& rules) const {
    return concat("seed ", seed, ", ", rules.name_of(verdict.reasons.front()), ": ", incident);
}

Generator::Generator(const Recipe& recipe, Backend backend, const MetricSet& extra)
    : recipe_(recipe), floor_(outcome_.level.floor(), recipe.movement, std::move(backend)),
      judge_(recipe, floor_, extra) {
    outcome_.level.set_legend(recipe.legend);
}

Generator& Generator::on_floor(int floor) {
    if (floor < 1 || floor > recipe_.floors)
        throw Error(concat("there is no floor ", floor, "; the recipe has ",
                           recipe_.floors == 1 ? "only floor 1" : concat("floors 1 to ", recipe_.floors)));
    next_floor_ = floor;
    return *this;
}

void Generator::start(std::uint64_t seed) {
    require_seed(recipe_.rng, seed);
    random_.start(recipe_.rng, seed, *floor_.backend().kernels);
    outcome_.seed = seed;
    outcome_.attempt = -1;
    is_settled_ = false;
    began_at_first_attempt_ = true;
    outcome_.floor = attempt_.floor = next_floor_;
    if (recipe_.shafts) attempt_.shaft = draw_shaft(*recipe_.shafts, seed, attempt_.floor);
}

// Steps see every room and link ever dug, as they always have. The finished level keeps those that are still there.
Fault Generator::run_steps(StepContext& context, const StageObserver* observer) {
    Level& level = outcome_.level;
    attempt_.number = outcome_.attempt;
    attempt_.is_last = outcome_.attempt + 1 >= recipe_.attempts;
    notes_.clear();
    std::size_t lost_rooms = 0;
    std::size_t lost_links = 0;
    std::optional<Level::Revision> dug_at; // when the first room or link was done
    Fault result = Fault::none;
    const std::span<const Step> steps = recipe_.steps;
    for (std::uint32_t number = 0; number < steps.size() && result == Fault::none; ++number) {
        const Step& step = steps[number];
        floor_.backend().heed_stop();
        if (recipe_.terms.side) notes_.ladders_follow = has_ladders_after(number);
        result = run_step(step, context);
        if (step.replaces_map && step.floors[attempt_.floor]) {
            lost_rooms = level.rooms.size();
            lost_links = level.links.size();
        }
        if (!dug_at && !(level.rooms.empty() && level.links.empty())) dug_at = level.revision();
        if (observer != nullptr) (*observer)(number + 1, level);
    }
    if (dug_at && (dug_at != level.revision() || notes_.has_protected())) {
        drop_first(level, lost_rooms, lost_links);
        drop_filled_in(level);
    }
    outcome_.step_fault = result;
    return result == Fault::none && recipe_.floors > 1 ? judge_stairs_of_run() : result;
}

bool Generator::has_ladders_after(std::uint32_t number) const {
    return std::any_of(recipe_.steps.begin() + number + 1, recipe_.steps.end(),
                       [this](const Step& step) { return step.name == "ladders" && step.floors[attempt_.floor]; });
}

Fault Generator::judge_stairs_of_run() {
    if (recipe_.has_stairs && !recipe_.terms.can_play(outcome_.level)) return Fault::no_room_for_stairs;
    if (!recipe_.shafts) return Fault::none;
    notes_.cell_at_fault = stair_off_shaft(outcome_.level, *recipe_.shafts, attempt_, recipe_.floors);
    return notes_.cell_at_fault ? Fault::stairs_misaligned : Fault::none;
}

// Only the attempt that a seed ends with is mended. If a rejected one were, it might pass, and the seed would lose a
// later attempt that was right.
Fault Generator::mend_items(StepContext& context, Fault fault) {
    const auto judge_again = [&] {
        judge_.judge(outcome_.level, {fault, notes_.cell_at_fault}, outcome_.verdict, outcome_.floor);
    };
    if (fault != Fault::none) {
        if (ItemMender::remove_buried(context)) judge_again();
        return fault;
    }
    const ItemMender::Result result = scratch_.get<ItemMender>().mend(context, judge_.play());
    if (result.changed) judge_again();
    if (!result.still_lost || !outcome_.verdict.accepted()) return fault;
    fault = Fault::no_room_for_items;
    notes_.cell_at_fault = result.still_lost->at;
    judge_again();
    return fault;
}

// A copy of the last floor may still hold the floors above it, which must then stay as they are.
void Generator::keep_floor(const Level& level, int floor) {
    if (!floors_above_) floors_above_ = std::make_shared<std::vector<Level>>(recipe_.floors - 1);
    if (floors_above_.use_count() > 1) floors_above_ = std::make_shared<std::vector<Level>>(*floors_above_);
    seeds_above_.resize(floors_above_->size());
    (*floors_above_)[floor - 1] = level;
    seeds_above_[floor - 1] = outcome_.seed;
}

void Generator::prove_run(Fault fault) {
    seeds_above_.resize(recipe_.floors - 1);
    for (int floor = 1; floor < recipe_.floors; ++floor) {
        if (seeds_above_[floor - 1] == outcome_.seed) continue;
        if (!for_floors_above_) for_floors_above_ = std::make_unique<Generator>(recipe_, floor_.backend());
        keep_floor(for_floors_above_->on_floor(floor).generate(outcome_.seed).level, floor);
    }
    outcome_.level.has_floor_below = false;
    outcome_.level.floors_above = floors_above_;
    judge_.judge(outcome_.level, {fault, notes_.cell_at_fault}, outcome_.verdict, outcome_.floor);
}

const Outcome& Generator::next_attempt(const StageObserver* observer) {
    Level& level = outcome_.level;
    ++outcome_.attempt;
    level.reset(recipe_.width, recipe_.height);
    if (observer != nullptr) (*observer)(0, level);
    StepContext context{level, random_, floor_, scratch_, notes_, attempt_};
    Fault fault = run_steps(context, observer);
    const bool is_part = level.has_floor_below = recipe_.terms.joins_floors() && recipe_.floors > 1;
    judge_.judge(level, {fault, notes_.cell_at_fault}, outcome_.verdict, outcome_.floor);
    if (!level.items.empty() && ends_seed()) fault = mend_items(context, fault);
    is_settled_ = ends_seed();
    if (is_part && is_settled_ && outcome_.floor == recipe_.floors) prove_run(fault);
    if (is_part && is_settled_ && outcome_.floor < recipe_.floors && began_at_first_attempt_)
        keep_floor(level, outcome_.floor);
    if (observer != nullptr) (*observer)(recipe_.steps.size() + 1, level);
    return outcome_;
}

const Outcome& Generator::generate(std::uint64_t seed, const StageObserver* observer) {
    for (start(seed); !is_settled();) next_attempt(observer);
    return outcome_;
}

const Outcome& Generator::generate_attempt(std::uint64_t seed, int attempt, const StageObserver* observer) {
    start(seed);
    began_at_first_attempt_ = attempt == 0;
    if (recipe_.rng == Rng::threefry) outcome_.attempt = attempt - 1;
    while (outcome_.attempt + 1 < attempt) next_attempt();
    return next_attempt(observer);
}

} // namespace karst
