#pragma once

#include "engine/formats/files.hpp"
#include "engine/sweep/result.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

/// What becomes of a finished SweepResult: the summary, the files and the gate.
class ResultOutputs {
public:
    static Options options();

    /// Opens the files at once, so that a bad path is refused before any work.
    explicit ResultOutputs(const Arguments& arguments);

    /// Writes everything, and only then commits its own files and `others`. The summary goes to standard error if a
    /// file has taken standard output. `recipe_words` is RecipeSource::shell_words().
    Status deliver(const SweepResult& result, std::string_view recipe_words, std::vector<OutputFile*> others = {});

private:
    std::optional<double> max_rejected_;
    std::optional<OutputFile> json_;
    std::optional<OutputFile> html_;
};

/// Prints `summary`, to standard error if a file has taken standard output, and commits the files once all are on disk.
void publish(const std::string& summary, const std::vector<OutputFile*>& files);

/// Throws Error if the option `output` names a file that one of `inputs` names.
void refuse_overwriting(const Arguments& arguments, const std::string& output, const std::vector<std::string>& inputs);

/// Throws Error if two of these options name the same file.
void refuse_shared_paths(const Arguments& arguments, const std::vector<std::string>& options);

} // namespace karst::cli
