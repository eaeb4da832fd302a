#include "engine/sweep/files/rejected_levels.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/rejected_seeds.hpp"

#include <algorithm>

namespace karst {
namespace {

std::string part_of_file(const Origin& origin) {
    if (origin.seed) return concat("seed=", *origin.seed, origin.floor > 0 ? concat(":floor=", origin.floor) : "");
    if (!origin.title.empty()) return origin.title;
    if (origin.level == 0) return origin.line > 0 ? concat("line=", origin.line) : "";
    return origin.is_alone ? "" : concat("level=", origin.level);
}

} // namespace

void RejectedLevels::add(const Origin& origin, std::string reasons) {
    RejectedLevel level{origin.file, part_of_file(origin), std::move(reasons), origin.seed};
    const std::string key = key_of(level);
    digest += hash_bytes(key.data(), key.size());
    if (count == 0) levels.reserve(max_listed_rejects); // pages that stay untouched cost nothing, and no level moves
    if (++count <= max_listed_rejects) levels.push_back(std::move(level));
}

std::string RejectedLevels::key_of(const RejectedLevel& level) const {
    std::string key = level.file.substr(level.file.starts_with(root) ? root.size() : 0);
    std::replace(key.begin(), key.end(), '\\', '/');
    if (key.starts_with('/')) key.erase(0, 1);
    (key += ':') += level.part;
    return key;
}

} // namespace karst
