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
			expect(level.hash == row[-1], line)


func a_chunk_fills_its_place() -> void:
	var window := Rect2i(1000, 2000, 40, 20)
	var chunk := KarstChunks.open("res://endless.toml", 5).make(window)
	var cropped: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://chunk.json"))
	expect(chunk.hash == cropped["hash"], "the hash of karst crop")
	for index in chunk.items.size():
		var at: Array = cropped["items"][index]["at"]
		expect(chunk.items[index]["at"] == window.position + Vector2i(at[0], at[1]), "an item's place")
	var layer := TileMapLayer.new()
	chunk.fill(layer, {"wall": Vector2i(3, 1)})
	for y in window.size.y:
		for x in window.size.x:
			var is_set := layer.get_cell_atlas_coords(window.position + Vector2i(x, y)).x == 3
			expect(is_set == (cropped["rows"][y][x] == "#"), "wall at %d,%d" % [x, y])
	layer.free()


func a_far_chunk_is_saved_where_it_was_put() -> void:
	var world := KarstChunks.open("res://endless.toml", 5)
	var chunk := world.make(Rect2i(40000, 64, 8, 8))
	var atlas := {}
	for tile in chunk.tile_kinds:
		atlas[tile["name"]] = Vector2i.ZERO
	var layer := TileMapLayer.new()
	expect(not chunk.fill(layer, atlas) and "offset" in KarstSource.last_error, "cells past 16 bits")
	expect(layer.get_used_cells().is_empty(), "nothing set by a refused fill")
	expect(chunk.fill(layer, atlas, 0, Vector2i(-7240, 0)), "the last cells within 16 bits")
	var loaded := TileMapLayer.new()
	loaded.tile_map_data = layer.tile_map_data
	expect(loaded.get_used_rect() == Rect2i(32760, 64, 8, 8), "the saved place")
	layer.free()
	loaded.free()


## The files are only in a resource pack, as in an exported game.
func recipes_read_the_maps_that_they_name() -> void:
	var packer := PCKPacker.new()
	packer.pck_start("res://maps.pck")
	for folder: String in ["", "maps/", "sets/"]:
		for file in DirAccess.get_files_at("res://to_pack/" + folder):
			packer.add_file("res://packed/" + folder + file, "res://to_pack/" + folder + file)
	packer.flush()
	expect(ProjectSettings.load_resource_pack("res://maps.pck"), "the resource pack")
	var lines := FileAccess.get_file_as_string("res://map_hashes.txt").split("\n", false)
	expect(lines.size() == 5, "a hash for each format")
	for line in lines:
		var row := line.split(" ")
		var recipe := KarstRecipe.open("res://packed/maps.toml", ["map.file='maps/%s'" % row[0]])
		expect(recipe != null and recipe.generate(1).hash == row[1], line)
	var outer := KarstRecipe.open("res://packed/outer.toml")
	var outer_hash := FileAccess.get_file_as_string("res://outer_hash.txt").strip_edges()
	expect(outer != null and outer.generate(1).hash == outer_hash, "a stamp of another recipe's file")
	expect(KarstRecipe.open("res://packed/maps.toml", ["map.file='gone.txt'"]) == null, "a lost map")
	expect("res://packed/gone.txt" in KarstSource.last_error, "the lost map's name")


func packs_are_verified_and_bad_input_is_named() -> void:
	var pack := KarstPack.open("res://pack.json")
	var vetted := pack.level(2, pack.floors)
	expect(pack.count == 3 and vetted.seed == 3 and vetted.accepted, "the pack's last level")
	expect(pack.level(3) == null and "no index 3" in KarstSource.last_error, "an index past the end")
	expect(KarstRecipe.open("höhle") == null and "höhle" in KarstSource.last_error, "a wrong name")
	expect(KarstRecipe.open("cave", ["widht=3"]) == null, "a wrong key")
	expect("widht" in KarstSource.last_error, "the wrong key's name")
	expect(KarstRecipe.open("cave").generate(1, 1 << 32 | 1) == null, "a floor past the last")
	expect(KarstRecipe.open("lost_key").generate(104).reasons[0] == "soft_lock", "a soft-lock")


func properties_come_by_name() -> void:
	var level := KarstRecipe.open("res://properties.toml").generate(1)
	var gate: Dictionary = level.tile_at(Vector2i(2, 0))["properties"]
	expect(gate == {"walk": true, "needs": "key", "spends": true}, "a gate")
	expect(level.tile_at(Vector2i(3, 0))["properties"]["way"] == "right", "a ledge")
	var boulder := level.item_kinds[level.items[1]["kind"]]
	expect(boulder["symbol"] == "Ö" and boulder["properties"] == {"blocks": true}, "a boulder")


func reasons_have_no_limit() -> void:
	var recipe := KarstRecipe.open("res://properties.toml")
	var level := recipe.generate(1)
	expect(" ".join(level.reasons) == "islands.min count_key.min", "reasons that have no bit")
	expect(level.failures[1]["value"] == 1 and level.failures[1]["bound"] == 2, "a bound")
	var told := recipe.explain()
	expect(told["evidence"][1]["reason"] == "count_key.min", "evidence")
	var opening := {"verb": "open", "name": "gate", "at": Vector2i(2, 0), "step": 2, "to": null}
	expect(told["solution"]["events"][1] == opening, "an event")


func pads_lead_somewhere_and_evidence_says_why() -> void:
	var recipe := KarstRecipe.open("res://pads.toml")
	expect(recipe.generate(1).accepted, "a level with pads")
	expect(recipe.explain()["solution"]["events"][1]["to"] == Vector2i(6, 0), "where the pad leads")
	expect(not recipe.generate(1, 2).accepted, "a level without its key")
	expect(recipe.explain()["evidence"][0]["why"] == "no key exists, for gate at 4,0", "what is missing")


func a_level_knows_its_floor_and_rooms() -> void:
	var recipe := KarstRecipe.open("dungeon")
	var level := recipe.generate(7, 3)
	expect(level.floor == 3 and recipe.explain()["solution"]["floors"][0] == 3, "floor 3")
	expect(level.bounds.encloses(level.rooms[0]) and level.rooms[0].has_area(), "a room")
	expect(level.bounds.has_point(level.links[0]["to"]), "a link")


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
	demo.free()


func the_mine_can_be_climbed() -> void:
	const Climb := preload("res://demo/climb.gd")
	var climb: Climb = preload("res://demo/climb.tscn").instantiate()
	root.add_child(climb)
	await process_frame
	climb.set_process(false)
	for level_seed in range(1, 6):
		climb.run_seed = level_seed
		climb.enter_floor(1)
		var path := climb.recipe.solution()
		for index in range(1, path.size()):
			expect(climb.try_step(path[index] - path[index - 1]), "step %d in mine %d" % [index, level_seed])
		expect(path.size() > 20 and climb.has_won(), "the way out of mine %d" % level_seed)
	climb.enter_floor(1)
	for attempt in 12:
		climb.try_step(Vector2i.UP)
	expect(climb.is_held() or not climb.try_step(Vector2i.UP), "a jump has an end")
	if DisplayServer.get_name() != "headless":
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png("res://climb.png")


func _initialize() -> void:
	gives_the_stored_hashes()
	a_chunk_fills_its_place()
	a_far_chunk_is_saved_where_it_was_put()
	recipes_read_the_maps_that_they_name()
	packs_are_verified_and_bad_input_is_named()
	properties_come_by_name()
	reasons_have_no_limit()
	pads_lead_somewhere_and_evidence_says_why()
	a_level_knows_its_floor_and_rooms()
	await the_demo_can_be_won()
	await the_mine_can_be_climbed()
	print("%d failures" % failures)
	quit(1 if failures else 0)
