#include "engine/sweep/programs/command_text.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

namespace karst {
namespace {

constexpr std::string_view shell_blanks = " \t\r";
constexpr std::string_view shell_separators = ";&|()\n";
constexpr std::array<std::string_view, 3> placeholders{"{seed}", "{first}", "{last}"};

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Where the quotes or brackets that open at `at` close, or else the end of the text.
std::size_t end_of_group(std::string_view text, std::size_t at) {
    const char opening = text[at];
    const char closing = opening == '(' ? ')' : opening == '{' ? '}' : opening;
    for (int depth = 1; ++at < text.size();) {
        if (text[at] == '\\' && opening != '\'') {
            ++at;
        } else if (text[at] == closing) {
            if (--depth == 0) return at;
        } else if (text[at] == opening) {
            ++depth;
        }
    }
    return text.size();
}

/// A word with its quotes, or one character of an operator. Empty at the end.
std::string_view take_shell_word(std::string_view& text) {
    const auto is_operator = [](char c) { return is_among(c, shell_separators) || c == '<' || c == '>'; };
    text.remove_prefix(std::min(text.find_first_not_of(shell_blanks), text.size()));
    std::size_t end = 0;
    for (; end < text.size() && !is_among(text[end], shell_blanks) && !is_operator(text[end]); ++end) {
        if (text[end] == '\\')
            ++end;
        else if (is_among(text[end], "'\"`"))
            end = end_of_group(text, end);
        else if (text.substr(end, 2) == "$(" || text.substr(end, 2) == "${")
            end = end_of_group(text, end + 1);
    }
    const std::string_view word = text.substr(0, std::max<std::size_t>(end, 1));
    text.remove_prefix(word.size());
    return word;
}

/// A backslash before a letter stays, as it does in a path on Windows.
std::string unquoted(std::string_view word) {
    std::string text;
    for (std::size_t at = 0; at < word.size(); ++at) {
        if (is_among(word[at], "'\"")) {
            const std::size_t end = end_of_group(word, at);
            text += word.substr(at + 1, end - at - 1);
            at = end;
        } else {
            if (word[at] == '\\' && at + 1 < word.size() && is_among(word[at + 1], " '\"\\$&;|()<>")) ++at;
            text += word[at];
        }
    }
    return text;
}

/// The name, if the word starts with NAME=.
std::string_view assigned_name(std::string_view word) {
    const std::size_t end = word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789");
    const bool assigns = end != std::string_view::npos && word[end] == '=' && !word.substr(end).starts_with("==");
    return assigns && !is_among(word[0], "0123456789") ? word.substr(0, end) : std::string_view();
}

bool is_capital_name(std::string_view name) {
    return !name.empty() && std::none_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

bool has_placeholder(std::string_view text) {
    return std::any_of(placeholders.begin(), placeholders.end(),
                       [&](std::string_view name) { return text.find(name) != std::string_view::npos; });
}

/// Both point into the command.
struct Variable {
    std::string_view name;
    std::string_view value;
};

void find_variables(std::string_view command, bool is_shell, std::vector<Variable>& found);

/// `word` may also be as in -e "NAME=a b", --env=NAME=a, $env:NAME='a', or sh -c 'NAME=a ./gen {seed}'.
void find_variables_in_word(std::string_view word, bool may_assign, bool is_script, std::vector<Variable>& found) {
    for (const std::string_view prefix : {"--env=", "$env:"})
        if (word.starts_with(prefix)) return find_variables_in_word(word.substr(prefix.size()), true, false, found);
    if (const std::string_view name = assigned_name(word); is_capital_name(name) || (may_assign && !name.empty()))
        return found.push_back({name, word.substr(name.size() + 1)});
    for (std::size_t at = 0; (at = word.find_first_of("'\"`(", at)) != std::string_view::npos; ++at) {
        const std::size_t end = end_of_group(word, at);
        const std::string_view inside = word.substr(at + 1, end - at - 1);
        const std::string_view name = assigned_name(inside);
        if (!is_script && !has_placeholder(inside) && (is_capital_name(name) || (may_assign && !name.empty())))
            found.push_back({name, inside.substr(name.size() + 1)});
        else
            find_variables(inside, is_script, found);
        at = end;
    }
}

/// Unless `is_shell`, the text may be in any language, so only capital names count.
void find_variables(std::string_view command, bool is_shell, std::vector<Variable>& found) {
    constexpr std::array<std::string_view, 9> setters{"env",  "export", "set", "sudo", "time",
                                                      "then", "do",     "{",   "--env"};
    bool may_assign = true;
    std::array<std::string_view, 2> before{};
    for (std::string_view word; !(word = take_shell_word(command)).empty(); before = {before[1], word}) {
        const bool is_script = before[0].ends_with("sh") && before[1].starts_with('-') && before[1].ends_with('c');
        const bool is_of_docker = before[1] == "-e" && !assigned_name(word).empty();
        find_variables_in_word(word, is_shell && (may_assign || is_of_docker), is_script, found);
        may_assign = is_among(word[0], shell_separators) || word.ends_with("/env") ||
                     std::find(setters.begin(), setters.end(), word) != setters.end() ||
                     (may_assign && (word[0] == '-' || !assigned_name(word).empty()));
    }
}

/// In the order of the text.
std::vector<Variable> variables_of(std::string_view command) {
    constexpr std::ptrdiff_t most_groups = 4096; // they may all nest, and a result's file may hold any text
    if (std::count_if(command.begin(), command.end(), [](char c) { return is_among(c, "'\"`("); }) > most_groups)
        throw Error(concat("a command may have at most ", most_groups, " quotes and brackets; put it in a script"));
    std::vector<Variable> variables;
    find_variables(command, true, variables);
    std::erase_if(variables, [](const Variable& variable) {
        const std::string value = unquoted(variable.value);
        return value.empty() || std::find(placeholders.begin(), placeholders.end(), value) != placeholders.end();
    });
    return variables;
}

class FileFinder {
public:
    void look_through(std::string_view command, bool is_private) {
        std::string_view before = ";";
        for (std::string_view word; !(word = take_shell_word(command)).empty(); before = word) {
            const std::string text = unquoted(word);
            const bool is_part = !is_private && before != ">";
            if (before == "cd") folder_ /= path_of(text);
            add(text, is_part);
            if (before == "-m") add_python_module(text, is_part);
            add(text.substr(text.find('=') + 1), is_part);
            if (text.starts_with("~/")) add_below("HOME", text.substr(2), is_part);
            if (text.find_first_of("/\\ ") == std::string::npos) add_below("PATH", text, false);
            if (text.size() < word.size() && text.find(' ') != std::string::npos) look_through(text, is_private);
        }
    }

    std::vector<CommandFile> files;

private:
    void add(const std::string& name, bool is_part) {
        const std::filesystem::path path = (folder_ / path_of(name)).lexically_normal();
        const auto is_known = [&](const CommandFile& file) { return file.path == path.string(); };
        if (std::error_code absent;
            std::filesystem::is_regular_file(path, absent) && std::none_of(files.begin(), files.end(), is_known))
            files.push_back({path.string(), is_part});
    }

    void add_python_module(std::string name, bool is_part) {
        std::replace(name.begin(), name.end(), '.', '/');
        add(name + ".py", is_part);
    }

    void add_below(const char* variable, const std::string& name, bool is_part) {
        const char* folders = std::getenv(variable);
        for (const std::string_view folder : split(folders != nullptr ? folders : "", ":"))
            add(concat(folder, '/', name), is_part);
    }

    std::filesystem::path folder_;
};

} // namespace

std::string without_variables(std::string_view command) {
    std::string text;
    std::size_t done = 0;
    for (const auto& [name, value] : variables_of(command)) {
        const auto at = static_cast<std::size_t>(value.data() - command.data());
        text += concat(command.substr(done, at - done), "${", name, "?}");
        done = at + value.size();
    }
    return concat(text, command.substr(done));
}

std::string without_values_of(std::string_view command, std::string text) {
    constexpr std::size_t shortest_secret = 4;
    for (const Variable& variable : variables_of(command)) {
        const std::string value = unquoted(variable.value);
        const std::string name = concat('$', variable.name);
        if (value.size() < shortest_secret) continue;
        for (std::size_t at = 0; (at = text.find(value, at)) != std::string::npos; at += name.size())
            text.replace(at, value.size(), name);
    }
    return text;
}

std::vector<CommandFile> files_named_by(std::string_view command) {
    FileFinder open;
    open.look_through(without_variables(command), false);
    FileFinder all;
    all.files = std::move(open.files);
    all.look_through(command, true);
    return std::move(all.files);
}

} // namespace karst
