#pragma once
// What can be told from the text of a shell command without running it.

#include <string>
#include <string_view>
#include <vector>

namespace karst {

/// The command without the values of its variables: `TOKEN=swordfish ./gen` becomes `TOKEN=${TOKEN?} ./gen`.
/// A variable is a NAME=VALUE where the shell or `env` would set it, or anywhere if the name has no small letters.
/// A value that is only a seed's placeholder stays. Applying this twice changes nothing more.
/// Like all that follow, it throws Error for a command with thousands of quotes and brackets.
std::string without_variables(std::string_view command);

/// The command as it may be stored and shown. It also ends before the first word that is not plainly a program, a
/// script, an option's name or a seed: `./gen {seed} -p fish` becomes `./gen {seed} -p [hidden 1a2b3c4d]`. The hash
/// keeps commands apart. It depends on the text alone, and applying it twice changes nothing more.
std::string without_secrets(std::string_view command);

/// Whether the text ends as without_secrets() ends one.
bool has_hidden_part(std::string_view command);

/// What a program printed, without what without_secrets() takes from its command, if that is long enough to be a
/// secret.
std::string without_values_of(std::string_view command, std::string text);

struct CommandFile {
    std::string path;
    /// False for a variable's value, a redirection and a program on the PATH: they are private, written to, or differ
    /// from one machine to the next.
    bool is_part_of_generator = true;
};

/// The existing files that the command names: its program, its script, its data.
std::vector<CommandFile> files_named_by(std::string_view command);

/// The folders that it names, and those of the files that are part of the generator.
std::vector<std::string> folders_named_by(std::string_view command);

} // namespace karst
