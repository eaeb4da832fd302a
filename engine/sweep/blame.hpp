#pragma once

#include "engine/sweep/seeded_source.hpp"

namespace karst {

/// The step after which a level had one of its reasons for good.
struct Blame {
    Reason reason;
    std::string step{}; ///< as a StageVisitor gets it; empty if the level had the reason from its first stage on
    std::shared_ptr<const Level> before{};
    std::shared_ptr<const Level> after{};

    /// "broken by step 3 (link)" or "no step made it pass"
    [[nodiscard]] std::string text() const { return step.empty() ? "no step made it pass" : "broken by " + step; }
};

/// Judging each stage of a larger level takes a while, so that is done only on request.
inline constexpr std::int64_t max_cells_blamed_unasked = std::int64_t{1} << 22;

/// Judges each stage of the outcome, which the maker must have made last. A reason that no stage shows, such as that of
/// a run that is one game, is left out.
std::vector<Blame> blame_steps(Maker& maker, const Outcome& outcome, const Rules& rules, const Backend& backend);

} // namespace karst
