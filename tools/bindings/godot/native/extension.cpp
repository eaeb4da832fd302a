// The class KarstNative, which the addon's scripts wrap. Each method gives a Dictionary, or on bad input a String.

#include "tools/bindings/godot/native/level_fields.hpp"
#include "tools/bindings/godot/native/map_files.hpp"

#include <algorithm>
#include <span>

namespace karst::godot {
namespace {

constexpr const char* class_name = "KarstNative";
constexpr const char* parent_name = "RefCounted";

/// An instance has opened at most one of the three.
struct Sources {
    std::optional<Generator> generator;
    std::optional<Chunks> chunks;
    std::optional<Pack> pack;
};

using Arguments = std::span<const Variant* const>;

/// A number out of range stays out of range, for the library to refuse.
int small(const Variant* number) {
    return static_cast<int>(std::clamp<std::int64_t>(number->integer(), -(1 << 30), 1 << 30));
}

std::uint64_t seed_of(const Variant* number) { return static_cast<std::uint64_t>(number->integer()); }

Variant builtins(Sources& /*self*/, Arguments /*none*/) {
    Variant texts = Variant::dictionary();
    for (int i = 0; karst_builtin_name(i) != nullptr; ++i) texts.with(karst_builtin_name(i), karst_builtin_toml(i));
    return texts;
}

/// The arguments are the recipe's text, its path, the overrides and the reader of files.
std::string whole_recipe(Arguments recipe, bool is_world) {
    return with_maps_embedded(recipe[0]->text(), recipe[1]->text(), recipe[2]->text(), *recipe[3], is_world);
}

Variant open_recipe(Sources& self, Arguments source) {
    const Recipe recipe = Recipe::parse(whole_recipe(source, false));
    self.generator.emplace(recipe);
    return Variant::dictionary().with("floors", std::int64_t{recipe.info().floors});
}

Variant generate(Sources& self, Arguments seed_floor) {
    return fields_of(self.generator.value().generate(seed_of(seed_floor[0]), small(seed_floor[1])));
}

Variant explain(Sources& self, Arguments /*none*/) { return fields_of(self.generator.value().explain()); }

Variant open_chunks(Sources& self, Arguments source_seed) {
    self.chunks.emplace(whole_recipe(source_seed, true), seed_of(source_seed[4]));
    return Variant::dictionary();
}

Variant chunk(Sources& self, Arguments window) {
    const Rect place{small(window[0]), small(window[1]), small(window[2]), small(window[3])};
    return fields_of(self.chunks.value().make(place), {place.x, place.y});
}

Variant open_pack(Sources& self, Arguments json) {
    const Pack& pack = self.pack.emplace(json[0]->text());
    return Variant::dictionary()
        .with("count", static_cast<std::int64_t>(pack.size()))
        .with("floors", std::int64_t{pack.info().floors});
}

Variant pack_level(Sources& self, Arguments index_floor) {
    return fields_of(
        self.pack.value().level(static_cast<std::size_t>(index_floor[0]->integer()), small(index_floor[1])));
}

struct Method {
    const char* name;
    std::size_t argument_count;
    Variant (*run)(Sources&, Arguments);
};

std::array<Method, 8> methods{{{"builtins", 0, builtins},
                               {"open_recipe", 4, open_recipe},
                               {"generate", 2, generate},
                               {"explain", 0, explain},
                               {"open_chunks", 5, open_chunks},
                               {"chunk", 4, chunk},
                               {"open_pack", 1, open_pack},
                               {"pack_level", 2, pack_level}}};

void call_method(void* which, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* arguments,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* /*error*/) {
    const Method& method = *static_cast<const Method*>(which);
    try {
        if (static_cast<std::size_t>(count) != method.argument_count) throw Error("the number of arguments is wrong");
        method
            .run(*static_cast<Sources*>(instance),
                 {reinterpret_cast<const Variant* const*>(arguments), method.argument_count})
            .copy_to(result);
    } catch (const std::exception& error) {
        Variant(error.what()).copy_to(result);
    }
}

GDExtensionObjectPtr create_instance(void* /*unused*/) {
    const Name parent(parent_name);
    const Name name(class_name);
    GDExtensionObjectPtr object = GODOT(ClassdbConstructObject, classdb_construct_object)(&parent);
    GODOT(ObjectSetInstance, object_set_instance)(object, &name, new Sources);
    return object;
}

void register_class(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const Name parent(parent_name);
    const Name name(class_name);
    GDExtensionClassCreationInfo3 info{};
    info.is_exposed = 1;
    info.create_instance_func = create_instance;
    info.free_instance_func = [](void* /*unused*/, void* instance) { delete static_cast<Sources*>(instance); };
    GODOT(ClassdbRegisterExtensionClass3, classdb_register_extension_class3)(library, &name, &parent, &info);

    constexpr std::uint32_t is_any_variant = 1 << 17; // PROPERTY_USAGE_NIL_IS_VARIANT
    Name no_name("");
    Builtin<GDEXTENSION_VARIANT_TYPE_STRING> no_hint;
    GDExtensionPropertyInfo any{GDEXTENSION_VARIANT_TYPE_NIL, &no_name, &no_name, 0, &no_hint, is_any_variant};
    for (Method& method : methods) {
        Name method_name(method.name);
        GDExtensionClassMethodInfo bound{};
        bound.name = &method_name;
        bound.method_userdata = &method;
        bound.call_func = call_method;
        bound.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
        bound.has_return_value = 1;
        bound.return_value_info = &any;
        GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(library, &name, &bound);
    }
}

void unregister_class(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const Name name(class_name);
    GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(library, &name);
}

} // namespace
} // namespace karst::godot

extern "C" GDExtensionBool karst_godot_start(GDExtensionInterfaceGetProcAddress find_function,
                                             GDExtensionClassLibraryPtr library, GDExtensionInitialization* start) {
    karst::godot::find_function = find_function;
    *start = {GDEXTENSION_INITIALIZATION_SCENE, library, karst::godot::register_class, karst::godot::unregister_class};
    return 1;
}
