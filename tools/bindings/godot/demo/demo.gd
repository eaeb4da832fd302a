extends Node2D
## Walk down the ten floors of the recipe "dungeon". The arrow keys move, and Enter starts anew.

const CELL := 14
const STEPS := {
	"ui_left": Vector2i.LEFT,
	"ui_right": Vector2i.RIGHT,
	"ui_up": Vector2i.UP,
	"ui_down": Vector2i.DOWN,
}

var recipe := KarstRecipe.open("dungeon")
var run_seed := 1
var depth := 1
var level: KarstLevel
var player: Vector2i
var lying := {}  # each item's name, by its cell
var held := {}  # how many of each item
var opened := {}  # the cells of locks that a key was spent on
var atlas := {}

@onready var map: TileMapLayer = $Map
@onready var status: Label = $Status


func _ready() -> void:
	enter_floor(1)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		run_seed += 1
		enter_floor(1)
	for action: String in STEPS:
		if event.is_action_pressed(action, true):
			step(STEPS[action])


func _draw() -> void:
	for stair in level.exits:
		draw_rect(Rect2(stair * CELL, Vector2(CELL, CELL)), Color.RED)
	for cell: Vector2i in lying:
		var item: String = lying[cell]
		var colour := Color.from_hsv(item.hash() % 97 / 97.0, 0.9, 0.7)
		draw_circle(map.map_to_local(cell), CELL * 0.3, colour)
	draw_circle(map.map_to_local(player), CELL * 0.55, Color.BLACK)
	draw_circle(map.map_to_local(player), CELL * 0.4, Color.LIME_GREEN)


func enter_floor(number: int) -> void:
	depth = number
	level = recipe.generate(run_seed, depth)
	if atlas.is_empty():
		paint_tile_set()
	level.fill(map, atlas)
	player = level.entrances[0]
	lying.clear()
	held.clear()
	opened.clear()
	for item in level.items:
		lying[item["at"]] = item["name"]
	show_state()


## A square of its own colour for each tile. A game would use its art.
func paint_tile_set() -> void:
	var tiles := level.tile_kinds
	var image := Image.create_empty(CELL * tiles.size(), CELL, false, Image.FORMAT_RGB8)
	for index in tiles.size():
		var colour: int = tiles[index]["colour"]
		image.fill_rect(Rect2i(index * CELL, 0, CELL, CELL), Color.hex(colour << 8 | 0xff))
		atlas[tiles[index]["name"]] = Vector2i(index, 0)
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(image)
	source.texture_region_size = Vector2i(CELL, CELL)
	for place: Vector2i in atlas.values():
		source.create_tile(place)
	map.tile_set = TileSet.new()
	map.tile_set.tile_size = Vector2i(CELL, CELL)
	map.tile_set.add_source(source, 0)


func step(direction: Vector2i) -> void:
	var next := player + direction
	var tile := level.tile_at(next)
	if not tile["walk"]:
		return
	var properties: Dictionary = tile["properties"]
	if properties.has("needs") and not opened.has(next):
		if held.get(properties["needs"], 0) == 0:
			return
		held[properties["needs"]] -= 1
		open_lock(next, tile)
	player = next
	if lying.has(player):
		held[lying[player]] = held.get(lying[player], 0) + 1
		lying.erase(player)
	if player in level.exits and depth < recipe.floors:
		enter_floor(depth + 1)
	show_state()


## Cells of one lock tile that touch are one lock.
func open_lock(cell: Vector2i, tile: Dictionary) -> void:
	if level.tile_at(cell) != tile or opened.has(cell):
		return
	opened[cell] = true
	map.set_cell(cell, 0, atlas["floor"])
	for direction: Vector2i in STEPS.values():
		open_lock(cell + direction, tile)


func has_won() -> bool:
	return player in level.exits


func show_state() -> void:
	var news := "You are out!" if has_won() else "Find the red stairs."
	var keys: int = held.get("key", 0) + held.get("vault_key", 0)
	var counts := [run_seed, depth, recipe.floors, keys, held.get("treasure", 0), news]
	status.text = "Seed %d, floor %d of %d. Keys %d, treasure %d. %s" % counts
	status.text += " Arrow keys move; Enter starts anew."
	queue_redraw()
