#pragma once

#include "engine/core/backend.hpp"
#include "engine/steps/wfc/patterns.hpp"

namespace karst::wfc {

/// For each place of a square on the map, the set of patterns that may still lie there. Between calls no set is empty,
/// and every pattern has a neighbour that fits it on each side. It belongs to one thread.
class Wave {
public:
    /// The patterns must outlive it.
    explicit Wave(const Patterns& patterns);

    /// Allows everything that fits a wave of this size. False if nothing does; the wave is then of no use.
    [[nodiscard]] bool reset(int width, int height, const Backend& backend);

    /// Copies all sets, for restore(). False if they are too many to be worth the memory.
    [[nodiscard]] bool save();
    /// Goes back to the last save(), if that succeeded and there has been no reset() since.
    void restore(const Backend& backend);

    [[nodiscard]] Rect bounds() const { return bounds_; }
    [[nodiscard]] const Word* at(Point place) const { return set_of(cell_of(place)); }

    /// Keeps only `allowed` at a place, with all that follows. If that would empty a set, nothing changes.
    [[nodiscard]] bool narrow(Point place, const Word* allowed) {
        keep_only(place, allowed);
        return propagate();
    }
    /// The two halves of narrow(). What follows from many places costs far less at once than in turn.
    void keep_only(Point place, const Word* allowed);
    [[nodiscard]] bool propagate();

    /// Is given a place and a set of patterns, and may take some from it.
    using Limit = std::function<void(Point place, Word* set)>;
    /// Starts afresh in an area, but for what `limit` takes away. That must spare what the places hold now.
    void reopen(Rect area, const Limit& limit) { refill(area, limit); }

private:
    [[nodiscard]] std::uint32_t cell_of(Point place) const { return (place.y + 1) * job_.stride + place.x + 1; }
    [[nodiscard]] Word* set_of(std::size_t cell) const { return job_.sets + cell * job_.set_words; }
    [[nodiscard]] Word* logged_set(std::size_t entry) const { return job_.log_sets + entry * job_.set_words; }

    bool refill(Rect area, const Limit& limit);
    void log(std::uint32_t cell, const Word* before);
    void undo();
    void make_room_in_log();
    void resize_log(std::size_t capacity);

    const Patterns& patterns_;
    const Backend* backend_ = nullptr;
    Rect bounds_;
    kernels::WaveJob job_{};
    Buffer<Word> sets_;
    std::vector<Word> saved_;
    std::vector<std::uint8_t> waiting_;
    std::vector<std::uint32_t> log_cells_;
    Buffer<Word> log_sets_;
};

/// The part of `bounds` within `margin` of an area.
Rect grown_within(Rect area, int margin, Rect bounds);

} // namespace karst::wfc
