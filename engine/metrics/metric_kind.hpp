#pragma once

#include "engine/core/scratch.hpp"
#include "engine/metrics/metric.hpp"
#include "engine/play/play.hpp"

#include <functional>
#include <memory>

namespace karst {

/// The level that a metric measures, and where it tells more than its value.
struct Subject {
    const Level& level;
    Walkable& floor; ///< a view of level.floor()
    Play& play;      ///< has looked at the level, if it can be played
    Scratch& scratch;

    /// Why there is no value. Either rejects the level, the second only if the metric has a check.
    enum class Failure : std::uint8_t { none, unreachable, undecided };
    Failure failure = Failure::none;

    /// If not null, it takes the cells that make the value what it is, to show them when its check fails.
    std::vector<Point>* cells = nullptr;
    void point_at(Point cell) const {
        if (cells != nullptr) cells->push_back(cell);
    }
};

/// A value, which is never negative, or none. Unlike std::optional it comes back in one register.
class Measured {
public:
    Measured() = default;
    Measured(std::nullopt_t /*none*/) {}
    Measured(std::int64_t value) : value_(value) {}
    template <class Integer>
    Measured(std::optional<Integer> value) : value_(value ? static_cast<std::int64_t>(*value) : -1) {}

    explicit operator bool() const { return value_ >= 0; }
    std::int64_t operator*() const { return value_; }

private:
    std::int64_t value_ = -1;
};

struct Formula;

/// All that the program knows of a metric.
struct MetricKind {
    std::string name;
    std::string help;
    std::function<Measured(Subject&)> measure;
    bool needs_stairs = false;
    bool needs_play = false; ///< so only those stairs that play needs
    Per per = Per::one;
    std::shared_ptr<const Formula> formula{}; ///< in place of `measure`
};

#define KARST_DECLARE(name) MetricKind name##_metric();
KARST_METRICS(KARST_DECLARE)
#undef KARST_DECLARE

const std::vector<MetricKind>& built_in_metrics();

/// Those that only a recipe with movement = "side" has.
std::vector<MetricKind> side_metrics();

/// count_NAME, for a tile or a kind of item.
MetricKind count_metric(const std::string& name);

/// unreachable_NAME, for a kind of item.
MetricKind unreachable_metric(const std::string& name);

/// The way of a square actor between two things of a legend, which are given by name.
struct Route {
    std::string from;
    std::string to;
    int size = 1;
    std::vector<std::string> avoid{};
};
MetricKind route_metric(const std::string& name, const Route& route);

/// The cells of one such thing that see another.
struct Sight {
    std::string from;
    std::string to;
    int range = 0; ///< between the centres, in a straight line; 0 for any
};
MetricKind sight_metric(const std::string& name, const Sight& sight);

} // namespace karst
