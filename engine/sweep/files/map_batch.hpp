#pragma once

#include "engine/formats/read/map_reader.hpp"
#include "engine/recipe/generator.hpp"
#include "engine/sweep/files/map_files.hpp"

namespace karst {

inline constexpr const char* standard_input_name = "stdin";

/// Where a level was read.
struct Origin {
    std::string file;
    std::uint64_t level = 0; ///< which of the file's levels, from 1; 0 for what is no level
    std::uint64_t line = 0;
    bool is_alone = false; ///< in its file
    std::string title{};   ///< its name in an LDtk project
    std::optional<std::uint64_t> seed{};
    bool is_in_run = false;
    int floor = 0;                                   ///< from 1: the level's own, or else its place in its run
    std::optional<std::vector<Point>> exits_above{}; ///< of the floor before, if that could be read
    // If the run is one game: see Level.
    std::shared_ptr<const std::vector<Level>> floors_above{};
    bool has_floor_below = false;
    int counted_floor = 0; ///< by its place in its file, if the recipe says how many floors a game has

    /// A level that states neither seed nor floor is on its counted floor.
    [[nodiscard]] MapNotes completed(MapNotes notes) const {
        if (counted_floor > 0 && !notes.seed && !notes.floor) notes.floor = counted_floor;
        return notes;
    }

    /// Tells a level that was read here of its place in the game.
    void place(Level& its_level) const {
        its_level.floors_above = floors_above;
        its_level.has_floor_below = has_floor_below;
    }

    /// "cave.txt", "caves.txt:47" by its first line, or "game.ldtk:Cellar". With a seed, "caves.jsonl:seed=7", or from
    /// a pipe "seed=7". A floor is added: "run.txt:floor=3", "runs.jsonl:seed=7:floor=3".
    [[nodiscard]] std::string name() const;
};

/// Whether two consecutive levels of a file say that they are of different runs: by another seed, or a first floor.
bool starts_another_run(const MapNotes& before, const MapNotes& next);
std::string too_many_floors();

/// What became of a level that could be read.
struct JudgedMap {
    Verdict verdict;
    Point size;
    Conventions conventions;
};

/// Consecutive levels on their way from bytes to verdicts.
struct MapBatch {
    struct Entry {
        Origin origin;
        MapFormat format = MapFormat::text;
        std::size_t offset = 0; ///< into MapBatch::bytes
        std::size_t size = 0;
        std::uint64_t place = 0; ///< among all entries of the run, from 1
        std::string error{};     ///< why it cannot be read
    };

    [[nodiscard]] MapText text_of(const Entry& entry) const {
        return {entry.format, std::string_view(bytes).substr(entry.offset, entry.size), entry.origin.line};
    }

    std::string bytes;
    std::vector<Entry> entries;
    bool is_cut_off = false;       ///< by a stop, which took the rest of its levels
    bool logs_seeds = false;       ///< the same for all batches of a check
    bool logs_floors = false;      ///< likewise
    std::vector<JudgedMap> judged; ///< by entry, for those without an error; any further ones only keep their memory
};

/// Reads files into batches. What cannot be read becomes an entry with an error.
class BatchReader {
public:
    /// With `reads_runs`, a file's levels are floors, and those of a run stay in one batch. A `run_length` above 1
    /// gives each level its Origin::counted_floor.
    BatchReader(MapFiles files, const MapReader& reader, bool reads_runs, int run_length)
        : files_(std::move(files)), reader_(reader), reads_runs_(reads_runs), run_length_(run_length) {}

    /// Refills the batch, which is left empty at the end.
    void fill(MapBatch& batch);

    [[nodiscard]] std::uint64_t files_opened() const { return files_opened_; }
    [[nodiscard]] std::uint64_t files_skipped() const { return files_.skipped(); }

private:
    bool open_next_file();
    void add_next_level(MapBatch& batch);
    void finish_run(MapBatch& batch);
    std::optional<MapNotes> notes_of_last(const MapBatch& batch);

    MapFiles files_;
    const MapReader& reader_;
    bool reads_runs_;
    int run_length_;
    std::optional<MapSplitter> splitter_;
    MapBatch waiting_; ///< the first level of the next batch, if that has been read
    Level peeked_;
    std::string name_;
    std::uint64_t entries_in_file_ = 0;
    std::uint64_t levels_in_file_ = 0;
    std::uint64_t files_opened_ = 0;
};

} // namespace karst
