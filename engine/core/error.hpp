#pragma once

#include <stdexcept>

namespace karst {

/// Bad input or failed I/O. The message is written for the user and names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace karst
