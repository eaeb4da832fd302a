#include "tools/text/test_report.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/write/junit.hpp"
#include "tools/text/check_summary.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

namespace karst {
namespace {

/// Build servers slow down on more.
constexpr std::size_t max_rejects_as_tests = 1000;

TestCase::Result result_of_reject(const Gate& gate) {
    return gate.has_limit && gate.failure.empty() ? TestCase::Result::skipped : TestCase::Result::failed;
}

/// `cases` are those of the rejects.
std::string suite_xml(const std::string& suite, std::vector<TestCase> cases, std::uint64_t rejects, TestCase whole,
                      const Gate& gate, double seconds) {
    if (const std::uint64_t more = rejects - cases.size(); more > 0)
        cases.push_back({"further rejects", result_of_reject(gate), grouped(more) + " more are rejected",
                         "--rejects FILE lists them all."});
    whole.message = gate.failure;
    whole.result = gate.failure.empty() ? TestCase::Result::passed : TestCase::Result::failed;
    cases.insert(cases.begin(), std::move(whole));
    return junit_xml(suite, cases, seconds);
}

} // namespace

std::string sweep_junit(const SweepResult& result, std::string_view recipe_words, const Gate& gate) {
    const Tally& tally = result.tally;
    std::vector<TestCase> cases;
    tally.rejected_seeds.for_each_seed([&](std::uint64_t seed) {
        if (cases.size() == max_rejects_as_tests) return;
        const auto incident = tally.incidents.find(seed);
        cases.push_back({concat("seed ", seed), result_of_reject(gate),
                         reason_names(tally.rejected_seeds.reasons_of(seed), result.recipe),
                         concat(incident != tally.incidents.end() ? incident->second + '\n' : "", "karst gen ",
                                recipe_words, " --seed ", seed)});
    });
    return suite_xml("karst.sweep", std::move(cases), tally.rejected,
                     {.name = "all seeds", .details = sweep_summary(result, recipe_words)}, gate,
                     result.timing.seconds);
}

std::string check_junit(const CheckResult& result, const Gate& gate) {
    std::vector<TestCase> cases;
    for (const RejectedLevel& level : result.rejected_levels.levels)
        if (cases.size() < max_rejects_as_tests) cases.push_back({level.name(), result_of_reject(gate), level.reasons});
    std::string details = result.view().tally.levels > 0 ? check_summary(result) : "";
    for (const std::string& error : result.errors) details += error + '\n';
    return suite_xml("karst.check", std::move(cases), result.rejected_levels.count,
                     {.name = "all levels", .details = details}, gate, result.timing.seconds);
}

} // namespace karst
