#pragma once

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/io/process.hpp"
#include "engine/json/json.hpp"
#include "tools/device/job.hpp"

namespace karst::device {

/// The object that `work` returns in a copy of this process, or its Error. See output_of_child().
inline Json in_child(const Job& job, const std::function<Json()>& work) {
    const std::optional<std::string> text = output_of_child([&] {
        try {
            return json_text(work());
        } catch (const Error& error) {
            return json_text({{"error", error.what()}});
        }
    });
    if (!text)
        throw Error(concat("cannot make a ", job.recipe.width, 'x', job.recipe.height,
                           " level: the process ran out of memory or was killed"));
    Json result = parse_json(*text);
    if (result.contains("error")) throw Error(result["error"].get<std::string>());
    return result;
}

} // namespace karst::device
