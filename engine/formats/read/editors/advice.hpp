#pragma once
// What to tell a user whose map does not say what is wall.

#include "engine/formats/read/editors/layer_choice.hpp"

namespace karst {

/// The lower, the surer; nothing if the name of a layer, class or property does not sound like that at all.
std::optional<int> sounds_like_wall(std::string_view name);

/// "; try: karst check FILE --layer Collisions", going by the names in the map. Where those do not tell, it lists the
/// candidates, and the command has a word in capitals to fill in.
std::string advice_for(const EditorMap& map, MapDraft& draft);
/// The same without regard to the layers that the options name.
std::string advice_on_layers(const EditorMap& map, MapDraft& draft);

} // namespace karst
