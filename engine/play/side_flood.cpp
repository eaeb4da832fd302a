#include "engine/play/side_flood.hpp"

namespace karst::play {

void SideFlood::look_at(const Game& game, const Backend& backend) {
    game_ = &game;
    backend_ = &backend;
    knows_reached_ = knows_winning_ = false;
}

const Grid& SideFlood::reached() {
    if (std::exchange(knows_reached_, true)) return forwards_.found();
    forwards_.begin(*game_->side(), *backend_, Jumps::Aim::forwards);
    forwards_.add_seeds(game_->entrances());
    if (game_->further_starts() != nullptr) forwards_.add_seeds(*game_->further_starts());
    return forwards_.spread();
}

const Grid& SideFlood::reached_from(Point start) {
    knows_reached_ = false;
    forwards_.begin(*game_->side(), *backend_, Jumps::Aim::forwards);
    forwards_.add_seed(start);
    return forwards_.spread();
}

const Grid& SideFlood::winning() {
    if (std::exchange(knows_winning_, true)) return backwards_.found();
    backwards_.begin(*game_->side(), *backend_, Jumps::Aim::backwards, &reached());
    backwards_.add_seeds(game_->exits());
    return backwards_.spread();
}

std::optional<Point> SideFlood::hopeless_start() {
    for (const Point entrance : game_->entrances())
        if (!winning().at(entrance)) return entrance;
    if (game_->further_starts() == nullptr) return std::nullopt;
    traps_ = *game_->further_starts();
    return (traps_ -= winning()).first_from({});
}

const Grid& SideFlood::traps() {
    traps_ = reached();
    traps_ &= game_->side()->held();
    return traps_ -= winning();
}

} // namespace karst::play
