// Any bytes, under any options, are refused with an Error that names the file, or give levels that can be judged.

#include "engine/core/error.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/level/rows.hpp"
#include "engine/recipe/inspector.hpp"

#include <cstdlib>

namespace karst {
namespace {

void judge(Level& level) {
    if (level.floor().bounds().area() > 1 << 14) return; // too slow to be worth it
    if (level_from_rows(terrain_rows(level), std::make_shared<Legend>(level.legend())).floor() != level.floor())
        std::abort();
    static_cast<void>(marked_rows(level));
    const Rules rules;
    Inspector inspector(rules, {}, rules.all_metrics());
    inspector.judge(level);
    inspector.explain(level, true);
}

template <class Work> void expect_named_errors(Work work) {
    try {
        work();
    } catch (const Error& error) {
        if (!std::string_view(error.what()).starts_with("input:")) std::abort();
    }
}

/// Whatever file a map refers to is the input's part after the first form feed.
void read_all(std::string_view bytes, MapOptions options) {
    const std::size_t end = bytes.starts_with("\x89PNG") || bytes.starts_with("\x93NUMPY")
                                ? bytes.size()
                                : std::min(bytes.find('\f'), bytes.size());
    options.read_linked = [linked = bytes.substr(end)](const std::string& path) {
        if (linked.empty()) throw Error("cannot read " + path);
        return std::string(linked.substr(1));
    };
    bytes = bytes.substr(0, end);
    const MapReader reader(options);
    Level level;
    expect_named_errors([&] {
        MapSplitter splitter = reader.split(memory_bytes(bytes), "input");
        while (const std::optional<MapText> text = splitter.next())
            expect_named_errors([&] {
                reader.read(*text, "input", level);
                judge(level);
            });
    });
}

} // namespace
} // namespace karst

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    karst::read_all(bytes, {});
    karst::read_all(bytes, {.wall = "1,3..", .ignores_stairs = size % 2 == 0});
    karst::read_all(bytes, {.layer = size % 2 == 0 ? "ground,walls" : "", .wall = "shapes,2"});
    // The end of the input doubles as the options.
    karst::read_all(bytes, {.layer = size % 3 == 0 ? "walls" : "",
                            .wall = std::string(bytes.substr(size - std::min<std::size_t>(size, 6))),
                            .floor = size % 5 == 0 ? " ,0" : "",
                            .format = static_cast<karst::MapFormat>(size % 9)});
    return 0;
}
