#include "engine/sweep/programs/command_text.hpp"

#include "engine/core/error.hpp"
#include "engine/core/path.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/fingerprint.hpp"
#include "engine/sweep/programs/imports.hpp"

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

constexpr std::string_view hidden_opening = "[hidden ";

bool is_alphanumeric(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); }

bool is_made_of(std::string_view word, std::string_view marks) {
    return std::all_of(word.begin(), word.end(), [&](char c) { return is_alphanumeric(c) || is_among(c, marks); });
}

/// `-p` and `--api-key`, but not `-pfish`.
bool is_option_name(std::string_view word) {
    if (word.size() == 2 && word[0] == '-') return word[1] > '9';
    return word.starts_with("--") && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string_view::npos;
}

/// `{seed}`, `#{seed}`, `--seed={seed}`, `SEED={seed}` and `{first}..{last}`.
bool is_seed_word(std::string_view word) {
    if (!has_placeholder(word)) return false;
    const std::size_t equals = word.find('=');
    if (equals != std::string_view::npos && !is_option_name(word.substr(0, equals)) && assigned_name(word).empty())
        return false;
    std::string rest(word.substr(equals + 1));
    for (const std::string_view name : placeholders)
        for (std::size_t at = 0; (at = rest.find(name)) != std::string::npos;) rest.erase(at, name.size());
    return rest.find_first_not_of("#.,:-'\"") == std::string::npos;
}

/// Where the first word begins that may be a secret, in a command without variables; its size if there is none.
std::size_t end_of_harmless_words(std::string_view command) {
    bool awaits_program = true;
    std::string_view rest = command;
    for (std::string_view word, before; !(word = take_shell_word(rest)).empty(); before = word) {
        const std::string_view name = assigned_name(word);
        if (!name.empty() && (word == concat(name, "=${", name, "?}") || is_seed_word(word))) continue;
        const bool is_path = word[0] != '-' && is_made_of(word, "_-./\\~");
        const bool is_operator = is_among(word[0], ";&|");
        const bool is_program = awaits_program || (!before.starts_with('-') && has_script_extension(word));
        if (!(is_path && is_program) && !is_operator && !is_option_name(word) && !is_seed_word(word) && word != "#")
            return static_cast<std::size_t>(word.data() - command.data());
        awaits_program = is_operator || word == "cd" || word == "env" || word == "exec";
    }
    return command.size();
}

/// The hidden words, and their pieces: a program may repeat only the password of a URL, or what follows `-p`.
/// The name of a file is no secret, and a message needs it.
std::vector<std::string> hidden_values_of(std::string_view command) {
    const std::string text = without_variables(command);
    std::string_view rest = std::string_view(text).substr(end_of_harmless_words(text));
    std::vector<std::string> values;
    const auto is_public = [](std::string_view word) {
        std::error_code absent;
        return is_option_name(word) || std::filesystem::exists(path_of(word), absent);
    };
    for (std::string_view word; !(word = take_shell_word(rest)).empty();) {
        const std::string value = unquoted(word);
        if (is_public(value)) continue;
        values.push_back(value);
        for (const std::string_view piece : split(value, " \t\n'\"=:@/?&,;(){}[]")) {
            if (is_public(piece)) continue;
            values.emplace_back(piece);
            if (piece.size() > 2 && piece[0] == '-') values.emplace_back(piece.substr(2));
        }
    }
    return values;
}

/// A short value counts only as a word of its own, and one of under three bytes not at all.
std::string without_hidden_values(std::string_view command, const std::string& text) {
    constexpr std::size_t shortest = 3;
    constexpr std::size_t shortest_within_a_word = 6;
    std::vector<bool> is_hidden(text.size());
    const auto is_in_word = [&](std::size_t at) { return at < text.size() && is_alphanumeric(text[at]); };
    for (const std::string& value : hidden_values_of(command))
        for (std::size_t at = 0; value.size() >= shortest && (at = text.find(value, at)) != std::string::npos; ++at)
            if (value.size() >= shortest_within_a_word || (!is_in_word(at - 1) && !is_in_word(at + value.size())))
                std::fill_n(is_hidden.begin() + static_cast<std::ptrdiff_t>(at), value.size(), true);
    std::string shown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!is_hidden[at]) shown += text[at];
        if (is_hidden[at] && (at == 0 || !is_hidden[at - 1])) shown += "[hidden]";
    }
    return shown;
}

class FileFinder {
public:
    void look_through(std::string_view command, bool is_private) {
        std::string_view before = ";";
        for (std::string_view word; !(word = take_shell_word(command)).empty(); before = word) {
            const std::string text = unquoted(word);
            const bool is_part = !is_private && before != ">";
            add(text, is_part);
            if (before == "-m") add_python_module(text, is_part);
            add(text.substr(text.find('=') + 1), is_part);
            if (text.starts_with("~/")) add_below("HOME", text.substr(2), is_part);
            if (text.find_first_of("/\\ ") == std::string::npos) add_below("PATH", text, false);
            if (before == "cd") folder_ /= path_of(text);
            if (text.size() < word.size() && text.find(' ') != std::string::npos) look_through(text, is_private);
        }
    }

    std::vector<CommandFile> files;
    std::vector<std::string> folders;

private:
    void add(const std::string& name, bool is_part) {
        const std::filesystem::path path = (folder_ / path_of(name)).lexically_normal();
        const auto is_known = [&](const CommandFile& file) { return file.path == path.string(); };
        std::error_code absent;
        if (std::filesystem::is_regular_file(path, absent) && std::none_of(files.begin(), files.end(), is_known))
            files.push_back({path.string(), is_part});
        if (is_part && path != path.root_path() && std::filesystem::is_directory(path, absent))
            folders.push_back(path.string());
    }

    void add_python_module(std::string name, bool is_part) {
        std::replace(name.begin(), name.end(), '.', '/');
        add(name + ".py", is_part);
    }

    void add_below(const char* variable, const std::string& name, bool is_part) {
        const char* value = std::getenv(variable);
        for (const std::string_view folder : split(value != nullptr ? value : "", ":"))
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

bool has_hidden_part(std::string_view command) {
    const std::size_t length = hidden_opening.size() + short_hash("").size() + 1;
    return command.size() >= length && command.substr(command.size() - length).starts_with(hidden_opening) &&
           command.ends_with(']');
}

std::string without_secrets(std::string_view command) {
    std::string text = without_variables(command);
    const std::size_t end = end_of_harmless_words(text);
    if (end == text.size() || (has_hidden_part(text) && end == text.rfind(hidden_opening))) return text;
    return concat(trim(text.substr(0, end)), end > 0 ? " " : "", hidden_opening, short_hash(text), ']');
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
    return without_hidden_values(command, text);
}

std::vector<CommandFile> files_named_by(std::string_view command) {
    FileFinder open;
    open.look_through(without_variables(command), false);
    FileFinder all;
    all.files = std::move(open.files);
    all.look_through(command, true);
    return std::move(all.files);
}

std::vector<std::string> folders_named_by(std::string_view command) {
    FileFinder finder;
    finder.look_through(command, false);
    for (const CommandFile& file : finder.files)
        if (file.is_part_of_generator) finder.folders.push_back(path_of(file.path).parent_path().string());
    return std::move(finder.folders);
}

} // namespace karst
