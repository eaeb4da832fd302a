#include "engine/sweep/fingerprint.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/path.hpp"

#include <algorithm>
#include <fstream>

#define XXH_INLINE_ALL
#include <filesystem>
#include <xxhash.h>

namespace karst {

struct Fingerprinter::State {
    XXH3_state_t hash;
};

Fingerprinter::Fingerprinter() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->hash); }

Fingerprinter::~Fingerprinter() = default;

void Fingerprinter::add(std::string_view bytes) {
    XXH3_64bits_update(&state_->hash, bytes.data(), bytes.size());
    bytes_ += bytes.size();
}

void Fingerprinter::add_file(const std::string& path, std::uint64_t most) {
    std::ifstream file(path_of(path), std::ios::binary);
    std::string block(std::size_t{1} << 16, '\0');
    while (file && most > 0) {
        file.read(block.data(), static_cast<std::streamsize>(std::min<std::uint64_t>(block.size(), most)));
        add({block.data(), static_cast<std::size_t>(file.gcount())});
        most -= file.gcount();
    }
}

Fingerprint Fingerprinter::so_far() const { return {bytes_, hash_text(XXH3_64bits_digest(&state_->hash))}; }

std::string short_hash(std::string_view text) { return hash_text(hash_bytes(text.data(), text.size())).substr(8); }

std::string short_hash_of_file(const std::string& path) {
    Fingerprinter content;
    content.add_file(path);
    return content.so_far().hash.substr(8);
}

} // namespace karst
