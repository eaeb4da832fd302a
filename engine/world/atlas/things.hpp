#pragma once
// The things of a world are its stairs and items. A landmark is an item too.

#include "engine/world/atlas/source.hpp"

namespace karst {

/// The entrance, the exit, and then each kind of item. A kind of thing is an index into these.
std::vector<Mark> thing_marks(const Legend& legend);

/// Calls visit(kind, cell of the world) for each thing of the part that lies in the window.
template <class Visit> void for_each_thing(const WorldPart& part, Rect window, Visit visit) {
    const auto meet = [&](std::size_t kind, Point cell) {
        if (window.contains(cell + part.corner)) visit(kind, cell + part.corner);
    };
    for (const Point cell : part.cells.entrances) meet(0, cell);
    for (const Point cell : part.cells.exits) meet(1, cell);
    for (const Item& item : part.cells.items) meet(2 + static_cast<std::size_t>(item.kind), item.at);
}

/// The things of one kind.
struct Places {
    /// A kind with more is only counted.
    static constexpr std::int64_t most_listed = 1000;

    std::int64_t count = 0;
    std::vector<Point> cells{};

    [[nodiscard]] bool are_listed() const { return count <= most_listed; }
    void add(Point cell) {
        ++count;
        are_listed() ? cells.push_back(cell) : cells.clear();
    }
    void add(const Places& more) {
        count += more.count;
        cells.insert(cells.end(), more.cells.begin(), more.cells.end());
        if (!are_listed()) cells.clear();
    }

    friend bool operator==(const Places&, const Places&) = default;
};

} // namespace karst
