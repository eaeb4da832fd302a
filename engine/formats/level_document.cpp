#include "engine/formats/level_document.hpp"

namespace karst {

bool has_own_tiles(const Legend& legend) {
    const Legend& built_in = *Legend::built_in();
    return legend.tiles != built_in.tiles || legend.entrance != built_in.entrance || legend.exit != built_in.exit;
}

} // namespace karst
