class_name KarstLevel
extends RefCounted
## A level or a chunk, with its verdict.

## The cells that a [TileMapLayer] can save.
const LAYER_CELLS := Rect2i(-32768, -32768, 65536, 65536)

## The cells that it covers. A level starts at 0, 0, and a chunk at its place in the world.
var bounds: Rect2i
var width: int
var height: int
@warning_ignore("shadowed_global_identifier")
var seed: int
## From 0.
var attempt: int
## From 1, or 0 if the level is not one of a run.
@warning_ignore("shadowed_global_identifier")
var floor: int
## Sixteen hexadecimal digits, as the program prints them.
@warning_ignore("shadowed_global_identifier")
var hash: String
## Row by row, an index into [member tile_kinds].
var cells: PackedByteArray
## Floor, wall, rubble, then the recipe's own: name, symbol, colour (0xRRGGBB), walk, properties.
var tile_kinds: Array[Dictionary] = []
## Each has name, symbol, colour, blocks and properties.
var item_kinds: Array[Dictionary] = []
## Each has name, at, blocks, and kind: an index into [member item_kinds].
var items: Array[Dictionary] = []
var entrances: Array[Vector2i] = []
var exits: Array[Vector2i] = []
var rooms: Array[Rect2i] = []
## Each has from, to, length, loop and blocked.
var links: Array[Dictionary] = []
var metrics: Dictionary
## A seed may use up its attempts, so test this.
var accepted: bool
## Why it is rejected, such as "soft_lock".
var reasons: PackedStringArray
## For each reason: check, side, help, value and bound.
var failures: Array[Dictionary] = []


func _init(fields: Dictionary) -> void:
	var bits: int = fields["hash"]
	bounds = fields["bounds"]
	width = bounds.size.x
	height = bounds.size.y
	seed = fields["seed"]
	attempt = fields["attempt"]
	floor = fields["floor"]
	hash = String.num_uint64(bits, 16).lpad(16, "0")
	cells = fields["cells"]
	tile_kinds.assign(fields["tile_kinds"])
	item_kinds.assign(fields["item_kinds"])
	items.assign(fields["items"])
	entrances.assign(fields["entrances"])
	exits.assign(fields["exits"])
	rooms.assign(fields["rooms"])
	links.assign(fields["links"])
	metrics = fields["metrics"]
	reasons = fields["reasons"]
	failures.assign(fields["failures"])
	accepted = reasons.is_empty()


## One of [member tile_kinds]. Outside the bounds there is wall.
func tile_at(cell: Vector2i) -> Dictionary:
	var inside := cell - bounds.position
	return tile_kinds[cells[inside.y * width + inside.x] if bounds.has_point(cell) else 1]


## Sets each cell within the bounds. [param atlas] gives the atlas coordinates for tiles' names, as
## in [code]{"wall": Vector2i(1, 0)}[/code]. A cell whose tile it does not name is erased.
## A cell goes to its place plus [param offset]. A layer keeps coordinates in 16 bits, so beyond
## those this sets nothing, pushes an error and returns false.
func fill(layer: TileMapLayer, atlas: Dictionary, source_id := 0, offset := Vector2i.ZERO) -> bool:
	var place := Rect2i(bounds.position + offset, bounds.size)
	if not LAYER_CELLS.encloses(place):
		return KarstSource._succeeded(
			"a TileMapLayer has no cells at %s; give fill an offset, such as -bounds.position" % place
		)
	var looks: Array[Vector2i] = []
	for tile in tile_kinds:
		looks.append(atlas.get(tile["name"], Vector2i(-1, -1)))
	var index := 0
	for y in range(place.position.y, place.end.y):
		for x in range(place.position.x, place.end.x):
			layer.set_cell(Vector2i(x, y), source_id, looks[cells[index]])
			index += 1
	return true
