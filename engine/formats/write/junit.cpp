#include "engine/formats/write/junit.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

namespace karst {

std::string junit_xml(const std::string& suite, const std::vector<TestCase>& cases, double seconds) {
    using Result = TestCase::Result;
    const auto count = [&](Result result) {
        return static_cast<int>(
            std::count_if(cases.begin(), cases.end(), [&](const TestCase& one) { return one.result == result; }));
    };
    pugi::xml_document document;
    pugi::xml_node tests = document.append_child("testsuites").append_child("testsuite");
    tests.append_attribute("name") = xml_safe(suite).c_str();
    tests.append_attribute("tests") = static_cast<int>(cases.size());
    tests.append_attribute("failures") = count(Result::failed);
    tests.append_attribute("errors") = 0;
    tests.append_attribute("skipped") = count(Result::skipped);
    tests.append_attribute("time") = std::to_string(seconds).c_str();
    for (const TestCase& one : cases) {
        pugi::xml_node test = tests.append_child("testcase");
        test.append_attribute("classname") = xml_safe(suite).c_str();
        test.append_attribute("name") = xml_safe(one.name).c_str();
        pugi::xml_node note = test.append_child(one.result == Result::passed   ? "system-out"
                                                : one.result == Result::failed ? "failure"
                                                                               : "skipped");
        if (one.result != Result::passed) note.append_attribute("message") = xml_safe(one.message).c_str();
        note.text() = xml_safe(one.details).c_str();
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace karst
