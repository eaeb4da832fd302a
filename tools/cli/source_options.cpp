#include "tools/cli/source_options.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/programs/command_text.hpp"
#include "engine/sweep/programs/program.hpp"
#include "engine/world/builder/world_seeds.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/pairs.hpp"
#include "tools/text/numbers.hpp"

namespace karst::cli {

Options exec_options() {
    return {
        {"--exec", "COMMAND", "Take the levels from your own program: './mygen {first} {last}' or './mygen {seed}'"},
        {"--one-level", "", "With --exec, a seed prints one level, and not all the recipe's floors"},
        {"--timeout", "TIME", "With --exec, how long to wait for a level (10s)"}};
}

SourcePointer chosen_program(const Arguments& arguments) {
    if (!arguments.has("--exec")) {
        for (const char* option : {"--timeout", "--one-level"})
            if (arguments.has(option)) throw Error(concat(option, " goes with --exec"));
        return nullptr;
    }
    Program program{arguments.text("--exec")};
    program.timeout_seconds = arguments.seconds("--timeout").value_or(program.timeout_seconds);
    program.is_one_level = arguments.has("--one-level");
    return program_source(std::move(program));
}

std::string exec_words(const Arguments& arguments) {
    Arguments shown = arguments;
    if (arguments.has("--exec")) shown.put("--exec", {without_secrets(arguments.text("--exec"))});
    return words_for(shown, exec_options());
}

Options source_options() {
    Options options = recipe_options();
    options.front().required = false;
    options.front().help += ". With --exec it gives only tiles and checks (one region)";
    return options + exec_options();
}

Option world_size_option() {
    return {"--size", "WxH", concat("A world's cells, up to ", max_world_side, " a side (the recipe's)")};
}

RecipeSource sized_recipe_source(const Arguments& arguments) {
    RecipeSource source = recipe_source(arguments);
    if (const auto size = size_option(arguments, "--size", max_world_side))
        source.overrides.insert(source.overrides.end(), {concat("width=", size->x), concat("height=", size->y)});
    return source;
}

ChosenSource::ChosenSource(const Arguments& arguments) : source(chosen_program(arguments)) {
    if (!source && arguments.text("RECIPE").empty()) throw Error("RECIPE is required (see --help)");
    const bool is_world = arguments.has("--world");
    for (const std::string option : {"--exec", "--pack", "--save-rejects"})
        if (is_world && arguments.has(option)) throw Error(option + " does not go with --world");
    if (!source) source = is_world ? world_seeds() : step_source();
    const RecipeSource named = is_world ? sized_recipe_source(arguments) : recipe_source(arguments);
    recipe = named.load(source->id().recipe_options());
    if (source->id().floors_of(recipe) < recipe.floors && recipe.terms.joins_floors())
        throw Error("--one-level: the recipe's floors are one game, which one level cannot prove");
    words = trim(shell_words(named) + exec_words(arguments));
}

Options reject_folder_options() {
    return {{"--save-rejects", "FOLDER", "Write rejected levels there, as text and as a picture with the fault"},
            {"--save-limit", "N", "Write no more than the first N of them (100)"}};
}

std::unique_ptr<RejectFolder> chosen_reject_folder(const Arguments& arguments, const Rules& rules) {
    if (!arguments.has("--save-rejects")) {
        if (arguments.has("--save-limit")) throw Error("--save-limit goes with --save-rejects");
        return nullptr;
    }
    return std::make_unique<RejectFolder>(arguments.text("--save-rejects"),
                                          arguments.integer("--save-limit", 1, 1'000'000, 100), rules);
}

std::string saved_text(const RejectFolder* folder, std::uint64_t rejected) {
    if (folder == nullptr || rejected == 0) return "";
    return concat("saved ", grouped(folder->saved()), " of ", counted(rejected, "reject"), " in ",
                  folder->folder().string(), folder->saved() < rejected ? "; --save-limit raises that" : "");
}

} // namespace karst::cli
