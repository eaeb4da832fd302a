class_name KarstChunks
extends KarstSource
## The world of a recipe and a seed, made a window at a time.


## A built-in recipe or a TOML file, whose steps look only nearby.
static func open(
	name_or_path: String, world_seed: int, overrides: PackedStringArray = []
) -> KarstChunks:
	var toml := text_of(name_or_path)
	var chunks := KarstChunks.new()
	if toml.is_empty():
		return null
	var result: Variant = chunks._native.open_chunks(
		toml, name_or_path, "\n".join(overrides), Files.new(), world_seed
	)
	return chunks if _succeeded(result) else null


## That part of what [code]karst world[/code] builds. Its cells keep their places in the world.
func make(window: Rect2i) -> KarstLevel:
	var corner := window.position
	return _level_of(_native.chunk(corner.x, corner.y, window.size.x, window.size.y))
