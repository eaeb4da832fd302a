#include "engine/api/handles.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/pack/pack_reader.hpp"

#include <sstream>

struct karst_pack {
    std::unique_ptr<karst_recipe> recipe;
    std::vector<karst::PackEntry> entries;
};

using namespace karst;
using namespace karst::api;

karst_status karst_pack_parse(karst_context* context, const void* bytes, size_t size, karst_pack** pack) {
    return guarded(context, pack, [&] {
        require_pointer(bytes, "bytes");
        std::istringstream stream(std::string(text_of_file({static_cast<const char*>(bytes), size}, "pack")));
        auto read = std::make_unique<karst_pack>();
        PackFacts facts = read_pack(stream, "pack",
                                    [&](const PackFacts&, const PackEntry& entry) { read->entries.push_back(entry); });
        if (!facts.source.is_steps()) throw Error("pack: its levels came from another program, not from a recipe");
        if (facts.count != read->entries.size())
            throw Error(concat("pack: it holds ", read->entries.size(), " levels, but its count is ", facts.count));
        read->recipe.reset(handle_for(std::move(facts.recipe)));
        return read.release();
    });
}

size_t karst_pack_count(const karst_pack* pack) { return pack != nullptr ? pack->entries.size() : 0; }

const karst_recipe* karst_pack_recipe(const karst_pack* pack) { return pack != nullptr ? pack->recipe.get() : nullptr; }

karst_status karst_pack_level(karst_context* context, const karst_pack* pack, size_t index, int32_t floor,
                              const karst_level** level) {
    return guarded(context, level, [&] {
        require_pointer(pack, "pack");
        if (index >= pack->entries.size())
            throw Error(concat("the pack holds ", pack->entries.size(), " seeds, so there is no index ", index));
        const PackEntry& run = pack->entries[index];
        const Outcome& outcome = generate_floor(*context, pack->recipe.get(), run.level.seed, floor);
        const PackEntry& entry = run.floors.empty() ? run : run.floors[floor - 1];
        if (const std::string fault = pack_entry_fault(entry, outcome, *context->recipe, false); !fault.empty())
            throw Error(concat("pack: seed ", run.level.seed, ' ', fault));
        return context->view.show(outcome.level, outcome, *context->recipe);
    });
}

void karst_pack_destroy(karst_pack* pack) { delete pack; }
