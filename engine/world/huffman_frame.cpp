// A zstd frame (RFC 8878) whose blocks hold nothing but literals. The library has no call for that: it searches the
// bytes, copies them and counts every one before it codes them, which takes about as long as the coding.

#include "engine/world/huffman_frame.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace karst {
namespace {

constexpr std::size_t least_coded_bytes = 4096;
constexpr std::size_t max_block_bytes = std::size_t{128} << 10;
constexpr int max_code_bits = 11;

/// Writes from the lowest bit up, and may spoil 8 bytes past its end.
class BitWriter {
public:
    explicit BitWriter(char* out) : out_(out) {}

    /// At most 56 bits from one flush to the next.
    void add(std::uint64_t value, unsigned count) {
        bits_ |= value << count_;
        count_ += count;
    }
    void flush() {
        std::memcpy(out_, &bits_, sizeof bits_);
        out_ += count_ / 8;
        bits_ >>= count_ & ~7U;
        count_ %= 8;
    }
    /// Ends a stream that is read backwards, from the bit before its last set one.
    char* close() {
        add(1, 8 - count_);
        flush();
        return out_;
    }

private:
    char* out_;
    std::uint64_t bits_ = 0;
    unsigned count_ = 0;
};

char* put_number(char* out, std::uint64_t value, std::size_t bytes) {
    std::memcpy(out, &value, bytes);
    return out + bytes;
}

/// By byte. A code of weight w takes 2^(w - 1) of the longest codes' places.
using Weights = std::array<std::uint8_t, 256>;

/// From a sample, so every byte gets a code. Each starts with no more than its share of the places. Then the one
/// that gains most by it doubles its own, until none are left.
Weights weigh_bytes(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t sample_every = 19;
    std::array<std::uint32_t, 256> counts{};
    for (std::size_t i = 0; i + sizeof(std::uint64_t) <= bytes.size(); i += sample_every * sizeof(std::uint64_t)) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[i], sizeof word);
        for (int shift = 0; shift < 64; shift += 8) ++counts[word >> shift & 0xff];
    }
    const std::uint32_t total = std::accumulate(counts.begin(), counts.end(), 0U);
    const std::uint32_t spare = (1 << max_code_bits) - 256;
    std::ptrdiff_t room = 1 << max_code_bits;
    Weights weights{};
    std::array<std::uint64_t, 256> heap{}; // of gains, each above its byte
    for (std::size_t byte = 0; byte < heap.size(); ++byte) {
        weights[byte] = static_cast<std::uint8_t>(std::bit_width(counts[byte] * spare / total | 1));
        room -= 1 << (weights[byte] - 1);
        heap[byte] = (2 * std::uint64_t{counts[byte]} + 1) << (max_code_bits - weights[byte] + 8) | byte;
    }
    std::make_heap(heap.begin(), heap.end());
    for (std::ptrdiff_t open = 256; room > 0;) {
        std::pop_heap(heap.begin(), heap.begin() + open);
        std::uint64_t& best = heap[open - 1];
        const auto byte = static_cast<std::uint8_t>(best);
        if (const int places = 1 << (weights[byte] - 1); places > room) {
            --open;
        } else {
            room -= places;
            ++weights[byte];
            best = best >> 9 << 8 | byte;
            std::push_heap(heap.begin(), heap.begin() + open);
        }
    }
    const int least = std::ranges::min(weights);
    for (std::uint8_t& weight : weights) weight = static_cast<std::uint8_t>(weight - least + 1);
    return weights;
}

/// The format wants so many weights coded with a table of states. One fixed table is short enough for any of them.
class WeightCoder {
public:
    constexpr WeightCoder() {
        for (unsigned weight = 0, state = 0; weight < shares.size(); ++weight)
            for (unsigned i = 0; i < shares[weight]; ++i, state = (state + 23) % states) weight_of_[state] = weight;
        std::array<unsigned, shares.size()> seen{};
        for (unsigned state = 0; state < states; ++state) before_[weight_of_[state]][seen[weight_of_[state]]++] = state;
    }

    /// The last weight follows from the others. Two states take turns, and the reader starts at the end.
    char* write(const Weights& weights, char* const start) const {
        BitWriter bits(write_shares(start + 1));
        std::array state{before_[weights[254]][0], before_[weights[253]][0]};
        for (std::size_t i = 253; i-- > 0;) {
            const auto count = static_cast<unsigned>(state_bits - std::countr_zero(shares[weights[i]]));
            bits.add(state[i % 2] % (1U << count), count);
            bits.flush();
            state[i % 2] = before_[weights[i]][state[i % 2] >> count];
        }
        bits.add(state[1] | state[0] << state_bits, 2 * state_bits);
        bits.flush();
        char* const end = bits.close();
        *start = static_cast<char>(end - start - 1);
        return end;
    }

private:
    static constexpr int state_bits = 5;
    static constexpr unsigned states = 1U << state_bits;
    static constexpr std::array<unsigned, max_code_bits + 1> shares{0, 8, 4, 4, 4, 4, 2, 2, 1, 1, 1, 1}; ///< by weight

    /// Those shares, as section 4.1.1 of the RFC spells them.
    static char* write_shares(char* out) { return put_number(out, 0x749b55554810, 6); }

    std::array<unsigned, states> weight_of_{};
    std::array<std::array<unsigned, 8>, shares.size()> before_{}; ///< by weight and the upper bits of the next state
};

class ByteCoder {
public:
    explicit ByteCoder(const Weights& weights) {
        std::array<std::uint32_t, max_code_bits + 2> first_place{}; // by weight
        for (const std::size_t weight : weights) first_place[weight + 1] += 1U << (weight - 1);
        for (std::size_t weight = 1; weight < first_place.size(); ++weight)
            first_place[weight] += first_place[weight - 1];
        for (std::size_t byte = 0; byte < weights.size(); ++byte) {
            const int shift = weights[byte] - 1;
            const auto length = static_cast<unsigned>(std::countr_zero(first_place.back()) - shift);
            entries_[byte] = std::uint64_t{first_place[weights[byte]] >> shift} << (64 - length) | length;
            first_place[weights[byte]] += 1U << shift;
        }
    }

    char* write_stream(std::span<const std::uint8_t> bytes, char* out) const {
        constexpr std::size_t group_bytes = 56 / max_code_bits;
        BitWriter bits(out);
        std::size_t left = bytes.size();
        const auto add = [&](std::size_t count) {
            std::uint64_t codes = 0;
            std::uint64_t lengths = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint64_t entry = entries_[bytes[--left]];
                codes = codes >> (entry & 63) | entry;
                lengths += entry;
            }
            bits.add(codes >> (-lengths & 63), lengths & 63);
            bits.flush();
        };
        while (left % group_bytes != 0) add(1);
        while (left > 0) add(group_bytes);
        return bits.close();
    }

private:
    /// By byte: its code in the highest bits and the length in the lowest, so that one load serves for both.
    std::array<std::uint64_t, 256> entries_{};
};

/// Returns its end, or null if it is no shorter than the bytes.
char* write_block(std::span<const std::uint8_t> bytes, bool is_last, char* const start) {
    static constexpr WeightCoder weight_coder;
    const Weights weights = weigh_bytes(bytes);
    const ByteCoder coder(weights);
    char* const literals = start + 3 + 5; // past the headers of the block and of its literals
    char* const stream_sizes = weight_coder.write(weights, literals);
    char* end = stream_sizes + 6;
    for (std::size_t stream = 0, quarter = (bytes.size() + 3) / 4; stream < 4; ++stream) {
        char* const begin = end;
        end = coder.write_stream(bytes.subspan(stream * quarter, std::min(quarter, bytes.size() - stream * quarter)),
                                 begin);
        if (stream < 3) put_number(stream_sizes + 2 * stream, static_cast<std::uint64_t>(end - begin), 2);
    }
    constexpr std::uint64_t coded_in_four_streams = 0b1110;
    constexpr std::uint64_t compressed_block = 0b100;
    put_number(start + 3, coded_in_four_streams | bytes.size() << 4 | static_cast<std::uint64_t>(end - literals) << 22,
               5);
    *end++ = 0; // no matches follow
    put_number(start, (is_last ? 1 : 0) | compressed_block | static_cast<std::uint64_t>(end - start - 3) << 3, 3);
    return end - start < std::ssize(bytes) ? end : nullptr;
}

} // namespace

std::size_t write_huffman_frame(std::span<const std::uint8_t> bytes, char* const out) {
    constexpr std::uint64_t magic = 0xfd2fb528;
    constexpr std::uint64_t one_segment_of_stated_size = 0xa0;
    if (bytes.size() < least_coded_bytes) return 0;
    char* end = put_number(put_number(out, magic | one_segment_of_stated_size << 32, 5), bytes.size(), 4);
    for (std::size_t blocks = (bytes.size() + max_block_bytes - 1) / max_block_bytes; blocks > 0; --blocks) {
        const std::size_t size = bytes.size() / blocks;
        end = write_block(bytes.first(size), blocks == 1, end);
        if (end == nullptr) return 0;
        bytes = bytes.subspan(size);
    }
    return static_cast<std::size_t>(end - out);
}

} // namespace karst
