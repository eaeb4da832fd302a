// Many levels at once, to or from one array.

#include "tools/bindings/python/native.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/read/array_map.hpp"
#include "engine/metrics/metric_value.hpp"
#include "engine/recipe/inspector.hpp"
#include "engine/store/level_series.hpp"
#include "engine/sweep/pipeline.hpp"

#include <cmath>

namespace karst::python {
namespace {

template <class T, std::size_t Axes> using Dense = nb::ndarray<T, nb::ndim<Axes>, nb::c_contig, nb::device::cpu>;
using AnyLevels = nb::ndarray<nb::ro, nb::ndim<3>, nb::device::cpu>;

/// Verdicts by column. Threads may fill different rows at once.
class VerdictTable {
public:
    VerdictTable(const Rules& rules, const MetricSet& metrics, std::size_t rows)
        : rules_(rules), metrics_(metrics_in(metrics)), values_(metrics_.size(), std::vector<double>(rows)),
          reasons_(rows) {}

    void fill(std::size_t row, const Verdict& verdict, const Level& level) {
        reasons_[row] = verdict.reasons;
        for (std::size_t i = 0; i < metrics_.size(); ++i)
            values_[i][row] = metric_value(metrics_[i], verdict.metrics, level, rules_).value_or(NAN);
    }

    /// Each metric's doubles as bytes, and the reasons of each rejected row.
    [[nodiscard]] nb::tuple for_python() const {
        nb::dict metrics;
        for (std::size_t i = 0; i < metrics_.size(); ++i)
            metrics[rules_.name_of(metrics_[i]).c_str()] =
                nb::bytes(values_[i].data(), values_[i].size() * sizeof(double));
        nb::dict rejected;
        std::map<std::vector<Reason>, nb::object> named;
        for (std::size_t row = 0; row < reasons_.size(); ++row) {
            if (reasons_[row].empty()) continue;
            const auto [entry, is_new] = named.try_emplace(reasons_[row]);
            if (is_new) entry->second = names_of(reasons_[row]);
            rejected[nb::int_(row)] = entry->second;
        }
        return nb::make_tuple(metrics, rejected);
    }

private:
    [[nodiscard]] nb::tuple names_of(const std::vector<Reason>& reasons) const {
        nb::list names;
        for (const Reason reason : reasons) names.append(rules_.name_of(reason));
        return nb::tuple(names);
    }

    const Rules& rules_;
    std::vector<Metric> metrics_;
    std::vector<std::vector<double>> values_;
    std::vector<std::vector<Reason>> reasons_;
};

/// Calls work(worker, row) for each row of levels of so many cells. new_worker(backend) returns an owning pointer.
template <class NewWorker, class Work>
void for_each_row(std::size_t rows, std::size_t cells, int threads, NewWorker new_worker, Work work) {
    const std::size_t lot_rows = (std::size_t{1} << 20) / std::max<std::size_t>(cells, 1024) + 1;
    run_interruptibly([&](const Backend& backend) {
        std::size_t next = 0;
        run_in_order<std::size_t>(
            rows <= lot_rows ? 1 : threads, [&] { return new_worker(backend); },
            [&](std::size_t& first) { return (first = std::exchange(next, next + lot_rows)) < rows; },
            [&](auto& worker, std::size_t first) {
                backend.heed_stop();
                for (std::size_t row = first; row < std::min(first + lot_rows, rows); ++row) work(worker, row);
            },
            [](std::size_t) {});
    });
}

nb::tuple batch(const LoadedRecipe& loaded, const Dense<const std::uint64_t, 1>& seeds, int floor,
                const Dense<std::uint8_t, 3>& cells, const Dense<std::uint64_t, 1>& hashes,
                const std::vector<std::string>& metrics, std::optional<int> threads) {
    const Recipe& recipe = loaded.with_steps();
    const Effort effort(recipe, metrics, threads);
    const auto area = static_cast<std::size_t>(recipe.width) * recipe.height;
    if (cells.size() != seeds.size() * area || hashes.size() != seeds.size()) throw Error("the arrays do not fit");
    const ArrayNumbers numbers(*recipe.legend);
    VerdictTable table(recipe, effort.metrics, seeds.size());
    for_each_row(
        seeds.size(), area, effort.threads,
        [&](const Backend& backend) { return std::make_unique<Generator>(recipe, backend, effort.metrics); },
        [&](Generator& generator, std::size_t row) {
            const Outcome& outcome = generator.on_floor(floor).generate(seeds.data()[row]);
            numbers.write(outcome.level, cells.data() + row * area);
            hashes.data()[row] = level_hash(outcome.level);
            table.fill(row, outcome.verdict, outcome.level);
        });
    return table.for_python();
}

/// It belongs to one thread.
class ArrayJudge {
public:
    ArrayJudge(const Rules& rules, const Backend& backend, const MetricSet& metrics)
        : inspector(rules, backend, metrics), options_{.legend = rules.legend}, decoder_(options_) {}

    const Verdict& judge(const AnyLevels& levels, std::size_t row) {
        const auto code = static_cast<nb::dlpack::dtype_code>(levels.dtype().code);
        const NumberType type{code == nb::dlpack::dtype_code::Int     ? 'i'
                              : code == nb::dlpack::dtype_code::Float ? 'f'
                                                                      : 'u',
                              static_cast<int>(levels.itemsize())};
        const auto step = [&](std::size_t axis) {
            return static_cast<std::ptrdiff_t>(levels.stride(axis) * type.bytes);
        };
        MapDraft draft(options_, decoder_, level);
        try {
            draw_array({static_cast<const char*>(levels.data()) + static_cast<std::ptrdiff_t>(row) * step(0), type,
                        static_cast<std::int64_t>(levels.shape(2)), static_cast<std::int64_t>(levels.shape(1)), step(2),
                        step(1)},
                       draft);
        } catch (const Error& error) {
            throw Error(concat("the level at index ", row, ": ", error.what()));
        }
        return inspector.judge(level);
    }

    Level level;
    Inspector inspector;

private:
    MapOptions options_;
    CellDecoder decoder_;
};

nb::tuple check(const LoadedRecipe& loaded, const AnyLevels& levels, const std::vector<std::string>& metrics,
                std::optional<int> threads) {
    Effort effort(loaded.recipe, metrics, threads);
    effort.metrics.set(index_of(Metric::exit_distance)).set(index_of(Metric::exit_ratio));
    VerdictTable table(loaded.recipe, effort.metrics, levels.shape(0));
    for_each_row(
        levels.shape(0), levels.shape(1) * levels.shape(2), effort.threads,
        [&](const Backend& backend) {
            return std::make_unique<ArrayJudge>(loaded.recipe.for_inspection(), backend, effort.metrics);
        },
        [&](ArrayJudge& judge, std::size_t row) { table.fill(row, judge.judge(levels, row), judge.level); });
    return table.for_python();
}

JudgedLevel check_one(const RecipePointer& loaded, const AnyLevels& levels, std::size_t row) {
    if (row >= levels.shape(0)) throw nb::index_error();
    JudgedLevel judged{loaded, {}, {}, false};
    run_interruptibly([&](const Backend& backend) {
        ArrayJudge judge(loaded->recipe.for_inspection(), backend,
                         loaded->recipe.all_metrics().reset(index_of(Metric::diameter)));
        const Verdict& verdict = judge.judge(levels, row);
        judged.outcome = {row, 0, judge.level, verdict};
        judged.explanation = judge.inspector.explain(judge.level, true);
    });
    return judged;
}

} // namespace

void bind_batches(nb::module_& module) {
    module.def("batch", batch, nb::arg(), nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg().noconvert(), nb::arg(),
               nb::arg().none());
    module.def("check", check, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
    module.def("check_one", check_one);
}

} // namespace karst::python
