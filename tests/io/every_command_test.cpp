// The rules for files and signals, over every command. A new command or file option fails here until it has its row.

#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

#include <regex>
#include <set>

namespace karst::test {
namespace {

using Words = std::vector<std::string>;

struct CommandUse {
    std::string name;
    std::string words; ///< of a short run, without outputs
    Words inputs;      ///< every file that this run reads
    Words outputs;     ///< the options that name a file to write
    /// Of a run that goes on until it is stopped. It works on a file or folder *.part, or waits for the pipe `slow`.
    std::string endless;
    Words saved{};        ///< what a stop leaves, or nothing if the signal just ends the process
    bool says_so = false; ///< whether it ends by itself, with status 130
};

std::ostream& operator<<(std::ostream& out, const CommandUse& use) { return out << use.name; }

const Words result_options{"--json", "--html", "--junit", "--csv", "--rejects", "--pack"};

const std::vector<CommandUse> command_uses{
    {"gen",
     "my.toml --format text",
     {"my.toml", "map.txt"},
     {"--output", "--stages", "--blame"},
     "walk --set width=9000 --set height=9000 --output out --stages stages"},
    {"sweep",
     "my.toml --seeds @seeds.txt",
     {"my.toml", "map.txt", "seeds.txt"},
     {"--json", "--html", "--junit", "--csv", "--rejects", "--pack", "--checkpoint"},
     "cave --seeds 1..99999999999 --json out --csv log",
     {"log", "out"},
     true},
    {"merge",
     "a.json b.json",
     {"a.json", "b.json", "a.csv", "b.bad", "b.pack"},
     result_options,
     "a.json slow --json out"},
    {"slurm",
     "my.toml --seeds @seeds.txt --shards 2 --dir job --dry-run",
     {"my.toml", "map.txt", "seeds.txt"},
     result_options,
     "./slow --seeds 1..9 --shards 2 --dir job --dry-run"},
    {"tune",
     "my.toml --vary noise.walls=0.1,0.2 --seeds @seeds.txt",
     {"my.toml", "map.txt", "seeds.txt"},
     {"--output", "--json", "--html"},
     "cave --vary noise.walls=0.4,0.5 --seeds 1..99999999999 --json out",
     {"out"},
     true},
    {"recipes", "my.toml", {"my.toml", "map.txt"}, {}, "./slow"},
    {"diff", "a.json b.json", {"a.json", "b.json"}, {"--json"}, "a.json slow --json out"},
    {"bench",
     "my.toml --time 20ms --seeds @seeds.txt",
     {"my.toml", "map.txt", "seeds.txt"},
     {"--json", "--html"},
     "cave --time 600min --json out",
     {},
     true},
    {"world",
     "world.toml --size 128x128",
     {"world.toml"},
     {"--output"},
     "world --size 40000x40000 --tile 64 --output out",
     {"out.part"},
     true},
    {"crop", "w.world --format text", {"w.world"}, {"--output"}, "slow --output out"},
    {"find", "w.world entrance", {"w.world"}, {}, "slow entrance"},
    {"view", "w.world --port none", {"w.world"}, {}, "slow"},
    {"verify", "a.pack", {"a.pack"}, {}, "./slow"},
    {"check",
     "map.txt levels --recipe a.json --max-rejected 100%",
     {"map.txt", "levels/one.csv", "a.json"},
     {"--json", "--html", "--junit", "--csv", "--rejects"},
     "map.txt slow --csv out",
     {"out"},
     true},
};

class EveryCommand : public InFolder, public ::testing::WithParamInterface<CommandUse> {
protected:
    EveryCommand() {
        write("map.txt", "#####\n#...#\n#####\n");
        write("seeds.txt", "1..9\n");
        write("my.toml", R"(step = [{ use = "map", file = "map.txt" }, { use = "noise", walls = 0.1 }])");
        output_of("mkdir levels job; echo 1,0 >levels/one.csv; karst recipes world >world.toml\n"
                  "karst world world --size 64x64 -o w.world\n"
                  "karst sweep rogue --seeds 1..3 --json a.json --csv a.csv --rejects a.bad --pack a.pack\n"
                  "karst sweep rogue --seeds 4..6 --json b.json --csv b.csv --rejects b.bad --pack b.pack");
    }

    [[nodiscard]] static std::string short_run() { return concat("karst ", GetParam().name, ' ', GetParam().words); }

    [[nodiscard]] static std::string run_with_all_outputs() {
        std::string command = short_run();
        for (const std::string& option : GetParam().outputs) command += concat(' ', option, " out", option);
        return command;
    }

    /// Every file's name and content.
    [[nodiscard]] std::string snapshot() const { return output_of("find . -type f -exec cksum {} + | sort"); }
};

TEST_P(EveryCommand, RefusesAnOutputThatIsAnInput) {
    for (const std::string& input : GetParam().inputs) {
        output_of(concat("ln -sf ", input, " soft; ln -f ", input, " hard"));
        const std::string before = snapshot();
        for (const std::string& option : GetParam().outputs)
            for (const std::string& alias : {input, "levels/../" + input, std::string("soft"), std::string("hard"),
                                             "/dev/fd/7 7>>" + input, "- >>" + input})
                expect_refusal(concat(short_run(), ' ', option, ' ', alias),
                               GetParam().name == "gen" && alias[0] == '-' ? "--output"
                                                                           : option + " would overwrite the input");
        EXPECT_EQ(snapshot(), before);
    }
    if (GetParam().name == "view") return; // it has no short run
    EXPECT_LE(run(run_with_all_outputs()).status, 1);
}

TEST_P(EveryCommand, RefusesTwoOutputsInOneFile) {
    output_of("ln -s new soft; echo mine >old; ln old hard");
    const std::string before = snapshot();
    const Words& options = GetParam().outputs;
    for (std::size_t a = 0; a < options.size(); ++a)
        for (std::size_t b = 0; b < a; ++b)
            for (const auto& [first, second] :
                 {std::pair("new", "./new"), {"new", "soft"}, {"old", "hard"}, {"-", "/dev/stdout"}})
                expect_refusal(concat(short_run(), ' ', options[a], ' ', first, ' ', options[b], ' ', second),
                               "name the same file");
    EXPECT_EQ(snapshot(), before);
}

TEST_P(EveryCommand, WritesThroughLinksAndDescriptors) {
    if (GetParam().name == "slurm") return; // its outputs are written by merge
    for (const std::string& option : GetParam().outputs) {
        output_of("rm -f real; ln -sf real link; echo earlier >log");
        EXPECT_LE(run(concat(short_run(), ' ', option, " link")).status, 1) << option;
        output_of("test -L link && test -s real");
        const Finished appending = run(concat(short_run(), ' ', option, " /dev/fd/7 7>>log"));
        const bool needs_a_file = option == "--checkpoint" || GetParam().name == "world";
        EXPECT_EQ(appending.status == 2, needs_a_file) << option << appending.err;
        EXPECT_EQ(read("log") == "earlier\n", needs_a_file) << option;
        EXPECT_TRUE(read("log").starts_with("earlier\n")) << option;
    }
}

TEST_P(EveryCommand, KeepsItsFilesWhenStandardOutputFails) {
    const bool prints = !run(run_with_all_outputs()).out.empty();
    const Words whole = files();
    for (const auto& [redirection, status] : {std::pair(" >/dev/full", 2), {" >&8", 141}, {" >&-", 2}}) {
        const Finished finished = run("rm -f out--*; exec 8> >(:); wait $!; " + run_with_all_outputs() + redirection);
        if (prints) {
            EXPECT_EQ(finished.status, status) << redirection << finished.err;
        }
        EXPECT_EQ(files(), whole) << redirection;
    }
}

TEST_P(EveryCommand, StopsOnEverySignalAndLeavesOnlyWholeFiles) {
    const CommandUse& use = GetParam();
    output_of("mkfifo slow");
    const Words before = files();
    const bool waits = use.endless.find("slow") != std::string::npos;
    for (const auto& [name, number] : {std::pair("INT", 2), {"TERM", 15}, {"HUP", 1}}) {
        for (const char* terminal : {"", " >&8 2>&8"}) { // the second has gone, as `tee` has after Ctrl-C
            const Finished finished = run(concat(
                "exec 8> >(:); wait $!; env --default-signal karst ", use.name, ' ', use.endless, terminal, " &\n",
                waits ? "exec 9>slow" : "until compgen -G '*.part' >/dev/null || ! kill -0 $!; do sleep 0.01; done",
                "\nkill -", name, " $!; wait $!"));
            EXPECT_EQ(finished.status, use.says_so ? 130 : 128 + number) << name << terminal << finished.err;
            Words added;
            std::ranges::set_difference(files(), before, std::back_inserter(added));
            EXPECT_EQ(added, use.saved) << name << terminal;
            output_of("rm -rf out* log");
        }
    }
}

TEST_P(EveryCommand, HasEachOptionForAFileInTheTable) {
    const std::string help = output_of(concat("karst ", GetParam().name, " --help"));
    const std::regex option("(--[a-z-]+) FILE");
    std::set<std::string> found;
    for (std::sregex_iterator at(help.begin(), help.end(), option), end; at != end; ++at) found.insert((*at)[1]);
    found.erase("--against"); // an input, which --json may renew
    found.erase("--tileset"); // an input, which tests/formats covers
    EXPECT_THAT(found, ::testing::UnorderedElementsAreArray(GetParam().outputs));
}

INSTANTIATE_TEST_SUITE_P(Files, EveryCommand, ::testing::ValuesIn(command_uses),
                         [](const auto& test) { return test.param.name; });

using CommandTable = InFolder;

TEST_F(CommandTable, HasEveryCommand) {
    Words names;
    for (const CommandUse& use : command_uses) names.push_back(use.name);
    const std::string listed = output_of("karst --help | sed -n '/^Subcommands/,/^$/s/^  \\([a-z]\\+\\).*/\\1/p'");
    EXPECT_THAT(split_lines(listed), ::testing::UnorderedElementsAreArray(names));
}

} // namespace
} // namespace karst::test
