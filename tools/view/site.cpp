#include "tools/view/site.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/write/json_line.hpp"
#include "engine/world/atlas/nearest.hpp"
#include "tools/report/html.hpp"
#include "tools/view/pieces.hpp"

#include <map>

namespace karst::view {
namespace {

using Texts = std::map<std::string_view, const char*>;

std::optional<Reply> page_file(std::string_view path) {
    static const Texts pages{
#include "view_page.inc"
    };
    static const Texts scripts{
#include "view_scripts.inc"
    };
    static const Texts styles{
#include "view_styles.inc"
    };
    if (path == "/") return Reply{pages.at("index"), "text/html; charset=utf-8"};
    for (const auto& [name, text] : scripts)
        if (path == concat('/', name, ".js")) return Reply{text, "text/javascript; charset=utf-8"};
    for (const auto& [name, text] : styles)
        if (path == concat('/', name, ".css")) return Reply{text, "text/css; charset=utf-8"};
    return std::nullopt;
}

void add_look(JsonLine& json, const Look& look) {
    json.open('{').field("name", look.name).field("colour", look.colour).close('}');
}

void add_places(JsonLine& json, const Places& places) {
    json.open('{').field("count", places.count).field("cells", places.cells).close('}');
}

void add_things(JsonLine& json, const std::vector<Places>& things) {
    json.key("things").open('[');
    for (const Places& places : things) add_places(json, places);
    json.close(']');
}

void add_damage(JsonLine& json, const std::vector<int>& tiles, const Tiling& tiling) {
    json.key("damage").open('[');
    for (const int tile : tiles) {
        const Rect area = tiling.area(tile);
        json.value(std::vector{area.x, area.y, area.width, area.height});
    }
    json.close(']');
}

} // namespace

Site::Site(WorldSource world, std::string name, int threads)
    : world_(std::move(world)), name_(std::move(name)), threads_(threads), summary_(stored_summary(world_)) {
    has_stored_summary_ = summary_.has_value();
}

Reply Site::answer(const Request& request) const {
    const auto json = [](std::string text) { return Reply{std::move(text), "application/json"}; };
    if (request.path == "/world") return json(facts());
    if (request.path == "/summary") return json(summary());
    if (request.path == "/piece") return json(piece(request));
    if (request.path == "/cell") return json(cell(request));
    if (request.path == "/nearest") return json(nearest(request));
    return page_file(request.path).value_or(Reply{.body = "there is no such page", .status = 404});
}

Point Site::cell_of(const Request& request) const {
    const Tiling& tiling = world_.head.tiling;
    return {request.number("x", 0, tiling.width - 1), request.number("y", 0, tiling.height - 1)};
}

std::string Site::facts() const {
    const WorldHead& head = world_.head;
    JsonLine json;
    json.open('{').field("name", printable(name_)).field("seed", std::to_string(head.seed));
    json.field("width", head.tiling.width).field("height", head.tiling.height);
    json.field("leastWholeZoom", least_whole_zoom(world_)).field("mostZoom", most_zoom);
    json.field("hasStoredSummary", has_stored_summary_).key("tiles").open('[');
    for (const TileKind& tile : world_.legend->tiles) add_look(json, tile);
    json.close(']').key("things").open('[');
    for (const Mark mark : thing_marks(*world_.legend)) add_look(json, (*world_.legend)[mark]);
    return json.close(']').close('}').finish();
}

std::string Site::summary() const {
    JsonLine json;
    json.open('{');
    if (world_.file.empty() && least_whole_zoom(world_) != least_zoom) { // too large to make
        json.key("things").open('[');
        for (std::size_t kind = 0; kind < world_.areas.size(); ++kind) {
            const std::optional<std::vector<Point>> cells = known_places(world_, kind);
            if (cells)
                add_places(json, {std::ssize(*cells), *cells});
            else
                json.raw("null");
        }
        return json.close(']').close('}').finish();
    }
    const std::scoped_lock lock(summary_mutex_);
    if (!summary_) summary_ = summarize(world_, {.threads = threads_, .goes_on_after_damage = true});
    json.field("picture", report::data_url("image/png", summary_->png))
        .field("scale", summary_scale(world_.head.tiling));
    add_things(json, summary_->things);
    add_damage(json, summary_->damaged_tiles, world_.head.tiling);
    return json.close('}').finish();
}

std::string Site::piece(const Request& request) const {
    const Overview drawn = draw_piece(world_, request.number("zoom", least_zoom, most_zoom), cell_of(request));
    JsonLine json;
    json.open('{').field("picture", report::data_url("image/png", drawn.picture.png()));
    add_things(json, drawn.things);
    add_damage(json, drawn.damaged_tiles, world_.head.tiling);
    return json.close('}').finish();
}

std::string Site::cell(const Request& request) const {
    const Point at = cell_of(request);
    const Level level = read_window(world_, {at.x, at.y, 1, 1});
    std::vector<std::size_t> kinds;
    for_each_thing({level, {}}, level.floor().bounds(),
                   [&](std::size_t kind, Point /*cell*/) { kinds.push_back(kind); });
    JsonLine json;
    return json.open('{').field("tile", static_cast<int>(level.tile_at({}))).field("things", kinds).close('}').finish();
}

std::string Site::nearest(const Request& request) const {
    const int kind = request.number("kind", 0, static_cast<int>(thing_marks(*world_.legend).size()) - 1);
    const FoundThings found =
        nearest_things(world_, {.kind = static_cast<std::size_t>(kind), .from = cell_of(request), .threads = threads_});
    JsonLine json;
    return json.open('{').field("cells", found.cells).field("within", found.within).close('}').finish();
}

} // namespace karst::view
