#include "engine/sweep/rejected_seeds.hpp"

#include "engine/core/hash.hpp"

namespace karst {

std::uint64_t seed_digest(std::uint64_t seed) { return hash_bytes(&seed, sizeof seed); }

RejectedSeeds::RejectedSeeds(std::vector<Row> rows, std::optional<std::uint64_t> unlisted_from,
                             std::optional<std::uint64_t> digest)
    : rows_(std::move(rows)), unlisted_from_(unlisted_from), digest_(digest) {
    std::sort(rows_.begin(), rows_.end());
    take_in(0);
    if (unlisted_from) return;
    digest_ = 0;
    for_each_seed([&](std::uint64_t seed) { *digest_ += seed_digest(seed); });
}

void RejectedSeeds::take_in(std::size_t first) {
    if (first == 0) seeds_ = 0;
    for (auto row = rows_.begin() + static_cast<std::ptrdiff_t>(first); row != rows_.end(); ++row) {
        if (row != rows_.begin() && row->seed == std::prev(row)->seed) continue;
        if (seeds_ == max_listed_rejects && lists(row->seed)) unlisted_from_ = row->seed;
        if (!lists(row->seed)) {
            rows_.erase(row, rows_.end());
            return;
        }
        ++seeds_;
    }
}

void RejectedSeeds::add(std::uint64_t seed, std::span<const Reason> reasons) {
    if (digest_) *digest_ += seed_digest(seed);
    if (!lists(seed)) return;
    const std::size_t held = rows_.size();
    const bool is_in_order = held == 0 || rows_.back().seed < seed;
    for (const Reason reason : reasons) rows_.push_back({seed, reason});
    if (!is_in_order) std::sort(rows_.begin(), rows_.end());
    take_in(is_in_order ? held : 0);
}

void RejectedSeeds::merge(const RejectedSeeds& other) {
    digest_ = digest_ && other.digest_ ? std::optional(*digest_ + *other.digest_) : std::nullopt;
    const bool ends_sooner = other.unlisted_from_ && lists(*other.unlisted_from_);
    if (ends_sooner) unlisted_from_ = other.unlisted_from_;
    if (!ends_sooner && (other.rows_.empty() || !lists(other.rows_.front().seed))) return;
    const auto held = std::ssize(rows_);
    const bool is_in_order = held == 0 || other.rows_.empty() || rows_.back() < other.rows_.front();
    rows_.insert(rows_.end(), other.rows_.begin(), other.rows_.end());
    if (!is_in_order) std::inplace_merge(rows_.begin(), rows_.begin() + held, rows_.end());
    take_in(is_in_order && !ends_sooner ? held : 0);
}

void RejectedSeeds::remove(Reason reason) {
    std::vector<Row> kept;
    for (const Row row : rows_)
        if (!std::binary_search(rows_.begin(), rows_.end(), Row{row.seed, reason})) kept.push_back(row);
    *this = {std::move(kept), std::nullopt, std::nullopt};
}

std::vector<Reason> RejectedSeeds::reasons_of(std::uint64_t seed) const {
    std::vector<Reason> reasons;
    for (auto row = std::lower_bound(rows_.begin(), rows_.end(), Row{seed, Reason(Fault::none)});
         row != rows_.end() && row->seed == seed; ++row)
        reasons.push_back(row->reason);
    return reasons;
}

} // namespace karst
