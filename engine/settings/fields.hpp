#pragma once

#include "engine/core/geometry.hpp"
#include "engine/settings/setting.hpp"

#include <optional>

namespace karst {

/// The words that a key may have as its value. The first is the default.
using Choices = std::vector<std::string_view>;

/// A key of a table: reading, refusals and help all come from here.
struct Key {
    /// A key that is added to a released table stays out of the resolved recipe while it has its default. So the
    /// recipe keeps its identity, and checkpoints and shards of earlier releases go on.
    enum Age : std::uint8_t { first, added };

    std::string_view name;
    std::variant<std::monostate, bool, std::int64_t, double, std::string_view, Choices> fallback;
    std::string_view help;
    Age age = first;

    /// The help with the default or the choices. A help that ends in brackets has told its default itself.
    [[nodiscard]] std::string full_help() const;
};
using Keys = std::vector<Key>;

/// Reads the keys of one table of a recipe, which must outlive it. A wrong value throws an Error that names its place
/// and key. Each value read, or default taken, goes into the resolved table.
class Fields {
public:
    /// Refuses all other keys. `prefix` is put before keys in messages, as in "noise.".
    Fields(const Setting& table, std::string prefix, Keys keys);
    /// For a first look at a table whose other keys depend on this one.
    static Fields only(const Setting& table, std::string prefix, Key key);

    [[noreturn]] void refuse_table(std::string_view why) const;
    /// Refuses the two keys together.
    void refuse_both(std::string_view key, std::string_view other) const;
    [[noreturn]] void refuse(std::string_view key, std::string_view why) const;

    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] const Setting* find(std::string_view key) const { return table_->find(key); }

    /// For a default that depends on other values.
    void set_fallback(std::string_view key, decltype(Key::fallback) fallback) {
        key_named(key).fallback = std::move(fallback);
    }

    [[nodiscard]] bool has_fallback(std::string_view key) {
        return !std::holds_alternative<std::monostate>(key_named(key).fallback);
    }

    /// Lets each number be { first = A, last = B }, and reads such a one at this floor of a run.
    void read_at_floor(int floor, int floors) {
        floor_ = floor;
        floors_ = floors;
    }
    /// Whether a number read so far had that form.
    [[nodiscard]] bool varies_by_floor() const { return varies_; }

    std::int64_t long_integer(std::string_view key, std::int64_t least, std::int64_t most);
    int integer(std::string_view key, int least, int most) { return static_cast<int>(long_integer(key, least, most)); }
    double number(std::string_view key, double least, double most);
    double share(std::string_view key) { return number(key, 0, 1); }
    bool flag(std::string_view key);
    std::string text(std::string_view key);
    /// The position of the value among the key's choices, or among `names`, whatever its letter case.
    std::size_t choice(std::string_view key) { return choice(key, std::get<Choices>(key_named(key).fallback)); }
    std::size_t choice(std::string_view key, const Choices& names);

    /// A text, a whole number or a list of those; none if the key is absent. This and the next three record nothing:
    /// see resolve().
    [[nodiscard]] std::vector<std::string> words(std::string_view key) const;
    /// `count` finite numbers from a list that is, or lies in, the key's value; `form` shows what was expected.
    [[nodiscard]] std::vector<double> numbers(std::string_view key, const Setting& list, std::size_t count,
                                              std::string_view form) const;
    /// [x, y] inside `area`.
    [[nodiscard]] Point point(std::string_view key, const Setting& pair, Rect area) const;
    /// A list of strings, or one string of several lines. Blank rows and blanks round a row are dropped.
    [[nodiscard]] std::vector<std::string> rows(std::string_view key, const Setting& text) const;

    void resolve(std::string_view key, Setting setting) { resolved_.put(key, std::move(setting)); }
    template <class T> void resolve_list(std::string_view key, const std::vector<T>& values) {
        resolve(key, list_of(values));
    }
    template <class T> static Setting list_of(const std::vector<T>& values) {
        Setting::List list;
        for (const T& value : values) list.push_back({value});
        return {std::move(list)};
    }
    static Setting pair_of(Point cell) { return list_of<std::int64_t>({cell.x, cell.y}); }
    Setting take_resolved() { return std::move(resolved_); }

private:
    Fields(const Setting& table, std::string prefix);
    Key& key_named(std::string_view name);
    template <class T> std::optional<T> fallback(std::string_view key);
    template <class T> T get(std::string_view key, std::string_view expected);
    template <class T> T record(std::string_view key, T value);
    template <class T> std::optional<std::pair<T, T>> ends_of_ramp(std::string_view key, T least, T most);

    const Setting* table_;
    Keys keys_;
    std::string prefix_;
    Setting resolved_;
    int floor_ = 0; ///< 0 where numbers cannot vary
    int floors_ = 0;
    bool varies_ = false;
};

/// The tables [HEADING.NAME] under a setting, which may be null. Throws Error if it is no table.
const Setting::Table& named_tables(const Setting* tables, std::string_view heading);

} // namespace karst
