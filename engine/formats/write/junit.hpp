#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace karst {

struct TestCase {
    enum class Result : std::uint8_t { passed, failed, skipped };

    std::string name;
    Result result = Result::passed;
    std::string message{}; ///< one line
    std::string details{};
};

/// One suite in JUnit's XML, as build servers read it. Any bytes may be in the texts.
std::string junit_xml(const std::string& suite, const std::vector<TestCase>& cases, double seconds);

} // namespace karst
