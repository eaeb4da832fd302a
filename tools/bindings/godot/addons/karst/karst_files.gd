extends RefCounted
## How the native library reads the maps that a recipe names, also inside an exported game.


func has(path: String) -> int:
	return int(FileAccess.file_exists(_mended(path)))


func read(path: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(_mended(path))


## The names of the folder's files, one a line.
func list(path: String) -> String:
	var folder := DirAccess.open(_mended(path)) if path else null
	return "\n".join(folder.get_files()) if folder else ""


# The library joins paths as the system does, which leaves "res:" with any number of slashes.
static func _mended(path: String) -> String:
	var scheme := RegEx.create_from_string("^(res|user):/*")
	return scheme.sub(path.replace("\\", "/"), "$1://").simplify_path()
