// A round takes the shortest few gaps that would join something new when the round begins: under Kruskal any two
// parts, under Prim a cave to the part that holds the first. Those that others of the round make needless close loops.

#include "engine/steps/step.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/shifts.hpp"
#include "engine/search/obstructed_territories.hpp"
#include "engine/search/territories.hpp"
#include "engine/steps/link_within.hpp"

#include "engine/play/mechanic.hpp"
#include <numeric>

namespace karst {
namespace {

struct LinkStep {
    enum class Method : std::uint8_t { kruskal, prim };

    Method method = Method::kruskal;
    int links_per_round = 1;
    Chance rubble; ///< that a tunnel which closes a loop is blocked
    int width = 1;
    int border = 1; ///< how much of an existing border wide tunnels spare
};

class CaveJoiner {
public:
    Fault link(const LinkStep& step, StepContext& context, const Regions& caves) {
        const Grid& floor = context.level.floor();
        goes_round_ = context.notes.has_protected();
        if (goes_round_)
            obstructed_.divide(floor, caves, context.notes.protected_cells(), diggable_area(floor, step.border),
                               step.links_per_round == 1);
        else
            territories_.divide(floor, caves, context.floor.backend());
        context.floor.backend().heed_stop();
        parent_.resize(caves.count());
        std::iota(parent_.begin(), parent_.end(), 0U);
        chosen_.clear();
        chosen_.reserve(caves.count());
        const auto per_round = static_cast<std::size_t>(step.links_per_round);
        step.method == LinkStep::Method::kruskal ? choose_by_kruskal(per_round) : choose_by_prim(per_round);
        const auto joins = std::count_if(chosen_.begin(), chosen_.end(), [](Choice choice) { return !choice.is_loop; });
        const bool joins_all = static_cast<std::uint32_t>(joins) + 1 == caves.count();
        dig(step, context);
        return joins_all ? Fault::none : Fault::no_way_to_link;
    }

private:
    struct Choice {
        std::uint32_t gap;
        bool is_loop = false;
    };

    [[nodiscard]] std::span<const Gap> gaps() const { return goes_round_ ? obstructed_.gaps() : territories_.gaps(); }
    std::uint32_t part_of(std::uint32_t cave) { return find_root(parent_.data(), cave); }
    bool joins_parts(std::uint32_t gap) { return part_of(gaps()[gap].first) != part_of(gaps()[gap].second); }

    void finish_round(std::size_t first) {
        for (std::size_t i = first; i < chosen_.size(); ++i) {
            const Gap& gap = gaps()[chosen_[i].gap];
            chosen_[i].is_loop = !unite(parent_.data(), gap.first, gap.second);
        }
    }

    void choose_by_kruskal(std::size_t per_round) {
        for (std::uint32_t gap = 0; gap < gaps().size();) {
            const std::size_t first = chosen_.size();
            for (; gap < gaps().size() && chosen_.size() - first < per_round; ++gap)
                if (joins_parts(gap)) chosen_.push_back({gap});
            finish_round(first);
        }
    }

    /// Threads the two ends of all gaps, numbered 2 * gap and 2 * gap + 1, into a list for each cave.
    void list_ends() {
        first_end_.assign(parent_.size(), no_end);
        next_end_.resize(2 * gaps().size());
        for (std::uint32_t end = 0; end < next_end_.size(); ++end) {
            const Gap& gap = gaps()[end / 2];
            next_end_[end] = std::exchange(first_end_[end % 2 == 0 ? gap.first : gap.second], end);
        }
    }

    /// Does nothing the second time. Gaps are sorted, so their numbers order the heap.
    void offer_gaps_of(std::uint32_t cave) {
        for (std::uint32_t end = std::exchange(first_end_[cave], no_end); end != no_end; end = next_end_[end]) {
            if (!joins_parts(end / 2)) continue;
            heap_.push_back(end / 2);
            std::push_heap(heap_.begin(), heap_.end(), std::greater<>{});
        }
    }

    void choose_by_prim(std::size_t per_round) {
        list_ends();
        heap_.clear();
        for (offer_gaps_of(0); !heap_.empty();) {
            const std::size_t first = chosen_.size();
            for (; !heap_.empty() && chosen_.size() - first < per_round; heap_.pop_back()) {
                std::pop_heap(heap_.begin(), heap_.end(), std::greater<>{});
                if (joins_parts(heap_.back())) chosen_.push_back({heap_.back()});
            }
            finish_round(first);
            for (std::size_t i = first; i < chosen_.size(); ++i) {
                offer_gaps_of(gaps()[chosen_[i].gap].first);
                offer_gaps_of(gaps()[chosen_[i].gap].second);
            }
        }
    }

    /// The map without up to `border` cells of solid edge. A way never leaves it; only its width could.
    static Rect diggable_area(const Grid& floor, int border) {
        const auto is_solid = [&](Rect ring) {
            return ring.width > 0 && ring.height > 0 && !has_any(floor, {ring.x, ring.y, ring.width, 1}) &&
                   !has_any(floor, {ring.x, ring.bottom() - 1, ring.width, 1}) &&
                   !has_any(floor, {ring.x, ring.y, 1, ring.height}) &&
                   !has_any(floor, {ring.right() - 1, ring.y, 1, ring.height});
        };
        int margin = 0;
        while (margin < border && is_solid(floor.bounds().grown(-margin))) ++margin;
        return floor.bounds().grown(-margin);
    }

    void dig(const LinkStep& step, StepContext& context) {
        Level& level = context.level;
        Grid& floor = level.edit_floor();
        const Rect area = step.width > 1 ? diggable_area(floor, step.border) : floor.bounds();
        const int brush_width = std::min(step.width, area.width);
        const int brush_height = std::min(step.width, area.height);
        const bool keeps_ways = step.links_per_round > 1; // a tree has no loop that a later step could break
        const std::uint32_t first_part = level.next_part();
        level.links.reserve(level.links.size() + chosen_.size());
        for (const Choice choice : chosen_) {
            const Gap& gap = gaps()[choice.gap];
            context.floor.backend().heed_stop();
            const bool blocked = choice.is_loop && context.random.happens(step.rubble);
            const auto dig_cell = [&](Point cell) { blocked ? level.set_rock(cell, Tile::rubble) : floor.set(cell); };
            goes_round_ ? obstructed_.trace(gap, way_) : territories_.trace(gap, way_);
            for (std::size_t i = 1; i + 1 < way_.size(); ++i) {
                if (step.width == 1) {
                    dig_cell(way_[i]);
                } else {
                    const int left = std::clamp(way_[i].x - (step.width - 1) / 2, area.x, area.right() - brush_width);
                    const int top = std::clamp(way_[i].y - (step.width - 1) / 2, area.y, area.bottom() - brush_height);
                    for (int y = top; y < top + brush_height; ++y)
                        for (int x = left; x < left + brush_width; ++x) dig_cell({x, y});
                }
                if (keeps_ways) level.ways.push_back({way_[i].x, way_[i].y, 1, 1});
            }
            level.links.push_back({way_.front(),
                                   way_.back(),
                                   gap.length,
                                   choice.is_loop,
                                   blocked,
                                   {first_part + gap.first, first_part + gap.second},
                                   static_cast<std::uint32_t>(level.ways.size())});
        }
    }

    static constexpr std::uint32_t no_end = UINT32_MAX;

    bool goes_round_ = false; ///< protected cells
    Territories territories_;
    ObstructedTerritories obstructed_;
    std::vector<std::uint32_t> parent_;
    std::vector<Choice> chosen_;
    std::vector<std::uint32_t> first_end_;
    std::vector<std::uint32_t> next_end_;
    std::vector<std::uint32_t> heap_;
    std::vector<Point> way_;
};

Fault link_caves(const LinkStep& step, StepContext& context) {
    const Regions& caves = context.floor.regions(context.notes.has_protected() ? Areas::measured : Areas::spared);
    if (caves.count() == 0) return Fault::no_floor;
    context.notes.dug_corridor(step.width);
    const Fault fault = caves.count() > 1 ? context.scratch.get<CaveJoiner>().link(step, context, caves) : Fault::none;
    if (fault == Fault::none) context.notes.joined_at = context.level.floor().revision();
    return fault;
}

/// What lies behind a protected pit is got to by a crate, and needs no tunnel. run_step() puts the pits back.
void bridge_protected_pits(StepContext& context) {
    Level& level = context.level;
    for (const Tile tile : level.further_tiles()) {
        if (level.legend()[tile].walk || rule_of(level.legend()[tile]).filled_by.empty()) continue;
        level.plane_of(tile).for_each_cell([&](Point cell) {
            if (context.notes.protected_cells().at(cell)) level.edit_floor().set(cell);
        });
    }
}

Step read_link(Fields& fields, StepReading& reading) {
    if (fields.has("within")) return read_link_within(fields, reading);
    if (fields.has("wander")) fields.refuse("wander", "it needs within, such as within = 64");
    const LinkStep step{.method = static_cast<LinkStep::Method>(fields.choice("method")),
                        .links_per_round = fields.integer("links_per_round", 1, 1'000'000),
                        .rubble = Chance::of(fields.share("rubble")),
                        .width = fields.integer("width", 1, max_corridor_width),
                        .border = reading.border};
    in_worlds::Role role = in_worlds::Links{step.width, step.border};
    if (step.links_per_round > 1) role = in_worlds::Refused("links_per_round above 1");
    const auto link = [step](StepContext& context) {
        if (context.notes.has_protected()) bridge_protected_pits(context);
        return link_caves(step, context);
    };
    return {link, role};
}

} // namespace

StepKind link_step() {
    return {"link",
            "Join all caves by the shortest tunnels",
            {{"method", Choices{"kruskal", "prim"}, ""},
             {"links_per_round", 1, "1 digs a minimum spanning tree; more close loops"},
             {"rubble", 0.0, "the chance that a loop's tunnel is blocked"},
             {"width", 1, "of the tunnels"},
             {"within", {}, "look no farther than squares of this side, such as 64, so that chunks can have it"},
             {"wander", 0.5, "with within: how much tunnels wind and swell, from 0 to 1", Key::added}},
            read_link};
}

} // namespace karst
