#include "engine/formats/level_picture.hpp"

#include <algorithm>

namespace karst {

int default_scale(int width, int height) { return std::clamp(1000 / std::max(width, height), 1, 16); }

void draw_level(Image& image, const Level& level, Point corner, int scale) {
    const Grid& floor = level.floor();
    const auto pixels = [&](Rect cells) {
        return Rect{corner.x + cells.x * scale, corner.y + cells.y * scale, cells.width * scale, cells.height * scale};
    };
    const auto square = [&](Point cell) { return pixels({cell.x, cell.y, 1, 1}); };

    image.fill(pixels(floor.bounds()), colours::wall);
    for (const Point cell : level.rubble) image.fill(square(cell), colours::rubble);
    for (int y = 0; y < floor.height(); ++y)
        floor.for_each_run(y,
                           [&](int begin, int end) { image.fill(pixels({begin, y, end - begin, 1}), colours::floor); });
    for (const Rect& room : level.rooms)
        for (int y = room.y; y < room.bottom(); ++y)
            for (int x = room.x; x < room.right(); ++x)
                if (floor.at({x, y})) image.fill(square({x, y}), colours::room);
    for (const Link& link : level.links)
        for (const Point end : {link.from, link.to})
            if (floor.at(end)) image.fill(square(end).grown(-scale / 4), colours::link);
    for (const Item& item : level.items)
        image.fill(square(item.at).grown(-scale / 8), colours::items[item.kind % colours::items.size()]);
    if (const auto& exit = level.exit()) image.fill(square(*exit), colours::exit);
    if (const auto& entrance = level.entrance()) image.fill(square(*entrance), colours::entrance);
}

Image level_picture(const Level& level, int scale) {
    Image image(std::int64_t{level.width()} * scale, std::int64_t{level.height()} * scale, colours::wall);
    draw_level(image, level, {}, scale);
    return image;
}

} // namespace karst
