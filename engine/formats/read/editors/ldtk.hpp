#pragma once
// Projects of the LDtk editor. See https://ldtk.io/json

#include "engine/formats/read/draft.hpp"

namespace karst {

/// One level of a project, with all that is needed to read it alone.
struct LdtkLevel {
    std::string name;
    std::string json;
    std::size_t line = 0; ///< where it is in the project, from 0
};

/// The levels of a project, or the one of a level's own file; only those named `wanted`, unless that is empty.
/// Throws Error, and then sets `line`.
std::vector<LdtkLevel> split_ldtk_project(std::string_view text, std::string_view wanted, std::size_t& line);

/// `text` is an LdtkLevel::json.
void parse_ldtk_level(std::string_view text, MapDraft& draft);

} // namespace karst
