#pragma once
// What can be told from the text of a shell command without running it.

#include <string>
#include <string_view>
#include <vector>

namespace karst {

/// The command as it may be stored and shown: `TOKEN=swordfish ./gen` becomes `TOKEN=${TOKEN?} ./gen`.
/// A variable is a NAME=VALUE where the shell or `env` would set it, or anywhere if the name has no small letters.
/// A value that is only a seed's placeholder stays. Applying this twice changes nothing more.
/// Like the next two, it throws Error for a command with thousands of quotes and brackets.
std::string without_variables(std::string_view command);

/// What a program printed, with `$TOKEN` for each value of its command's variables that is long enough to be a secret.
std::string without_values_of(std::string_view command, std::string text);

struct CommandFile {
    std::string path;
    /// False for a variable's value, a redirection and a program on the PATH: they are private, written to, or differ
    /// from one machine to the next.
    bool is_part_of_generator = true;
};

/// The existing files that the command names: its program, its script, its data.
std::vector<CommandFile> files_named_by(std::string_view command);

} // namespace karst
