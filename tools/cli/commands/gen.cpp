#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/stage_sheet.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/io/console.hpp"
#include "engine/io/output.hpp"
#include "engine/io/paths.hpp"
#include "engine/recipe/generator.hpp"
#include "engine/store/export_loss.hpp"
#include "engine/store/level_series.hpp"
#include "engine/sweep/sweep.hpp"
#include "engine/sweep/threads.hpp"
#include "tools/cli/art_options.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/source_options.hpp"
#include "tools/cli/stage_pictures.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"
#include "tools/text/verdict_text.hpp"

namespace karst::cli {
namespace {

void warn(const std::string& warning) {
    if (!warning.empty()) print_message(warning);
}

class GenCommand {
public:
    explicit GenCommand(const Arguments& arguments)
        : arguments_(arguments), chosen_(arguments), recipe_(chosen_.recipe), seed_(chosen_seed(arguments)),
          floors_(chosen_.source->id().floors_of(recipe_)),
          scale_(static_cast<int>(arguments.integer("--scale", 1, 256, 0))), path_(arguments.text("--output", "-")),
          format_(choose_level_format(arguments.text("--format"), path_)), backend_(chosen_backend(arguments)) {
        if (arguments.has("--exec") && arguments.has("--attempt"))
            throw Error("--attempt is for a recipe's steps, not for --exec");
        if ((format_ == LevelFormat::png || format_ == LevelFormat::npy) && path_ == "-" &&
            is_terminal(Console::output))
            throw Error(format_ == LevelFormat::png ? "a PNG is not for the terminal; give -o FILE.png"
                                                    : "an array is not for the terminal; give -o FILE.npy");
        require_level_output({recipe_.width, recipe_.height}, format_, path_, scale_);
    }

    Status run() {
        if (arguments_.has("--seeds")) return make_seeds();
        return floors_ > 1 && !arguments_.has("--floor") ? make_run() : make_level();
    }

private:
    [[nodiscard]] std::optional<int> chosen(const std::string& option, int least, int most) const {
        if (!arguments_.has(option)) return std::nullopt;
        return static_cast<int>(arguments_.integer(option, least, most, least));
    }
    [[nodiscard]] std::optional<int> floor() const { return chosen("--floor", 1, floors_); }
    [[nodiscard]] std::optional<int> attempt() const { return chosen("--attempt", 0, max_attempts - 1); }

    [[nodiscard]] std::string told(const LevelDocument& document, const std::vector<Blame>& blames) const {
        return verdict_text(document, recipe_.reported_metrics() | metrics_, blames);
    }

    [[nodiscard]] bool wants_blame(const LevelDocument& document) const {
        return !document.verdict->accepted() &&
               (arguments_.has("--blame") || document.level.floor().bounds().area() <= max_cells_blamed_unasked);
    }

    Status make_level() {
        const LevelId id{seed_, attempt().value_or(0), floor().value_or(1)};
        backend_.executor = tbb_executor(thread_count(arguments_));
        const auto maker = chosen_.source->new_maker(recipe_, backend_, metrics_for(format_, recipe_) | metrics_);
        const std::optional<TerrainArtist> artist = chosen_artist(arguments_, format_, *recipe_.legend);
        if (arguments_.has("--stages") && chosen_.source->id().is_steps())
            StageSheet::require_size(recipe_.width, recipe_.height, static_cast<int>(recipe_.steps.size()), scale_);
        std::map<std::string, OutputFile> pictures;
        for (const char* option : {"--stages", "--blame"})
            if (arguments_.has(option)) pictures.try_emplace(option, arguments_.text(option));
        const Outcome& outcome = attempt() ? maker->make_again(id, nullptr) : maker->settle(id, nullptr);
        if (!outcome.has_level()) {
            print_aside(outcome.why_no_level(recipe_) + '\n');
            return verdict_failed;
        }
        const Explanation explanation = maker->explain(shows_solution_ || is_json(format_));
        const LevelDocument document =
            document_of(outcome, explanation, recipe_, floors_ > 1 || arguments_.has("--exec"), shows_solution_);
        const std::vector<Blame> blames =
            wants_blame(document) ? blame_steps(*maker, outcome, recipe_, backend_) : std::vector<Blame>();
        for (auto& [option, file] : pictures) {
            file.write(option == "--blame" ? blame_png(blames, document, scale_)
                                           : stages_png(*maker, chosen_.source->id().is_steps(), scale_));
            file.flush();
        }
        const auto commit_pictures = [&] {
            for (auto& picture : pictures) picture.second.commit();
        };
        if (is_stream(path_)) commit_pictures(); // a stream that fails must not cost a file
        write_level_with(artist, document, format_, path_, scale_);
        if (!is_stream(path_)) commit_pictures();
        for (const std::string& assumption : outcome.assumptions) print_message("read " + assumption);
        print_aside(told(document, blames));
        if (shows_solution_ && recipe_.terms.joins_floors() && id.floor < floors_)
            print_message("this floor has no solution of its own, since all floors are one game; leave out --floor");
        warn(export_warning(document, format_));
        return outcome.verdict.accepted() ? done : verdict_failed;
    }

    void write(SeedSet seeds, LevelFormat format, const SeriesListener& listener) const {
        const bool lists_seeds = arguments_.has("--seeds");
        for (const char* option : {"--stages", "--blame", "--tileset"})
            if (arguments_.has(option))
                throw Error(concat(option, lists_seeds ? " is for one level, not for --seeds"
                                                       : " is for one floor; choose it with --floor"));
        require_seeds(recipe_, seeds);
        warn(write_series(*chosen_.source, recipe_,
                          {std::move(seeds), lists_seeds, floor(), attempt(), shows_solution_, format, scale_, backend_,
                           thread_count(arguments_), metrics_},
                          path_, listener));
    }

    Status make_run() try {
        const auto maker = chosen_.source->new_maker(recipe_, backend_, {});
        const auto blames_of = [&](const LevelDocument& document) {
            if (!wants_blame(document)) return std::vector<Blame>();
            const Outcome& again = maker->make_again({seed_, document.attempt, document.floor}, nullptr);
            return blame_steps(*maker, again, recipe_, backend_);
        };
        std::string verdicts;
        Status status = done;
        write(SeedSet({{seed_, seed_}}), format_, [&](std::uint64_t, bool is_accepted, const LevelDocument* document) {
            verdicts += told(*document, blames_of(*document));
            if (!is_accepted) status = verdict_failed;
        });
        print_aside(verdicts);
        return status;
    } catch (const NoLevel& error) {
        print_aside(concat(error.what(), '\n'));
        return verdict_failed;
    }

    Status make_seeds() {
        if (arguments_.has("--seed") || arguments_.has("--seed-text"))
            throw Error("give one seed or --seeds, not both");
        std::uint64_t levels = 0;
        std::uint64_t rejected = 0;
        Examples examples;
        write(chosen_seeds(arguments_), is_json(format_) ? LevelFormat::json_lines : format_,
              [&](std::uint64_t seed, bool is_accepted, const LevelDocument*) {
                  ++levels;
                  rejected += is_accepted ? 0 : 1;
                  if (!is_accepted) examples.add({seed});
              });
        std::string seeds;
        for (const LevelId level : examples.levels) seeds += concat(seeds.empty() ? ". See seed " : ", ", level.seed);
        print_message(concat("wrote ", counted(levels, "level"), "; ", rejected > 0 ? grouped(rejected) : "none",
                             " rejected", seeds));
        return rejected > 0 ? verdict_failed : done;
    }

    const Arguments& arguments_;
    ChosenSource chosen_;
    const Recipe& recipe_;
    std::uint64_t seed_;
    int floors_;
    int scale_;
    std::string path_;
    LevelFormat format_;
    Backend backend_;
    MetricSet metrics_ = chosen_metrics(arguments_, recipe_);
    bool shows_solution_ = arguments_.has("--solution");
};

Status gen(const Arguments& arguments) { return GenCommand(arguments).run(); }

const Registration gen_command{{
    10,
    "gen",
    "Make one level, a run of floors, or the levels of many seeds",
    "  karst gen cave --seed 7\n"
    "  karst gen cave --seed 7 --set width=160 --set height=90 -o cave.png\n"
    "  karst gen cave --seeds 1..100000 -o caves.npy\n"
    "  karst gen rules.toml --seed 7777 --exec './mygen {seed}' -o bad.png",
    source_options() + seed_options() +
        Options{{"--seeds", "A..B", "Write the levels of all these seeds: as text, JSON Lines, an array or one sheet",
                 false, true},
                {"--floor", "N", "Make only this floor of a run, counted from 1 (all of them)"},
                {"--attempt", "K", "Make exactly this attempt, counted from 0 (the first that passes)"},
                output_option("-o,--output", "Where to write; the extension picks the format (standard output)", "-"),
                {"--format", "F", std::string(level_format_names)},
                output_option("--stages", "Also draw the level after each step, as a PNG"),
                output_option("--blame", "Also draw it before and after the step that broke it, as a PNG"),
                {"--solution", "", "Tell and draw a shortest winning play"},
                metrics_option(),
                {"--scale", "N", "Pixels a cell in pictures"}} +
        art_options() + speed_options(),
    gen,
}};

} // namespace
} // namespace karst::cli
