#include "engine/store/reject_folder.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/io/output.hpp"
#include "engine/store/export_loss.hpp"

#include <algorithm>

namespace karst {
namespace {

/// A game of several floors fails only as a whole.
void save_whole_run(const LevelDocument& last, const std::string& lines_path, const std::string& picture_path) {
    std::vector<LevelDocument> floors;
    for (const Level& above : *last.level.floors_above) floors.push_back({.level = above, .seed = last.seed});
    floors.push_back(last);
    std::string lines;
    int number = 0;
    for (LevelDocument& floor : floors) {
        floor.floor = ++number;
        append_to_series(lines, floor, LevelFormat::json_lines, false);
    }
    write_file(lines_path, lines);
    write_file(picture_path, level_sheet(floors, false, 0).png());
}

} // namespace

RejectFolder::RejectFolder(const std::string& folder, std::uint64_t most, const Rules& rules)
    : folder_(path_of(folder)), most_(most), rules_(rules) {
    if (std::error_code error; !std::filesystem::create_directories(folder_, error) && error)
        throw Error(concat("cannot make the folder ", in_quotes(folder_.string()), ": ", error.message()));
    require_output_place((folder_ / "seed-0.txt").string());
}

void RejectFolder::attach(LedgerOptions& options) const {
    options.keeps_rejected = [this](std::size_t kept) { return saved_ + kept < most_; };
}

void RejectFolder::catch_up(const SweepResult& start, const SweepOptions& options) {
    const Tally& tally = start.tally;
    const SavedRejects& recorded = start.timing.saved_rejects;
    const auto is_there = [&](const std::string& file) {
        std::error_code absent;
        return path_of(file) == folder_ / path_of(file).filename() && std::filesystem::exists(path_of(file), absent);
    };
    if (recorded.count >= std::min(tally.rejected, most_) && std::ranges::all_of(recorded.files, is_there)) {
        saved_ = recorded.count;
        files_ = recorded.files;
        return;
    }
    // The tally names the first rejected seeds. Any others must be searched for.
    SeedSet seeds;
    for (const LevelId level : tally.rejected_examples.levels) seeds.append({level.seed, level.seed});
    if (const std::uint64_t last = seeds.size() > 0 ? seeds.ranges().back().last : 0; seeds.size() < tally.rejected)
        for (const SeedRange range : start.covered.ranges())
            if (range.last > last) seeds.append({std::max(range.first, last + 1), range.last});
    SweepOptions search = options;
    search.first.reset();
    run_sweep(start.recipe, seeds, search, [&](const SweepResult& /*so_far*/, const LogRows& rows) {
        save(rows, start.floors());
        return saved_ < std::min(tally.rejected, most_) && !(options.backend.stop != nullptr && *options.backend.stop);
    });
    options.backend.heed_stop();
}

void RejectFolder::save(const LogRows& rows, int floors) {
    for (const Outcome& outcome : rows.rejected)
        save(outcome,
             concat("seed-", outcome.seed, floors > 1 && outcome.has_level() ? concat("-floor-", outcome.floor) : ""));
}

void RejectFolder::save(const Outcome& outcome, const std::string& name) {
    if (saved_ >= most_) return;
    const auto file = [&](const char* extension) {
        return files_.emplace_back((folder_ / path_of(name + extension)).string());
    };
    if (!outcome.incident.empty())
        write_file(file(".log"), concat(rules_.name_of(outcome.verdict.reasons.front()), ": ", outcome.incident, '\n'));
    if (outcome.has_level()) {
        const Explanation explanation = explain_again(outcome.level, outcome.verdict, rules_, false);
        LevelDocument document{outcome.level, outcome.seed, outcome.attempt, &outcome.verdict, &rules_, &explanation};
        document.floor = rules_.floors > 1 ? outcome.floor : 0;
        if (outcome.level.floors_above && !outcome.level.floors_above->empty()) {
            const std::string lines_path = file(".jsonl");
            save_whole_run(document, lines_path, file(".png"));
        } else {
            const bool text_serves = keeps_reasons(document, LevelFormat::text);
            write_level(document, text_serves ? LevelFormat::text : LevelFormat::json,
                        file(text_serves ? ".txt" : ".json"));
            write_level(document, LevelFormat::png, file(".png"));
        }
    }
    ++saved_;
}

} // namespace karst
