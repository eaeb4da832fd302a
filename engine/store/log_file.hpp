#pragma once

#include "engine/sweep/fingerprint.hpp"

#include "engine/io/output.hpp"
#include <optional>

namespace karst {

/// A file that grows while a sweep runs, and takes its name only when it is whole.
class LogFile {
public:
    /// A log that is lost with the process. It may be a stream.
    explicit LogFile(const std::string& path);

    /// A log that outlives the process, as PATH.TAG.part. Given what a checkpoint `saved` of it, it goes on from there
    /// and drops what came later. A `finished` one may have its name already. Throws Error if the saved bytes are gone.
    LogFile(const std::string& path, std::string_view tag, const std::optional<Fingerprint>& saved, bool finished);

    void write(std::string_view bytes);
    [[nodiscard]] Fingerprint fingerprint() const { return written_.so_far(); }

    /// Where a lasting log grows.
    [[nodiscard]] const std::string& part_path() const { return part_path_; }
    /// Where its rows are now, which for a finished one may be under its name.
    [[nodiscard]] const std::string& held_at() const { return lasting_ ? part_path_ : target_; }
    /// Gets a lasting log onto the disk for a checkpoint, and leaves it there from now on. Another thread may write.
    void sync();

    /// Gives a lasting log its name and returns null. For any other, returns the file that is left to commit.
    OutputFile* hand_over();

private:
    std::string target_;
    std::string part_path_;
    std::optional<OutputFile> passing_;
    std::optional<PartFile> lasting_;
    Fingerprinter written_;
};

} // namespace karst
