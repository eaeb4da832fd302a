#pragma once
// Small Tiled maps of 4x3 cells.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/map_reader.hpp"
#include "engine/level/rows.hpp"
#include "tests/support/program.hpp"

namespace karst::test {

inline const std::string dungeon_tiles =
    R"(<tile id="0" type="floor"/><tile id="1" type="wall"/><tile id="2" type="exit"/>)";

inline std::string embedded(const std::string& tiles = dungeon_tiles, const std::string& attributes = "") {
    return concat(R"(<tileset firstgid="1" tilewidth="16" tileheight="16" )", attributes, '>', tiles, "</tileset>");
}

inline std::string tile_layer(const std::string& name, const std::string& ids, const std::string& attributes = "") {
    return concat("<layer name=\"", name, R"(" width="4" height="3" )", attributes, R"(><data encoding="csv">)", ids,
                  "</data></layer>");
}

inline std::string object_layer(const std::string& objects, const std::string& attributes = R"(name="o")") {
    return concat("<objectgroup ", attributes, '>', objects, "</objectgroup>");
}

inline const std::string all_floor = "1,1,1,1,1,1,1,1,1,1,1,1";

class EditorMaps : public InFolder {
protected:
    void write_map(const std::string& parts, const std::string& shape = R"(tilewidth="16")") const {
        write("m.tmx", concat(R"(<map width="4" height="3" tileheight="16" )", shape, '>', parts, "</map>"));
    }

    /// The level's rows with slashes between, or the error.
    [[nodiscard]] std::string seen(const MapOptions& options = {}, const std::string& name = "m.tmx") const {
        try {
            std::string text;
            for (const std::string& row : marked_rows(read_map_file(path(name), options)))
                text += (text.empty() ? "" : "/") + row;
            return text;
        } catch (const Error& error) {
            return error.what();
        }
    }

    [[nodiscard]] std::string with_objects(const std::string& objects, const std::string& tileset = embedded()) const {
        write_map(tileset + tile_layer("a", all_floor) + object_layer(objects));
        return seen();
    }

    void copy_samples() const { output_of("cp " + source_path("tests/data/editors") + "/* ."); }
};

} // namespace karst::test
