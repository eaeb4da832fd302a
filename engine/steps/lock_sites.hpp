#pragma once

#include "engine/search/cuts.hpp"
#include "engine/steps/step.hpp"

namespace karst {

/// What the locks of a step are to cut off.
struct Guarded {
    enum Kind : std::uint8_t { exit, side, stamp };

    Kind kind = exit;
    std::size_t place = 0; ///< of the stamp
};

/// Finds the cuts of a level with stairs that guard something, and chooses among them.
class LockSites {
public:
    /// Looks at gateways of up to `widest` cells. Returns whether `count` of them suit.
    bool survey(StepContext& context, Guarded guarded, int count, int widest);
    /// After a survey that found enough. Valid until the next call.
    const std::vector<Cut>& choose(Random& random);

    /// The cells without a blocking item, a lock or a ledge.
    [[nodiscard]] const Grid& open() const { return open_; }

private:
    void find_cuts(StepContext& context, const Notes::Place* stamp, int widest);
    void offer_doorstep(const Notes::Place& stamp, Rect copy, Movement movement);
    void list_before_exits(const Level& level);
    void list_sides(const Level& level);
    void list_before_copies(const Notes::Place& stamp);

    Grid passable_;
    Grid ruled_;
    Grid open_;
    Grid free_;
    GatewayFinder finder_;
    Cuts cuts_;
    std::size_t count_ = 0;
    std::vector<int> suitable_;
    std::vector<bool> marked_; ///< by cut
    std::vector<int> copies_;
    std::vector<Cut> chosen_;
};

} // namespace karst
