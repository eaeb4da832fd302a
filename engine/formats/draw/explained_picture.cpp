#include "engine/formats/draw/explained_picture.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/draw/lettering.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/draw/stage_sheet.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <set>

namespace karst {
namespace {

constexpr Colour solution_colour = 0x0b57d0;
constexpr Colour play_colour = 0xf26b00;
constexpr Colour fatal_colour = 0xd00020;
constexpr std::array<Colour, 4> fault_colours{0xff00c8, 0x00c8ff, 0x9d00ff, 0x00d948}; ///< a reason each

/// A line through points as Walkthrough::curves_on() gives them.
void draw_curve(const CellCanvas& canvas, std::span<const Point> points, int thickness, Colour colour) {
    const auto pixel_of = [&](Point point) {
        const auto scaled = [&](std::int64_t parts) {
            return static_cast<int>(parts * canvas.scale / Walkthrough::parts_of_cell);
        };
        return canvas.square({}).centre() + Point{scaled(point.x) - thickness / 2, scaled(point.y) - thickness / 2};
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point from = pixel_of(points[i - 1]);
        const Point way = pixel_of(points[i]) - from;
        const int pixels = std::max({std::abs(way.x), std::abs(way.y), 1});
        for (int pixel = 0; pixel <= pixels; ++pixel)
            canvas.image.fill({from.x + way.x * pixel / pixels, from.y + way.y * pixel / pixels, thickness, thickness},
                              colour);
    }
}

/// The lower part of each cell, so that its tile still shows.
void tint_ledges(const CellCanvas& canvas, std::span<const Point> cells, Colour colour) {
    const int height = std::max(1, (canvas.scale - 1) / 2);
    for (const Point cell : cells)
        canvas.image.fill({canvas.square(cell).x, canvas.square(cell).bottom() - height, canvas.scale, height}, colour);
}

/// A way by pad or stair is a dotted line.
void draw_play(const CellCanvas& canvas, const Walkthrough& play, int floor, Colour colour) {
    const int thickness = std::max(1, canvas.scale / 5);
    for (const std::vector<Point>& line : play.curves_on(floor)) draw_curve(canvas, line, thickness, colour);
    for (const Walkthrough::Event& event : play.events) {
        if (!event.to || (!play.floors.empty() && play.floors[event.step] != floor)) continue;
        const Point from = canvas.square(event.at).centre() - Point{thickness / 2, thickness / 2};
        const Point way = canvas.square(*event.to).centre() - canvas.square(event.at).centre();
        const int dots = std::max(std::abs(way.x), std::abs(way.y)) / (3 * thickness) + 1;
        for (int dot = 0; dot <= dots; ++dot)
            canvas.image.fill({from.x + way.x * dot / dots, from.y + way.y * dot / dots, thickness, thickness}, colour);
        if (event.to != play.cells[event.step]) canvas.frame(canvas.square(*event.to), thickness, colour); // a crate's
    }
}

/// The last step, thick, and a cross where it ends.
void draw_fatal_move(const CellCanvas& canvas, std::span<const Point> cells) {
    const auto point_of = [](Point cell) {
        return Point{cell.x * Walkthrough::parts_of_cell, cell.y * Walkthrough::parts_of_cell};
    };
    if (cells.size() >= 2)
        draw_curve(canvas, std::array{point_of(cells[cells.size() - 2]), point_of(cells.back())},
                   std::max(1, canvas.scale / 3), fatal_colour);
    const Point centre = canvas.square(cells.back()).centre();
    const int reach = std::max(3, canvas.scale * 3 / 8);
    const int pen = std::max(1, canvas.scale / 7);
    for (const auto& [size, colour] : {std::pair{pen + 2, colours::paper}, {pen, fatal_colour}})
        for (int along = -reach; along <= reach; ++along)
            for (const int y : {centre.y + along, centre.y - along})
                canvas.image.fill({centre.x + along - size / 2, y - size / 2, size, size}, colour);
}

/// A few cells are framed from outside, to be found in a large map; a whole area is outlined.
void draw_faults(const CellCanvas& canvas, const std::vector<Point>& cells, Rect bounds, Colour colour) {
    constexpr std::size_t few = 24;
    const int thickness = std::max(cells.size() <= few ? 2 : 1, canvas.scale / 6);
    if (cells.size() <= few) {
        for (const Point cell : cells) canvas.frame(canvas.square(cell).grown(thickness), thickness, colour);
        return;
    }
    Grid area(bounds.width, bounds.height);
    for (const Point cell : cells) area.set(cell);
    for (const Point cell : cells)
        for (const Point side : directions) {
            if (bounds.contains(cell + side) && area.at(cell + side)) continue;
            const Rect square = canvas.square(cell);
            canvas.image.fill({side.x > 0 ? square.right() - thickness : square.x,
                               side.y > 0 ? square.bottom() - thickness : square.y,
                               side.x != 0 ? thickness : square.width, side.y != 0 ? thickness : square.height},
                              colour);
        }
}

const Walkthrough* shown_solution(const LevelDocument& document) {
    const bool is_shown = document.shows_solution && document.explanation != nullptr && document.explanation->solution;
    return is_shown ? &*document.explanation->solution : nullptr;
}

const Play::Ledges& shown_ledges(const LevelDocument& document) {
    static const Play::Ledges none;
    const bool is_shown =
        document.explanation != nullptr && (document.shows_solution || !document.explanation->evidence.empty());
    return is_shown ? document.explanation->ledges : none;
}

/// That which has something to draw.
std::vector<const Explanation::Evidence*> shown_evidence(const LevelDocument& document) {
    std::vector<const Explanation::Evidence*> shown;
    if (document.explanation != nullptr)
        for (const Explanation::Evidence& evidence : document.explanation->evidence)
            if (!evidence.cells.empty() || evidence.play) shown.push_back(&evidence);
    return shown;
}

/// `last` has the plays: it is the document itself, or the last floor of its run.
void draw_explained_level(const CellCanvas& canvas, const LevelDocument& document, const LevelDocument& last) {
    const auto evidence = shown_evidence(document);
    const std::vector<Level>* above = document.level.floors_above.get();
    const int floor = above != nullptr ? static_cast<int>(above->size()) + 1 : document.floor;
    canvas.terrain(document.level);
    tint_ledges(canvas, shown_ledges(document).unreached, colours::unreached_ledge);
    tint_ledges(canvas, shown_ledges(document).traps, colours::pit);
    if (const Walkthrough* solution = shown_solution(last)) draw_play(canvas, *solution, floor, solution_colour);
    for (const auto* one : shown_evidence(last))
        if (one->play) draw_play(canvas, *one->play, floor, play_colour);
    canvas.items_and_stairs(document.level);
    for (std::size_t i = 0; i < evidence.size(); ++i)
        if (!evidence[i]->play)
            draw_faults(canvas, evidence[i]->cells, document.level.floor().bounds(),
                        fault_colours[i % fault_colours.size()]);
    for (const auto* one : shown_evidence(last))
        if (one->play && one->play->ends_on(floor)) draw_fatal_move(canvas, one->play->lines_on(floor).back());
}

/// The last floor of the run that a level is part of, if the sheet has it; or else the level.
const LevelDocument& end_of_run(const std::vector<LevelDocument>& levels, std::size_t number) {
    std::size_t last = number;
    while (last + 1 < levels.size() && levels[last].level.has_floor_below &&
           levels[last + 1].seed == levels[number].seed)
        ++last;
    return levels[last].level.floors_above ? levels[last] : levels[number];
}

/// Samples with their names, in as many lines as they need.
class LegendStrip {
public:
    explicit LegendStrip(std::span<const LevelDocument> documents) {
        for (const LevelDocument& document : documents) add_marks(document.level);
        for (const LevelDocument& document : documents) add_explanation(document);
    }

    /// Breaks the lines for a level so many pixels wide, and returns the size that the strip needs.
    Point lay_out(int level_width) {
        constexpr int least_room = 320;
        const int room = std::max(level_width, least_room);
        Point at{margin, margin};
        int width = 0;
        for (Entry& entry : entries_) {
            const int size = sample + gap + static_cast<int>(entry.name.size()) * letter_width * dot;
            if (at.x > margin && at.x + size + margin > room) at = {margin, at.y + sample + gap};
            entry.corner = at;
            width = std::max(width, at.x + size + margin);
            at.x += size + 2 * gap;
        }
        return {width, at.y + sample + margin};
    }

    void draw(Image& image, int top) const {
        for (const Entry& entry : entries_) {
            const Point corner = entry.corner + Point{0, top};
            entry.draw({image, corner, sample});
            draw_text(image, corner + Point{sample + gap, (sample - letter_height * dot) / 2}, entry.name, dot,
                      colours::wall);
        }
    }

private:
    static constexpr int margin = 8;
    static constexpr int sample = 16;
    static constexpr int gap = 6;
    static constexpr int dot = 2;

    struct Entry {
        std::string name;
        std::function<void(const CellCanvas&)> draw; ///< in the cell 0,0
        Point corner{};
    };

    void add(std::string_view name, std::function<void(const CellCanvas&)> draw) {
        constexpr std::size_t longest_name = 56;
        if (const std::string_view shown = name.substr(0, longest_name); names_.emplace(name).second)
            entries_.push_back({std::string(shown), std::move(draw)});
    }

    /// Only what the level has.
    void add_marks(const Level& level) {
        const Legend& legend = level.legend();
        std::vector<bool> has_kind(legend.items.size());
        for (const Item& item : level.items) has_kind[item.kind] = true;
        std::size_t kinds = 0;
        Grid cells;
        for (const Mark mark : legend.marks()) {
            if (mark.kind == Mark::Kind::item) {
                if (!has_kind[mark.number] || ++kinds > max_item_kinds) continue;
            } else if (level.cells_of(mark, cells); !cells.first_from({})) {
                continue;
            }
            add(legend[mark].name, [&legend, mark](const CellCanvas& canvas) {
                canvas.mark({}, legend, Mark::of(Tile::floor));
                canvas.mark({}, legend, mark);
                canvas.frame(canvas.square({}).grown(1), 1, colours::wall);
            });
        }
        if (kinds > max_item_kinds) add(concat("and ", kinds - max_item_kinds, " more"), [](const CellCanvas&) {});
    }

    void add_line(std::string_view name, Colour colour) {
        add(name, [colour](const CellCanvas& canvas) {
            canvas.image.fill({canvas.corner.x, canvas.corner.y + sample / 2 - 2, sample, 4}, colour);
        });
    }

    void add_tint(std::string_view name, const std::vector<Point>& cells, Colour colour) {
        if (!cells.empty())
            add(name, [colour](const CellCanvas& canvas) { tint_ledges(canvas, std::array{Point{}}, colour); });
    }

    void add_explanation(const LevelDocument& document) {
        if (shown_solution(document) != nullptr) add_line("solution", solution_colour);
        add_tint("ledge out of reach", shown_ledges(document).unreached, colours::unreached_ledge);
        add_tint("pit with no way on", shown_ledges(document).traps, colours::pit);
        const auto evidence = shown_evidence(document);
        for (std::size_t i = 0; i < evidence.size(); ++i) {
            const std::string reason = document.rules->name_of(evidence[i]->reason);
            if (evidence[i]->play) {
                add_line("play into " + reason, play_colour);
                add("fatal move", [](const CellCanvas& canvas) { draw_fatal_move(canvas, std::array{Point{}}); });
            } else {
                add(reason, [colour = fault_colours[i % fault_colours.size()]](const CellCanvas& canvas) {
                    canvas.frame(canvas.square({}), 3, colour);
                });
            }
        }
    }

    std::vector<Entry> entries_;
    std::set<std::string> names_;
};

} // namespace

bool has_picture_legend(const LevelDocument& document) {
    const Level& level = document.level;
    return document.item_tables > 0 || has_own_tiles(level.legend()) || level.entrances.size() > 1 ||
           level.exits.size() > 1 || level.legend().items.size() > colours::items.size() ||
           shown_solution(document) != nullptr || !shown_evidence(document).empty();
}

Image explained_picture(const LevelDocument& document, int scale) {
    const Level& level = document.level;
    if (!has_picture_legend(document)) return level_picture(level, scale);
    require_picture_size(std::int64_t{level.width()} * scale, std::int64_t{level.height()} * scale);
    const Point size{level.width() * scale, level.height() * scale};
    LegendStrip strip({&document, 1});
    const Point strip_size = strip.lay_out(size.x);
    Image image(std::max(size.x, strip_size.x), size.y + strip_size.y, colours::paper);
    draw_explained_level({image, {}, scale}, document, document);
    strip.draw(image, size.y);
    return image;
}

Image level_sheet(const std::vector<LevelDocument>& levels, bool names_seeds, int scale) {
    std::vector<std::string> captions;
    for (const LevelDocument& one : levels) {
        const std::string name =
            concat(names_seeds ? concat(one.seed, ' ') : "", one.floor > 0 ? concat("floor ", one.floor, ' ') : "");
        captions.push_back(one.verdict != nullptr && !one.verdict->accepted() ? name + "rejected" : name);
    }
    return captioned_sheet(levels, captions, scale);
}

Image captioned_sheet(const std::vector<LevelDocument>& levels, const std::vector<std::string>& captions, int scale) {
    Point size;
    std::size_t letters = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        size = {std::max(size.x, levels[i].level.width()), std::max(size.y, levels[i].level.height())};
        letters = std::max(letters, captions[i].size());
    }
    StageSheet sheet(size.x, size.y, static_cast<int>(levels.size()), scale, static_cast<int>(letters));
    for (std::size_t i = 0; i < levels.size(); ++i)
        draw_explained_level(sheet.panel(static_cast<int>(i), captions[i]), levels[i], end_of_run(levels, i));
    const Image& panels = sheet.image();
    LegendStrip strip(levels);
    const Point strip_size = strip.lay_out(panels.width());
    Image image(std::max(panels.width(), strip_size.x), std::int64_t{panels.height()} + strip_size.y, colours::paper);
    for (int y = 0; y < panels.height(); ++y)
        for (int x = 0; x < panels.width(); ++x) image.fill({x, y, 1, 1}, panels.at({x, y}));
    strip.draw(image, panels.height());
    return image;
}

} // namespace karst
