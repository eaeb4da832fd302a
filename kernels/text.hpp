#pragma once

#include "kernels/kernels.hpp"

namespace karst::kernels {

/// Reads lines of one length, with a byte for each cell, into the rows of a plane.
struct TextJob {
    const char* text;
    std::size_t pitch; ///< bytes a line, with its end; the text has `height` whole lines
    int width;
    int height;
    char set; ///< the byte of a set cell
    char clear;
    Word* out;
};

} // namespace karst::kernels
