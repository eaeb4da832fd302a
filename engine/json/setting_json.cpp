#include "engine/json/setting_json.hpp"

#include "engine/core/error.hpp"

namespace karst {

Json setting_json(const Setting& setting) {
    return std::visit(
        []<class Value>(const Value& value) {
            Json json = std::is_same_v<Value, Setting::Table> ? Json::object() : Json::array();
            if constexpr (std::is_same_v<Value, Setting::Table>)
                for (const Setting::Entry& entry : value) json[entry.key] = setting_json(entry.setting);
            else if constexpr (std::is_same_v<Value, Setting::List>)
                for (const Setting& item : value) json.push_back(setting_json(item));
            else
                json = value;
            return json;
        },
        setting.value);
}

Setting setting_from_json(const Json& json, const std::string& origin, int depth) {
    if (json.is_boolean()) return {json.get<bool>(), origin};
    if (json.is_number_integer()) return {json.get<std::int64_t>(), origin};
    if (json.is_number()) return {json.get<double>(), origin};
    if (json.is_string()) return {json.get<std::string>(), origin};
    if (json.is_null() || depth > max_recipe_depth) throw Error(origin + ": the recipe holds a null or nests too deep");
    if (json.is_array()) {
        Setting::List list;
        for (const Json& item : json) list.push_back(setting_from_json(item, origin, depth + 1));
        return {std::move(list), origin};
    }
    Setting::Table table;
    for (const auto& item : json.items())
        table.push_back({item.key(), setting_from_json(item.value(), origin, depth + 1)});
    return {std::move(table), origin};
}

Json recipe_json(const Setting& recipe) {
    Json json = setting_json(recipe);
    Json order;
    for (const char* key : {"tile", "item", "sight", "metric"})
        if (const auto tables = json.find(key); tables != json.end() && tables->size() > 1)
            for (const auto& table : tables->items()) order[key].push_back(table.key());
    if (!order.is_null()) json["order"] = std::move(order);
    return json;
}

Setting recipe_from_json(Json json) {
    if (json.contains("order")) {
        const Json order = json.at("order");
        json.erase("order");
        for (const auto& names : order.items()) {
            Json ordered = Json::object();
            for (const Json& name : names.value())
                ordered[name.get<std::string>()] = json.at(names.key()).at(name.get<std::string>());
            ordered.update(json.at(names.key()));
            json[names.key()] = std::move(ordered);
        }
    }
    return setting_from_json(json, "recipe");
}

} // namespace karst
