#pragma once

#include "tests/support/program.hpp"

namespace karst::test {

/// Options that write NAME.json and all three logs.
inline std::string outputs(const std::string& name) {
    return " --json " + name + ".json --csv " + name + ".csv --rejects " + name + ".bad --pack " + name + ".pack";
}

/// A folder that holds small.toml.
class LongSweep : public InFolder {
protected:
    LongSweep() { std::filesystem::copy_file(source_path("tests/sweep/small.toml"), path("small.toml")); }

    [[nodiscard]] std::string without_timing(const std::string& file) const {
        const std::string text = read(file);
        EXPECT_THAT(text, ::testing::HasSubstr("\"timing\"")) << file;
        return text.substr(0, text.find("\"timing\""));
    }

    void expect_same_outputs(const std::string& a, const std::string& b) const {
        EXPECT_EQ(without_timing(a + ".json"), without_timing(b + ".json"));
        for (const char* log : {".csv", ".bad", ".pack"}) {
            EXPECT_NE(read(a + log), "") << a << log;
            EXPECT_TRUE(read(a + log) == read(b + log)) << a << log << " differs from " << b << log;
        }
    }
};

} // namespace karst::test
