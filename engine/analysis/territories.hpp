#pragma once

#include "engine/analysis/regions.hpp"

#include <variant>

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
    template <class Key> void divide_with(const Grid& floor, const Regions& caves);
    template <class Key> void spread(const Grid& floor, const Regions& caves, Key* keys) const;
    template <class Key> void find_gaps(const Key* keys, std::uint32_t cave_count);
    template <class Key> void mark_meetings(const Key* keys, int y, std::uint8_t* meets) const;
    void offer(const Gap& gap);
    void descend(Point cell, std::vector<Point>& way) const;
    [[nodiscard]] std::int64_t key_at(Point cell) const;

    // A cell's key is its distance above the number of its cave, so the nearest cave is a plain minimum.
    // Keys are as narrow as the map allows.
    std::variant<Buffer<std::int16_t>, Buffer<std::int32_t>, Buffer<std::int64_t>> keys_;
    int cave_bits_ = 0;
    Rect bounds_;
    std::ptrdiff_t pitch_ = 0;
    Buffer<std::uint8_t> meets_;       ///< by cell of a row: bit 0 if another territory lies right, bit 1 if below
    std::vector<std::uint32_t> slots_; ///< a hash table of indices into gaps_, plus one
    std::vector<Gap> gaps_;
};

} // namespace karst
