#include "tools/cli/result_outputs.hpp"

#include "engine/core/text.hpp"
#include "tools/report/sweep_report.hpp"
#include "tools/text/numbers.hpp"
#include "tools/text/summary.hpp"

#include "engine/io/console.hpp"
#include "tools/text/test_report.hpp"
#include <algorithm>

namespace karst::cli {

Option junit_option() { return output_option("--junit", "Write the verdicts as JUnit XML, for a build server"); }

Options ResultOutputs::options() {
    return {output_option("--json", "Write the whole result as JSON; - is standard output"),
            output_option("--html", "Write a page that shows why seeds fail, with charts and pictures"),
            junit_option(),
            {"--max-rejected", "SHARE",
             "Exit with status 1 if more of the seeds are rejected, as in 1% or 0 (any share, but no crash or hang)"}};
}

ResultOutputs::ResultOutputs(const Arguments& arguments)
    : max_rejected_(arguments.share("--max-rejected")), wants_pack_(arguments.has("--pack")) {
    if (arguments.has("--json")) json_.emplace(arguments.text("--json"));
    if (arguments.has("--html")) html_.emplace(arguments.text("--html"));
    if (arguments.has("--junit")) junit_.emplace(arguments.text("--junit"));
}

Status ResultOutputs::deliver(const SweepResult& result, std::string_view recipe_words, std::vector<OutputFile*> others,
                              const std::string& gap) {
    const std::string failure = failure_of(result);
    if (json_) {
        json_->write(sweep_json(result));
        others.push_back(&*json_);
    }
    if (html_) {
        html_->write(report::report_page(report::sweep_report(result, recipe_words)));
        others.push_back(&*html_);
    }
    if (junit_) {
        junit_->write(sweep_junit(result, recipe_words, {gap.empty() ? failure : gap, has_limit()}));
        others.push_back(&*junit_);
    }
    publish(sweep_summary(result, recipe_words), others);

    if (const std::string unlisted = unlisted_text(result); json_ && !unlisted.empty()) print_message(unlisted);
    if (failure.empty()) return done;
    print_message(failure);
    return verdict_failed;
}

std::string ResultOutputs::failure_of(const SweepResult& result) const {
    const Tally& tally = result.tally;
    if (!result.is_reproducible())
        return concat("a seed is not reproducible, so no verdict can be trusted",
                      wants_pack_ ? "; no pack is written" : "");
    if (max_rejected_) {
        if (!result.timing.generator.doubt.empty())
            return "--max-rejected cannot pass: the parts may come from different generators; sweep them with one";
        const double share = ratio(tally.rejected, std::max<std::uint64_t>(tally.seeds(), 1));
        if (share <= *max_rejected_) return "";
        return concat(percent(share), " of the seeds were rejected, more than the ", percent(*max_rejected_),
                      " allowed");
    }
    std::uint64_t without_level = 0;
    for (const Fault fault : {Fault::crashed, Fault::hung, Fault::unreadable})
        without_level += tally.of(Reason(fault)).levels;
    return without_level > 0 ? counted(without_level, "seed") + " gave no level; --max-rejected can allow that" : "";
}

void publish(const std::string& summary, const std::vector<OutputFile*>& files) {
    commit_all(files);
    if (std::any_of(files.begin(), files.end(), [](const OutputFile* file) { return file->is_standard_output(); }))
        print_aside(summary);
    else
        print(summary);
}

} // namespace karst::cli
