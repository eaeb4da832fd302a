#pragma once
// What a step is. Each kind has a file here, with its keys, its help and what it does.

#include "engine/core/random.hpp"
#include "engine/core/scratch.hpp"
#include "engine/level/level.hpp"
#include "engine/metrics/fault.hpp"
#include "engine/search/walkable.hpp"
#include "engine/settings/fields.hpp"
#include "engine/settings/floors.hpp"
#include "engine/steps/notes.hpp"

#include <functional>
#include <map>
#include <set>
#include <variant>

namespace karst {

inline constexpr int max_corridor_width = 16;

/// The cells of a floor's stairs, where they are to line up with those of the next floors.
struct Shaft {
    Point entrance;
    Point exit;
};

/// Where shafts may lie, on every floor.
struct ShaftRoom {
    Rect area;
    std::vector<Rect> taken;
    FloorSet floors; ///< on which a step puts stairs into a shaft
};

/// Which attempt at which floor is being made.
struct Attempt {
    int floor = 1;
    int number = 0;
    std::optional<Shaft> shaft{}; ///< if the recipe has any
    bool is_last = true;          ///< no other follows if it fails

    /// Its part of the random key. On floor 1 that is the number.
    [[nodiscard]] std::uint32_t key() const { return static_cast<std::uint32_t>((floor - 1) << 16 | number); }
};

/// The few places of a map at which a step acts. A world finds them once, and each of its windows is told.
struct Sites {
    struct Site {
        Rect area;
        std::size_t choice = 0; ///< of what goes there
    };

    std::vector<Site> all{};
    Fault fault = Fault::none;
};

/// What a step works with.
struct StepContext {
    Level& level;
    Random& random;
    Walkable& floor; ///< a view of level.floor()
    Scratch& scratch;
    Notes& notes;
    const Attempt& attempt;
    /// A Nearby step also runs on a level that is a window of a larger map. The corner's x is a multiple of 32.
    Point corner{};
    std::optional<Rect> world{};
    const Sites* sites = nullptr; ///< in a window, for a step that chooses some

    /// The whole map, in its own coordinates.
    [[nodiscard]] Rect whole() const { return world.value_or(level.floor().bounds()); }
    /// The part of it that the level is.
    [[nodiscard]] Rect window() const { return {corner.x, corner.y, level.width(), level.height()}; }
};

/// How a world, which is built a tile at a time, carries a step out.
namespace in_worlds {

/// It has no default constructor, so neither has Role, and no step can leave its role out.
struct Refused {
    explicit Refused(std::string part) : what(std::move(part)) {}
    std::string what;
};
inline Refused never() { return Refused("this step"); }

/// Gives a level that holds at least this area of the map, as it is before the step. It is valid until the next call.
using Probe = std::function<StepContext&(Rect area)>;

/// The step never fails, and makes a cell depend only on its position and on the cells within `radius`. So it is
/// simply applied to a window, and spoils that many cells at each side where the window ends before the world does.
struct Nearby {
    int radius = 0;
    int times = 1; ///< rounds, each of which looks that far
    /// Runs some of them; needed if there are several.
    std::function<void(StepContext&, int times)> run_rounds{};
    /// The stairs and items that it may add. They lie in its sites or its fixed area, or without either anywhere.
    std::vector<Mark> things{};
    std::optional<Rect> fixed_area{};
    /// For a step that must first look at other parts of the map. It may fail.
    std::function<Sites(Random&, const Probe&)> choose_sites{};
    bool protects = false;         ///< cells, which only steps that run on the same window can know
    bool joins_all = false;        ///< it is sure to leave one region
    bool only_adds_things = false; ///< so it leaves tiles and regions as they are
    /// If not 0, the step works on squares of this side, and each sees and changes the cells within half of what the
    /// radius has beyond that. So most windows need less than the radius.
    int square = 0;
    /// It looks only at which cells are walkable, ruled or protected, and changes none of that. So the radii of such
    /// steps in a row do not add up.
    bool only_sees_ways = false;
};

struct Prunes {
    std::optional<std::int64_t> least_area; ///< nothing keeps only the largest region
};

struct Links {
    int width = 1;
    int border = 1;
};

using Role = std::variant<Refused, Nearby, Prunes, Links>;

/// No window gets a wider halo.
inline constexpr int max_reach = 1024;

/// How a window alone can carry a step out, if it can.
std::optional<Nearby> as_nearby(const Role& role);

} // namespace in_worlds

/// Draws the shape for which a step's `id` stands, on a blank grid of the level's size. It does not depend on what the
/// level holds, so any later step can have it drawn, on any window.
using DrawShape = std::function<void(StepContext&, Grid& cells)>;

/// A step with its options. It never changes, so threads may share it.
struct Step {
    std::function<Fault(StepContext&)> apply;
    in_worlds::Role role;
    bool replaces_map = false;     ///< nothing of the map before it is left
    bool spares_protected = false; ///< it changes no protected cell, so none has to be put back after it
    DrawShape shape{};             ///< if it has one
    // read_step() fills in the rest.
    std::string_view name{};  ///< as in `use =`
    std::string id{};         ///< empty if it has none
    int number = 0;           ///< from 1, among the steps without an id
    FloorSet floors{};        ///< on which it runs
    std::uint32_t stream = 0; ///< its part of the random key

    /// What timings call it.
    [[nodiscard]] std::string_view label() const { return id.empty() ? name : id; }
    /// What messages call it: "step 3 (link)" or "step ore (paint)".
    [[nodiscard]] std::string title() const;
};

/// Of steps that run on a window one after the other: a Nearby that looks as far as all of them, or else a Refused
/// that names all steps at fault.
in_worlds::Role joint_role(const std::vector<Step>& steps);

/// Carries a step out on its own random stream, if it runs on this floor.
Fault run_step(const Step& step, StepContext& context);

/// What a `map` step asks for with `file`. The other texts are empty unless given.
struct MapRequest {
    std::string file;
    std::string layer;
    std::string wall; ///< a list arrives joined by commas
    std::shared_ptr<const Legend> legend = Legend::built_in();
    std::string floor{};
    std::string level{};
};

struct RecipeOptions {
    /// Reads a map file; throws Error. Without it, recipes that name files are refused.
    std::function<Level(const MapRequest&)> load_map{};
    int max_side = max_grid_side;
    std::int64_t max_cells = max_grid_cells;
    /// The recipe is to judge levels made elsewhere: it needs no steps, and may check stairs that it does not place.
    bool checks_only = false;
    /// For RecipeSource::load(): a recipe without steps is read as that.
    bool may_lack_steps = false;
    /// Reads a recipe file and gives it resolved; throws Error. Without it, a stamp cannot name one.
    std::function<Setting(const std::string& file, const RecipeOptions&)> load_recipe{};
    bool is_world = false; ///< which is played without stairs too
    int nesting = 0;       ///< how many recipes this one lies within
};

/// A recipe that a step takes levels from.
struct InnerRecipe {
    Setting resolved;
    Movement movement;
    Terms terms;
    /// Null if the seed is rejected. Valid until the next call.
    std::function<const Level*(std::uint64_t seed)> accepted_level;
};

/// The recipe as far as it has been read. A step reads it, and notes here what later ones may rely on.
struct StepReading {
    struct Place {
        std::string name;
        bool is_stamp = false;
        std::shared_ptr<const DrawShape> shape{}; ///< if the name is a step's id
        bool is_protected = true;                 ///< all the stamps of that name so far are
    };

    const RecipeOptions& options;
    int width;
    int height;
    bool size_is_open; ///< none was given, so a first `map` step sets it
    Rng rng;
    std::shared_ptr<Legend> legend;
    std::vector<Step> steps{};
    bool has_entrance = false;
    bool has_exit = false;
    int border = 1; ///< the widest so far, which tunnels spare
    int floors = 1;
    std::vector<Place> places{}; ///< the names that steps have given
    std::set<Tile> doors{};      ///< the tiles that `doors` steps have laid
    FloorSet shaft_floors{};
    bool has_protected = false;
    int longest_protected = 0;        ///< the longest side of a protected stamp
    bool has_tiles_of_maps = false;   ///< which the recipe must list once the maps are embedded
    std::vector<Rect> fixed_stamps{}; ///< the protected ones with `at`
    int depth = 0;                    ///< how many steps these lie within
    std::uint32_t outer_stream = 0;   ///< that of the innermost such

    Movement movement = Movement::four_way;
    /// From a name or a table, with assignments as for --set. Throws Error.
    std::function<InnerRecipe(const Setting&, const std::vector<std::string>&)> read_inner_recipe{};

    FloorSet step_floors{};                                            ///< of the step now being read
    std::uint32_t step_stream = 0;                                     ///< likewise
    std::map<std::string, std::shared_ptr<const void>> shared_parts{}; ///< likewise

    /// A step whose numbers vary is read for each floor. This lets the floors share what is large: make() is called
    /// only once for each `name`, which must tell all numbers that the result depends on.
    template <class Make> auto once(const std::string& name, Make make) {
        using Part = const decltype(make());
        if (!shared_parts.contains(name)) shared_parts.emplace(name, std::make_shared<Part>(make()));
        return std::static_pointer_cast<Part>(shared_parts.at(name));
    }

    /// Whether an earlier step has this name.
    [[nodiscard]] bool follows(std::string_view name) const;
    /// Refuses a map under this size, blaming `key`.
    void require_size(const Fields& fields, std::string_view key, int least_width, int least_height) const;
    /// Refuses another game's rng, blaming `key`.
    void require_own_rng(const Fields& fields, std::string_view key, std::string_view consequence) const;
};

/// All that the program knows of a kind of step.
struct StepKind {
    std::string_view name;
    std::string_view help;
    Keys keys;
    Step (*read)(Fields&, StepReading&);
};

/// The kinds of step, in the order of the help. The file NAME.cpp defines NAME_step().
// clang-format off
#define KARST_STEPS(X) \
    X(noise) \
    X(field) \
    X(surface) \
    X(automaton) \
    X(keep_largest) \
    X(fill_small) \
    X(link) \
    X(walk) \
    X(bsp) \
    X(rogue) \
    X(wfc) \
    X(maze) \
    X(pieces) \
    X(map) \
    X(border) \
    X(invert) \
    X(stamp) \
    X(paint) \
    X(pour) \
    X(doors) \
    X(stairs) \
    X(entrance) \
    X(ladders) \
    X(lock) \
    X(items)
// clang-format on

#define KARST_DECLARE(name) StepKind name##_step();
KARST_STEPS(KARST_DECLARE)
#undef KARST_DECLARE

const std::vector<StepKind>& step_kinds();

/// The keys that every step takes beside `use` and its own.
Keys common_step_keys();

/// Adds the step that a table describes to reading.steps, and returns the table resolved. Throws Error.
Setting read_step(const Setting& table, StepReading& reading);
/// Reads and resolves a key of the step now being read that lists steps for a blank map of their own.
std::vector<Step> read_inner_steps(Fields& fields, std::string_view key, const StepReading& reading);

} // namespace karst
