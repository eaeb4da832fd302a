#pragma once

#include "engine/level/legend.hpp"

#include <deque>
#include <karst/karst.h>

namespace karst::api {

/// A legend as C reads it. It holds its own texts.
class LegendView {
public:
    explicit LegendView(const Legend& legend);
    LegendView(const LegendView&) = delete;
    LegendView& operator=(const LegendView&) = delete;

    std::vector<karst_tile_kind> tile_kinds;
    std::vector<karst_item_kind> item_kinds;
    std::vector<karst_properties> tile_properties;
    std::vector<karst_properties> item_properties;

private:
    const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }
    karst_property keep(const Property& property);
    karst_properties keep(const std::vector<Property>& properties);

    // Growing a deque moves nothing.
    std::deque<std::string> texts_;
    std::deque<std::vector<karst_property>> lists_;
};

} // namespace karst::api
