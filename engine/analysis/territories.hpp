#pragma once

#include "engine/analysis/regions.hpp"

namespace karst {

/// The shortest way through rock between two neighbouring caves.
struct Gap {
    std::int32_t length = 0; ///< walls to dig
    std::uint32_t first = 0; ///< the cave of lower number
    std::uint32_t second = 0;
    Point near; ///< two adjacent cells of the way, one in each cave's territory
    Point far;
};

/// Gives every cell to its nearest cave, all caves at once and in linear time. Caves whose territories touch are
/// neighbours, and the gaps between neighbours contain a minimum spanning tree of all caves (Mehlhorn, 1988).
class Territories {
public:
    /// `caves` are the regions of `floor`; there must be some.
    void divide(const Grid& floor, const Regions& caves);

    /// One for each pair of neighbours; shortest first, ties by cave numbers.
    [[nodiscard]] const std::vector<Gap>& gaps() const { return gaps_; }

    /// The cells of a gap's way in order, from a floor cell of one cave to one of the other.
    void trace(const Gap& gap, std::vector<Point>& way) const;

private:
    template <class Key> void spread(const Grid& floor, const Regions& caves, Key* keys) const;
    template <class Key> void find_gaps(const Key* keys, std::uint32_t cave_count);
    void offer(const Gap& gap);
    void descend(Point cell, std::vector<Point>& way) const;
    [[nodiscard]] std::int64_t key_at(Point cell) const;

    // A cell's key is its distance above the number of its cave, so the nearest cave is a plain minimum.
    Buffer<std::int32_t> narrow_keys_;
    Buffer<std::int64_t> wide_keys_;
    bool is_wide_ = false;
    int cave_bits_ = 0;
    Rect bounds_;
    std::ptrdiff_t pitch_ = 0;
    Buffer<std::int32_t> frontier_;    ///< the columns of one row where territories meet
    std::vector<std::uint32_t> slots_; ///< a hash table of indices into gaps_, plus one
    std::vector<Gap> gaps_;
};

} // namespace karst
