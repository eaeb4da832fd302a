#include "engine/store/reject_folder.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/write/level_writer.hpp"
#include "engine/io/output.hpp"

namespace karst {

RejectFolder::RejectFolder(const std::string& folder, std::uint64_t most, const Rules& rules)
    : folder_(path_of(folder)), most_(most), rules_(rules) {
    if (std::error_code error; !std::filesystem::create_directories(folder_, error) && error)
        throw Error(concat("cannot make the folder ", in_quotes(folder_.string()), ": ", error.message()));
    require_output_place((folder_ / "seed-0.txt").string());
}

void RejectFolder::attach(LedgerOptions& options) const {
    options.keeps_rejected = [this](std::size_t kept) { return saved_ + kept < most_; };
}

void RejectFolder::save(const Outcome& outcome, const std::string& name) {
    if (saved_ >= most_) return;
    const std::string stem = (folder_ / path_of(name)).string();
    if (!outcome.incident.empty())
        write_file(stem + ".log",
                   concat(rules_.name_of(outcome.verdict.reasons.front()), ": ", outcome.incident, '\n'));
    if (outcome.has_level()) {
        const Explanation explanation = explain_again(outcome.level, outcome.verdict, rules_, false);
        const LevelDocument document{outcome.level,    outcome.seed, outcome.attempt,
                                     &outcome.verdict, &rules_,      &explanation};
        write_level(document, LevelFormat::text, stem + ".txt");
        write_level(document, LevelFormat::png, stem + ".png");
    }
    ++saved_;
}

} // namespace karst
