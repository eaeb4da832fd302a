// A command's variables and arguments stay private, and its files stay whole.

#include "engine/sweep/programs/command_text.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "tests/support/program.hpp"

#include <random>

namespace karst::test {
namespace {

TEST(CommandText, LosesTheValuesOfItsVariables) {
    for (const auto& [command, kept] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"TOKEN=fish ./gen {seed}", "TOKEN=${TOKEN?} ./gen {seed}"},
             {R"(a='x y' b="z;\"" c=$(cat "k y") ./gen)", "a=${a?} b=${b?} c=${c?} ./gen"},
             {"cd x && env -i key=fish ./gen size=30", "cd x && env -i key=${key?} ./gen size=30"},
             {"export key=fish;./gen", "export key=${key?};./gen"},
             {R"(docker run -e key=1 -e "B=a b" --env=c=2 gen)",
              R"(docker run -e key=${key?} -e "B=${B?}" --env=c=${c?} gen)"},
             {"bash -lc 'key=fish ./gen'", "bash -lc 'key=${key?} ./gen'"},
             {"ssh far 'KEY=fish ./gen {seed}'", "ssh far 'KEY=${KEY?} ./gen {seed}'"},
             {R"(set "key=a b" && gen.exe)", R"(set "key=${key?}" && gen.exe)"},
             {"SEED={seed} EMPTY= ./gen --size=3", "SEED={seed} EMPTY= ./gen --size=3"},
             {"python3 -c 'n=5; print(N==n, {seed})'", "python3 -c 'n=5; print(N==n, {seed})'"}}) {
        EXPECT_EQ(without_variables(command), kept);
        EXPECT_EQ(without_variables(kept), kept);
    }
}

TEST(CommandText, KeepsOnlyTheWordsThatAreKnownToBeHarmless) {
    for (const std::string_view command :
         {"./gen {first} {last}", "python3 tools/gen.py --from={first} --to {last}", "gen.exe -s {seed} --fast",
          "cd sub && env KEY=${KEY?} ./gen {first}..{last} | sh tidy.sh", "SEED={seed} ./gen", "./gen # {seed}"})
        EXPECT_EQ(without_secrets(command), command);
    for (const auto& [kept, hidden] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"./gen {seed} --token ", "fish"},
             {"./gen ", "--api-key=fish {seed}"},
             {"./gen -p ", "fish.py {seed}"},
             {"./gen ", "-pfish {seed}"},
             {"./gen ", "1234 {seed}"},
             {"./gen ", "fish= {seed}"},
             {"./gen ", "fish{seed}"},
             {"curl ", "https://me:fish@example.org/{seed}/gen.py"},
             {"curl -H ", "'Authorization: Bearer fish' {seed}"},
             {"echo ", "fish | ./gen {seed}"},
             {"./gen {seed} ", "<<<fish"},
             {"./gen {seed} ", "fish [hidden 01234567]"},
             {"", "$(echo fish) {seed}"}}) {
        const std::string shown = without_secrets(concat(kept, hidden));
        EXPECT_THAT(shown, ::testing::StartsWith(concat(kept, "[hidden ")));
        EXPECT_EQ(shown.size(), kept.size() + std::string_view("[hidden 01234567]").size());
        EXPECT_EQ(without_secrets(shown), shown);
        EXPECT_NE(without_secrets(concat(kept, hidden, " 2")), shown);
    }
    EXPECT_EQ(without_secrets("KEY=old ./gen 80 {seed}"), without_secrets("KEY=new ./gen 80 {seed}"));
}

TEST(CommandText, IsTakenOutOfWhatTheProgramSays) {
    EXPECT_EQ(without_values_of("./gen {seed} 80 -pabc --key=k3y+k3y ftp://me:hunter2@far",
                                "80 abc, abcd: --key k3y+k3y and xhunter2x"),
              "80 [hidden], abcd: --key [hidden] and x[hidden]x");
}

TEST(CommandText, MayBeAnyText) {
    constexpr std::array pieces{"A=", "b=", "'", "\"", "\\", " ", "$(", ")", "${", "}", "`", ";", "sh -c ", "=", "x"};
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::string tail;
        for (auto count = random() % 12; count > 0; --count) tail += pieces[random() % pieces.size()];
        EXPECT_TRUE(without_variables("KEY=fish " + tail).starts_with("KEY=${KEY?} ")) << tail;
        const std::string shown = without_secrets("./gen " + tail);
        EXPECT_EQ(without_secrets(shown), shown) << tail;
    }
    std::string nested;
    for (int depth = 0; depth < 4000; ++depth) nested += "$(";
    EXPECT_EQ(without_variables(nested + "KEY=fish"), nested + "KEY=${KEY?}");
    EXPECT_THROW(without_variables(nested + nested), Error);
}

using CommandFiles = InFolder;

TEST_F(CommandFiles, NoOutputHoldsAVariable) {
    write("g.sh", R"(test $1 = 2 && echo "bad key $TOKEN" >&2 && exit 1; test "$TOKEN" && echo '<.#.>')");
    const std::string command = " --exec 'TOKEN=swordfish sh g.sh {seed}'";
    const Finished all = run(
        concat("karst sweep --seeds 1..3 --pack p.json --json r.json --html r.html --checkpoint c --save-rejects bad",
               command, "; karst merge r.json --json m.json --html m.html", command, "; karst gen --seed 2", command,
               "; karst bench --time 50ms --threads 1 --json b.json", command,
               "; karst slurm --seeds 1..3 --shards 1 --dir job --dry-run", command,
               // as 0.2 wrote it
               "; sed 's/TOKEN=[^ ]*/TOKEN=swordfish/' r.json >../old.json; karst merge ../old.json --json n.json"));
    EXPECT_THAT(all.out + all.err, ::testing::Not(::testing::HasSubstr("swordfish")));
    EXPECT_EQ(run("grep -rl swordfish .").out, "");
    EXPECT_EQ(output_of("grep -rl TOKEN . | sort | xargs"),
              "./b.json ./bad/seed-2.log ./c ./g.sh ./m.html ./m.json ./n.json ./p.json ./r.html ./r.json\n");

    EXPECT_THAT(run("cd job; export KARST_COMMAND='TOKEN=swordfish sh g.sh {seed}'; "
                    "SLURM_ARRAY_TASK_ID=0 SLURM_CPUS_PER_TASK=1 bash sweep.sbatch; bash merge.sbatch")
                    .out,
                ::testing::HasSubstr("exit_unreachable"));
}

TEST_F(CommandFiles, NoOutputHoldsAnArgument) {
    write("g.sh", R"(test $1 = 2 && echo "bad key $3" >&2 && exit 1; test "$3" && echo '<.#.>')");
    const std::string command = " --exec 'sh g.sh {seed} --token swordfish'";
    const std::string sweep = "karst sweep --seeds 1..3 --pack p.json --json r.json --checkpoint c --html r.html";
    const Finished all =
        run(concat(sweep, " --junit r.xml --save-rejects bad", command, "; karst verify p.json", command,
                   "; karst merge r.json --json m.json --html m.html", command, "; karst gen --seed 2", command,
                   "; karst bench --time 50ms --threads 1 --json b.json --html b.html", command,
                   "; karst slurm --seeds 1..3 --shards 1 --dir job --dry-run", command,
                   // as 0.2 wrote it
                   R"(; sed 's/\[hidden [0-9a-f]*\]/swordfish/; s/\[hidden\]/swordfish/' r.json >../old.json)",
                   "; karst merge ../old.json --json n.json; karst diff ../old.json r.json"));
    EXPECT_THAT(all.out + all.err, ::testing::Not(::testing::HasSubstr("swordfish")));
    EXPECT_EQ(run("grep -rl swordfish .").out, "");
    EXPECT_EQ(output_of("grep -rl 'token .hidden' . | sort | xargs"),
              "./b.html ./b.json ./c ./m.html ./m.json ./n.json ./p.json ./r.html ./r.json ./r.xml\n");

    EXPECT_THAT(run(sweep + command).err, ::testing::HasSubstr("resuming after 3"));
    expect_refusal(sweep + " --exec 'sh g.sh {seed} --token other'", "another source of levels");
    expect_refusal("karst gen --exec 'sh g.sh {seed} --token [hidden 01234567]'", "put yours in place");
}

TEST_F(CommandFiles, NoOutputReplacesTheGenerator) {
    const std::string script = "#!/bin/sh\necho '<.>'\n";
    output_of("mkdir sub");
    for (const char* file : {"gen", "sub/gen", "my gen.sh", "sub/mod.py"}) write(file, script);
    output_of("chmod +x gen sub/gen; ln -s gen link");
    for (const char* words :
         {"sweep --seeds 1..3 --exec './gen {seed}' --json gen", "sweep --seeds 1..3 --exec 'gen {seed}' --csv link",
          R"(sweep --seeds 1..3 --exec 'sh "my gen.sh" {seed}' --checkpoint 'my gen.sh')",
          "gen --exec 'cd sub&&./gen {seed}' -o sub/gen", R"(gen --exec 'sh -c "./gen {seed}"' -o gen)",
          "gen --exec 'G=gen sh $G {seed}' -o gen", "gen --exec 'python3 -m sub.mod {seed}' -o sub/mod.py",
          "bench --exec './gen {seed}' --json gen"})
        expect_refusal(concat("PATH=$PWD:$PATH karst ", words), "would overwrite the input");
    EXPECT_EQ(read("gen"), script);
}

} // namespace
} // namespace karst::test
