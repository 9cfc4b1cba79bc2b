@tool
extends RefCounted
## The rules of a playtest, from the player's own node and any UnderstudyRules.

const Rules := preload("../nodes/rules.gd")

## Of the usual player, in metres. A 2D scene is scaled so that its player is as wide.
const RADIUS: float = 0.3
const HEIGHT: float = 1.8
## Those of Godot's own template for a CharacterBody3D.
const SPEED: float = 5
const JUMP_VELOCITY: float = 4.5
## Godot has no damage from falls.
const ANY_DROP: float = 1000

## The share of a gap that a body may fill and still surely pass, once the level is laid on cells.
const SNUG: float = 0.72

const SPEEDS: PackedStringArray = [
	"speed", "move_speed", "movement_speed", "walk_speed", "walking_speed", "max_speed", "motion_speed",
	"base_speed", "run_speed"
]
const JUMP_VELOCITIES: PackedStringArray = [
	"jump_velocity", "jump_speed", "jump_strength", "jump_force", "jump_impulse", "jump_power"
]
const STEPS: PackedStringArray = ["step_height", "max_step_height", "max_step_up"]

var rules: Dictionary = {}
## The metres in one of the scene's units.
var metres: float = 1
## Where each rule came from.
var _sources: Dictionary[String, String] = {}
var _player: Node
var _figures: Dictionary[String, float] = {}
var _source_code: String = ""


## `player` may be a mere marker. Of the `stated` rules, the last win.
func _init(player: Node, stated: Array[Rules]) -> void:
	_player = player
	var script: Script = player.get_script()
	while script:
		_source_code += script.source_code
		script = script.get_base_script()
	_read_figures()
	for node: Rules in stated:
		var given: Dictionary = node.more.duplicate()
		for key: String in Rules.FIGURES:
			if node.get(key) >= 0:
				given[key] = node.get(key)
		rules.merge(given, true)
		for key: String in given:
			_sources[key] = "from " + node.name


func measure_3d(size: Vector3) -> void:
	if size.y > 0:
		_take("radius", maxf(size.x, size.z) / 2, "from its shape")
		_take("height", size.y, "from its shape")
	var radius: float = _take("radius", RADIUS, "assumed")
	var height: float = _take("height", HEIGHT, "assumed")
	_take_figure("speed", SPEEDS, height / 4, height * 20)
	var speed: float = _take("speed", SPEED, "assumed")
	var character: CharacterBody3D = _player as CharacterBody3D
	_take_figure("step", STEPS, 0, height)
	if character:
		_take("slope", minf(rad_to_deg(character.floor_max_angle), 80), "from floor_max_angle")
		_take_step_of_rays()
		# A round foot rolls over an edge that it meets no more steeply than a floor.
		_take("step", radius * (1 - cos(character.floor_max_angle)), "as Godot climbs no stairs by itself")
	_take("drop", ANY_DROP, "")
	_measure_jump(speed, height)
	for camera: Camera3D in _player.find_children("*", "Camera3D", true, false).slice(0, 1):
		var half: float = tan(deg_to_rad(camera.fov / 2))
		if camera.keep_aspect == Camera3D.KEEP_HEIGHT:
			half *= _window().aspect()
		_take("field_of_view", rad_to_deg(2 * atan(half)), "from " + camera.name)


## `tile` is the least side of a tile, or 0.
func measure_2d(size: Vector3, tile: float, camera: Camera2D) -> void:
	if size.x > 0:
		var width: float = minf(size.x, size.z)
		var snug: float = SNUG * tile * ceilf(width / tile - 0.001) if tile > 0 else INF
		if width > snug and width <= 3 * tile:
			_take("radius", snug / 2, "a little less than its shape's, to fit between tiles")
		_take("radius", width / 2, "from its shape")
	var radius: float = _take("radius", tile / 4 if tile > 0 else 8.0, "assumed")
	metres = RADIUS / radius
	_take("height", HEIGHT / metres, "")
	_take_figure("speed", SPEEDS, radius, radius * 100)
	_take("speed", SPEED / metres, "assumed")
	# Half the side of a square as large as the screen.
	var view: Vector2 = _window() / (camera.zoom.abs() if camera else Vector2.ONE)
	_take("sight", sqrt(view.x * view.y) / 2, "from the window's size")


## Whether a 2D player falls and jumps, which bots that are seen from above do not.
func is_seen_from_the_side() -> bool:
	var character: CharacterBody2D = _player as CharacterBody2D
	return character and character.motion_mode == CharacterBody2D.MOTION_MODE_GROUNDED and (
		_source_code.containsn("is_on_floor") or _source_code.contains("IsOnFloor")
	)


func sentence() -> String:
	var parts: PackedStringArray = []
	for key: String in rules:
		if _sources[key]:
			var value: Variant = snapped(rules[key], 0.01) if rules[key] is float else rules[key]
			parts.append("%s %s (%s)" % [key.replace("_", " "), value, _sources[key]])
	return "%s: %s. An UnderstudyRules node changes these." % [_player.name, ", ".join(parts)]


## The first source that gives a rule stands. Returns the rule.
func _take(key: String, value: float, source: String) -> float:
	if key not in rules:
		rules[key] = value
		_sources[key] = source
	return rules[key]


## A figure beyond the bounds is in other units, such as one that is multiplied by a frame's time.
func _figure_among(names: PackedStringArray, least: float, most: float) -> String:
	for name: String in names:
		if name in _figures and _figures[name] >= least and _figures[name] <= most:
			return name
	return ""


func _take_figure(key: String, names: PackedStringArray, least: float, most: float) -> void:
	var name: String = _figure_among(names, least, most)
	if name:
		_take(key, _figures[name], "from its script's " + name)


## The editor runs no game's script, so its numbers are read from its text. Those in the inspector win.
func _read_figures() -> void:
	var declared: RegEx = RegEx.create_from_string(
		r"(?m)^[^#/\n]*?\b(?:const|var|float|int|double) +(\w+) *(?:: *\w*|\{[^}]*\})? *= *-?([\d.]+)f? *(?:[;#:]|\r?$)"
	)
	for found: RegExMatch in declared.search_all(_source_code):
		_figures.get_or_add(found.get_string(1).to_snake_case().lstrip("_"), found.get_string(2).to_float())
	for property: Dictionary in _player.get_property_list():
		var name: String = property.name
		var value: Variant = _player.get(name) if property.type in [TYPE_FLOAT, TYPE_INT] else null
		if value != null:
			_figures[name.to_snake_case().lstrip("_")] = abs(value)


func _take_step_of_rays() -> void:
	for holder: CollisionShape3D in _player.find_children("*", "CollisionShape3D", false, false):
		if holder.shape is SeparationRayShape3D:
			_take("step", (holder.shape as SeparationRayShape3D).length, "from " + holder.name)


func _measure_jump(speed: float, height: float) -> void:
	var gravity: float = _figures.get("gravity", 0.0)
	if gravity < 1:
		gravity = ProjectSettings.get_setting("physics/3d/default_gravity")
	_take_figure("jump", ["jump_height"], 0, height * 10)
	var name: String = _figure_among(JUMP_VELOCITIES, 0, height * 20)
	if name:
		_take("jump", _figures[name] ** 2 / 2 / gravity, "from its script's " + name)
	if _player is CharacterBody3D and (not _source_code or _source_code.containsn("jump")):
		_take("jump", JUMP_VELOCITY ** 2 / 2 / gravity, "assumed")
	var jump: float = _take("jump", 0, "assumed")
	_take("leap", speed * sqrt(8 * jump / gravity), "from those")


func _window() -> Vector2:
	var width: int = ProjectSettings.get_setting("display/window/size/viewport_width")
	var height: int = ProjectSettings.get_setting("display/window/size/viewport_height")
	var scale: float = ProjectSettings.get_setting("display/window/stretch/scale")
	return Vector2(width, height) / scale
