#include "engine/formats/colours.hpp"

#include "engine/core/hash.hpp"

#include <charconv>

namespace karst {

std::string colour_code(Colour colour) { return '#' + hash_text(colour).substr(10); }

std::optional<Colour> colour_of_code(std::string_view code) {
    Colour colour = 0;
    const char* end = code.data() + code.size();
    const bool is_code = code.size() == 7 && code[0] == '#' && std::from_chars(&code[1], end, colour, 16).ptr == end;
    return is_code ? std::optional(colour) : std::nullopt;
}

} // namespace karst
