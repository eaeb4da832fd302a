#include "engine/world/atlas/things.hpp"

namespace karst {

std::vector<Mark> thing_marks(const Legend& legend) {
    std::vector<Mark> marks = legend.marks();
    std::erase_if(marks, [](Mark mark) { return mark.kind == Mark::Kind::tile; });
    return marks;
}

} // namespace karst
