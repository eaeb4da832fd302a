#pragma once

#include "engine/api/legend_view.hpp"
#include "engine/api/reasons.hpp"
#include "engine/recipe/generator.hpp"

#include <karst/karst.h>

namespace karst::api {

/// For the names and texts in the engine's tables, which are views of whole literals and so end in a NUL.
inline const char* c_text(std::string_view literal) { return literal.data(); }

template <class T> std::int32_t count_of(const std::vector<T>& list) { return static_cast<std::int32_t>(list.size()); }

void copy_points(const std::vector<Point>& cells, std::vector<karst_point>& points);

/// A level and its verdict as C reads them. The memory is reused from one level to the next.
class LevelView {
public:
    /// Shows `level` with the seed, attempt and verdict of `outcome`. Its metrics' texts point into the rules.
    const karst_level* show(const Level& level, const Outcome& outcome, const Rules& rules);

private:
    void take_legend(const std::shared_ptr<const Legend>& legend);
    void take_tiles(const Level& level);
    void take_features(const Level& level);
    void take_verdict(const Outcome& outcome, const Level& level, const Rules& rules);

    karst_level view_{};
    std::string cells_;
    std::vector<std::uint8_t> tiles_;
    std::shared_ptr<const Legend> legend_; ///< which kinds_ shows
    std::unique_ptr<const LegendView> kinds_;
    std::vector<karst_point> entrances_;
    std::vector<karst_point> exits_;
    std::vector<karst_rect> rooms_;
    std::vector<karst_link> links_;
    std::vector<karst_item> items_;
    std::vector<std::int32_t> kinds_of_items_;
    std::vector<karst_metric> metrics_;
    std::vector<karst_failure> failures_;
    ReasonList reasons_;
};

} // namespace karst::api
