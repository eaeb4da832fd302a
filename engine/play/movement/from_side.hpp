#pragma once

#include "engine/play/movement/from_above.hpp"
#include "engine/play/run.hpp"

namespace karst::play {

/// Stands for the steps up and sideways that a player in the air has left. 0 is none, and all there is when held.
using Phase = std::uint16_t;

struct Spot {
    Point cell;
    Phase phase = 0;
};

/// A bit for each cell in each phase.
class SpotSet {
public:
    static std::size_t words_for(const Grid& like, int phases) { return like.word_count() * phases; }
    /// Of a spot's word, in a set for such a grid.
    static std::size_t index_of(Spot spot, const Grid& like) {
        return (static_cast<std::size_t>(spot.phase) * like.height() + spot.cell.y) * like.stride() + spot.cell.x / 64;
    }

    /// The grid must outlive the use of this.
    void reset(const Grid& like, int phases) {
        like_ = &like;
        words_.assign(words_for(like, phases), 0);
    }
    /// Whether it is new.
    bool add(Spot spot) {
        Word& word = words_[index_of(spot, *like_)];
        const Word known = std::exchange(word, word | Word{1} << (spot.cell.x % 64));
        return known != word;
    }

private:
    const Grid* like_ = nullptr;
    std::vector<Word> words_;
};

/// Adds gravity to the straight steps that walls and one-way cells allow. Who is held where never changes in a game.
class FromSide {
public:
    /// `steps` must outlive the use of this. With a `size`, they are those of a square's top left cell.
    void begin(const Level& level, const FloorStack& floors, const FromAbove& steps, Body body, int size = 1);

    /// A passable cell without a rule has become a ladder.
    void add_ladder(Point cell);

    [[nodiscard]] const FromAbove& steps() const { return *steps_; }
    [[nodiscard]] Body body() const { return body_; }
    /// These three are among the passable cells.
    [[nodiscard]] const Grid& held() const { return held_; }
    [[nodiscard]] const Grid& platforms() const { return platforms_; }
    /// Where a step up may begin.
    [[nodiscard]] const Grid& takes_off() const { return body_.jump > 0 ? held_ : ladders_; }

    [[nodiscard]] int phases() const { return std::max(body_.jump, 1) * (body_.drift + 1); }
    [[nodiscard]] Phase phase_of(int ups, int sides) const {
        return static_cast<Phase>(ups * (body_.drift + 1) + sides);
    }
    [[nodiscard]] int ups_left(Phase phase) const { return phase / (body_.drift + 1); }
    [[nodiscard]] int sides_left(Phase phase) const { return phase % (body_.drift + 1); }

    /// The phase after a step that steps() allows; nothing if gravity does not.
    [[nodiscard]] std::optional<Phase> after(Spot from, Point step) const {
        const Point to = from.cell + step;
        const bool is_held = held_.at(from.cell);
        int phase = body_.drift;
        if (step.y > 0 && platforms_.at(to)) return std::nullopt;
        if (step.y < 0 && is_held && !takes_off().at(from.cell)) return std::nullopt;
        if (step.y < 0) phase = is_held ? phases() - 1 : ups_left(from.phase) * (body_.drift + 1) - 1;
        if (step.y == 0) phase = is_held ? 0 : sides_left(from.phase) > 0 ? from.phase - 1 : -1;
        if (phase < 0) return std::nullopt;
        return static_cast<Phase>(held_.at(to) ? 0 : phase);
    }
    /// For searches backwards, in which a phase is the least that a player must have left. That before a step into
    /// `to` which steps() allows; nothing if no phase will do.
    [[nodiscard]] std::optional<Phase> before(Spot to, Point step) const {
        const Point from = to.cell - step;
        const int ups = ups_left(to.phase);
        if (step.y > 0) return ups == 0 && !platforms_.at(to.cell) ? std::optional<Phase>(0) : std::nullopt;
        if (held_.at(from))
            return (step.y < 0 ? takes_off().at(from) : to.phase == 0) ? std::optional<Phase>(0) : std::nullopt;
        if (step.y < 0) return ups + 1 < body_.jump ? std::optional(phase_of(ups + 1, 0)) : std::nullopt;
        return sides_left(to.phase) < body_.drift ? std::optional<Phase>(to.phase + 1) : std::nullopt;
    }
    /// A jump begins with a step up from a held cell that is no ladder.
    [[nodiscard]] bool begins_jump(Point from, Point to) const {
        return to - from == Point{0, -1} && held_.at(from) && !ladders_.at(from);
    }

private:
    void move_to_corner(Grid& feet, int size);

    const FromAbove* steps_ = nullptr;
    Body body_;
    Grid held_;
    Grid ladders_;
    Grid platforms_;
    Grid spare_;
    Grid more_spare_;
};

/// Replaces `cells` by the walkable ones that do not kill, and have room for a player so tall.
void find_room(const Level& level, const FloorStack& floors, int tall, Grid& cells, Grid& scratch);
/// Whether that can be other than the level's floor.
bool limits_room(const Level& level, int tall);
/// The cells on which the level's player is held, or would be if seen from the side.
Grid ground_of(const Level& level);

} // namespace karst::play
