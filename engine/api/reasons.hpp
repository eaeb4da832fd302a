#pragma once
// Reasons as C reads them: by name, or as bits.

#include "engine/metrics/rules.hpp"

#include <karst/karst.h>

namespace karst::api {

class ReasonList {
public:
    void show(const std::vector<Reason>& reasons, const Rules& rules);
    [[nodiscard]] const karst_reasons& view() const { return view_; }

private:
    karst_reasons view_{};
    std::vector<std::string> names_;
    std::vector<const char*> pointers_;
};

/// Bit n of karst_sweep()'s results stands for entry n. The released bits keep their meaning, so the list never grows:
/// the last entry stands for every reason that has no bit of its own.
std::vector<std::string> reason_bit_names();

std::uint32_t reason_bits(const std::vector<Reason>& reasons);

} // namespace karst::api
