#pragma once

#include <string>
#include <vector>

namespace karst::report {

struct Axis {
    struct Tick {
        double at;
        std::string text;
    };

    double low = 0;
    double high = 1;
    std::string title{};
    std::vector<Tick> ticks{};

    /// From 0 at `low` to 1 at `high`, and no further.
    [[nodiscard]] double place(double value) const;
};

/// With a few ticks at round values, which lie at least `least_step` apart.
Axis round_axis(double low, double high, std::string title, double least_step = 0);

/// From 0% to 100%.
Axis percent_axis(std::string title);

/// The class of a heat map's cell, for a heat from 0 to 1.
std::string heat_class(double heat);

/// The shades of a heat map, between the words for its two ends.
std::string heat_ramp(std::string_view coldest, std::string_view hottest);

/// An SVG chart that stretches to any width while its text and lines keep their size. Coordinates are the axes' own.
class Plot {
public:
    struct Spot {
        double x;
        double y;
    };

    Plot(Axis x, Axis y);

    [[nodiscard]] const Axis& x() const { return x_; }
    [[nodiscard]] const Axis& y() const { return y_; }

    /// Path data for draw().
    [[nodiscard]] std::string rectangle(Spot low, Spot high) const;
    [[nodiscard]] std::string through(const std::vector<Spot>& spots) const;

    /// `tip` appears under the pointer.
    void draw(std::string_view css_class, std::string_view path, std::string_view tip = "");
    void dot(std::string_view css_class, Spot spot, std::string_view tip);
    /// The class decides on which side of the spot the text stands.
    void label(std::string_view css_class, Spot spot, std::string_view text);

    /// `description` is for screen readers.
    [[nodiscard]] std::string html(std::string_view css_class, std::string_view description) const;

private:
    [[nodiscard]] double left(double value) const { return 100 * x_.place(value); }
    [[nodiscard]] double top(double value) const { return 100 - 100 * y_.place(value); }

    Axis x_;
    Axis y_;
    std::string shapes_; ///< stretched
    std::string marks_;  ///< not stretched
};

} // namespace karst::report
