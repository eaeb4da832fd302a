#pragma once

#include "engine/formats/read/map_reader.hpp"
#include "engine/recipe/generator.hpp"
#include "engine/recipe/inspector.hpp"

namespace karst {

/// Turns the bytes of levels that were made elsewhere into outcomes. Rules and reader must outlive it. It belongs to
/// one thread.
class MapJudge {
public:
    MapJudge(const Rules& rules, const MapReader& reader, const Backend& backend, const MetricSet& extra)
        : legend_(*rules.legend), reader_(reader), inspector_(rules, backend, extra),
          small_inspector_(rules, {backend.kernels, backend.counts}, extra) {}

    /// Throws an Error that starts with `name` if the level cannot be read.
    const MapNotes& read(const MapText& text, std::string_view name) {
        return notes_ = reader_.read(text, name, outcome_.level);
    }

    Level& level() { return outcome_.level; }
    /// The level just read, by the checks of a floor: see Rules::checks_on(). Valid until the next is read.
    const Outcome& judge(std::uint64_t seed, int floor) {
        outcome_.seed = seed;
        outcome_.floor = floor;
        outcome_.verdict = inspector().judge(outcome_.level, floor);
        add_carried_fault();
        return outcome_;
    }

    /// Fills in Outcome::assumptions of the level just judged.
    void list_assumptions();

    /// See Inspector::require_below().
    void require_below(const std::vector<Point>& exits) {
        outcome_.verdict = inspector().require_below(outcome_.level, exits);
        add_carried_fault();
    }

    /// For the level just judged.
    Explanation explain(bool with_solution) { return inspector().explain(outcome_.level, with_solution); }

private:
    void add_carried_fault() {
        if (notes_.fault != Fault::none) outcome_.verdict.add(Reason(notes_.fault));
    }

    Inspector& inspector() {
        constexpr std::int64_t small_cells = 1 << 16;
        return outcome_.level.floor().bounds().area() <= small_cells ? small_inspector_ : inspector_;
    }

    const Legend& legend_;
    const MapReader& reader_;
    Inspector inspector_;
    Inspector small_inspector_; ///< heeds no stop, so that the small levels that have been read are finished
    Outcome outcome_;
    MapNotes notes_;
};

} // namespace karst
