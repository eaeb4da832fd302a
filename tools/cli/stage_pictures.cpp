#include "tools/cli/stage_pictures.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/formats/draw/stage_sheet.hpp"

#include <algorithm>
#include <deque>

namespace karst::cli {
namespace {

/// "3 link" for "step 3 (link)".
std::string caption_of(std::string name) {
    std::erase_if(name, [](char c) { return c == '(' || c == ')'; });
    return lower_case(name.substr(name.find(' ') + 1));
}

} // namespace

std::string stages_png(Maker& maker, bool starts_blank, int scale) {
    std::vector<std::pair<std::string, Level>> stages;
    maker.show_stages([&](const std::string& name, const Level& level) { stages.emplace_back(name, level); });
    if (starts_blank) stages.erase(stages.begin());
    if (stages.empty()) throw Error(R"(--stages: the program printed no level with a "stage")");
    Point size;
    for (const auto& stage : stages)
        size = {std::max(size.x, stage.second.width()), std::max(size.y, stage.second.height())};
    StageSheet sheet(size.x, size.y, static_cast<int>(stages.size()), scale);
    for (int number = 0; const auto& [name, level] : stages) sheet.draw(number++, caption_of(name), level);
    return sheet.image().png();
}

std::string blame_png(const std::vector<Blame>& blames, const LevelDocument& document, int scale) {
    std::vector<LevelDocument> levels;
    std::vector<std::string> captions;
    std::deque<Explanation> explanations;
    for (const Blame& blame : blames) {
        const auto is_drawn = [&](const LevelDocument& one) { return &one.level == blame.after.get(); };
        if (blame.step.empty() || std::any_of(levels.begin(), levels.end(), is_drawn)) continue;
        Verdict verdict;
        for (const Blame& other : blames)
            if (other.after == blame.after) verdict.add(other.reason);
        explanations.push_back(explain_again(*blame.after, verdict, *document.rules, false));
        levels.push_back({.level = *blame.before});
        levels.push_back({.level = *blame.after, .rules = document.rules, .explanation = &explanations.back()});
        for (const char* when : {"before ", "after "}) captions.push_back(when + caption_of(blame.step));
    }
    if (levels.empty()) return captioned_sheet({document}, {"no step to blame"}, scale).png();
    return captioned_sheet(levels, captions, scale).png();
}

} // namespace karst::cli
