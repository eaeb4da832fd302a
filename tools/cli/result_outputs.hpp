#pragma once

#include "engine/io/output.hpp"
#include "engine/sweep/result.hpp"
#include "tools/cli/command.hpp"

namespace karst::cli {

/// What becomes of a finished SweepResult: the summary, the files and the gate.
class ResultOutputs {
public:
    static Options options();

    /// Opens the files at once, so that a bad path is refused before any work.
    explicit ResultOutputs(const Arguments& arguments);

    [[nodiscard]] bool has_limit() const { return max_rejected_.has_value(); }

    /// Publishes its own files and `others`. `recipe_words` is from shell_words(). `gap` says why the command
    /// will fail whatever the gate says, if it will.
    Status deliver(const SweepResult& result, std::string_view recipe_words, std::vector<OutputFile*> others = {},
                   const std::string& gap = "");

private:
    /// Why the result fails the gate; empty if it passes.
    [[nodiscard]] std::string failure_of(const SweepResult& result) const;

    std::optional<double> max_rejected_;
    bool wants_pack_;
    std::optional<OutputFile> json_;
    std::optional<OutputFile> html_;
    std::optional<OutputFile> junit_;
};

Option junit_option();

/// Puts the files in place, and only then prints `summary`: to standard error if a file has taken standard output.
void publish(const std::string& summary, const std::vector<OutputFile*>& files);

} // namespace karst::cli
