#include "tools/report/plot.hpp"

#include "tools/report/html.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace karst::report {
namespace {

constexpr int heat_shades = 8;

std::string tooltip(std::string_view tip) { return tip.empty() ? "" : "<title>" + escaped(tip) + "</title>"; }

} // namespace

double Axis::place(double value) const { return std::clamp((value - low) / (high - low), 0.0, 1.0); }

Axis round_axis(double low, double high, std::string title, double least_step) {
    constexpr double most_steps = 6;
    const double wanted = std::max((high - low) / most_steps, least_step);
    const double power = std::pow(10, std::floor(std::log10(wanted)));
    double step = 10 * power;
    for (const double factor : {5, 2, 1})
        if (factor * power >= wanted) step = factor * power;

    Axis axis{low, high, std::move(title)};
    for (std::int64_t i = std::llround(std::ceil(std::max(low, 0.0) / step)); static_cast<double>(i) * step <= high;
         ++i)
        axis.ticks.push_back({static_cast<double>(i) * step, fmt::format("{:.10g}", static_cast<double>(i) * step)});
    return axis;
}

Axis percent_axis(std::string title) {
    return {0, 1, std::move(title), {{0, "0%"}, {0.25, "25%"}, {0.5, "50%"}, {0.75, "75%"}, {1, "100%"}}};
}

std::string heat_class(double heat) {
    return fmt::format("cell heat{}", std::min(static_cast<int>(heat * heat_shades), heat_shades - 1));
}

std::string heat_ramp(std::string_view coldest, std::string_view hottest) {
    std::string shades;
    for (int shade = 0; shade < heat_shades; ++shade) shades += fmt::format(R"(<i class="heat{}"></i>)", shade);
    return box("ramp", fmt::format("{} {} {}", escaped(coldest), shades, escaped(hottest)));
}

Plot::Plot(Axis x, Axis y) : x_(std::move(x)), y_(std::move(y)) {
    for (const Axis::Tick& tick : x_.ticks) label("x-tick", {tick.at, y_.low}, tick.text);
    for (const Axis::Tick& tick : y_.ticks) {
        draw("grid", through({{x_.low, tick.at}, {x_.high, tick.at}}));
        label("y-tick", {x_.low, tick.at}, tick.text);
    }
    if (!x_.title.empty()) label("x-title", {(x_.low + x_.high) / 2, y_.low}, x_.title);
    if (!y_.title.empty()) label("y-title", {x_.low, y_.high}, y_.title);
}

std::string Plot::rectangle(Spot low, Spot high) const {
    return fmt::format("M{0:.4g} {1:.4g}H{2:.4g}V{3:.4g}H{0:.4g}z", left(low.x), top(low.y), left(high.x), top(high.y));
}

std::string Plot::through(const std::vector<Spot>& spots) const {
    std::string path;
    for (const Spot spot : spots)
        path += fmt::format("{}{:.4g} {:.4g}", path.empty() ? 'M' : 'L', left(spot.x), top(spot.y));
    return path;
}

void Plot::draw(std::string_view css_class, std::string_view path, std::string_view tip) {
    if (!path.empty()) shapes_ += fmt::format(R"(<path class="{}" d="{}">{}</path>)", css_class, path, tooltip(tip));
}

void Plot::dot(std::string_view css_class, Spot spot, std::string_view tip) {
    marks_ += fmt::format(R"(<circle class="{}" cx="{:.4g}%" cy="{:.4g}%" r="3.5">{}</circle>)", css_class,
                          left(spot.x), top(spot.y), tooltip(tip));
}

void Plot::label(std::string_view css_class, Spot spot, std::string_view text) {
    constexpr std::size_t max_label_bytes = 40;
    marks_ += fmt::format(R"(<text class="{}" x="{:.4g}%" y="{:.4g}%">{}</text>)", css_class, left(spot.x), top(spot.y),
                          escaped(text, max_label_bytes));
}

std::string Plot::html(std::string_view css_class, std::string_view description) const {
    return box(fmt::format("plot {}", css_class),
               fmt::format(R"(<svg role="img" aria-label="{}"><svg viewBox="0 0 100 100" preserveAspectRatio="none">)"
                           R"({}<path class="base" d="M0 100H100"/></svg>{}</svg>)",
                           escaped(description), shapes_, marks_));
}

} // namespace karst::report
