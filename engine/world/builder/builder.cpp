#include "engine/world/builder/builder.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/play/legend_tables.hpp"
#include "engine/sweep/pipeline.hpp"
#include "engine/world/atlas/summary.hpp"
#include "engine/world/builder/tile_worker.hpp"
#include "engine/world/builder/work_folder.hpp"

namespace karst {
namespace {

/// One attempt at a world, taken up wherever the work folder shows it to be.
class WorldAttempt {
public:
    WorldAttempt(const WorldHead& head, const std::vector<Pass>& passes, const WorldOptions& options,
                 const Recipe& recipe, const WorkFolder& folder,
                 const std::function<void(const WorldProgress&)>& report)
        : passes_(passes), options_(options), recipe_(recipe), join_corners_(joins_corners(recipe.movement)),
          folder_(folder), report_(report), head_(world_format::head_bytes(head)), progress_{.attempt = head.attempt} {
        for (const Pass& pass : passes) progress_.total += pass.tiling.count();
    }

    /// Leaves the whole world in file().
    WorldVerdict run() {
        std::unique_ptr<PassOutput> input;
        std::size_t next = passes_.size() - 1;
        while (next > 0 && !(input = finished(next - 1))) --next;
        for (std::size_t pass = 0; pass < next; ++pass) progress_.resumed += passes_[pass].tiling.count();
        progress_.done = progress_.resumed;
        for (; next < passes_.size(); ++next) {
            std::unique_ptr<PassOutput> output = open(next);
            run_pass(next, input.get(), *output);
            if (next > 0 && next + 1 < passes_.size()) { // its input goes only once it is safe itself
                output->cells.seal({});
                output->outlines.seal({});
                folder_.remove_pass(progress_.attempt, next - 1);
            }
            input = std::move(output);
        }
        const WorldTotals totals = count(*input);
        const WorldSource world = logged_world(*input, recipe_.legend);
        const WorldSummary summary = summarize(
            world, {.threads = options_.threads, .report = [&](int /*done*/) { options_.backend.heed_stop(); }});
        WorldVerdict verdict = judge_world({world, totals, summary.things}, fault_, recipe_, options_.extra_metrics,
                                           options_.threads, options_.backend);
        input->cells.append(summary_payload(summary));
        input->cells.seal(world_format::tail_bytes(input->cells.offsets(), totals, world_format::key_of(head_)));
        return verdict;
    }

    [[nodiscard]] std::string file() const { return file(passes_.size() - 1, "cells"); }

private:
    [[nodiscard]] std::string file(std::size_t pass, std::string_view kind) const {
        return folder_.file(progress_.attempt, pass, kind);
    }

    /// The last pass's cells become the world file. Every other log has a key of its own.
    [[nodiscard]] RecordLog open_log(std::size_t pass, std::string_view kind) const {
        const std::uint64_t key = world_format::key_of(head_);
        const bool is_world = file(pass, kind) == file();
        return {file(pass, kind), head_, is_world ? key : hash_bytes(kind.data(), kind.size(), key + pass)};
    }

    [[nodiscard]] std::unique_ptr<PassOutput> open(std::size_t pass) const {
        // NOLINTNEXTLINE(modernize-make-unique): a log cannot be moved
        std::unique_ptr<PassOutput> output(
            new PassOutput{passes_[pass], open_log(pass, "cells"), open_log(pass, "outlines")});
        output->cells.keep_first(output->outlines.count());
        output->outlines.keep_first(output->cells.count());
        return output;
    }

    /// Null unless the pass has all its tiles.
    [[nodiscard]] std::unique_ptr<PassOutput> finished(std::size_t pass) const {
        if (!std::filesystem::exists(path_of(file(pass, "cells")))) return nullptr;
        std::unique_ptr<PassOutput> output = open(pass);
        return output->cells.count() == passes_[pass].tiling.count() ? std::move(output) : nullptr;
    }

    /// Works out what the input's survey means for each tile.
    void decide(std::size_t pass, PassJob& job) {
        const Pass& surveyed = job.input->pass;
        const OutlineSource outlines = [&](int tile) { return job.input->outline(tile); };
        job.halted = outlines(0).halted;
        job.fault = outlines(0).fault;
        if (surveyed.survey.kind == Survey::Kind::link) {
            job.linking.emplace(surveyed.tiling, join_corners_, outlines);
            job.halted = !job.linking->found_floor();
            regions_left_ = job.halted ? 0 : 1;
        }
        if (surveyed.survey.kind != Survey::Kind::prune) return;
        RecordLog scratch = open_log(pass - 1, "parts");
        job.pruning.emplace(surveyed.tiling, join_corners_, surveyed.survey.least_area, outlines, scratch);
        regions_left_ = job.pruning->regions_left();
        if (!surveyed.survey.least_area && regions_left_ == 0) job.halted = true;
    }

    void run_pass(std::size_t pass, const PassOutput* input, PassOutput& output) {
        PassJob job{recipe_, passes_[pass], options_.backend, options_.seed, progress_.attempt, join_corners_, input};
        if (input != nullptr) decide(pass, job);
        if (const Fault fault = TileWorker(job).choose_sites(job.steps); job.fault == Fault::none) job.fault = fault;
        fault_ = job.fault;
        progress_.pass = static_cast<int>(pass);
        progress_.resumed += output.cells.count();
        progress_.done += output.cells.count();
        const Tiling& tiling = job.pass.tiling;
        int next = output.cells.count();
        run_in_order<TileLot>(
            options_.threads, [&] { return std::make_unique<TileWorker>(job); },
            [&](TileLot& lot) {
                if (next == tiling.count()) return false;
                const int count = std::min(job.pass.tiles_a_window(), tiling.columns() - next % tiling.columns());
                lot.first = std::exchange(next, next + count);
                lot.tiles.resize(count);
                return true;
            },
            [](TileWorker& worker, TileLot& lot) { worker.make(lot); },
            [&](const TileLot& lot) {
                for (const TileRecords& records : lot.tiles) {
                    output.cells.append(records.cells);
                    output.outlines.append(records.outline);
                    ++progress_.done;
                    report_(progress_);
                }
            });
        output.cells.flush();
        output.outlines.flush();
    }

    [[nodiscard]] WorldTotals count(const PassOutput& last) const {
        Census census(last.pass.tiling, join_corners_);
        for (int tile = 0; tile < last.pass.tiling.count(); ++tile) census.add(tile, last.outline(tile));
        if (last.pass.survey.kind == Survey::Kind::count) return census.totals();
        const std::int64_t open_cells = census.totals().open_cells;
        return {open_cells, last.pass.leaves_one_region ? std::min<std::int64_t>(open_cells, 1) : regions_left_};
    }

    const std::vector<Pass>& passes_;
    const WorldOptions& options_;
    const Recipe& recipe_;
    bool join_corners_;
    const WorkFolder& folder_;
    const std::function<void(const WorldProgress&)>& report_;
    std::string head_;
    WorldProgress progress_;
    std::int64_t regions_left_ = 0;
    Fault fault_ = Fault::none;
};

} // namespace

WorldBuilder::WorldBuilder(const Recipe& recipe, WorldOptions options)
    : recipe_(recipe), options_(std::move(options)),
      passes_(plan_passes(recipe, options_.tile_side, options_.link_side)) {
    require_world_metrics(recipe, options_.extra_metrics);
}

// A reader takes the legend from the tables, so the kinds of item that only a step names get one too.
WorldHead WorldBuilder::head(int attempt) const {
    Setting recipe = recipe_.resolved;
    if (!recipe_.legend->items.empty()) recipe.put("item", item_tables(*recipe_.legend));
    return {passes_.back().tiling, options_.seed, attempt, to_toml(recipe)};
}

// Worlds change most with depth, so the samples lie evenly from top to bottom.
std::uint64_t WorldBuilder::estimate_bytes() const {
    constexpr int samples = 16;
    const Tiling& tiling = passes_.back().tiling;
    Tiling sampled = tiling; // in a small world whole tiles would take as long as the build
    if (tiling.count() < 32 * samples) sampled.side = std::min(tiling.side, tiling.count() < 4 * samples ? 128 : 256);
    const int stacked = sampled.side < std::min(tiling.side, 256) ? 4 : 1; // so that the planes' headers count no more
    const int attempt = options_.attempt.value_or(0);
    Shaper shaper(recipe_, options_.backend, options_.seed, attempt);
    Outliner outliner;
    TileEncoder encoder;
    std::string payload;
    Level stack;
    stack.set_legend(recipe_.legend);
    double bytes = 0;
    double cells_seen = 0;
    for (std::int64_t sample = 0; sample < std::min(samples, sampled.count()); ++sample) {
        constexpr std::int64_t stride = 2'654'435'761; // a prime, which scatters the columns
        const std::int64_t row = (2 * sample + 1) * sampled.rows() / (2 * std::min(samples, sampled.count()));
        const Rect area = sampled.area(static_cast<int>(row * sampled.columns() + sample * stride % sampled.columns()));
        Level cells;
        cells.set_legend(recipe_.legend);
        cells.reset(area.width, area.height);
        for (const Pass& pass : passes_) {
            shaper.run(pass.steps, cells, area.corner());
            if (pass.survey.kind != Survey::Kind::prune) continue;
            outliner.begin(cells.floor(), joins_corners(recipe_.movement), options_.backend);
            outliner.prune(cells.edit_floor(), pass.survey.least_area);
        }
        cells_seen += static_cast<double>(area.area());
        const auto place = static_cast<int>(sample % stacked);
        if (place == 0) stack.reset(sampled.area(0).width, stacked * sampled.area(0).height);
        add_cells(cells, {0, place * sampled.area(0).height}, stack, {});
        if (place + 1 < stacked && sample + 1 < sampled.count()) continue;
        encoder.encode(stack, payload);
        bytes += static_cast<double>(payload.size());
    }
    return static_cast<std::uint64_t>(bytes / cells_seen * static_cast<double>(tiling.bounds().area())) +
           (sizeof(world_format::RecordHeader) + sizeof(std::uint64_t)) * tiling.count() +
           world_format::head_bytes(head(attempt)).size();
}

BuiltWorld WorldBuilder::build(const std::string& path, const std::function<void(const WorldProgress&)>& report) const {
    const WorkFolder folder(
        path, concat(world_format::head_bytes(head(0)), options_.attempt.value_or(-1), ' ', options_.link_side));
    const int last = options_.attempt.value_or(recipe_.attempts - 1);
    for (int number = options_.attempt.value_or(std::min(folder.latest_attempt(), last));; ++number) {
        WorldAttempt attempt(head(number), passes_, options_, recipe_, folder, report);
        const BuiltWorld built{attempt.run(), number};
        if (built.verdict.accepted() || number == last) {
            folder.deliver(attempt.file());
            return built;
        }
        for (std::size_t pass = 0; pass < passes_.size(); ++pass) folder.remove_pass(number, pass);
    }
}

} // namespace karst
