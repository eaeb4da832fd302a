#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace karst {

/// Identifies a file's content.
struct Fingerprint {
    std::uint64_t bytes = 0;
    std::string hash{}; ///< XXH3, as hash_text() gives it

    friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

/// The fingerprint of bytes that arrive in pieces. It does not depend on how they are cut.
class Fingerprinter {
public:
    Fingerprinter();
    Fingerprinter(const Fingerprinter&) = delete;
    Fingerprinter& operator=(const Fingerprinter&) = delete;
    ~Fingerprinter();

    void add(std::string_view bytes);
    /// Adds a file's first `most` bytes, or as many as can be read.
    void add_file(const std::string& path, std::uint64_t most = UINT64_MAX);

    [[nodiscard]] Fingerprint so_far() const;

private:
    struct State;
    std::unique_ptr<State> state_;
    std::uint64_t bytes_ = 0;
};

/// Eight digits: enough to notice a change, and too few to work out a key that was hashed.
std::string short_hash(std::string_view text);
std::string short_hash_of_file(const std::string& path);

} // namespace karst
