#include "engine/play/solve/state.hpp"
#include "engine/core/hash.hpp"

#include <algorithm>

namespace karst::play {

void State::begin_empty_handed(const Zones& zones, Node start) {
    first_flags_ = 1 + zones.key_kinds();
    first_crate_ = first_flags_ + (zones.flag_count() + 31) / 32;
    const std::vector<Game::Thing>& crates = zones.game().crates();
    words_.assign(first_crate_ + crates.size(), 0);
    for (std::size_t crate = crates.size(); crate-- > 0;) move_crate(zones, crate, zones.at(crates[crate].at));
    set_place(start);
    visit(zones, start);
}

void State::begin(const Zones& zones, Node start) {
    begin_empty_handed(zones, start);
    for (int key = 0; key < zones.key_kinds(); ++key) set_held(key, held(key) + zones.game().keys()[key].in_hand);
}

// Like crates are kept in order, so that it makes no difference which stands where.
void State::move_crate(const Zones& zones, std::size_t crate, Node to) {
    const std::vector<Game::Thing>& kinds = zones.game().crates();
    Node* nodes = words_.data() + first_crate_;
    for (; crate + 1 < kinds.size() && kinds[crate + 1].kind == kinds[crate].kind && nodes[crate + 1] < to; ++crate)
        nodes[crate] = nodes[crate + 1];
    for (; crate > 0 && kinds[crate - 1].kind == kinds[crate].kind && nodes[crate - 1] > to; --crate)
        nodes[crate] = nodes[crate - 1];
    nodes[crate] = to;
}

void State::visit(const Zones& zones, Node node) {
    const Zone& zone = zones[node];
    if (is_closed_gate(zone)) {
        set(zone.opened);
        set_held(zone.needs, held(zone.needs) - 1);
    }
    if (has_keys_left(zone)) {
        set(zone.taken);
        for (const int key : zones.keys_in(node)) set_held(key, held(key) + 1);
    }
}

void States::clear() {
    constexpr std::size_t first_slots = 32;
    words_.clear();
    slots_.assign(first_slots, none);
    count_ = 0;
}

std::uint32_t& States::slot_for(const std::uint32_t* words, std::size_t length) {
    for (std::uint64_t hash = hash_bytes(words, length * sizeof *words);; ++hash) {
        std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
        if (slot == none || std::equal(words, words + length, words_.data() + slot * length)) return slot;
    }
}

std::pair<std::uint32_t, bool> States::add(const State& state, Budget& budget) {
    constexpr std::size_t overhead = 16;
    const std::size_t length = state.words_.size();
    budget.spend(length + overhead);
    std::uint32_t& slot = slot_for(state.words_.data(), length);
    if (slot != none) return {slot, false};
    slot = count_++;
    words_.insert(words_.end(), state.words_.begin(), state.words_.end());
    if (2 * std::size_t{count_} > slots_.size()) {
        slots_.assign(4 * slots_.size(), none);
        for (std::uint32_t number = 0; number < count_; ++number)
            slot_for(words_.data() + number * length, length) = number;
    }
    return {count_ - 1, true};
}

void States::load(std::uint32_t number, State& state) const {
    std::copy_n(words_.data() + number * state.words_.size(), state.words_.size(), state.words_.data());
}

} // namespace karst::play
