#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace karst {

/// A cell, counted from the top left.
struct Point {
    int x = 0;
    int y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

inline bool reads_before(Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

/// Up, down, left, right: the order in which walks number their moves.
inline constexpr std::array<Point, 4> directions{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

inline constexpr std::array<std::string_view, 4> direction_names{"up", "down", "left", "right"};
/// The place of a straight step in `directions`.
constexpr std::size_t number_of_direction(Point step) { return (step.x != 0 ? 2 : 0) + (step.x + step.y > 0 ? 1 : 0); }
inline constexpr std::array<Point, 4> diagonals{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

/// One of the eight ways to turn or mirror a drawing, given by what becomes of a step right and of a step down.
struct Turn {
    Point right{1, 0};
    Point down{0, 1};

    /// With left and right exchanged if asked, and then turned clockwise.
    static Turn of(bool mirrored, int quarter_turns) {
        Turn turn{{mirrored ? -1 : 1, 0}};
        for (int i = 0; i < quarter_turns; ++i) turn = {{-turn.right.y, turn.right.x}, {-turn.down.y, turn.down.x}};
        return turn;
    }
    /// What becomes of a step.
    Point operator()(Point step) const {
        return {step.x * right.x + step.y * down.x, step.x * right.y + step.y * down.y};
    }
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; } ///< the first column past it
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Point corner() const { return {x, y}; }
    [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    [[nodiscard]] Rect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }

    friend bool operator==(const Rect&, const Rect&) = default;
};

inline constexpr std::array<std::string_view, 3> movement_names{"4-way", "8-way", "8-way-no-cutting"};

enum class Movement : std::uint8_t {
    four_way,
    eight_way,
    eight_way_no_cutting, ///< a diagonal step needs both cells beside it to be floor
};

/// Without cutting corners a diagonal step can be made as two straight ones, so it joins nothing new.
inline bool joins_corners(Movement movement) { return movement == Movement::eight_way; }

} // namespace karst
