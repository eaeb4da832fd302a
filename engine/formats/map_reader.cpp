#include "engine/formats/map_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/files.hpp"

namespace karst {

Level read_map_file(const std::string& path, const MapOptions& options) {
    const std::string text = read_file(path, max_grid_cells);
    std::vector<std::string> rows;
    for (const std::string_view line : split_lines(without_byte_order_mark(text)))
        if (!trim(line).empty()) rows.emplace_back(trim(line));
    for (std::string& row : rows)
        for (char& cell : row)
            if (!options.wall.empty() && cell != '<' && cell != '>')
                cell = options.wall.find(cell) != std::string::npos ? '#' : '.';
    try {
        return level_from_rows(rows);
    } catch (const Error& error) {
        throw Error(concat(path, ": ", error.what()));
    }
}

} // namespace karst
