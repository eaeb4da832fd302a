#include "engine/api/level_view.hpp"

#include "engine/core/text.hpp"
#include "engine/level/cell_bytes.hpp"
#include "engine/metrics/metric_value.hpp"

#include <algorithm>

namespace karst::api {
namespace {

karst_point point_of(std::optional<Point> cell) { return cell ? karst_point{cell->x, cell->y} : karst_point{-1, -1}; }

/// The texts of a built-in metric outlive every recipe.
const MetricKind& kind_of(Metric metric, const Rules& rules) {
    return metric < Metric::first_own ? built_in_metrics()[index_of(metric)] : rules.kind_of(metric);
}

} // namespace

void copy_points(const std::vector<Point>& cells, std::vector<karst_point>& points) {
    points.clear();
    for (const Point cell : cells) points.push_back({cell.x, cell.y});
}

void LevelView::take_legend(const std::shared_ptr<const Legend>& legend) {
    if (legend == legend_) return;
    kinds_ = std::make_unique<LegendView>(*legend);
    legend_ = legend;
}

void LevelView::take_tiles(const Level& level) {
    cells_.resize(static_cast<std::size_t>(level.width()) * level.height());
    tiles_.resize(cells_.size());
    write_bytes(level.floor(), '.', '#', cells_.data());
    write_tiles(level, tiles_.data());
    if (std::count(level.further_tiles().begin(), level.further_tiles().end(), Tile::rubble) == 0) return;
    for (std::size_t i = 0; i < tiles_.size(); ++i)
        if (static_cast<Tile>(tiles_[i]) == Tile::rubble) cells_[i] = '%';
}

void LevelView::take_features(const Level& level) {
    copy_points(level.entrances, entrances_);
    copy_points(level.exits, exits_);
    rooms_.clear();
    for (const Rect& room : level.rooms) rooms_.push_back({room.x, room.y, room.width, room.height});
    links_.clear();
    for (const Link& link : level.links)
        links_.push_back({point_of(link.from), point_of(link.to), link.length, link.loop, link.blocked});
    items_.clear();
    kinds_of_items_.clear();
    for (const Item& item : level.items) {
        const karst_item_kind& kind = kinds_->item_kinds[item.kind];
        items_.push_back({kind.name, point_of(item.at), static_cast<std::int32_t>(code_point(kind.symbol).value_or(0)),
                          kind.blocks});
        kinds_of_items_.push_back(item.kind);
    }
}

void LevelView::take_verdict(const Outcome& outcome, const Level& level, const Rules& rules) {
    const Verdict& verdict = outcome.verdict;
    const auto value_of = [&](Metric metric) {
        return metric_value(metric, verdict.metrics, level, rules).value_or(0);
    };
    metrics_.clear();
    for (const Metrics::Entry& entry : verdict.metrics)
        metrics_.push_back({kind_of(entry.first, rules).name.c_str(), value_of(entry.first)});
    reasons_.show(verdict.reasons, rules);
    failures_.clear();
    for (const Reason reason : verdict.reasons) {
        if (reason.is_fault()) {
            const FaultInfo& fault = fault_table[static_cast<std::size_t>(reason.fault())];
            failures_.push_back({c_text(fault.name), "", c_text(fault.help), 0, 0});
        } else {
            const MetricKind& kind = kind_of(reason.metric(), rules);
            failures_.push_back({kind.name.c_str(), c_text(reason.side_name()), kind.help.c_str(),
                                 reason.is_bound() ? value_of(reason.metric()) : 0,
                                 rules.bound_of(reason, outcome.floor).value_or(0)});
        }
    }
}

const karst_level* LevelView::show(const Level& level, const Outcome& outcome, const Rules& rules) {
    take_legend(rules.legend);
    take_tiles(level);
    take_features(level);
    take_verdict(outcome, level, rules);
    view_ = {.seed = outcome.seed,
             .hash = level_hash(level),
             .attempt = outcome.attempt,
             .accepted = outcome.verdict.accepted(),
             .width = level.width(),
             .height = level.height(),
             .entrance = point_of(level.entrance()),
             .exit = point_of(level.exit()),
             .room_count = count_of(rooms_),
             .link_count = count_of(links_),
             .item_count = count_of(items_),
             .metric_count = count_of(metrics_),
             .failure_count = count_of(failures_),
             .cells = cells_.c_str(),
             .rooms = rooms_.data(),
             .links = links_.data(),
             .items = items_.data(),
             .metrics = metrics_.data(),
             .failures = failures_.data(),
             .tile_kind_count = count_of(kinds_->tile_kinds),
             .item_kind_count = count_of(kinds_->item_kinds),
             .entrance_count = count_of(entrances_),
             .exit_count = count_of(exits_),
             .tiles = tiles_.data(),
             .tile_kinds = kinds_->tile_kinds.data(),
             .item_kinds = kinds_->item_kinds.data(),
             .entrances = entrances_.data(),
             .exits = exits_.data(),
             .floor = rules.floors > 1 ? outcome.floor : 0,
             .tile_properties = kinds_->tile_properties.data(),
             .item_properties = kinds_->item_properties.data(),
             .kinds_of_items = kinds_of_items_.data(),
             .reasons = reasons_.view().names};
    return &view_;
}

} // namespace karst::api
