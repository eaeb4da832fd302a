#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/io/console.hpp"
#include "engine/io/process.hpp"
#include "engine/sweep/threads.hpp"
#include "tools/cli/world_source_options.hpp"
#include "tools/view/site.hpp"

#include <thread>

namespace karst::cli {
namespace {

/// Always the same if it is free, so that links to places last.
constexpr int usual_port = 8150;

Status view_world(const Arguments& arguments) {
    std::vector<int> ports{usual_port, 0};
    if (arguments.has("--port")) ports = {static_cast<int>(arguments.integer("--port", 0, 65535, 0))};
    const std::string name = arguments.text("FILE");
    const view::Site site(chosen_world(arguments), path_of(name).filename().string(), default_threads());
    const view::Server server(ports, [&](const view::Request& request) { return site.answer(request); });
    print(concat(name, " is at ", server.address(), " until you press Ctrl-C\n"));
    if (is_terminal(Console::output) && !arguments.has("--no-browser")) open_in_browser(server.address());
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1)); // nothing is written, so a signal may just end it
}

const Registration view_command{{
    64,
    "view",
    "Explore a world in the browser",
    "  karst view big.world\n"
    "  karst view endless.toml --seed 7",
    world_source_options() +
        Options{{"--port", "N", concat("The port on 127.0.0.1, or 0 for any (", usual_port, " if it is free)")},
                {"--no-browser", "", "Only print the address"}},
    view_world,
}};

} // namespace
} // namespace karst::cli
