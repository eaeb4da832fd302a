extends "res://demo/demo.gd"
## Climb through the recipe "mine" by the very steps that karst proves. Up jumps, and Enter starts anew.

# As in the recipe's [player], which has the defaults.
const JUMP := 2
const DRIFT := 1
const SECONDS_A_STEP := 0.08

var ups := 0  # the steps that are left in the air
var sides := 0
var waited := 0.0


func _init() -> void:
	recipe = KarstRecipe.open("mine")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		run_seed += 1
		enter_floor(1)


func _process(delta: float) -> void:
	waited += delta
	if waited < SECONDS_A_STEP:
		return
	waited = 0.0
	if Input.is_action_pressed("ui_up") and try_step(Vector2i.UP):
		pass
	elif Input.is_action_pressed("ui_down") or not is_held():
		if tile_key(player + Vector2i.DOWN, "kills"):
			enter_floor(1)
			return
		try_step(Vector2i.DOWN)
	var aside := Vector2i(roundi(Input.get_axis("ui_left", "ui_right")), 0)
	if aside != Vector2i.ZERO:
		try_step(aside)


func tile_key(cell: Vector2i, key: String) -> Variant:
	var properties: Dictionary = level.tile_at(cell)["properties"]
	return properties.get(key)


func is_held() -> bool:
	var below := player + Vector2i.DOWN
	if tile_key(player, "footing") in ["ladder", "rope"]:
		return true
	if tile_key(below, "kills"):
		return false
	return not tile_key(below, "walk") or tile_key(below, "footing") in ["ladder", "platform"]


## Returns whether the rules allow it.
func try_step(direction: Vector2i) -> bool:
	var next := player + direction
	if not tile_key(next, "walk") or tile_key(next, "kills"):
		return false
	if is_held():
		ups = JUMP if direction == Vector2i.UP else 0
		sides = 1
	if direction == Vector2i.DOWN:
		if tile_key(next, "footing") in ["platform"]:
			return false
		ups = 0
	elif (ups if direction == Vector2i.UP else sides) == 0:
		return false
	elif direction == Vector2i.UP:
		ups -= 1
	sides = DRIFT if direction.x == 0 else sides - 1
	step(direction)
	return true


func show_state() -> void:
	var news := "You are out!" if has_won() else "Find the red stairs, and mind the spikes."
	status.text = "Seed %d. Gold %d. %s" % [run_seed, held.get("gold", 0), news]
	status.text += " Arrow keys walk, climb and jump; Enter starts anew."
	queue_redraw()
