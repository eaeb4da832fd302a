#include "engine/formats/read/flat_json.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/read/json_values.hpp"
#include "engine/formats/read/text_cells.hpp"
#include "engine/formats/write/json_line.hpp"

#include <gtest/gtest.h>
#include <random>

namespace karst::test {
namespace {

Json rebuilt(const FlatValue& value) {
    if (!value.is_array() && !value.is_object()) return value.tree();
    Json json = value.is_array() ? Json::array() : Json::object();
    for (auto place = value.begin(); place != value.end(); ++place)
        if (value.is_array())
            json.push_back(rebuilt(*place));
        else
            json[std::string(place.at->text())] = rebuilt(member(value, place.at->text()));
    EXPECT_EQ(json, value.tree());
    return json;
}

template <class Read> std::string outcome_of_reading(Read read) {
    std::size_t line = 0;
    try {
        return read(line).dump();
    } catch (const Error& error) {
        return concat(line, ": ", error.what());
    }
}

TEST(FlatJson, ReadsAndRefusesWhatTheTreeDoes) {
    const std::string whole =
        "{\"a\": [1, -2.5e3, 1e308, true, null, [], {}],\n\"b\": {\"c\": \"\\\"\\u00e9é\"}, \"a\": [0]}";
    std::vector<std::string> texts{
        whole, "", "[0e400]", "[9e308]", R"(["\udc00"])", std::string(65, '[') + std::string(65, ']')};
    std::mt19937 random(1);
    const std::string_view bytes = "{}[]\",:\\ \n019e-.u\xc3\x01";
    for (int i = 0; i < 2000; ++i) texts.emplace_back(whole)[random() % whole.size()] = bytes[random() % bytes.size()];
    for (const std::string& text : texts)
        EXPECT_EQ(outcome_of_reading([&](std::size_t& line) { return rebuilt(FlatJson(text, line).root()); }),
                  outcome_of_reading([&](std::size_t& line) { return parse_map_json(text, line); }))
            << text;
}

TEST(JsonLine, WritesWhatTheTreeDoes) {
    for (int byte = 0; byte < 256; ++byte) {
        const std::string text = std::string(40 * static_cast<std::size_t>(byte), '.') + static_cast<char>(byte);
        JsonLine line;
        line.open('{').field("text", text).field("none", std::vector<int>()).field("least", INT64_MIN).close('}');
        const Json tree{{"text", text}, {"none", Json::array()}, {"least", INT64_MIN}};
        EXPECT_EQ(line.finish(), tree.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    }
}

TEST(TextCells, AreFoundInRowsOfAnyLength) {
    std::mt19937 random(1);
    std::string row;
    for (Word expected = 0; row.size() < 64;) {
        row += "#.\xa3"[random() % 3];
        if (row.back() == '#') expected |= Word{1} << (row.size() - 1);
        EXPECT_EQ(cells_with(row, '#'), expected) << row.size();
    }
}

TEST(TextCells, EvenLinesHoldNoOtherLineFeed) {
    const auto is_wall = [](char first) { return first == '#'; };
    EXPECT_EQ(count_even_lines("#..\n#.#\n..#\n", 4, is_wall), 2U);
    EXPECT_EQ(count_even_lines("#..\n#.#", 4, is_wall), 1U);
    EXPECT_EQ(count_even_lines("#\n#\n", 4, is_wall), 0U);
}

} // namespace
} // namespace karst::test
