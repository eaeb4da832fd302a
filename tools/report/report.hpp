#pragma once
// The page that --html writes. It knows nothing of where the levels came from.

#include "engine/sweep/blame.hpp"
#include "engine/sweep/tally_view.hpp"

namespace karst::report {

/// A level to be shown. All text here and in Report is plain; the page escapes it.
struct Specimen {
    std::string name;                 ///< "seed 7" or "maps/a.txt:46"
    std::string command;              ///< shows it again; may be empty
    std::optional<Level> level{};     ///< nothing if it can no longer be had
    std::optional<Verdict> verdict{}; ///< a level comes with it
    std::optional<Grid> walled_up{};  ///< floor that was removed for being cut off
    std::string incident{};           ///< see Outcome
    int floor = 0;                    ///< whose checks apply; see Rules::checks_on()
};

/// The time spent on one part of the work, in any unit.
struct Stage {
    std::string name;
    double time = 0;
};

struct RunTime {
    double seconds = 0; ///< 0 leaves the timings out
    int threads = 1;
    std::string isa{};
    std::vector<Stage> stages{};
};

struct Report {
    std::string title;
    std::string subtitle{};
    std::string noun = "seed"; ///< what Tally::accepted and Tally::rejected count
    TallyView view;
    RunTime time{};
    /// Is asked only for `samples`, and for the tally's extremes and examples.
    std::function<Specimen(LevelId)> specimen;
    /// For a level that there is no room to draw.
    std::function<std::string(LevelId)> name_of = [](LevelId id) { return "seed " + std::to_string(id.seed); };
    /// For a rejected level. May be empty.
    std::function<std::vector<Blame>(LevelId)> blames{};
    /// Levels picked without regard to their verdict, such as the first hundred. The typical ones are found among them.
    std::vector<LevelId> samples{};
    std::string recipe{};              ///< TOML
    std::string next_command{};        ///< offered if levels failed
    std::string gap{};                 ///< what was meant to be judged and was not: "3 seeds are missing: 7..9"
    std::vector<std::string> errors{}; ///< why some input could not be read
};

/// A whole page that needs no other file and runs no script. Its size is bounded, whatever the levels and the recipe.
std::string report_page(const Report& report);

/// The page's sections without its title, for use in another page.
std::string report_sections(const Report& report);

} // namespace karst::report
