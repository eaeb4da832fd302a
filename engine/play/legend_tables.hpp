#pragma once
// A legend as the tables [tile.NAME] and [item.NAME], in a recipe or a level's file.

#include "engine/level/legend.hpp"
#include "engine/settings/fields.hpp"

namespace karst {

Keys tile_keys();
Keys item_keys();
/// Those of them that mechanics bring.
Keys item_property_keys();

/// Each setting may be null. Throws an Error that names line and key.
Legend read_legend(const Setting* tiles, const Setting* items, const Setting* symbols = nullptr);
/// Gives an item the properties that the keys of its table ask for.
void read_item_properties(Fields& fields, ItemKind& item);
/// Refuses a tile whose keys do not suit the rest, such as a lock without an item. It comes apart from reading, because
/// an `items` step may add the kind.
void check_legend(const Legend& legend, const Setting* tiles);

/// Tables that read back as this legend's tiles and stairs, or as its items. Built-in rows are left out if unchanged.
Setting tile_tables(const Legend& legend);
Setting item_tables(const Legend& legend);

} // namespace karst
