class_name KarstRecipe
extends KarstSource
## Makes the levels of [code]karst gen[/code].

## How many levels a seed gives.
var floors: int


## A built-in recipe or a TOML file. Each override is what [code]--set[/code] takes: "width=120".
static func open(name_or_path: String, overrides: PackedStringArray = []) -> KarstRecipe:
	var toml := text_of(name_or_path)
	return null if toml.is_empty() else parse(toml, overrides, name_or_path)


## [param path] stands for the text in messages, and the maps that it names lie beside that.
static func parse(toml: String, overrides: PackedStringArray = [], path := "recipe") -> KarstRecipe:
	var recipe := KarstRecipe.new()
	var result: Variant = recipe._native.open_recipe(toml, path, "\n".join(overrides), Files.new())
	if not _succeeded(result):
		return null
	recipe.floors = result["floors"]
	return recipe


## The first attempt that passes, or else the last. A negative seed stands for itself plus 2^64.
func generate(level_seed: int, floor_number := 1) -> KarstLevel:
	return _level_of(_native.generate(level_seed, floor_number))


## Why the level last generated failed, and how it is won: its evidence and its solution.
func explain() -> Dictionary:
	var result: Variant = _native.explain()
	return result if _succeeded(result) else {"evidence": [], "solution": null}


## The path of that solution. Empty if there is none.
func solution() -> Array[Vector2i]:
	var play: Variant = explain()["solution"]
	var path: Array[Vector2i] = []
	if play != null:
		path.assign(play["path"])
	return path
