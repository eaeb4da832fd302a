#include "engine/sweep/seeded_source.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sweep/programs/command_text.hpp"

#include <algorithm>

namespace karst {
namespace {

class AbsentSource : public SeededSource {
public:
    using SeededSource::SeededSource;

    [[nodiscard]] bool is_at_hand() const override { return false; }

    [[nodiscard]] std::unique_ptr<Maker> new_maker(const Recipe& /*recipe*/, const Backend& /*backend*/,
                                                   const MetricSet& /*extra*/) const override {
        if (id().is_worlds()) throw Error("these results are of worlds, which have no levels to keep or show");
        throw Error(concat("the levels came from the ", printable(id().kind), ' ', in_quotes(id().detail),
                           ". karst runs nothing that it read from a file; give it with --exec"));
    }
};

} // namespace

double SeededSource::lot_seconds(double sweep_seconds) const { return std::clamp(sweep_seconds / 16, 0.004, 0.025); }

SourcePointer recorded_source(SourceId id) {
    id.detail = without_secrets(id.detail); // files of 0.2 hold them
    return id.is_steps() ? step_source() : std::make_shared<AbsentSource>(std::move(id));
}

} // namespace karst
