#include "tools/bindings/python/native.hpp"

#include "engine/core/error.hpp"
#include "engine/formats/draw/explained_picture.hpp"
#include "engine/formats/draw/level_picture.hpp"
#include "engine/formats/read/array_map.hpp"
#include "engine/formats/write/level_json.hpp"
#include "engine/store/level_series.hpp"

#include <nanobind/stl/variant.h>

namespace karst::python {
namespace {

JudgedLevel generate(const RecipePointer& loaded, std::uint64_t seed, int floor) {
    const Recipe& recipe = loaded->with_steps();
    JudgedLevel judged{loaded, {}};
    run_interruptibly([&](const Backend& backend) {
        Generator generator(recipe, backend, metrics_for(LevelFormat::json, recipe));
        judged.outcome = generator.on_floor(floor).generate(seed);
        judged.explanation = generator.explain(true);
    });
    return judged;
}

LevelDocument described(const JudgedLevel& judged) {
    if (const Outcome& part = judged.outcome; judged.origin)
        return {.level = part.level, .seed = part.seed, .attempt = part.attempt, .origin = judged.origin};
    const Recipe& recipe = judged.loaded->recipe;
    LevelDocument document =
        document_of(judged.outcome, judged.explanation, recipe, judged.is_generated && recipe.floors > 1, false);
    if (!judged.is_generated) document.rules = &recipe.for_inspection();
    return document;
}

nb::bytes as_bytes(const std::string& text) { return nb::bytes(text.data(), text.size()); }

nb::bytes tile_bytes(const JudgedLevel& judged) {
    std::string tiles(static_cast<std::size_t>(judged.outcome.level.floor().bounds().area()), '\0');
    ArrayNumbers(judged.outcome.level.legend()).write(judged.outcome.level, tiles.data());
    return as_bytes(tiles);
}

/// Name, symbol, colour and properties of each.
template <class Kind> nb::list rows_of(const std::vector<Kind>& kinds) {
    nb::list rows;
    for (const Kind& kind : kinds) {
        nb::dict properties;
        for (const Property& property : properties_of(kind)) properties[property.name.c_str()] = property.value;
        rows.append(nb::make_tuple(kind.name, std::string(kind.symbol()), kind.colour, properties));
    }
    return rows;
}

/// What the metric or the fault of each reason means.
std::vector<std::string> help_texts(const JudgedLevel& judged) {
    const Rules& rules = judged.loaded->recipe;
    std::vector<std::string> texts;
    texts.reserve(judged.outcome.verdict.reasons.size());
    for (const Reason reason : judged.outcome.verdict.reasons)
        texts.push_back(reason.is_fault() ? rules.help_of(reason) : rules.kind_of(reason.metric()).help);
    return texts;
}

std::string marked_text(const JudgedLevel& judged) {
    std::string text;
    append_to_series(text, described(judged), LevelFormat::text, true);
    return text;
}

nb::bytes picture(const JudgedLevel& judged, bool shows_solution) {
    LevelDocument document = described(judged);
    document.shows_solution = shows_solution;
    return as_bytes(explained_picture(document, default_scale(document.level.width(), document.level.height())).png());
}

nb::bytes sheet(const std::vector<const JudgedLevel*>& levels) {
    if (levels.empty()) throw Error("a sheet needs a level");
    std::vector<LevelDocument> documents;
    documents.reserve(levels.size());
    for (const JudgedLevel* judged : levels) documents.push_back(described(*judged));
    return as_bytes(level_sheet(documents, true, 0).png());
}

} // namespace

void bind_levels(nb::module_& module) {
    nb::class_<JudgedLevel>(module, "Level")
        .def("json", [](const JudgedLevel& judged) { return level_json(described(judged), true); })
        .def("tiles", tile_bytes)
        .def("tile_kinds",
             [](const JudgedLevel& judged) { return rows_of(tiles_by_number(judged.outcome.level.legend())); })
        .def("item_kinds", [](const JudgedLevel& judged) { return rows_of(judged.outcome.level.legend().items); })
        .def("help_texts", help_texts)
        .def("text", marked_text)
        .def("png", picture);
    module.def("generate", generate);
    module.def("sheet", sheet);
}

} // namespace karst::python
