#include "engine/formats/read/editors/shapes.hpp"

#include "engine/core/error.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace karst {
namespace {

const MapObject no_object;

/// A box whose corners are quarters of an ellipse with these radii.
Outline rounded_box(Spot size, Spot radii) {
    constexpr int steps = 32; // a quarter: the outline is off by 0.03% of the radius at most
    Outline outline;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Spot centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                          quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step) {
            const double angle = (quarter * steps + step) * std::numbers::pi / (2 * steps);
            outline.push_back(centre + radii * Spot{std::cos(angle), std::sin(angle)});
        }
    }
    return outline;
}

/// The share of a tile object's width and height at which its position lies.
Spot anchor_of(std::string_view alignment, bool is_isometric) {
    if (alignment.empty() || alignment == "unspecified") return {is_isometric ? 0.5 : 0, 1};
    const auto share = [](bool is_start, bool is_end) { return is_start ? 0 : is_end ? 1 : 0.5; };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Spot image_size(FoundTile tile) {
    if (tile.info != nullptr && tile.info->size) return *tile.info->size;
    return tile.set != nullptr ? tile.set->tile_size : Spot{};
}

/// In shares of the image's width and height, once it is flipped.
std::vector<Outline> shapes_in_image(FoundTile tile, std::uint32_t flips) {
    const Spot size = image_size(tile);
    if (tile.info == nullptr || !(size.x > 0 && size.y > 0)) return {};
    const std::optional<Spot>& grid = tile.set->isometric_grid;
    const Projection editor{grid.value_or(size), grid.has_value()};
    const Spot shift = Spot{0, size.y} - editor.image_corner();
    std::vector<Outline> shapes;
    for (const MapObject& shape : tile.info->shapes)
        for (Spot& spot : shapes.emplace_back(PlacedObject(shape, {}).outline(editor))) {
            spot = (spot + shift) / size;
            if ((flips & swapped_axes) != 0) std::swap(spot.x, spot.y);
            if ((flips & flipped_x) != 0) spot.x = 1 - spot.x;
            if ((flips & flipped_y) != 0) spot.y = 1 - spot.y;
        }
    return shapes;
}

/// The first cell whose centre is at or after a place.
int cell_from(double place, int least, int most) {
    return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), least, most));
}

/// Where the line through the centres of a row is inside an outline.
struct RowSpan {
    int y;
    double left;
    double right;
};

std::vector<RowSpan> spans_of(const Outline& outline, Rect clip, WorkLimit& limit) {
    constexpr std::int64_t cells_a_crossing = 64;
    std::vector<std::pair<int, double>> crossings;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        Spot top = outline[i];
        Spot bottom = outline[(i + 1) % outline.size()];
        if (top.y > bottom.y) std::swap(top, bottom);
        const int first = cell_from(top.y, clip.y, clip.bottom());
        const int end = cell_from(bottom.y, clip.y, clip.bottom());
        limit.spend((end - first + 1) * cells_a_crossing);
        for (int y = first; y < end; ++y)
            crossings.emplace_back(y, top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y));
    }
    std::sort(crossings.begin(), crossings.end());
    std::vector<RowSpan> spans;
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
        spans.push_back({crossings[i].first, crossings[i].second, crossings[i + 1].second});
    return spans;
}

} // namespace

void WorkLimit::spend(std::int64_t cells) {
    spent_ += cells;
    if (spent_ > 16 * max_map_cells) throw Error("the map is too large: its layers and shapes cover too much");
}

Spot Projection::screen_of_object(Spot pixels) const {
    if (!is_isometric) return pixels;
    return {(pixels.x - pixels.y) * cell_size.x / (2 * cell_size.y), (pixels.x + pixels.y) / 2};
}

Spot Projection::cell_of(Spot screen) const {
    const Spot share = (screen - origin) / cell_size;
    const Spot cell = is_isometric ? Spot{share.y + share.x, share.y - share.x} : share;
    if (!(std::abs(cell.x) < max_coordinate && std::abs(cell.y) < max_coordinate))
        throw Error("an object or a layer lies far outside the map, or the tiles have no size");
    constexpr double grain = 1 << 20; // drops the noise of a rotation, which would move an edge off a cell's centre
    return {std::round(cell.x * grain) / grain, std::round(cell.y * grain) / grain};
}

PlacedObject::PlacedObject(const MapObject& own, const std::vector<TilesetUse>& tilesets)
    : own_(own), base_(own.base ? own.base->object : no_object),
      tile_(find_tile(own.tile == 0 && own.base ? own.base->tilesets : tilesets, tile())) {}

const std::string& PlacedObject::name() const { return own_.name.empty() ? base_.name : own_.name; }

const std::string& PlacedObject::type() const {
    if (!own_.type.empty()) return own_.type;
    return base_.type.empty() && tile_.info != nullptr ? tile_.info->type : base_.type;
}

Properties PlacedObject::properties() const {
    Properties all = own_.properties;
    inherit(all, base_.properties);
    if (tile_.info != nullptr) inherit(all, tile_.info->properties);
    return all;
}

std::size_t PlacedObject::property_count() const {
    return own_.properties.size() + base_.properties.size() +
           (tile_.info != nullptr ? tile_.info->properties.size() : 0);
}

bool PlacedObject::is_open_line() const {
    const std::vector<Spot>& points = shaped().points;
    return shaped().form == MapObject::Form::line && !points.empty() &&
           (points.front().x != points.back().x || points.front().y != points.back().y);
}

Spot PlacedObject::size() const {
    const Spot given{own_.width.value_or(base_.width.value_or(0)), own_.height.value_or(base_.height.value_or(0))};
    return given.x == 0 && given.y == 0 ? image_size(tile_) : given;
}

// A tile's image stands upright even on an isometric map, and every rotation is one on the screen.
Spot PlacedObject::on_screen(Spot local, const Projection& map) const {
    Spot arm = map.screen_of_object(local);
    if (tile() != 0) {
        arm = local - size() * anchor_of(tile_.set != nullptr ? tile_.set->alignment : "", map.is_isometric);
        if (const Spot image = image_size(tile_); image.x > 0 && image.y > 0)
            arm = arm + tile_.set->tile_offset * size() / image;
    }
    const double angle = own_.rotation.value_or(base_.rotation.value_or(0)) * std::numbers::pi / 180;
    return map.screen_of_object(own_.at) +
           Spot{arm.x * std::cos(angle) - arm.y * std::sin(angle), arm.x * std::sin(angle) + arm.y * std::cos(angle)};
}

Spot PlacedObject::centre(const Projection& map) const {
    const std::vector<Spot>& points = shaped().points;
    Spot low = points.empty() ? Spot{} : points[0];
    Spot high = points.empty() ? size() : points[0];
    for (const Spot point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return on_screen((low + high) / Spot{2, 2}, map);
}

Outline PlacedObject::outline(const Projection& map) const {
    const Spot box = size();
    const double radius = std::min(box.x, box.y) / 2;
    Outline outline;
    switch (shaped().form.value_or(MapObject::Form::box)) {
    case MapObject::Form::box: outline = {{}, {box.x, 0}, box, {0, box.y}}; break;
    case MapObject::Form::ellipse: outline = rounded_box(box, box / Spot{2, 2}); break;
    case MapObject::Form::capsule: outline = rounded_box(box, {radius, radius}); break;
    case MapObject::Form::polygon:
    case MapObject::Form::line: outline = shaped().points; break;
    case MapObject::Form::text: break;
    }
    if (is_open_line()) outline.insert(outline.end(), shaped().points.rbegin() + 1, shaped().points.rend());
    for (Spot& spot : outline) spot = on_screen(spot, map);
    return outline;
}

std::vector<Outline> PlacedObject::tile_shapes(const Projection& map) const {
    std::vector<Outline> shapes = shapes_in_image(tile_, tile());
    for (Outline& shape : shapes)
        for (Spot& spot : shape) spot = on_screen(spot * size(), map);
    return shapes;
}

std::vector<Outline> shapes_in_cell(FoundTile tile, std::uint32_t flips, const Projection& map) {
    std::vector<Outline> shapes = shapes_in_image(tile, flips);
    Spot size = image_size(tile);
    if (shapes.empty()) return shapes;
    if ((flips & swapped_axes) != 0) std::swap(size.x, size.y);
    Spot scale = tile.set->fits_grid ? map.cell_size / size : Spot{1, 1};
    if (tile.set->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const Spot margin = tile.set->fits_grid ? (map.cell_size - size * scale) * Spot{0.5, -0.5} : Spot{};
    for (Outline& shape : shapes)
        for (Spot& spot : shape)
            spot = map.image_corner() + margin + (tile.set->tile_offset + (spot - Spot{0, 1}) * size) * scale;
    return shapes;
}

Turn PlacedObject::turn() const {
    const double degrees = std::fmod(own_.rotation.value_or(base_.rotation.value_or(0)), 360);
    const Turn flips = turn_of_flips(tile());
    const Turn rotation = Turn::of(false, std::isfinite(degrees) ? static_cast<int>(std::lround(degrees / 90) + 4) : 0);
    return {rotation(flips.right), rotation(flips.down)};
}

void for_each_covered_run(const Outline& outline, Rect clip, WorkLimit& limit,
                          const std::function<void(int, int, int)>& run) {
    for (const auto [y, left, right] : spans_of(outline, clip, limit)) {
        const int begin = cell_from(left, clip.x, clip.right());
        const int end = cell_from(right, clip.x, clip.right());
        limit.spend(end - begin);
        if (begin < end) run(y, begin, end);
    }
}

// The outline is nudged, so that a centre which lies on it is on the same side for rows as for columns.
std::vector<CutStep> steps_cut_by(Outline outline, Rect clip, WorkLimit& limit) {
    for (Spot& spot : outline) spot = spot - Spot{0x1p-22, 0x1p-24};
    std::vector<CutStep> steps;
    for (const bool is_down : {false, true}) {
        const auto cell = [is_down](int along, int across) {
            return is_down ? Point{across, along} : Point{along, across};
        };
        for (const auto [y, left, right] : spans_of(outline, clip, limit)) {
            const int next = cell_from(left, clip.x, clip.right());
            if (next == cell_from(right, clip.x, clip.right()) && next > clip.x && next < clip.right())
                steps.push_back(
                    {cell(next - 1, y), cell(1, 0), cell(left + right + 1e-6 < 2 * next ? next - 1 : next, y)});
        }
        for (Spot& spot : outline) std::swap(spot.x, spot.y);
        clip = {clip.y, clip.x, clip.height, clip.width};
    }
    return steps;
}

} // namespace karst
