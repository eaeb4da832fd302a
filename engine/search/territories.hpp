#pragma once

#include "engine/search/regions.hpp"

#include <span>
#include <variant>

namespace karst {

using kernels::Gap;

/// Gives every cell to its nearest cave, all caves at once and in linear time. Caves whose territories touch are
/// neighbours, and the gaps between neighbours contain a minimum spanning tree of all caves (Mehlhorn, 1988).
class Territories {
public:
    /// `caves` are the regions of `floor`; there must be some.
    void divide(const Grid& floor, const Regions& caves, const Backend& backend);

    /// One for each pair of neighbours; shortest first, ties by cave numbers.
    [[nodiscard]] std::span<const Gap> gaps() const { return {gaps_.data(), gap_count_}; }

    /// The cells of a gap's way in order, from a floor cell of one cave to one of the other.
    void trace(const Gap& gap, std::vector<Point>& way) const;

private:
    void* reserve_keys(std::size_t count);
    template <class Key> void trace_in(const Key* keys, const Gap& gap, Point* way) const;

    kernels::TerritoryJob job_{};
    /// As narrow as the caves and their distances allow.
    std::variant<Buffer<std::int16_t>, Buffer<std::int32_t>, Buffer<std::int64_t>> keys_;
    Buffer<Gap> gaps_;
    std::size_t gap_count_ = 0;
};

} // namespace karst
