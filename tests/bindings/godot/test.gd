extends SceneTree
## `tools/dev godot test` runs this in a copy of the demo project, beside the files that it names.

var failures := 0


func expect(holds: bool, what: String) -> void:
	if not holds:
		failures += 1
		printerr("FAILED: ", what)


func gives_the_stored_hashes() -> void:
	for file: String in ["res://hashes.txt", "res://floor_hashes.txt"]:
		for line in FileAccess.get_file_as_string(file).split("\n", false):
			var row := line.split(" ")
			if row[0] == "#":
				continue
			var level_seed := 0
			for digit in row[1]:  # wraps round past 2^63
				level_seed = level_seed * 10 + int(digit)
			var floor_number := int(row[2]) if row.size() == 4 else 1
			var level := KarstRecipe.open(row[0]).generate(level_seed, floor_number)
			expect(level.level_hash == row[-1], line)


func a_chunk_fills_its_place() -> void:
	var window := Rect2i(1000, 2000, 40, 20)
	var chunk := KarstChunks.open("res://endless.toml", 5).make(window)
	var cropped: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://chunk.json"))
	expect(chunk.level_hash == cropped["hash"], "the hash of karst crop")
	var layer := TileMapLayer.new()
	chunk.fill(layer, {"wall": Vector2i(3, 1)})
	for y in window.size.y:
		for x in window.size.x:
			var is_set := layer.get_cell_atlas_coords(window.position + Vector2i(x, y)).x == 3
			expect(is_set == (cropped["rows"][y][x] == "#"), "wall at %d,%d" % [x, y])
	layer.free()


func packs_are_verified_and_bad_input_is_named() -> void:
	var pack := KarstPack.open("res://pack.json")
	var vetted := pack.level(2, pack.floors)
	expect(pack.count == 3 and vetted.level_seed == 3 and vetted.accepted, "the pack's last level")
	expect(pack.level(3) == null and "no index 3" in KarstSource.last_error, "an index past the end")
	expect(KarstRecipe.open("höhle") == null and "höhle" in KarstSource.last_error, "a wrong name")
	expect(KarstRecipe.open("cave", ["widht=3"]) == null, "a wrong key")
	expect("widht" in KarstSource.last_error, "the wrong key's name")
	expect(KarstRecipe.open("cave").generate(1, 1 << 32 | 1) == null, "a floor past the last")
	expect(KarstRecipe.open("lost_key").generate(104).reasons[0] == "soft_lock", "a soft-lock")


func press(direction: Vector2i) -> void:
	var event := InputEventKey.new()
	var keys := {
		Vector2i.LEFT: KEY_LEFT, Vector2i.RIGHT: KEY_RIGHT, Vector2i.UP: KEY_UP, Vector2i.DOWN: KEY_DOWN
	}
	event.keycode = keys[direction]
	event.pressed = true
	root.push_input(event)


## Follows karst's own solutions with the arrow keys. With a display, it saves a picture on the way.
func the_demo_can_be_won() -> void:
	const Demo := preload("res://demo/demo.gd")
	var demo: Demo = preload("res://demo/demo.tscn").instantiate()
	root.add_child(demo)
	await process_frame
	for depth in range(1, demo.recipe.floors + 1):
		expect(demo.depth == depth, "floor %d" % depth)
		var path := demo.recipe.solution()
		for index in range(1, path.size()):
			press(path[index] - path[index - 1])
			if depth == 4 and index == 40 and DisplayServer.get_name() != "headless":
				await RenderingServer.frame_post_draw
				root.get_texture().get_image().save_png("res://screenshot.png")
	expect(demo.has_won(), "the way out")


func _initialize() -> void:
	gives_the_stored_hashes()
	a_chunk_fills_its_place()
	packs_are_verified_and_bad_input_is_named()
	await the_demo_can_be_won()
	print("%d failures" % failures)
	quit(1 if failures else 0)
