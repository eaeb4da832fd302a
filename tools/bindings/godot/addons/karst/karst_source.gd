class_name KarstSource
extends RefCounted
## What [KarstRecipe], [KarstChunks] and [KarstPack] share. Each belongs to one thread at a time.
##
## On bad input their functions push an error and return null.

const Files := preload("karst_files.gd")

## The message of the last such error.
static var last_error := ""

var _native := KarstNative.new()


## The text of a built-in recipe, or else of the file at this path. Empty if there is neither.
static func text_of(name_or_path: String) -> String:
	var builtins: Dictionary = KarstNative.new().builtins()
	if builtins.has(name_or_path):
		return builtins[name_or_path]
	var text := FileAccess.get_file_as_string(name_or_path)
	if text.is_empty():
		_succeeded("%s is no built-in recipe, and no file with text in it" % name_or_path)
	return text


static func _succeeded(result: Variant) -> bool:
	if result is String:
		last_error = result
		push_error("karst: " + last_error)
	return result is Dictionary


static func _level_of(result: Variant) -> KarstLevel:
	if not _succeeded(result):
		return null
	var fields: Dictionary = result
	return KarstLevel.new(fields)
