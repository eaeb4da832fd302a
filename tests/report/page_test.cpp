// What can be told from a page's text. browser/ tests what it looks like.

#include "engine/core/text.hpp"
#include "engine/json/json.hpp"
#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// Each piece of text between `open` and the next `close`.
std::vector<std::string> pieces(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> found;
    for (std::size_t at = 0; (at = text.find(open, at)) != std::string::npos;) {
        at += open.size();
        found.push_back(text.substr(at, text.find(close, at) - at));
    }
    return found;
}

std::string without_tags(const std::string& html) {
    std::string text;
    for (const std::string& piece : pieces('>' + html, ">", "<")) text += piece;
    return text;
}

class Page : public InFolder {
protected:
    [[nodiscard]] std::string page_of(const std::string& words) const {
        return output_of("karst " + words + " --html -");
    }
};

TEST_F(Page, GivesTheSweepsVerdictReasonsAndBounds) {
    const std::string page = page_of("sweep cave --set attempts=1 --seeds 1..100 --json r.json");
    const Json result = Json::parse(read("r.json"));
    EXPECT_THAT(without_tags(page), HasSubstr(concat(result["rejected"].get<int>(), ".00% of seeds are rejected")));
    for (const char* text : {"open above 0.6", ">min 0.35<", ">max 0.6<", "Heat map of exit_distance against open",
                             "Typical levels", "Least open", "Greatest exit_distance", "Levels a second"})
        EXPECT_THAT(page, HasSubstr(text));
}

TEST_F(Page, EachCommandMakesTheLevelThatIsShown) {
    for (const std::string rng : {"threefry", "lcg32"}) {
        const std::vector<std::string> figures =
            pieces(page_of("sweep cave --seeds 1..20 --set rng=" + rng), "<figure>", "</figure>");
        ASSERT_GE(figures.size(), 11U);
        for (const std::string& figure : figures) {
            const std::string command = without_tags(pieces(figure, "<code class=\"command\">", "</code>").at(0));
            const Json level = Json::parse(run(command + " --format json").out);
            EXPECT_THAT(figure, HasSubstr(level["accepted"] ? ">accepted<" : ">rejected<")) << command;
            const std::string points = pieces(figure, "points=\"", "\"").at(0);
            const std::vector<std::string_view> path = split(points, " ");
            EXPECT_EQ(path.size() - 1, level["metrics"]["exit_distance"]) << command;
            EXPECT_EQ(concat('[', path.front(), "][", path.back(), ']'),
                      level["entrance"].dump() + level["exit"].dump());
        }
    }
}

TEST_F(Page, BarsOutsideTheBoundsAreTheRejectedLevels) {
    write("r.toml",
          "[[step]]\nuse='noise'\n[[step]]\nuse='automaton'\nrule='R1>=5'\ntimes=5\n[check]\nregions={min=2,max=3}");
    const std::string page = page_of("sweep r.toml --seeds 1..100 --json r.json");
    int red = 0;
    for (const std::string& bar :
         pieces(pieces(page, "id=\"metrics\"", "</section>").at(0), "class=\"bar bad\"", "</title>"))
        red += std::stoi(pieces(bar, ": ", " level").at(0));
    EXPECT_GT(red, 0);
    EXPECT_EQ(red, Json::parse(read("r.json"))["rejected"]);
}

TEST_F(Page, MergedShardsShowTheSameCharts) {
    output_of("for k in 0 1; do karst sweep cave --seeds 1..40 --shard $k/2 --json $k.json; done");
    EXPECT_EQ(pieces(page_of("merge 0.json 1.json"), "<svg", "</svg>"),
              pieces(page_of("sweep cave --seeds 1..40"), "<svg", "</svg>"));
}

TEST_F(Page, ARatiosBoundIsADistanceOnlyInLevelsOfOneWidth) {
    write("r.toml", "[check]\nexit_ratio={min=0.3}");
    write("a.txt", "#####\n#<.>#\n#####\n");
    write("b.txt", "######\n#<..>#\n######\n");
    EXPECT_THAT(page_of("check a.txt --recipe r.toml"), HasSubstr(">exit_ratio min 0.3"));
    EXPECT_THAT(page_of("check a.txt b.txt --recipe r.toml"), Not(HasSubstr(">exit_ratio min 0.3")));
}

TEST_F(Page, SurvivesLevelsWithNothingInThem) {
    for (const std::string words :
         {"noise.walls=1", "noise.walls=0", "width=1 --set height=1", "check.exit_ratio.min=1e12"}) {
        const std::string page = page_of("sweep cave --seeds 1..2 --set attempts=1 --set " + words);
        EXPECT_THAT(without_tags(page), HasSubstr("100% of seeds are rejected"));
        for (const std::string& path : pieces(page, " d=\"", "\""))
            EXPECT_EQ(path.find_first_not_of("MLHVz0123456789. e-"), std::string::npos) << words << ' ' << path;
    }
}

TEST_F(Page, StaysSmallForLargeLevelsAndRecipes) {
    std::string rows;
    for (int y = 0; y < 1000; ++y) {
        std::string row(1000, y % 2 == 0 ? '.' : '#'); // one long winding corridor
        row[y % 4 == 1 ? 999 : 0] = '.';
        rows += row + '\n';
    }
    write("r.toml", "[[step]]\nuse='map'\nrows='''\n" + rows + "'''\n[[step]]\nuse='stairs'\n[check]\nopen={max=0.1}");
    const std::string page = page_of("sweep r.toml --seeds 1");
    EXPECT_THAT(page, HasSubstr("Cut short here"));
    EXPECT_LT(page.size(), 100'000U);
    EXPECT_LT(page_of("sweep cave --set attempts=1 --set width=1500 --set height=700 --seeds 1").size(), 200'000U);
}

TEST_F(Page, OfARunSaysWhyEachFloorFailsAndWhatChangesWithDepth) {
    const std::string page = page_of("sweep dungeon --seeds 1..100 --json r.json");
    const Json floors = Json::parse(read("r.json"))["floors"];
    const std::vector<std::string> rows =
        pieces(pieces(page, "id=\"floors\"", "</section>").at(0), "<tr><td>", "</tr>");
    ASSERT_EQ(rows.size(), floors.size());
    const Json& failures = floors.back()["failures"];
    const double share =
        std::max_element(failures.begin(), failures.end())->get<double>() / floors.back()["levels"].get<double>();
    EXPECT_NEAR(std::stod(pieces(rows.back(), "<b class=\"bad\">", "%").at(0)), 100 * share, 0.01);
    EXPECT_THAT(pieces(page, "id=\"depth\"", "</section>").at(0), HasSubstr("<h3>count_monster</h3>"));
    EXPECT_EQ(pieces(page_of("merge r.json"), "<table>", "</table>"), pieces(page, "<table>", "</table>"));
}

TEST_F(Page, ABoundThatVariesByFloorIsNotAllGreen) {
    EXPECT_THAT(page_of("sweep cave --set floors=2 --set 'check.open={min={first=0.1,last=0.55}}' --seeds 1..50"),
                HasSubstr("class=\"bar some\""));
    EXPECT_THAT(page_of("sweep cave --set floors=2 --seeds 1..50"), Not(HasSubstr("class=\"bar some\"")));
}

TEST_F(Page, OfATuningCountsRunsOnce) {
    const std::string page = page_of("tune cave --set floors=3 --set 'check={open={max=0.62}}' --vary "
                                     "noise.walls=0.45,0.46 --seeds 1..100 --json t.json");
    EXPECT_THAT(page, HasSubstr("of runs pass"));
    const Json tuning = Json::parse(read("t.json"));
    for (const Json& setting : tuning["settings"])
        EXPECT_EQ(setting["accepted"].get<int>() + setting["failures"]["open.max"].get<int>(), 100);
}

TEST_F(Page, OfACheckNamesWhatItDoesNotDrawAndWhyAFileIsUnreadable) {
    write("a.txt", "...\n");
    output_of("karst check a.txt --html p.html");
    write("a.txt", "...\n.\n");
    EXPECT_EQ(run("karst check a.txt --html p.html").status, 2);
    EXPECT_THAT(read("p.html"), HasSubstr("No levels were judged"));
    EXPECT_THAT(pieces(read("p.html"), "id=\"unreadable\"", "</section>").at(0), HasSubstr("a.txt:2"));

    output_of("karst gen cave --set width=2048 --set height=2048 --set 'check={}' -o 0.txt && for i in 1 2 3 4; do cp "
              "0.txt $i.txt; done");
    const std::string page = run("karst check [0-4].txt --set check.open.max=0 --html -").out;
    EXPECT_THAT(page, HasSubstr("not drawn:</b> 4.txt"));
    EXPECT_THAT(without_tags(page), HasSubstr("--html level.html"));
}

TEST_F(Page, NamesStayText) {
    write("<u>&\".toml", output_of("karst recipes cave") + "[[step]]\nuse='items'\nname='<u>gold'\ncount=1\n");
    for (const std::string words :
         {"sweep *.toml", "tune *.toml --vary 'items.name=<u>a,<u>b' --vary 'noise.order=rows,<u>'"}) {
        const std::string page = page_of(words + " --seeds 1..5");
        EXPECT_THAT(page, HasSubstr("&#60;u&#62;&#38;&#34;.toml"));
        EXPECT_THAT(page, Not(HasSubstr("<u>")));
    }
}

TEST_F(Page, NeverTakesThePlaceOfAnotherFile) {
    output_of("karst recipes cave >r.toml");
    expect_refusal("karst sweep r.toml --seeds 1 --html ./r.toml", "would overwrite");
    expect_refusal("karst tune r.toml --vary width=80 --html r.toml", "would overwrite");
    expect_refusal("karst sweep r.toml --seeds 1 --html x --json x", "same file");
    expect_refusal("karst sweep r.toml --seeds 1..1000000000000 --html none/x.html", "none/x.html");
    EXPECT_THAT(files(), ::testing::ElementsAre("r.toml"));
}

} // namespace
} // namespace karst::test
