#include "engine/formats/files.hpp"
#include "tools/cli/command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <sstream>

namespace karst::cli {
namespace {

void declare(CLI::App& app, const Command& command) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->footer("Examples:\n" + command.examples);
    for (const Option& option : command.options) {
        const bool is_positional = !option.name.starts_with('-');
        if (option.value.empty() && !is_positional) {
            parser->add_flag(option.name)->description(option.help);
            continue;
        }
        CLI::Option* added = parser->add_option(option.name, CLI::callback_t{}, option.help)->type_name(option.value);
        added->required(option.required);
        if (option.repeats) added->take_all();
        if (option.repeats && is_positional) added->expected(1, -1)->allow_extra_args();
    }
}

Arguments arguments_of(const CLI::App& parser, const Command& command) {
    Arguments arguments;
    for (const Option& option : command.options) {
        const std::string name = option.name.substr(option.name.rfind(',') + 1);
        if (const CLI::Option* given = parser.get_option(name); given->count() > 0)
            arguments.put(name, given->results());
    }
    return arguments;
}

int run(int argc, char** argv) {
    CLI::App app("karst generates dungeon and cave levels, and judges seeds by the million.", "karst");
    app.set_version_flag("--version", "karst " KARST_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Start with:\n  karst gen cave --seed 1\n  karst sweep cave --seeds 1..1000000\n\n"
               "karst COMMAND --help explains a command.\n"
               "Exit status: 0 done, 1 a verdict failed, 2 bad input or an I/O error.");
    std::vector<Command>& commands = registered_commands();
    std::sort(commands.begin(), commands.end(), [](const Command& a, const Command& b) { return a.rank < b.rank; });
    for (const Command& command : commands) declare(app, command);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        write_file("-", text.str());
        return done;
    } catch (const CLI::ParseError& error) {
        std::fprintf(stderr, "karst: %s (see --help)\n", error.what());
        return bad_input;
    }
    for (const Command& command : commands)
        if (const CLI::App* parser = app.get_subcommand(command.name); parser->parsed())
            return command.run(arguments_of(*parser, command));
    std::fputs(app.help().c_str(), stderr);
    return bad_input;
}

} // namespace
} // namespace karst::cli

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // a file size limit is then an I/O error like a full disk
    try {
        return karst::cli::run(argc, argv);
    } catch (const std::bad_alloc&) {
        std::fputs("karst: out of memory; try a smaller size or fewer threads\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "karst: %s\n", error.what());
    }
    return karst::cli::bad_input;
}
