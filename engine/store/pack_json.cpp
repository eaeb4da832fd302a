// The parts of a pack's file that need the JSON library.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/json/setting_json.hpp"
#include "engine/store/pack.hpp"
#include "engine/sweep/seeds.hpp"

#include "engine/core/path.hpp"
#include "engine/io/input.hpp"
#include "engine/io/paths.hpp"
#include "engine/pack/source_json.hpp"
#include <cstring>
#include <filesystem>
#include <fstream>

namespace karst {

std::string PackBuilder::head(const Recipe& recipe, const SourceId& source) {
    Json json{{"format", pack_format}, {"version", pack_format_version}};
    add_source(json, source, recipe);
    json["recipe"] = recipe_json(recipe.resolved);
    json["levels"] = Json::array();
    const std::string text = json_text(json);
    return text.substr(0, text.rfind(']'));
}

std::optional<PackLine> read_pack_line(std::string_view line) {
    if (line.ends_with(',')) line.remove_suffix(1);
    const Json level = Json::parse(line, nullptr, false);
    if (!level.contains("hash")) return std::nullopt;
    const std::uint64_t undeclared = level.contains("undeclared") ? parse_hash(level.at("undeclared")) : 0;
    return PackLine{parse_seed(level.at("seed").get<std::string>()), parse_hash(level.at("hash")) ^ undeclared, line};
}

bool is_pack_file(const std::string& path) {
    if (is_stream(path)) return false;
    std::string start(4096, ' ');
    std::ifstream(path_of(path), std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start.starts_with("\xFF\xFE")) require_utf8(start, path); // as Windows PowerShell's > writes
    const std::string_view text = without_byte_order_mark(start);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && text[first] == '{' &&
           text.find(concat('"', pack_format, '"')) != std::string_view::npos;
}

PackFacts read_pack(const std::string& path, const PackVisitor& visit) {
    protect_input(path);
    std::ifstream file(path_of(path), std::ios::binary);
    if (!file) throw Error(concat(path, ": cannot be read: ", std::strerror(errno)));
    return read_pack(file, path, visit);
}

} // namespace karst
