#pragma once

#include "engine/formats/read/draft.hpp"
#include "engine/formats/read/editors/tiled_project.hpp"
#include "engine/formats/read/splitter.hpp"

namespace karst {

/// Reads levels that any generator made. Threads may share it.
class MapReader {
public:
    explicit MapReader(MapOptions options) : options_(std::move(options)), decoder_(options_) {}

    /// `name` stands for the file in messages.
    [[nodiscard]] MapSplitter split(ByteSource source, const std::string& name) const {
        return {std::move(source), name, options_, decoder_};
    }

    /// Replaces `level`. Safe on any bytes; throws an Error that starts with `name` and the line.
    /// Files that the map refers to are looked for beside `name`.
    MapNotes read(const MapText& text, std::string_view name, Level& level) const;

private:
    MapOptions options_;
    CellDecoder decoder_;
    std::shared_ptr<TiledProjects> tiled_projects_ = std::make_shared<TiledProjects>();
    std::shared_ptr<LastLegend> last_legend_ = std::make_shared<LastLegend>();
};

/// The one level in a map file. Throws an Error that names file and line.
Level read_map_file(const std::string& path, const MapOptions& options);

} // namespace karst
