#include "tools/cli/verify_pack.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/files.hpp"
#include "engine/sweep/locked_file.hpp"
#include "engine/sweep/pack.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/cli/numbers.hpp"

#include <fstream>

namespace karst::cli {

bool is_pack_file(const std::string& path) {
    if (is_stream(path)) return false;
    std::string start(4096, ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    const std::string_view text = without_byte_order_mark(start);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && text[first] == '{' &&
           text.find(concat('"', pack_format, '"')) != std::string_view::npos;
}

Status verify_pack(const std::string& path, const Arguments& arguments) {
    const PackReport report = check_pack(path, chosen_backend(arguments), thread_count(arguments));
    std::string text = concat(path, ": ", counted(report.levels, "level"), " made again, ");
    text += report.fault_count == 0 ? "all as the pack says\n" : counted(report.fault_count, "fault") + '\n';
    for (const std::string& fault : report.faults) text += concat("  ", fault, '\n');
    if (report.fault_count > report.faults.size())
        text += concat("  and ", grouped(report.fault_count - report.faults.size()), " more\n");
    write_file("-", text);
    return report.fault_count == 0 ? done : verdict_failed;
}

} // namespace karst::cli
