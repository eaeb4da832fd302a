#include "engine/formats/read/map_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace karst {

MapNotes MapReader::read(const MapText& text, std::string_view name, Level& level) const {
    MapDraft draft{options_, decoder_, level};
    draft.file = name;
    draft.tiled_projects = tiled_projects_.get();
    draft.last_legend = last_legend_.get();
    const std::string_view bytes = without_byte_order_mark(text.bytes); // files joined by cat keep theirs
    try {
        if (text.is_stray()) throw Error("expected a JSON array or object, not " + in_quotes(trim(bytes)));
        switch (text.format) {
        case MapFormat::text: parse_text_map(bytes, draft); break;
        case MapFormat::csv: parse_csv_map(bytes, draft); break;
        case MapFormat::json:
        case MapFormat::json_lines: parse_json_map(bytes, draft); break;
        case MapFormat::png: parse_png_map(bytes, draft); break;
        case MapFormat::moving_ai: parse_moving_ai_map(bytes, draft); break;
        case MapFormat::tmx: parse_tmx_map(bytes, draft); break;
        case MapFormat::npy: parse_npy_map(bytes, draft); break;
        case MapFormat::ldtk: parse_ldtk_level(bytes, draft); break;
        }
    } catch (const Error& error) {
        const std::string line = text.format == MapFormat::png ? "" : concat(':', text.line + draft.line);
        throw Error(concat(name, line, ": ", error.what()));
    }
    return draft.notes;
}

Level read_map_file(const std::string& path, const MapOptions& options) {
    const MapReader reader(options);
    const std::string bytes = options.read_linked ? options.read_linked(path) : "";
    MapSplitter splitter = reader.split(options.read_linked ? memory_bytes(bytes) : file_bytes(path), path);
    Level level;
    reader.read(splitter.next().value(), path, level);
    if (const std::optional<MapText> second = splitter.next())
        throw Error(
            concat(path, ':', second->line, ": a second level starts here, but the file must hold one",
                   second->title.empty() ? "" : "; name one with the key level, such as " + in_quotes(second->title)));
    return level;
}

} // namespace karst
