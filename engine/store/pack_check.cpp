#include "engine/core/text.hpp"
#include "engine/store/pack.hpp"
#include "engine/sweep/threads.hpp"

#include <atomic>

namespace karst {
namespace {

/// Empty if the entry is right.
std::string fault_of(const PackEntry& entry, Maker& maker, const Rules& rules) {
    if (entry.floors.empty()) return pack_entry_fault(entry, maker.settle(entry.level, nullptr), rules, true);
    std::vector<std::uint64_t> hashes;
    for (const PackEntry& floor : entry.floors) {
        const std::string fault = fault_of(floor, maker, rules);
        if (!fault.empty()) return concat("has a floor ", floor.level.floor, " that ", fault);
        hashes.push_back(floor.hash ^ floor.undeclared.value_or(0));
    }
    return run_hash(hashes) == entry.hash ? "" : "has another hash than its floors give";
}

/// Gathers entries, and makes their levels again a batch at a time.
class PackChecker {
public:
    PackChecker(SourcePointer source, const Backend& backend, int threads)
        : source_(std::move(source)), backend_(backend), executor_(tbb_executor(threads)) {}

    void add(const PackFacts& facts, const PackEntry& entry) {
        constexpr std::size_t batch_levels = 4096;
        if (!recipe_) {
            recipe_ = facts.recipe;
            source_ = source_ ? source_->printing_as(facts.source) : recorded_source(facts.source);
        }
        for (const auto& stated : entry.metrics) metrics_.set(index_of(stated.first));
        for (const PackEntry& floor : entry.floors)
            for (const auto& stated : floor.metrics) metrics_.set(index_of(stated.first));
        report_.floors = facts.source.floors_of(facts.recipe);
        batch_.push_back(entry);
        if (batch_.size() * report_.floors >= batch_levels) check_batch();
    }

    PackReport finish(std::uint64_t stated_count) {
        if (!batch_.empty()) check_batch();
        if (stated_count != report_.levels)
            note(concat("the pack holds ", report_.levels, " levels, but its count is ", stated_count));
        return std::move(report_);
    }

private:
    void check_batch() {
        std::vector<std::string> faults(batch_.size());
        std::atomic<std::size_t> next = 0;
        executor_.for_each(executor_.threads, [&](int /*task*/) {
            const auto maker = source_->new_maker(*recipe_, backend_, metrics_);
            for (std::size_t i = next++; i < batch_.size(); i = next++)
                faults[i] = fault_of(batch_[i], *maker, *recipe_);
        });
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            if (faults[i].empty() && !hashes_.insert(batch_[i].hash ^ batch_[i].undeclared.value_or(0)))
                faults[i] = "repeats an earlier level";
            if (!faults[i].empty()) note(concat("seed ", batch_[i].level.seed, ' ', faults[i]));
        }
        report_.levels += batch_.size();
        batch_.clear();
    }

    void note(std::string fault) {
        if (++report_.fault_count <= PackReport::most_faults) report_.faults.push_back(std::move(fault));
    }

    SourcePointer source_;
    const Backend& backend_;
    Executor executor_;
    std::optional<Recipe> recipe_;
    MetricSet metrics_;
    std::vector<PackEntry> batch_;
    LevelHashes hashes_;
    PackReport report_;
};

} // namespace

PackReport check_pack(const std::string& path, const SourcePointer& source, const Backend& backend, int threads) {
    PackChecker checker(source, backend, threads);
    const auto add = [&](const PackFacts& facts, const PackEntry& entry) { checker.add(facts, entry); };
    return checker.finish(read_pack(path, add).count);
}

} // namespace karst
