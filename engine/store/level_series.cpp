#include "engine/store/level_series.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/io/output.hpp"
#include "engine/store/export_loss.hpp"
#include "engine/sweep/pipeline.hpp"

#include <atomic>
#include <deque>

namespace karst {
namespace {

class SeriesWriter {
public:
    SeriesWriter(const SeededSource& source, const Recipe& recipe, const Series& series, const std::string& path,
                 const SeriesListener& listener)
        : source_(source), recipe_(recipe), series_(series), listener_(listener),
          is_run_(source.id().floors_of(recipe) > 1 || !source.id().is_steps()), first_floor_(series.floor.value_or(1)),
          last_floor_(series.floor.value_or(source.id().floors_of(recipe))), file_(path) {}

    std::string write() {
        require_room();
        constexpr std::int64_t lot_cells = 1 << 18;
        const std::int64_t lot_seeds = source_.id().is_steps() ? lot_cells / cells_of_seed() + 1 : 1;
        SeedCursor cursor(series_.seeds);
        Backend backend = series_.backend;
        backend.stop = nullptr; // a stream that fails requests a stop, which would hide its error
        run_in_order<Lot>(
            series_.threads,
            [&] { return source_.new_maker(recipe_, backend, metrics_for(series_.format, recipe_) | series_.metrics); },
            [&](Lot& lot) { return (lot.seeds = cursor.take(lot_seeds)).size() > 0; },
            [&](Maker& maker, Lot& lot) { make(maker, lot); }, [&](Lot& lot) { take(lot); });
        if (!is_serial(series_.format)) {
            std::vector<LevelDocument> documents;
            documents.reserve(drawn_.size());
            for (const Kept& kept : drawn_) documents.push_back(describe(kept.outcome, kept.explanation));
            file_.write(level_sheet(documents, series_.lists_seeds, series_.scale).png());
        }
        file_.commit();
        return warning_;
    }

private:
    struct Kept {
        Outcome outcome;
        Explanation explanation;
    };

    struct Made {
        std::uint64_t seed;
        bool is_accepted;
        Point size;
    };

    struct Lot {
        SeedSet seeds;
        std::string bytes;
        std::string warning; ///< of its first level that has one
        WrittenLegend last_legend;
        std::vector<Made> made;
        std::vector<Kept> kept; ///< for a sheet, or for the listener
    };

    [[nodiscard]] int floors() const { return last_floor_ - first_floor_ + 1; }
    [[nodiscard]] std::int64_t cells_of_seed() const { return std::int64_t{recipe_.width} * recipe_.height * floors(); }

    [[nodiscard]] LevelDocument describe(const Outcome& outcome, const Explanation& explanation) const {
        return document_of(outcome, explanation, recipe_, is_run_, series_.shows_solution);
    }

    void require_room() const {
        if (is_serial(series_.format)) return;
        if (series_.format != LevelFormat::png)
            throw Error(series_.lists_seeds ? "a file of this format holds one level; use text, jsonl, npy or png"
                                            : "a file of this format holds one floor; choose it with --floor");
        const std::uint64_t levels = series_.seeds.size() * floors();
        if (levels > max_sheet_levels)
            throw Error(concat("a sheet holds at most ", max_sheet_levels, " levels, not ", levels));
        const auto pixels = static_cast<std::uint64_t>(std::max(series_.scale, 1));
        if (series_.seeds.size() * cells_of_seed() > (std::uint64_t{1} << 30) / pixels / pixels)
            throw Error("the sheet would have over 2^30 pixels; give fewer levels or a smaller --scale");
    }

    void make(Maker& maker, Lot& lot) const {
        lot.bytes.clear();
        lot.warning.clear();
        lot.made.clear();
        lot.kept.clear();
        for (const SeedRange range : lot.seeds.ranges())
            for (std::uint64_t offset = 0; offset <= range.last - range.first; ++offset)
                for (int floor = first_floor_; floor <= last_floor_; ++floor)
                    add(maker, {range.first + offset, series_.attempt.value_or(0), floor}, lot);
    }

    void add(Maker& maker, LevelId id, Lot& lot) const {
        const Outcome& outcome = series_.attempt ? maker.make_again(id, nullptr) : maker.settle(id, nullptr);
        if (!outcome.has_level()) throw NoLevel(outcome.why_no_level(recipe_));
        const bool keeps = !is_serial(series_.format) || !series_.lists_seeds;
        const bool solves = series_.shows_solution || is_json(series_.format);
        const Explanation explanation = keeps || solves ? maker.explain(solves) : Explanation();
        const bool is_first = id.seed == series_.seeds.ranges().front().first && id.floor == first_floor_;
        LevelDocument document = describe(outcome, explanation);
        document.last_legend = &lot.last_legend;
        if (is_serial(series_.format)) append_to_series(lot.bytes, document, series_.format, is_first);
        // Judging every level twice would halve the speed. A rejected one that passes is the loss that does harm.
        const bool is_tried =
            !outcome.verdict.accepted() || lot.seeds.ranges().front().first == series_.seeds.ranges().front().first;
        if (is_tried && lot.warning.empty() && !has_warned_) lot.warning = export_warning(document, series_.format);
        lot.made.push_back({id.seed, outcome.verdict.accepted(), {outcome.level.width(), outcome.level.height()}});
        if (keeps) lot.kept.push_back({outcome, explanation});
    }

    void take(Lot& lot) {
        if (!size_) start(lot.made.front().size);
        for (std::size_t i = 0; i < lot.made.size(); ++i) {
            const auto& [seed, is_accepted, size] = lot.made[i];
            if (series_.format == LevelFormat::npy && size != *size_)
                throw Error(
                    concat("an array's levels have one size, but seed ", seed, " gives another than the first"));
            if (series_.lists_seeds) {
                listener_(seed, is_accepted, nullptr);
            } else {
                const LevelDocument document = describe(lot.kept[i].outcome, lot.kept[i].explanation);
                listener_(seed, is_accepted, &document);
            }
        }
        if (!is_serial(series_.format)) std::move(lot.kept.begin(), lot.kept.end(), std::back_inserter(drawn_));
        if (!has_warned_) has_warned_ = !(warning_ = lot.warning).empty();
        file_.write(lot.bytes);
        if (file_.has_failed()) file_.commit(); // throws why
    }

    void start(Point size) {
        size_ = size;
        std::vector<std::uint64_t> counts;
        if (series_.lists_seeds) counts.push_back(series_.seeds.size());
        if (floors() > 1) counts.push_back(floors());
        file_.write(series_head(series_.format, counts, size));
    }

    const SeededSource& source_;
    const Recipe& recipe_;
    const Series& series_;
    const SeriesListener& listener_;
    bool is_run_;
    int first_floor_;
    int last_floor_;
    OutputFile file_;
    std::optional<Point> size_; ///< of the first level
    std::deque<Kept> drawn_;
    std::string warning_;
    std::atomic<bool> has_warned_ = false;
};

} // namespace

LevelDocument document_of(const Outcome& outcome, const Explanation& explanation, const Recipe& recipe, bool is_of_run,
                          bool shows_solution) {
    const Setting* items = recipe.resolved.find("item");
    return {.level = outcome.level,
            .seed = outcome.seed,
            .attempt = outcome.attempt,
            .verdict = &outcome.verdict,
            .rules = &recipe,
            .explanation = &explanation,
            .shows_solution = shows_solution,
            .item_tables = items != nullptr ? items->as<Setting::Table>()->size() : 0,
            .floor = is_of_run ? outcome.floor : 0};
}

MetricSet metrics_for(LevelFormat format, const Recipe& recipe) {
    return is_json(format) ? recipe.all_metrics().reset(index_of(Metric::diameter)) : MetricSet();
}

std::string write_series(const SeededSource& source, const Recipe& recipe, const Series& series,
                         const std::string& path, const SeriesListener& listener) {
    return SeriesWriter(source, recipe, series, path, listener).write();
}

} // namespace karst
