#include "engine/formats/level_writer.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/files.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_picture.hpp"

#include <filesystem>

namespace karst {
namespace {

void write_text(const Level& level, const std::string& path) {
    OutputFile file(path);
    for (const std::string& row : marked_rows(level)) file.write(row + '\n');
    file.commit();
}

} // namespace

LevelFormat choose_level_format(std::string_view name, const std::string& path) {
    const std::string extension = std::filesystem::path(path).extension().string();
    const std::string wanted = lower_case(name.empty() ? extension.substr(extension.empty() ? 0 : 1) : name);
    if (wanted.empty() || wanted == "text" || wanted == "txt") return LevelFormat::text;
    if (wanted == "json") return LevelFormat::json;
    if (wanted == "png") return LevelFormat::png;
    throw Error(concat("unknown format ", in_quotes(wanted), "; give --format ", level_format_names));
}

void write_level(const LevelDocument& document, LevelFormat format, const std::string& path, int scale) {
    const Level& level = document.level;
    switch (format) {
    case LevelFormat::text: return write_text(level, path);
    case LevelFormat::json: return write_file(path, level_json(document));
    case LevelFormat::png:
        return write_file(path,
                          level_picture(level, scale > 0 ? scale : default_scale(level.width(), level.height())).png());
    }
}

} // namespace karst
