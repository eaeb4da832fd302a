#include "engine/api/reasons.hpp"

#include <algorithm>

namespace karst::api {
namespace {

constexpr std::size_t other_bit = 31;

const std::vector<Reason>& reasons_by_bit() {
    static const std::vector<Reason> reasons = [] {
        std::vector<Reason> list;
        for (int fault = 0; fault <= static_cast<int>(Fault::no_room_for_stamp); ++fault)
            list.emplace_back(static_cast<Fault>(fault));
        for (std::size_t metric = 0; metric <= index_of(Metric::dead_ends); ++metric)
            for (const Reason::Side side : {Reason::Side::min, Reason::Side::max})
                list.emplace_back(static_cast<Metric>(metric), side);
        for (const Fault fault : {Fault::soft_lock, Fault::undecided, Fault::missing_entrance, Fault::missing_exit})
            list.emplace_back(fault);
        return list;
    }();
    return reasons;
}

} // namespace

void ReasonList::show(const std::vector<Reason>& reasons, const Rules& rules) {
    names_.clear();
    for (const Reason reason : reasons) names_.push_back(rules.name_of(reason));
    pointers_.clear();
    for (const std::string& name : names_) pointers_.push_back(name.c_str());
    view_ = {static_cast<std::int32_t>(pointers_.size()), pointers_.data()};
}

std::vector<std::string> reason_bit_names() {
    const Rules built_in;
    std::vector<std::string> names;
    for (const Reason reason : reasons_by_bit()) names.push_back(built_in.name_of(reason));
    names.resize(other_bit + 1, "other");
    return names;
}

std::uint32_t reason_bits(const std::vector<Reason>& reasons) {
    const std::vector<Reason>& by_bit = reasons_by_bit();
    std::uint32_t bits = 0;
    for (const Reason reason : reasons)
        bits |= 1U << (std::find(by_bit.begin(), by_bit.end(), reason) - by_bit.begin());
    return bits;
}

} // namespace karst::api
