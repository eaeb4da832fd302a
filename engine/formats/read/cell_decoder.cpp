#include "engine/formats/read/cell_decoder.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace karst {
namespace {

template <class Number> std::optional<Number> parsed(std::string_view text) {
    Number value{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

/// "7", "3..9" or "3..", which has no upper end.
std::optional<std::array<std::int64_t, 2>> parse_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = whole_number(text.substr(0, dots));
    auto last = first;
    if (dots != std::string_view::npos) last = text.ends_with("..") ? INT64_MAX : whole_number(text.substr(dots + 2));
    if (!first || !last) return std::nullopt;
    return std::array{*first, *last};
}

bool is_letter(std::string_view character) { return (character[0] | 0x20) >= 'a' && (character[0] | 0x20) <= 'z'; }

bool is_built_in_tile(Mark mark) { return mark.kind == Mark::Kind::tile && mark.number < built_in_tiles; }

Tile tile_under(Mark mark, const Legend& legend) {
    if (mark.kind == Mark::Kind::stack) return legend.stacks[mark.number].tile;
    return mark.kind == Mark::Kind::tile ? mark.tile() : Tile::floor;
}

template <class Map, class Key> Meaning looked_up(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found == map.end() ? Meaning() : found->second;
}

} // namespace

std::optional<std::int64_t> whole_number(std::string_view text) {
    if (const auto integer = parsed<std::int64_t>(text)) return integer;
    if (const auto real = parsed<double>(text); real && std::abs(*real) < 0x1p53 && *real == std::floor(*real))
        return static_cast<std::int64_t>(*real);
    const std::string word = lower_case(text);
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    return std::nullopt;
}

CellDecoder::Values::Values(std::string_view list) {
    if (list.empty()) return;
    for (const std::string_view written : split(list, ",")) {
        const std::string_view value = trim(written);
        const auto range = parse_range(value);
        words.emplace_back(value);
        if (range) ranges.push_back(*range);
        if (range && value.find("..") != std::string_view::npos) continue;
        characters += written.empty() ? "," : range || (words.size() > 1 && !value.empty()) ? value : written;
    }
    for (char digit = '0'; digit <= '9'; ++digit)
        if (has_number(digit - '0')) characters += digit;
}

bool CellDecoder::Values::has_number(std::int64_t number) const {
    return std::any_of(ranges.begin(), ranges.end(),
                       [&](const auto& range) { return number >= range[0] && number <= range[1]; });
}

bool CellDecoder::Values::has_character(std::string_view character) const {
    return characters.find(character) != std::string::npos;
}

bool CellDecoder::Values::has_word(std::string_view word) const {
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string& own) { return lower_case(own) == lower_case(word); });
}

bool CellDecoder::Values::has_any(const Aliases& value) const {
    const auto has = [&](const std::string& word) { return !word.empty() && has_word(word); };
    return (value.number && has_number(*value.number)) || std::any_of(value.words.begin(), value.words.end(), has);
}

CellDecoder::CellDecoder(const MapOptions& options)
    : wall_(options.wall), floor_(options.floor), legend_(options.legend) {
    for (const Mark mark : legend_->marks()) learn(mark);
    for (const Stack& stack : legend_->stacks) symbols_.emplace(stack.symbols, *legend_->of_symbol(stack.symbols));
    states_words_ = !words_.empty() || legend_->tiles.size() > built_in_tiles;
    for (const Mark mark : legend_->marks())
        if (!is_built_in_tile(mark)) words_.emplace(lower_case((*legend_)[mark].name), mark);
    std::stable_sort(ranges_.begin(), ranges_.end(), [](const auto& a, const auto& b) {
        const auto width = [](Range range) { return static_cast<std::uint64_t>(range[1]) - range[0]; };
        return width(a.first) < width(b.first);
    });
    for (char byte = ' '; byte <= '~'; ++byte) {
        const std::string_view character(&byte, 1);
        named_[byte] = wall_.has_character(character) || floor_.has_character(character) || stated_character(character);
    }
    for (const Mark mark : Legend::built_in()->marks())
        for (const unsigned char byte : (*legend_)[mark].symbols) named_[byte] = true;

    for (const Script script : {Script::symbols, Script::digits, Script::moving_ai}) {
        Table& table = tables_[static_cast<std::size_t>(script)];
        for (char character = ' '; character <= '~'; ++character)
            table.meanings[character] = of_character({&character, 1}, script);
    }
    for (char byte = '!'; byte <= '~'; ++byte) {
        const Meaning symbol = table(Script::symbols).meanings[byte];
        const Meaning digit = table(Script::digits).meanings[byte];
        sure_[byte] = named_[byte] && symbol && symbol != letter_mark && (is_given() || !digit || digit == symbol);
    }
}

void CellDecoder::learn(Mark mark) {
    const Look& look = (*legend_)[mark];
    if (!is_built_in_tile(mark) || look.symbols != (*Legend::built_in())[mark].symbols)
        for (const std::string_view symbol : characters_of(look.symbols)) symbols_.emplace(symbol, mark);
    for (const std::string& value : look.values) {
        const std::optional<Range> range = parse_range(value);
        if (!range)
            words_.emplace(value, mark);
        else if ((*range)[0] == (*range)[1])
            numbers_.emplace((*range)[0], mark);
        else
            ranges_.emplace_back(*range, mark);
    }
}

std::vector<std::string> CellDecoder::words() const {
    std::vector<std::string> all = wall_.words;
    all.insert(all.end(), floor_.words.begin(), floor_.words.end());
    return all;
}

Meaning CellDecoder::stated_exactly(std::int64_t id) const { return looked_up(numbers_, id); }

Meaning CellDecoder::stated_id(std::int64_t id) const {
    if (const Meaning exact = stated_exactly(id)) return exact;
    for (const auto& [range, mark] : ranges_)
        if (id >= range[0] && id <= range[1]) return mark;
    return std::nullopt;
}

Meaning CellDecoder::stated_number(std::int64_t number) const {
    if (const Meaning by_value = stated_id(number); by_value || number < 0 || number > 9) return by_value;
    const auto digit = static_cast<char>('0' + number);
    return looked_up(symbols_, std::string_view(&digit, 1));
}

Meaning CellDecoder::stated_character(std::string_view character) const {
    if (const Meaning by_symbol = looked_up(symbols_, character)) return by_symbol;
    return character[0] >= '0' && character[0] <= '9' ? stated_id(character[0] - '0') : std::nullopt;
}

Meaning CellDecoder::stated_word(const std::string& word) const { return looked_up(words_, word); }

// An option that agrees with the legend leaves it its say: a lock that --floor names is still a lock.
Meaning CellDecoder::settle(bool is_wall, bool is_floor, Meaning stated, Meaning usual) const {
    if (is_wall && is_floor) return std::nullopt;
    if (is_wall || is_floor) {
        if (stated && (*legend_)[tile_under(*stated, *legend_)].walk == is_floor) return stated;
        return is_wall ? wall_mark : floor_mark;
    }
    if (stated) return stated;
    if (!is_given()) return usual;
    if (wall_.is_given() && floor_.is_given()) return std::nullopt;
    return wall_.is_given() ? floor_mark : wall_mark;
}

Meaning CellDecoder::of_number(std::int64_t number) const {
    Meaning usual;
    if (number == 0 || number == 1) usual = number == 0 ? floor_mark : wall_mark;
    return settle(wall_.has_number(number), floor_.has_number(number), stated_number(number), usual);
}

Meaning CellDecoder::usual_character(std::string_view character, Script script) const {
    const auto is_among = [&](std::string_view all) { return all.find(character) != std::string_view::npos; };
    if (script == Script::symbols) {
        const Meaning own = legend_->of_symbol(character);
        return !own && is_letter(character) ? letter_mark : own;
    }
    if (is_among(script == Script::digits ? "0" : ".GSgs")) return floor_mark;
    if (is_among(script == Script::digits ? "1" : "@OTWotw")) return wall_mark;
    return std::nullopt;
}

// A letter that is floor only because --wall leaves it out is still an item.
Meaning CellDecoder::of_character(std::string_view character, Script script) const {
    const bool is_floor = floor_.has_character(character);
    const Meaning stated = stated_character(character);
    const Meaning usual = usual_character(character, script);
    const Meaning meaning = settle(wall_.has_character(character), is_floor, stated, usual);
    const bool is_terrain = is_floor || stated || (usual && usual != letter_mark);
    return meaning == floor_mark && is_letter(character) && !is_terrain ? letter_mark : meaning;
}

Meaning CellDecoder::of_value(std::string_view value) const {
    if (const auto number = whole_number(value)) return of_number(*number);
    const bool is_character = first_character(value) == value;
    if (is_character && stated_character(value)) return of_character(value);
    const std::string word = lower_case(value);
    if (stated_word(word)) return of({.words = {word}});
    for (const Stack& stack : legend_->stacks)
        if (stack.name == value) return of_character(stack.symbols);
    if (is_given() && is_numeric()) return std::nullopt;
    if (!is_character) return of({.words = {word}});
    const Meaning meaning = of_character(value);
    return meaning == letter_mark && !is_given() ? std::nullopt : meaning;
}

Meaning CellDecoder::of(const Aliases& value) const {
    Meaning stated = value.stated;
    Meaning usual = value.usual;
    if (!stated && value.number) stated = stated_exactly(*value.number);
    for (const std::string& word : value.words) {
        if (!stated) stated = stated_word(word);
        if (const Meaning built_in = Legend::built_in()->named(word)) usual = built_in;
    }
    if (!stated && value.number) stated = stated_id(*value.number); // a range says less than a word
    return settle(names_as_wall(value), names_as_floor(value), stated, usual);
}

} // namespace karst
