#include "engine/world/atlas/overview.hpp"

#include "engine/sweep/pipeline.hpp"
#include "engine/world/reader.hpp"
#include "engine/world/tile_sketch.hpp"

namespace karst {
namespace {

/// What one tile adds to an overview.
struct Patch {
    Rect pixels;
    std::vector<std::uint32_t> floor;
    std::vector<std::pair<Point, Colour>> samples; ///< the pixels that show a further tile or an item
    std::vector<Places> things;
    bool is_damaged = false;
};

std::uint32_t floor_between(const Word* row, int begin, int end) {
    const int last = (end - 1) / 64;
    int count = 0;
    Word mask = ~Word{0} << (begin % 64);
    for (int i = begin / 64; i < last; ++i, mask = ~Word{0}) count += count_bits(row[i] & mask);
    return count + count_bits(row[last] & mask & (~Word{0} >> (-end & 63)));
}

/// Here and below, `window` is in the tile's coordinates.
void lay_out_patch(Rect tile, Rect window, int scale, Patch& patch) {
    const Rect part = overlap(tile, window);
    const Point first{(part.x - window.x) / scale, (part.y - window.y) / scale};
    patch.pixels = {first.x, first.y, (part.right() - 1 - window.x) / scale + 1 - first.x,
                    (part.bottom() - 1 - window.y) / scale + 1 - first.y};
    patch.floor.assign(patch.pixels.area(), 0);
}

void count_patch(const Grid& cells, Rect window, int scale, Patch& patch) {
    const Rect part = overlap(cells.bounds(), window);
    const Point first = patch.pixels.corner();
    for (int y = part.y; y < part.bottom(); ++y) {
        std::uint32_t* floor = &patch.floor[((y - window.y) / scale - first.y) * patch.pixels.width];
        for (int x = window.x + first.x * scale; x < part.right(); x += scale)
            *floor++ += floor_between(cells.row(y), std::max(x, part.x), std::min(x + scale, part.right()));
    }
}

void sample_patch(const Level& level, Rect window, int scale, Patch& patch) {
    const Rect pixels = patch.pixels;
    for (int y = pixels.y; y < pixels.bottom() && !level.further_tiles().empty(); ++y) {
        for (int x = pixels.x; x < pixels.right(); ++x) {
            const Point cell{window.x + x * scale, window.y + y * scale};
            const Tile tile = level.floor().bounds().contains(cell) ? level.tile_at(cell) : Tile::wall;
            if (tile != Tile::wall && tile != Tile::floor)
                patch.samples.emplace_back(Point{x, y}, level.legend()[tile].colour);
        }
    }
}

void sample_items(const Level& level, Rect window, int scale, Patch& patch) {
    for (const Item& item : level.items)
        if (const Point at = item.at - Point{window.x, window.y};
            window.contains(item.at) && at.x % scale == 0 && at.y % scale == 0)
            patch.samples.emplace_back(Point{at.x / scale, at.y / scale}, level.legend().items[item.kind].colour);
}

/// The pixels must be made of whole squares of the sketch.
void copy_sketch(const WorldPart& part, Rect window, int scale, Patch& patch) {
    const Rect tile = part.cells.floor().bounds();
    std::size_t next = 0;
    for (int y = 0; y < tile.height; y += sketch_scale) {
        for (int x = 0; x < tile.width; x += sketch_scale) {
            int shade = static_cast<unsigned char>(part.sketch[next++]);
            const Point pixel{(x - window.x) / scale, (y - window.y) / scale};
            if (shade > lightest_shade) {
                const TileKind& kind = part.cells.legend().tiles[shade - lightest_shade - 1];
                if ((x - window.x) % scale == 0 && (y - window.y) % scale == 0)
                    patch.samples.emplace_back(pixel, kind.colour);
                shade = kind.walk ? lightest_shade : 0;
            }
            const auto cells = static_cast<int>(overlap({x, y, sketch_scale, sketch_scale}, tile).area());
            const Point at = pixel - patch.pixels.corner();
            patch.floor[at.y * patch.pixels.width + at.x] += (shade * cells + lightest_shade / 2) / lightest_shade;
        }
    }
}

Patch patch_of(const WorldPart& part, Rect window, const OverviewOptions& options) {
    const Rect in_part{window.x - part.corner.x, window.y - part.corner.y, window.width, window.height};
    Patch patch;
    lay_out_patch(part.cells.floor().bounds(), in_part, options.scale, patch);
    if (part.sketch.empty()) {
        count_patch(part.cells.floor(), in_part, options.scale, patch);
        sample_patch(part.cells, in_part, options.scale, patch);
    } else {
        copy_sketch(part, in_part, options.scale, patch);
    }
    if (options.paints_items) sample_items(part.cells, in_part, options.scale, patch);
    patch.things.resize(thing_marks(part.cells.legend()).size());
    for_each_thing(part, window, [&](std::size_t kind, Point cell) { patch.things[kind].add(cell); });
    return patch;
}

Patch patch_of_damage(Rect area, Rect window, const OverviewOptions& options) {
    Level solid;
    solid.reset(area.width, area.height);
    Patch patch = patch_of({solid, area.corner()}, window, options);
    patch.is_damaged = true;
    return patch;
}

Colour shade(std::int64_t floor, std::int64_t cells, const Legend& legend) {
    const std::int64_t light = shade_of(floor, cells);
    Colour colour = 0;
    for (const int shift : {16, 8, 0}) {
        const std::int64_t wall = (legend[Tile::wall].colour >> shift) & 0xff;
        const std::int64_t open = (legend[Tile::floor].colour >> shift) & 0xff;
        colour |= static_cast<Colour>(wall + (open - wall) * light / lightest_shade) << shift;
    }
    return colour;
}

/// Adds patches up, a band of tiles at a time, and paints each row of pixels once it is complete.
class OverviewPainter {
public:
    OverviewPainter(Rect window, int scale, const Legend& legend)
        : legend_(legend), cells_{0, 0, window.width, window.height}, scale_(scale),
          image_((window.width + scale - 1) / scale, (window.height + scale - 1) / scale, legend[Tile::wall].colour) {}

    void add(const Patch& patch) {
        paint_until(patch.pixels.y);
        samples_.insert(samples_.end(), patch.samples.begin(), patch.samples.end());
        const std::size_t width = image_.width();
        floor_.resize(std::max(floor_.size(), patch.pixels.height * width));
        const std::uint32_t* floor = patch.floor.data();
        for (int y = 0; y < patch.pixels.height; ++y)
            for (int x = patch.pixels.x; x < patch.pixels.right(); ++x) floor_[y * width + x] += *floor++;
    }

    Image finish() {
        paint_until(image_.height());
        return std::move(image_);
    }

private:
    void paint_until(int end) {
        auto floor = floor_.begin();
        for (; painted_ < end; ++painted_)
            for (int x = 0; x < image_.width(); ++x)
                image_.fill(
                    {x, painted_, 1, 1},
                    shade(*floor++, overlap({x * scale_, painted_ * scale_, scale_, scale_}, cells_).area(), legend_));
        if (floor == floor_.begin()) return;
        floor_.erase(floor_.begin(), floor);
        for (const auto& [pixel, colour] : samples_)
            if (pixel.y < end) image_.fill({pixel.x, pixel.y, 1, 1}, colour);
        std::erase_if(samples_, [&](const auto& sample) { return sample.first.y < end; });
    }

    const Legend& legend_;
    std::vector<std::pair<Point, Colour>> samples_; ///< of the rows not yet painted
    Rect cells_;
    int scale_;
    Image image_;
    int painted_ = 0;                 ///< rows
    std::vector<std::int64_t> floor_; ///< by pixel, from the first row not yet painted
};

} // namespace

Overview world_overview(const WorldSource& world, Rect window, const OverviewOptions& options) {
    const Tiling& tiling = world.head.tiling;
    require_inside(window, tiling.bounds());
    OverviewPainter painter(window, options.scale, *world.legend);
    std::vector<Places> things(thing_marks(*world.legend).size());
    std::vector<int> damaged;
    std::vector<int> tiles;
    tiling.for_each_tile(window, [&](int tile) { tiles.push_back(tile); });
    run_in_order<Patch>(
        0, static_cast<int>(tiles.size()), options.threads,
        [&] { return std::make_unique<WorldSource::Reader>(world.new_reader()); },
        [&](const WorldSource::Reader& read, int i, Patch& patch) {
            try {
                patch = patch_of(read(tiles[i], window), window, options);
            } catch (const DamagedTile&) {
                if (!options.goes_on_after_damage) throw;
                patch = patch_of_damage(tiling.area(tiles[i]), window, options);
            }
        },
        [&](int i, const Patch& patch) {
            painter.add(patch);
            for (std::size_t kind = 0; kind < patch.things.size(); ++kind) things[kind].add(patch.things[kind]);
            if (patch.is_damaged) damaged.push_back(tiles[i]);
            if (options.report) options.report(i + 1);
        });
    for (Places& places : things) std::sort(places.cells.begin(), places.cells.end(), reads_before);
    return {painter.finish(), std::move(things), std::move(damaged)};
}

} // namespace karst
