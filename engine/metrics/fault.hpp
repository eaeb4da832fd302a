#pragma once

#include "engine/core/geometry.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace karst {

/// Why a level is rejected whatever the checks say: X(name, help). Add new ones at the end, where they are listed last.
// clang-format off
#define KARST_FAULTS(X) \
    X(none, "") \
    X(no_floor, "the level has no floor") \
    X(no_room_for_stairs, "there are no two places for the stairs") \
    X(exit_unreachable, "the exit cannot be reached from the entrance") \
    X(no_room_for_items, "too few cells suit the items") \
    X(coverage_not_reached, "the walk ran out of steps before it reached its coverage") \
    X(no_room_for_stamp, "the stamps found no free place") \
    X(soft_lock, "a player can get into a state from which there is no win") \
    X(undecided, "the search of all plays used up its budget") \
    X(missing_entrance, "the level has no entrance") \
    X(missing_exit, "the level has no exit") \
    X(contradiction, "no square of the sample fits at some cell") \
    X(crashed, "the generator's program failed before it gave the level") \
    X(hung, "the generator's program gave no level in time") \
    X(unreadable, "what stands for the level cannot be read as one") \
    X(not_reproducible, "the seed gives another level when it is made again alone") \
    X(no_room_for_lock, "too few narrow places cut off what the locks guard and leave room for the keys") \
    X(no_room_for_maze, "no solid space is large enough for a maze") \
    X(no_way_to_link, "protected cells shut a region in") \
    X(stairs_misaligned, "the entrance does not lie below an exit of the floor above") \
    X(unwinnable, "no play does all that a win needs") \
    X(cut_off, "a player cannot get to some of the world's floor") \
    X(no_room_for_ladders, "no ladder can join some ledge to the rest of its cave") \
    X(no_room_for_pieces, "no pieces have openings that meet all along a route")
// clang-format on

#define KARST_NAME(name, help) name,
enum class Fault : std::uint8_t { KARST_FAULTS(KARST_NAME) };
#undef KARST_NAME

/// How a level's last step ended. The cell to blame becomes the reason's evidence.
struct StepResult {
    StepResult(Fault its_fault = Fault::none, std::optional<Point> its_cell = std::nullopt)
        : fault(its_fault), cell(its_cell) {}

    Fault fault;
    std::optional<Point> cell;
};

struct FaultInfo {
    std::string_view name;
    std::string_view help;
};

#define KARST_ROW(name, help) FaultInfo{#name, help},
inline constexpr std::array fault_table{KARST_FAULTS(KARST_ROW)};
#undef KARST_ROW

} // namespace karst
