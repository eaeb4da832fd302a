#include "tools/bindings/godot/native/variant.hpp"

#include <stdexcept>

namespace karst::godot {

using String = Builtin<GDEXTENSION_VARIANT_TYPE_STRING>;

Variant::Variant(GDExtensionVariantType empty_of_type) {
    GDExtensionCallError ignored{};
    GODOT(VariantConstruct, variant_construct)(empty_of_type, this, nullptr, 0, &ignored);
}

Variant::Variant(bool value) { take(GDEXTENSION_VARIANT_TYPE_BOOL, &value); }
Variant::Variant(std::int64_t value) { take(GDEXTENSION_VARIANT_TYPE_INT, &value); }
Variant::Variant(double value) { take(GDEXTENSION_VARIANT_TYPE_FLOAT, &value); }

Variant::Variant(const char* text) {
    String string;
    GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(&string, text);
    take(GDEXTENSION_VARIANT_TYPE_STRING, &string);
}

Variant Variant::cell(std::int32_t x, std::int32_t y) {
    std::array vector{x, y};
    Variant result;
    result.take(GDEXTENSION_VARIANT_TYPE_VECTOR2I, vector.data());
    return result;
}

Variant Variant::rect(std::int32_t x, std::int32_t y, std::int32_t width, std::int32_t height) {
    std::array numbers{x, y, width, height};
    Variant result;
    result.take(GDEXTENSION_VARIANT_TYPE_RECT2I, numbers.data());
    return result;
}

Variant Variant::bytes(std::string_view bytes) {
    constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    Variant sized(type);
    sized.call("resize", static_cast<std::int64_t>(bytes.size()));
    Builtin<type> array;
    sized.give(type, &array);
    std::uint8_t* first = GODOT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)(&array, 0);
    if (first == nullptr) throw std::bad_alloc();
    bytes.copy(reinterpret_cast<char*>(first), bytes.size());
    Variant result;
    result.take(type, &array);
    return result;
}

Variant& Variant::with(const char* key, const Variant& value) {
    const Variant name(key);
    GDExtensionBool is_valid = 0;
    GODOT(VariantSetKeyed, variant_set_keyed)(this, &name, &value, &is_valid);
    return *this;
}

std::int64_t Variant::integer() const {
    std::int64_t value = 0;
    give(GDEXTENSION_VARIANT_TYPE_INT, &value);
    return value;
}

std::string Variant::text() const {
    String string;
    give(GDEXTENSION_VARIANT_TYPE_STRING, &string);
    const auto to_utf8 = GODOT(StringToUtf8Chars, string_to_utf8_chars);
    std::string text(static_cast<std::size_t>(to_utf8(&string, nullptr, 0)), '\0');
    to_utf8(&string, text.data(), static_cast<GDExtensionInt>(text.size()));
    return text;
}

std::string Variant::byte_string() const {
    constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    Builtin<type> array;
    give(type, &array);
    const Name size_method("size");
    Variant size;
    GDExtensionCallError error{};
    GODOT(VariantCall, variant_call)(const_cast<Variant*>(this), &size_method, nullptr, 0, &size, &error);
    if (size.integer() == 0) return "";
    const std::uint8_t* first =
        GODOT(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)(&array, 0);
    return {reinterpret_cast<const char*>(first), static_cast<std::size_t>(size.integer())};
}

void Variant::take(GDExtensionVariantType type, void* value) {
    GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(this, value);
}

void Variant::give(GDExtensionVariantType type, void* value) const {
    if (GODOT(VariantGetType, variant_get_type)(this) != type)
        throw std::invalid_argument("an argument has the wrong type");
    GODOT(GetVariantToTypeConstructor, get_variant_to_type_constructor)(type)(value, const_cast<Variant*>(this));
}

Variant Variant::call(const char* method, const Variant& argument) const {
    const Name name(method);
    const void* arguments = &argument;
    Variant result;
    GDExtensionCallError error{};
    GODOT(VariantCall, variant_call)(const_cast<Variant*>(this), &name, &arguments, 1, &result, &error);
    return result;
}

} // namespace karst::godot
