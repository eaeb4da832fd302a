#include "engine/core/text.hpp"
#include "engine/steps/wfc/curve.hpp"
#include "engine/steps/wfc/solver.hpp"
#include "tests/support/each_isa.hpp"
#include "tests/support/recipes.hpp"

#include <map>
#include <random>
#include <set>

namespace karst::test {
namespace {

using SampleRows = std::vector<std::string>;

/// Boxes on a plain ground, or noise if there are none.
SampleRows random_sample(std::mt19937& random, int side, std::string_view symbols, int boxes) {
    SampleRows rows(side, std::string(side, symbols[0]));
    for (std::string& row : rows)
        for (char& cell : row) cell = boxes == 0 ? symbols[random() % symbols.size()] : cell;
    for (int box = 0; box < boxes; ++box) {
        const std::array<std::size_t, 5> draws{random(), random(), random(), random(), random()};
        for (std::size_t y = 0; y <= draws[0] % 4; ++y)
            for (std::size_t x = 0; x <= draws[1] % 4; ++x)
                rows[(draws[2] % side + y) % side][(draws[3] % side + x) % side] = symbols[draws[4] % symbols.size()];
    }
    return rows;
}

std::set<std::string> squares_in(const SampleRows& rows, std::size_t size, bool wrap) {
    std::set<std::string> squares;
    const std::size_t spare = wrap ? 0 : size - 1;
    for (std::size_t top = 0; top + spare < rows.size(); ++top) {
        for (std::size_t left = 0; left + spare < rows[0].size(); ++left) {
            std::string square;
            for (std::size_t i = 0; i < size * size; ++i)
                square += rows[(top + i / size) % rows.size()][(left + i % size) % rows[0].size()];
            squares.insert(square);
        }
    }
    return squares;
}

/// Turns and mirrors the whole drawing, where the engine does so square by square.
std::set<std::string> allowed_squares(const SampleRows& sample, const wfc::Sampling& sampling) {
    std::vector<SampleRows> images{sample};
    for (int doubling = 1; doubling < sampling.symmetry; doubling *= 2) {
        for (int i = 0; i < doubling; ++i) {
            SampleRows image = images[i];
            for (std::string& row : image)
                if (doubling == 1) std::reverse(row.begin(), row.end());
            if (doubling == 2) std::reverse(image.begin(), image.end());
            for (std::size_t y = 0; doubling == 4 && y < image.size(); ++y)
                for (std::size_t x = 0; x < y; ++x) std::swap(image[y][x], image[x][y]);
            images.push_back(image);
        }
    }
    std::set<std::string> squares;
    for (const SampleRows& image : images) squares.merge(squares_in(image, sampling.size, sampling.wrap));
    return squares;
}

Recipe recipe_for_sample(const SampleRows& sample, const wfc::Sampling& sampling) {
    std::string rows;
    for (const std::string& row : sample) rows += "'" + row + "',";
    return recipe_of(concat("width = 23\nheight = 14\nattempts = 1\nstep = [{use = 'wfc', sample = [", rows,
                            "], size = ", sampling.size, ", symmetry = ", sampling.symmetry,
                            ", wrap_sample = ", sampling.wrap ? "true" : "false", "}]\n", test_legend));
}

class Wfc : public EachIsa {};

TEST_P(Wfc, EverySquareOfALevelOccursInItsSample) {
    std::mt19937 random(17);
    int made = 0;
    for (int round = 0; round < 64; ++round) {
        const wfc::Sampling sampling{2 + round % 4, 1 << (round / 4 % 4), round / 16 != 1};
        const int boxes = round >= 48 ? 0 : 7;
        const SampleRows sample = random_sample(random, boxes == 0 ? 6 : 11, round % 3 == 0 ? "#." : ".#~+%", boxes);
        const Recipe recipe = recipe_for_sample(sample, sampling);
        Generator generator(recipe, backend());
        const Outcome& outcome = generator.generate(round);
        Generator plain(recipe, {&kernels_for("scalar")});
        ASSERT_EQ(rows_of(outcome.level), rows_of(plain.generate(round).level)) << round;
        if (outcome.verdict.has(Reason(Fault::contradiction))) continue;
        ++made;
        const std::set<std::string> allowed = allowed_squares(sample, sampling);
        for (const std::string& square : squares_in(terrain_rows(outcome.level), sampling.size, false))
            ASSERT_TRUE(allowed.contains(square)) << round << ' ' << square;
    }
    EXPECT_GE(made, 52);
}

/// Arc consistency by its definition: it compares overlapping tiles, and sweeps until nothing changes.
class PlainWave {
public:
    PlainWave(const wfc::Patterns& patterns, Rect bounds) : bounds_(bounds), sets_(bounds.area()) {
        for (int pattern = 0; pattern < patterns.count(); ++pattern) {
            all_.push_back(pattern);
            for (std::size_t way = 0; way < directions.size(); ++way)
                overlaps_[way].push_back(overlap(patterns, pattern, directions[way]));
        }
        reopen(bounds);
    }

    std::vector<int>& at(Point place) { return sets_[place.y * bounds_.width + place.x]; }

    void reopen(Rect area) {
        for (int i = 0; i < area.area(); ++i) at({area.x + i % area.width, area.y + i / area.width}) = all_;
    }

    bool settle() {
        for (bool changed = true; std::exchange(changed, false);)
            for (int i = 0; i < bounds_.area(); ++i)
                for (std::size_t way = 0; way < directions.size(); ++way)
                    changed = revise({i % bounds_.width, i / bounds_.width}, way) || changed;
        return !sets_[0].empty();
    }

private:
    int overlap(const wfc::Patterns& patterns, int pattern, Point way) {
        const int size = patterns.size();
        std::vector<Tile> tiles;
        for (int i = 0; i < size * size; ++i)
            if (const Point cell{i % size, i / size}; Rect{way.x, way.y, size, size}.contains(cell))
                tiles.push_back(patterns.tile(pattern, cell));
        return numbers_.try_emplace(tiles, static_cast<int>(numbers_.size())).first->second;
    }

    bool revise(Point place, std::size_t way) {
        if (!bounds_.contains(place + directions[way])) return false;
        std::string offered(numbers_.size(), 0);
        for (const int other : at(place + directions[way])) offered[overlaps_[way ^ 1][other]] = 1;
        return std::erase_if(at(place), [&](int pattern) { return offered[overlaps_[way][pattern]] == 0; }) != 0;
    }

    Rect bounds_;
    std::vector<int> all_;
    std::vector<std::vector<int>> sets_;
    std::map<std::vector<Tile>, int> numbers_;
    std::array<std::vector<int>, 4> overlaps_;
};

void expect_same_sets(const wfc::Wave& wave, PlainWave& plain, int words) {
    for (int i = 0; i < wave.bounds().area(); ++i) {
        const Point place{i % wave.bounds().width, i / wave.bounds().width};
        std::vector<Word> expected(words);
        for (const int pattern : plain.at(place)) expected[pattern / 64] |= Word{1} << (pattern % 64);
        ASSERT_EQ(std::vector(wave.at(place), wave.at(place) + words), expected) << place.x << ',' << place.y;
    }
}

/// Narrows and reopens at random, and returns the number of contradictions.
int compare_waves(const wfc::Patterns& patterns, Rect bounds, const Backend& backend, std::mt19937& random) {
    wfc::Wave wave(patterns);
    PlainWave plain(patterns, bounds);
    const bool fits = plain.settle();
    EXPECT_EQ(wave.reset(bounds.width, bounds.height, backend), fits);
    int contradictions = 0;
    for (int move = 1; fits && move <= 12 && !::testing::Test::HasFailure(); ++move) {
        const auto cell = static_cast<int>(random() % bounds.area());
        const Point place{cell % bounds.width, cell / bounds.width};
        PlainWave next = plain;
        if (move % 4 == 0) {
            const Rect area = wfc::grown_within({place.x, place.y, 1, 1}, 2, bounds);
            wave.reopen(area, [](Point /*place*/, Word* /*set*/) {});
            next.reopen(area);
            EXPECT_TRUE(next.settle());
            plain = next;
        } else {
            const int pattern = next.at(place)[random() % next.at(place).size()];
            std::vector<Word> only(patterns.set_words());
            only[pattern / 64] = Word{1} << (pattern % 64);
            next.at(place) = {pattern};
            const bool holds = next.settle();
            EXPECT_EQ(wave.narrow(place, only.data()), holds);
            if (holds) plain = next;
            contradictions += holds ? 0 : 1;
        }
        expect_same_sets(wave, plain, patterns.set_words());
    }
    return contradictions;
}

TEST_P(Wfc, TheKernelLeavesWhatTheDefinitionLeaves) {
    std::mt19937 random(3);
    std::set<int> widths;
    int contradictions = 0;
    for (const auto& [side, symmetry] : {std::pair{2, 8}, {3, 8}, {4, 8}, {5, 4}, {5, 8}, {7, 8}, {10, 8}, {13, 8}}) {
        for (const bool wrap : {true, false}) {
            wfc::TileMap sample{side + 1, side + 1};
            for (int i = 0; i < sample.width * sample.height; ++i)
                sample.tiles.push_back(static_cast<Tile>(random() % 3));
            const wfc::Patterns patterns(sample, {3, symmetry, wrap});
            widths.insert(patterns.count() > 256 ? patterns.set_words() : (patterns.count() + 63) / 64);
            contradictions +=
                compare_waves(patterns, side < 4 ? Rect{0, 0, 21, 15} : Rect{0, 0, 6, 5}, backend(), random);
        }
    }
    for (const int words : {1, 2, 3, 4, 8, 16, 24}) EXPECT_TRUE(widths.contains(words)) << words;
    EXPECT_GT(contradictions, 0);
}

TEST_P(Wfc, ASolverThatHasSavedAStartFillsAsANewOneDoes) {
    std::mt19937 random(5);
    wfc::TileMap sample{11, 11};
    for (const std::string& row : random_sample(random, 11, "012", 7))
        for (const char digit : row) sample.tiles.push_back(static_cast<Tile>(digit - '0'));
    const wfc::Patterns patterns(sample, {});
    wfc::Solver used(patterns);
    int filled = 0;
    for (int round = 0; round < 24; ++round) { // each task comes twice, and differs from the last in one way
        const int task = round / 2;
        wfc::TileMap map{task / 4 == 1 ? 12 : 15, task / 4 == 1 ? 15 : 12, std::vector(180, Tile::floor)};
        map.at({4, 4}) = (task + 1) / 2 % 2 == 0 ? Tile::floor : Tile::wall;
        Grid kept(map.width, map.height);
        kept.set({4, 4});
        kept.set({9, 2}, task / 2 % 2 == 1);
        const auto fill = [&](wfc::Solver& solver) {
            wfc::TileMap result = map;
            Random draws;
            draws.start(Rng::threefry, round, *backend().kernels);
            filled += solver.fill(result, kept, draws, backend()) ? 0 : 1;
            return result.tiles;
        };
        wfc::Solver fresh(patterns);
        EXPECT_EQ(fill(used), fill(fresh)) << round;
    }
    EXPECT_GE(filled, 24);
}

KARST_ON_EACH_ISA(Wfc);

TEST(WfcCurve, VisitsEachCellOnceAndAWholeSquareInSteps) {
    for (const Point size : awkward_sizes) {
        Grid seen(size.x, size.y);
        wfc::follow_curve(seen.bounds(), {size.y % 16, size.x % 16}, [&](Point cell) {
            EXPECT_FALSE(seen.at(cell));
            seen.set(cell);
            return true;
        });
        EXPECT_EQ(Backend().count(seen), size.x * size.y);
    }
    Point last{-1, 0};
    EXPECT_TRUE(wfc::follow_curve({0, 0, 32, 32}, {}, [&](Point cell) {
        const Point step = cell - std::exchange(last, cell);
        return std::abs(step.x) + std::abs(step.y) == 1;
    }));
}

} // namespace
} // namespace karst::test
