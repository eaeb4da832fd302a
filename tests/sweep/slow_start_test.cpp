// --exec with a generator whose start is dear.

#include "tests/support/program.hpp"

namespace karst::test {
namespace {

class SlowStart : public InFolder {
protected:
    /// `level` is an expression of awk, in the seed s and the batch's first seed a.
    [[nodiscard]] Finished sweep(const std::string& level) const {
        write("gen.sh", "echo >>starts; sleep 0.5; awk -v a=$1 -v b=$2 'BEGIN { for (s = a; s <= b; s++) print (" +
                            level + ") \"\\n\" }'");
        return run("karst sweep --seeds 0..999 --threads 2 --exec 'sh gen.sh {first} {last}'");
    }
};

TEST_F(SlowStart, IsPaidSeldom) {
    EXPECT_THAT(sweep(R"(s % 13 == 7 ? "#<#>#" : "#<.>#")").out,
                ::testing::HasSubstr("77 of 1,000 seeds are rejected"));
    EXPECT_LE(read("starts").size(), 20U); // 12 on a quiet machine
}

TEST_F(SlowStart, StillShowsStateThatLeaksLateOrIntoARejectedLevel) {
    for (const char* level : {R"(s - a > 20 ? "<..>" : "<.>")", R"(s > a && s % 500 == 333 ? "<#>" : "<.>")"}) {
        const Finished finished = sweep(level);
        EXPECT_EQ(finished.status, 1) << level;
        EXPECT_THAT(finished.out, ::testing::HasSubstr("not_reproducible")) << level;
    }
}

} // namespace
} // namespace karst::test
