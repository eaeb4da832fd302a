#pragma once

#include "engine/core/geometry.hpp"
#include "engine/recipe/setting.hpp"

#include <optional>

namespace karst {

/// Reads the keys of one table of a recipe. A wrong value throws an Error that names its place and key.
/// Each value read, or default taken, goes into the resolved table.
class Fields {
public:
    /// `prefix` is put before keys in messages, as in "noise.".
    Fields(const Setting& table, std::string prefix);

    void refuse_keys_but(const std::vector<std::string_view>& known) const;
    /// Refuses the two keys together.
    void refuse_both(std::string_view key, std::string_view other) const;
    [[noreturn]] void refuse(std::string_view key, std::string_view why) const;

    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] const Setting* find(std::string_view key) const { return table_.find(key); }

    std::int64_t long_integer(std::string_view key, std::int64_t least, std::int64_t most, std::int64_t fallback);
    int integer(std::string_view key, int least, int most, int fallback) {
        return static_cast<int>(long_integer(key, least, most, fallback));
    }
    double number(std::string_view key, double least, double most, double fallback);
    double share(std::string_view key, double fallback) { return number(key, 0, 1, fallback); }
    bool flag(std::string_view key, bool fallback);
    std::string text(std::string_view key, std::string_view fallback);
    /// The position of the value among `names`, whatever its letter case. The first is the default.
    std::size_t choice(std::string_view key, const std::vector<std::string_view>& names);

    /// `count` finite numbers from a list that is, or lies in, the key's value; `form` shows what was expected.
    /// This and the next two record nothing: see resolve().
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
    template <class T> T get(std::string_view key, T fallback, std::string_view expected) const;

    const Setting& table_;
    std::string prefix_;
    Setting resolved_;
};

} // namespace karst
