#include "engine/play/solve/states/state_search.hpp"

#include "engine/play/solve/fewest_steps.hpp"
#include "engine/play/solve/walker.hpp"

namespace karst::play {
namespace {

constexpr auto comes_later = [](const auto& a, const auto& b) { return a.rank > b.rank; };

/// The situations from a start to this one.
std::vector<std::uint32_t> chain_to(const Situations& situations, std::uint32_t last) {
    std::vector<std::uint32_t> chain;
    for (std::uint32_t number = last; number != Situations::none; number = situations.from(number))
        chain.push_back(number);
    std::reverse(chain.begin(), chain.end());
    return chain;
}

} // namespace

void StateSearch::look_at(const Zones& zones, Budget& budget) {
    board_.zones = &zones;
    board_.budget = &budget;
    is_prepared_ = false;
}

void StateSearch::prepare() {
    if (is_prepared_) return;
    board_.tasks.list(*board_.zones);
    board_.links.find(*board_.zones, board_.tasks, *board_.budget);
    board_.pushes.find(*board_.zones, *board_.budget);
    explored_.begin(board_, Situations::Keys::leave_but_spare_coins);
    is_explored_safe_ = true;
    is_prepared_ = true;
}

int StateSearch::cost_after(const State& state, Deed deed, Aim aim) {
    crates_.assign(state.crates().begin(), state.crates().end());
    if (deed.kind == Deed::Kind::push) {
        const Node onto = board_.pushes.ways(deed.at)[deed.way].onto;
        crates_[crate_on(state, deed.at)] = is_open_pit((*board_.zones)[onto], state) ? no_node : onto;
    }
    if (aim == Aim::win && !board_.zones->game().to_cover().empty()) return board_.pushes.work_to_cover(crates_);
    int disorder = 0;
    for (const Node crate : crates_) disorder += board_.pushes.disorder_of(crate);
    // Whatever else can be done while a crate is on the move can mostly be done before it.
    return disorder + (deed.kind != Deed::Kind::push && disorder >= Pushes::on_the_move ? Pushes::on_the_move : 0);
}

// Of equals, the oldest comes first, which keeps plays short. But where a win needs no choice among many pushes that
// look alike, the newest does: then each search goes on from the largest reach, or the best covering, so far.
void StateSearch::add_candidates(Situations& situations, Aim aim) {
    const std::uint32_t from = situations.size() - 1;
    const State& state = situations.state();
    const bool is_greedy = aim == Aim::win && (state.crates().empty() || !board_.zones->game().to_cover().empty());
    int unreached = 0;
    for (std::size_t i = 0; is_greedy && state.crates().empty() && i < situations.words(); ++i)
        unreached += 64 - count_bits(situations.reach(from)[i]);
    situations.list_deeds(deeds_);
    for (const Deed deed : deeds_) {
        if (aim == Aim::win && deed.kind == Deed::Kind::push &&
            board_.pushes.is_useless(board_.pushes.ways(deed.at)[deed.way].onto))
            continue;
        board_.budget->spend(sizeof(Candidate) / 4 + state.crates().size());
        const auto cost = static_cast<std::uint64_t>(unreached + cost_after(state, deed, aim));
        ++candidates_;
        heap_.push_back({cost << 32 | (is_greedy ? ~candidates_ : candidates_), from, deed});
        std::push_heap(heap_.begin(), heap_.end(), comes_later);
    }
}

StateSearch::Candidate StateSearch::next_candidate() {
    std::pop_heap(heap_.begin(), heap_.end(), comes_later);
    const Candidate next = heap_.back();
    heap_.pop_back();
    return next;
}

// The test spares going through all that crates can still do, so it is worth its time only where that is much. After a
// push it is tried only if the crate may be stuck.
bool StateSearch::is_hopeless(const Situations& situations) {
    const std::uint32_t number = situations.size() - 1;
    const State& state = situations.state();
    const bool is_start = situations.from(number) == Situations::none;
    if (situations.is_won(number) || (!board_.pushes.are_many() && !is_start)) return false;
    if (const Deed deed = situations.deed(number); deed.kind == Deed::Kind::push) {
        const Node onto = board_.pushes.ways(deed.at)[deed.way].onto;
        if (crate_on(state, onto) != no_crate && !board_.pushes.is_useless(onto) &&
            !board_.pushes.is_hemmed_in(state, onto))
            return false;
    }
    return !hope_.remains(board_, state, situations.place());
}

/// From the situation at hand of towards_win_, which is `first`.
bool StateSearch::search_for_win(std::uint32_t first) {
    heap_.clear();
    candidates_ = 0;
    for (std::pair met{first, true};;) {
        if (met.second) {
            if (towards_win_.is_won(met.first)) return true;
            if (!is_hopeless(towards_win_)) add_candidates(towards_win_, Aim::win);
        }
        if (heap_.empty()) return false;
        const Candidate next = next_candidate();
        met = towards_win_.add(next.from, next.deed);
    }
}

bool StateSearch::can_win(std::size_t start) {
    prepare();
    if (is_explored_safe_ && explored_.size() > 0)
        if (const std::uint32_t known = explored_.find_start(node_of(start)); known != Situations::none)
            return leads_to_win_[known];
    towards_win_.begin(board_, Situations::Keys::take);
    return search_for_win(towards_win_.add_start(node_of(start)).first);
}

/// Returns false at once if a situation is plainly lost, which is then the last.
bool StateSearch::explore(std::uint32_t first) {
    for (std::pair met{first, true};;) {
        if (met.second) {
            if (!(*board_.zones)[explored_.place()].is_ride && explored_.can_rest(met.first) && is_hopeless(explored_))
                return false;
            add_candidates(explored_, Aim::everything);
        }
        if (heap_.empty()) return true;
        board_.budget->spend(2);
        met = explored_.add(heap_.front().from, heap_.front().deed);
        steps_.emplace_back(met.first, next_candidate().from);
    }
}

// A situation is lost if it leads to no win, nor to a deed that is still untried. Those before `first` are known, and
// the last one may not have had its turn. One in the air may lead only to death, which is no soft-lock.
bool StateSearch::find_lost_situation(std::uint32_t first) {
    std::sort(steps_.begin(), steps_.end());
    NodeSet alive;
    alive.reset(explored_.size());
    for (std::uint32_t number = 0; number < explored_.size(); ++number)
        if (number < first ? leads_to_win_[number] : explored_.is_won(number)) alive.add(number);
    for (const Candidate& candidate : heap_) alive.add(candidate.from);
    if (board_.budget->left < 0) alive.add(explored_.size() - 1);
    alive.spread([&](Node number) {
        for (auto step = std::lower_bound(steps_.begin(), steps_.end(), std::pair(number, 0U));
             step != steps_.end() && step->first == number; ++step)
            alive.add(step->second);
    });
    leads_to_win_.resize(explored_.size());
    for (lost_ = first; lost_ < explored_.size(); ++lost_) {
        leads_to_win_[lost_] = alive.has(lost_);
        if (!alive.has(lost_) && explored_.can_rest(lost_)) return true;
    }
    return false;
}

bool StateSearch::can_get_stuck(std::size_t start) {
    if (board_.links.is_harmless()) return false;
    if (!std::exchange(is_explored_safe_, false)) explored_.begin(board_, Situations::Keys::leave_but_spare_coins);
    heap_.clear();
    steps_.clear();
    candidates_ = 0;
    const auto [first, is_new] = explored_.add_start(node_of(start));
    try {
        if (is_new && !explore(first)) {
            lost_ = explored_.size() - 1;
            return true;
        }
    } catch (const OutOfBudget&) {
        if (!find_lost_situation(first)) throw;
        return true;
    }
    is_explored_safe_ = !is_new || !find_lost_situation(first);
    return !is_explored_safe_;
}

Path StateSearch::walk(Situations& situations, std::size_t start, const std::vector<std::uint32_t>& chain,
                       bool wins) const {
    board_.budget->left = INT64_MAX; // this repeats what a search has done
    Walker walker(*board_.zones, start, wins);
    for (const std::uint32_t number : chain) {
        const Deed deed = situations.deed(number);
        if (deed.kind == Deed::Kind::push) walker.push(deed.at, directions[deed.way]);
        if (deed.kind == Deed::Kind::pull) walker.pull(deed.at);
        if (deed.kind == Deed::Kind::walk) walker.walk_into(deed.at);
        walker.keep_to([reach = situations.reach(number)](Node node) { return has_bit(reach, node); });
        for (const Node keys : situations.return_to(number)) walker.fetch(keys);
    }
    wins ? walker.walk_to_win() : walker.land();
    return walker.finish();
}

/// After the first deeds of a chain of explored_.
bool StateSearch::can_win_after(const std::vector<std::uint32_t>& chain, std::size_t length) {
    explored_.return_to(chain[length - 1]);
    towards_win_.begin(board_, Situations::Keys::take);
    return search_for_win(towards_win_.add_state(explored_.state(), explored_.place()));
}

// A crate is often doomed some pushes before it is plainly stuck.
Path StateSearch::fatal_play(std::size_t start) {
    constexpr std::int64_t work_for_a_short_play = 2'000'000;
    std::vector<std::uint32_t> chain = chain_to(explored_, lost_);
    try {
        board_.budget->left = work_for_a_short_play;
        for (std::size_t length = chain.size() - 1; length >= 2 && !can_win_after(chain, length); --length)
            if (explored_.can_rest(chain[length - 1])) chain.resize(length);
    } catch (const OutOfBudget&) { // NOLINT(bugprone-empty-catch): the play loses all the same
    }
    return walk(explored_, start, chain, false);
}

Path StateSearch::shortest_win(std::size_t start) {
    return fewest_steps(*board_.zones, board_.zones->starts()[start], *board_.budget);
}

Path StateSearch::some_win(std::size_t start) {
    prepare();
    towards_win_.begin(board_, Situations::Keys::take);
    search_for_win(towards_win_.add_start(node_of(start)).first);
    return walk(towards_win_, start, chain_to(towards_win_, towards_win_.size() - 1), true);
}

// Where play ends with a win, taking a coin can keep a player from what lies beyond it.
void StateSearch::visit(std::size_t start, std::span<const Wish> wishes, std::vector<bool>& visited) {
    prepare();
    Situations& situations = towards_win_;
    situations.begin(board_, board_.zones->game().terms().at_once && !board_.tasks.to_collect().empty()
                                 ? Situations::Keys::leave
                                 : Situations::Keys::take);
    situations.add_start(node_of(start));
    const NodeSet& possible = hope_.reach(board_, situations.state(), situations.place());
    std::vector<Wish> open;
    std::copy_if(wishes.begin(), wishes.end(), std::back_inserter(open),
                 [&](Wish wish) { return possible.has(wish.zone); });
    std::vector<bool> is_granted(wishes.empty() ? 0 : wishes.back().group + 1);
    std::vector<Word> seen(situations.words());
    heap_.clear();
    candidates_ = 0;
    for (bool is_new = true;;) {
        if (is_new) {
            bool has_news = false;
            for (std::size_t i = 0; i < seen.size(); ++i) {
                Word fresh = situations.reach(situations.size() - 1)[i] & ~seen[i];
                if (board_.zones->game().terms().at_once && situations.is_won(situations.size() - 1))
                    fresh &= situations.place() / 64 == i ? Word{1} << (situations.place() % 64) : 0;
                has_news = has_news || fresh != 0;
                for (seen[i] |= fresh; fresh != 0; fresh &= fresh - 1) visited[64 * i + std::countr_zero(fresh)] = true;
            }
            if (has_news) {
                board_.budget->spend(open.size());
                for (const Wish wish : open) is_granted[wish.group] = is_granted[wish.group] || visited[wish.zone];
                std::erase_if(open, [&](Wish wish) { return is_granted[wish.group]; });
            }
            add_candidates(situations, Aim::everything);
        }
        if (open.empty() || heap_.empty()) return;
        const Candidate next = next_candidate();
        is_new = situations.add(next.from, next.deed).second;
    }
}

} // namespace karst::play
