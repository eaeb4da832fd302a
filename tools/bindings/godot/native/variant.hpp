#pragma once
// As much of Godot's C interface as the addon needs, behind owning values.

#include <array>
#include <cstdint>
#include <gdextension_interface.h>
#include <string>
#include <string_view>

namespace karst::godot {

/// Set once, when Godot loads the library.
inline GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// GODOT(VariantCall, variant_call) is that function of the interface. Each use looks it up once.
#define GODOT(Type, name)                                                                                              \
    ([] {                                                                                                              \
        static const auto found = reinterpret_cast<GDExtensionInterface##Type>(::karst::godot::find_function(#name));  \
        return found;                                                                                                  \
    }())

/// One of Godot's types that is at most two pointers large, and must be destroyed.
template <GDExtensionVariantType Type> struct Builtin {
    Builtin() = default;
    Builtin(const Builtin&) = delete;
    Builtin& operator=(const Builtin&) = delete;
    ~Builtin() { GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(Type)(this); }

    std::array<void*, 2> opaque{};
};

struct Name : Builtin<GDEXTENSION_VARIANT_TYPE_STRING_NAME> {
    explicit Name(const char* text) { GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(this, text); }
};

class Variant {
public:
    Variant() = default; ///< null
    explicit Variant(GDExtensionVariantType empty_of_type);
    // Implicit, so that values can be stored as they are.
    Variant(bool value);
    Variant(std::int64_t value);
    Variant(double value);
    Variant(const char* text);
    Variant(const std::string& text) : Variant(text.c_str()) {}
    Variant(const Variant& other) { other.copy_to(this); }
    Variant& operator=(const Variant&) = delete;
    ~Variant() { GODOT(VariantDestroy, variant_destroy)(this); }

    static Variant dictionary() { return Variant(GDEXTENSION_VARIANT_TYPE_DICTIONARY); }
    static Variant cell(std::int32_t x, std::int32_t y);
    static Variant rect(std::int32_t x, std::int32_t y, std::int32_t width, std::int32_t height);
    static Variant bytes(std::string_view bytes);

    void copy_to(GDExtensionVariantPtr place) const { GODOT(VariantNewCopy, variant_new_copy)(place, this); }
    /// For a Dictionary.
    Variant& with(const char* key, const Variant& value);
    /// For an Array.
    void append(const Variant& value) { call("append", value); }
    /// A method of the value, which it may change. Null if there is none such.
    Variant call(const char* method, const Variant& argument) const; // NOLINT(modernize-use-nodiscard)

    /// These throw std::invalid_argument for another type.
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string byte_string() const;

private:
    void take(GDExtensionVariantType type, void* value);
    void give(GDExtensionVariantType type, void* value) const;

    [[maybe_unused]] std::array<std::uint64_t, 5> opaque_{}; ///< enough also for a Godot of double precision
};

} // namespace karst::godot
