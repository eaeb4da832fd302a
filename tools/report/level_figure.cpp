#include "tools/report/level_figure.hpp"

#include "engine/formats/draw/level_picture.hpp"
#include "engine/search/regions.hpp"
#include "tools/report/html.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace karst::report {
namespace {

constexpr int max_picture_side = 320;
/// Longer paths and more items are painted into the picture, not drawn over it.
constexpr std::size_t max_drawn_points = 1000;
constexpr std::size_t max_drawn_items = 50;
constexpr std::uint32_t max_ringed_regions = 8;

constexpr Colour pocket_colour = 0x5d4b86;
constexpr Colour path_colour = 0x1668dc;
constexpr Colour fault_colour = 0xff2d78;

std::string css_colour(Colour colour) { return fmt::format("#{:06x}", colour); }

/// For cut-off regions: bright ones that are least like any tile, in the order of that.
std::array<Colour, 6> region_colours_for(const Legend& legend) {
    std::array<Colour, 9> all{0xe04fa8, 0x25b8c4, 0xf0c020, 0x9a6bf2, 0x86c232, 0xff9ad5, 0x7df2d0, 0xd8ff4d, 0xc000ff};
    const auto distance = [&](Colour colour) {
        int least = 150; // as far as matters
        for (const TileKind& tile : legend.tiles) {
            int apart = 0;
            for (const int shift : {16, 8, 0})
                apart +=
                    std::abs(static_cast<int>(colour >> shift & 255) - static_cast<int>(tile.colour >> shift & 255));
            least = std::min(least, apart);
        }
        return least;
    };
    std::stable_sort(all.begin(), all.end(), [&](Colour a, Colour b) { return distance(a) > distance(b); });
    return {all[0], all[1], all[2], all[3], all[4], all[5]};
}

Colour blend(Colour from, Colour to, std::int64_t parts, std::int64_t whole) {
    Colour mixed = 0;
    for (const int shift : {16, 8, 0})
        mixed |=
            static_cast<Colour>((((from >> shift) & 255) * (whole - parts) + ((to >> shift) & 255) * parts) / whole)
            << shift;
    return mixed;
}

/// A picture in which a pixel stands for a square of cells.
class Thumbnail {
public:
    explicit Thumbnail(const Level& level)
        : step_((std::max(level.width(), level.height()) + max_picture_side - 1) / max_picture_side),
          image_(pixels(level.width()), pixels(level.height()), colours::wall) {
        if (step_ == 1)
            draw_level(image_, level, {}, 1);
        else
            shade(level.floor());
    }

    [[nodiscard]] int step() const { return step_; }
    [[nodiscard]] const Image& image() const { return image_; }

    void paint(Point cell, Colour colour) { image_.fill({cell.x / step_, cell.y / step_, 1, 1}, colour); }

    /// The pixels whose first cell lies in the run, so that a colour keeps its share of the picture.
    void paint_run(int y, int begin, int end, Colour colour) {
        if (y % step_ == 0) image_.fill({pixels(begin), y / step_, pixels(end) - pixels(begin), 1}, colour);
    }

    /// Every pixel that the run touches, so that nothing thin is lost.
    void cover_run(int y, int begin, int end, Colour colour) {
        image_.fill({begin / step_, y / step_, pixels(end) - begin / step_, 1}, colour);
    }

private:
    [[nodiscard]] int pixels(int cells) const { return (cells + step_ - 1) / step_; }

    /// Each pixel by the share of floor in its square.
    void shade(const Grid& floor) {
        constexpr std::int64_t shades = 5;
        for (int row = 0; row < image_.height(); ++row) {
            std::vector<std::int64_t> open(image_.width());
            const int rows = std::min(step_, floor.height() - row * step_);
            for (int y = row * step_; y < row * step_ + rows; ++y)
                floor.for_each_run(y, [&](int begin, int end) {
                    for (int x = begin / step_; x < pixels(end); ++x)
                        open[x] += std::min(end, (x + 1) * step_) - std::max(begin, x * step_);
                });
            for (int x = 0; x < image_.width(); ++x) {
                const std::int64_t cells = rows * std::min(step_, floor.width() - x * step_);
                image_.fill({x, row, 1, 1},
                            blend(colours::wall, colours::floor, (open[x] * shades + cells / 2) / cells, shades));
            }
        }
    }

    int step_;
    Image image_;
};

/// The size of marks, in cells, that looks the same on a level of any size.
double mark_size(const Level& level) { return std::max(std::max(level.width(), 3 * level.height() / 2) / 55.0, 0.35); }

std::string circle(std::string_view css_class, Point cell, double radius, Colour colour) {
    return fmt::format(R"(<circle class="{}" cx="{}" cy="{}" r="{:.2f}" color="{}"/>)", css_class, cell.x, cell.y,
                       radius, css_colour(colour));
}

void paint_pockets(Thumbnail& thumbnail, const Grid& pockets) {
    for (int y = 0; y < pockets.height(); y += thumbnail.step())
        pockets.for_each_run(y, [&](int begin, int end) { thumbnail.paint_run(y, begin, end, pocket_colour); });
}

/// Returns rings round the first few regions that are too small to notice.
std::string paint_regions(Thumbnail& thumbnail, const Level& level, Movement movement) {
    Regions regions;
    regions.label(level.floor(), joins_corners(movement), Backend{});
    if (regions.count() < 2) return "";
    const std::uint32_t largest = regions.largest();
    const auto region_colours = region_colours_for(level.legend());
    const double size = mark_size(level);
    std::string rings;
    std::uint32_t unseen = 0; // regions are numbered in reading order
    for (int y = 0; y < level.height(); ++y)
        regions.for_each_run(level.floor(), y, [&](int begin, int end, std::uint32_t region) {
            const bool is_new = region == unseen;
            unseen += is_new ? 1 : 0;
            if (region == largest) return;
            const Colour colour = region_colours[(region - (region > largest ? 1 : 0)) % region_colours.size()];
            thumbnail.cover_run(y, begin, end, colour);
            if (is_new && regions.count() <= max_ringed_regions && regions.area(region) < 2 * size * size)
                rings += circle("ring", {(begin + end - 1) / 2, y}, 2.5 * size, colour);
        });
    return rings;
}

std::string mark_path(Thumbnail& thumbnail, const std::vector<Point>& path, Colour colour) {
    const auto step = static_cast<std::size_t>(thumbnail.step());
    if (path.empty() || path.size() > max_drawn_points * step) {
        for (const Point cell : path) thumbnail.paint(cell, colour);
        return "";
    }
    std::string points;
    for (std::size_t i = 0; i + 1 < path.size(); i += step) points += fmt::format("{},{} ", path[i].x, path[i].y);
    return fmt::format(R"(<polyline points="{}{},{}" stroke="{}"/>)", points, path.back().x, path.back().y,
                       css_colour(colour));
}

/// Jumps and falls are arcs, if the level is small enough to show them.
std::string mark_walkthrough(Thumbnail& thumbnail, const Walkthrough& play, int floor, Colour colour) {
    std::string marks;
    if (play.in_air.empty() || thumbnail.step() > 1 || play.cells.size() > max_drawn_points) {
        for (const std::vector<Point>& line : play.lines_on(floor)) marks += mark_path(thumbnail, line, colour);
        return marks;
    }
    constexpr double parts = Walkthrough::parts_of_cell;
    for (const std::vector<Point>& curve : play.curves_on(floor)) {
        std::string points;
        for (const Point point : curve) points += fmt::format("{:.1f},{:.1f} ", point.x / parts, point.y / parts);
        marks += fmt::format(R"(<polyline points="{}" stroke="{}"/>)", points, css_colour(colour));
    }
    return marks;
}

std::string mark_items(Thumbnail& thumbnail, const Level& level) {
    std::string marks;
    for (const Item& item : level.items) {
        const Colour colour = level.legend().items[item.kind].colour;
        if (level.items.size() <= max_drawn_items)
            marks += circle("item", item.at, 0.65 * mark_size(level), colour);
        else
            thumbnail.paint(item.at, colour);
    }
    return marks;
}

/// A fatal play takes the place of the solution. Of a run's, only what lies on this floor is drawn.
std::string mark_play(Thumbnail& thumbnail, int floor, const Explanation& explanation) {
    for (const Explanation::Evidence& evidence : explanation.evidence)
        if (evidence.play) return mark_walkthrough(thumbnail, *evidence.play, floor, fault_colour);
    return explanation.solution ? mark_walkthrough(thumbnail, *explanation.solution, floor, path_colour) : "";
}

std::string mark_faults(Thumbnail& thumbnail, const Level& level, const Explanation& explanation) {
    std::string marks;
    for (const auto& [reason, cells, play, why] : explanation.evidence) {
        if (!reason.is_fault() && reason.metric() == Metric::regions) continue; // they have their colours
        for (const Point cell : cells)
            if (cells.size() <= max_drawn_items)
                marks += circle("ring", cell, std::max(1.9 * mark_size(level), 0.7), fault_colour);
            else
                thumbnail.paint(cell, fault_colour);
    }
    return marks;
}

std::string floor_figure(const Specimen& specimen, int floor, const Explanation& explanation, Movement movement) {
    const Level& level = *specimen.level;
    Thumbnail thumbnail(level);
    if (specimen.walled_up) paint_pockets(thumbnail, *specimen.walled_up);
    std::string marks = paint_regions(thumbnail, level, movement);
    for (const Point cell : explanation.ledges.unreached) thumbnail.paint(cell, colours::unreached_ledge);
    for (const Point cell : explanation.ledges.traps) thumbnail.paint(cell, colours::pit);
    marks += mark_play(thumbnail, floor, explanation);
    marks += mark_items(thumbnail, level);
    for (const auto& [stairs, look] :
         {std::pair(&level.entrances, &level.legend().entrance), {&level.exits, &level.legend().exit}})
        for (const Point cell : std::span(*stairs).first(std::min(stairs->size(), max_drawn_items)))
            marks += circle("stair", cell, mark_size(level), look->colour);
    marks += mark_faults(thumbnail, level, explanation);

    // Whole coordinates are the centres of cells.
    const Image& image = thumbnail.image();
    return fmt::format(R"(<svg class="level" role="img" aria-label="{}" viewBox="-.5 -.5 {} {}">)"
                       R"(<image x="-.5" y="-.5" width="{}" height="{}" href="{}"/>{}</svg>)",
                       escaped(specimen.name), level.width(), level.height(), image.width() * thumbnail.step(),
                       image.height() * thumbnail.step(), data_url("image/png", image.png()), marks);
}

} // namespace

std::string level_figure(const Specimen& specimen, const Explanation& explanation, Movement movement) {
    const std::vector<Level>* above = specimen.level->floors_above.get();
    const int last = above != nullptr ? static_cast<int>(above->size()) + 1 : 0;
    std::string figures;
    for (const auto& [reason, cells, play, why] : explanation.evidence) {
        if (above == nullptr || !play || play->ends_on(last)) continue;
        const int floor = play->floors.back();
        figures += box("eyebrow", fmt::format("Stuck on floor {}", floor)) +
                   floor_figure({specimen.name, "", (*above)[floor - 1]}, floor,
                                {{{reason, {play->cells.back()}, play}}, {}}, movement) +
                   box("eyebrow", "The last floor");
    }
    return figures + floor_figure(specimen, last, explanation, movement);
}

std::string level_legend(const Legend& legend) {
    const auto key = [](Colour colour, std::string_view shape, std::string_view meaning) {
        return legend_key(fmt::format("background:{};{}", css_colour(colour), shape), meaning);
    };
    const auto region_colours = region_colours_for(legend);
    std::string keys =
        key(legend[Tile::floor].colour, "", "largest region") +
        legend_key(fmt::format("background:linear-gradient(90deg,{} 50%,{} 50%)", css_colour(region_colours[0]),
                               css_colour(region_colours[1])),
                   "cut-off regions") +
        key(pocket_colour, "", "pockets walled up") + key(legend.entrance.colour, "border-radius:50%", "entrance") +
        key(legend.exit.colour, "border-radius:50%", "exit") + key(path_colour, "height:3px", "shortest win") +
        legend_key(fmt::format("border:2px solid {};border-radius:50%", css_colour(fault_colour)), "at fault");
    if (legend.terms.side)
        keys += key(colours::unreached_ledge, "", "ledge out of reach") + key(colours::pit, "", "pit with no way on");
    if (legend.terms.side || std::any_of(legend.tiles.begin(), legend.tiles.end(), std::mem_fn(&TileKind::has_rule)))
        keys += key(fault_colour, "height:3px", "play that gets stuck");
    for (const TileKind& tile : std::span(legend.tiles).subspan(static_cast<std::size_t>(Tile::rubble)))
        keys += key(tile.colour, "", tile.name);
    for (const ItemKind& item : legend.items) keys += key(item.colour, "border-radius:50%;scale:.7", item.name);
    return box("legend", keys);
}

} // namespace karst::report
