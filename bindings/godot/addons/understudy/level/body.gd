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
const GRAVITIES: PackedStringArray = [
	"gravity", "fall_acceleration", "gravity_strength", "gravity_force", "gravity_acceleration", "jump_gravity"
]
const STEPS: PackedStringArray = ["step_height", "max_step_height", "max_step_up"]

var rules: Dictionary = {}
## The metres in one of the scene's units.
var metres: float = 1
## How far an oblong 2D player reaches past its radius, each way along one axis.
var overhang: Vector3 = Vector3.ZERO
## Why the rules cannot be told, if they cannot.
var fault: String = ""
## Where each rule came from.
var _sources: Dictionary[String, String] = {}
var _player: Node
var _figures: Dictionary[String, float] = {}
var _source_code: String = ""


## `player` may be a mere marker. Of the `stated` rules, the last win.
func _init(player: Node, stated: Array[Rules]) -> void:
	_player = player
	_source_code = _code_of(player)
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
		var sides: Vector2 = Vector2(_fitted(size.x, tile), _fitted(size.z, tile))
		var width: float = minf(sides.x, sides.y)
		if "radius" not in rules and absf(sides.x - sides.y) > width / 10:
			overhang = Vector3(sides.x - width, 0, sides.y - width) / 2
		var is_less: bool = width < minf(size.x, size.z)
		_take("radius", width / 2, "a little less than its shape's, to fit between tiles" if is_less else "from its shape")
	var radius: float = _take("radius", tile / 4 if tile > 0 else 8.0, "assumed")
	metres = RADIUS / radius
	_take("height", HEIGHT / metres, "")
	_take_figure("speed", SPEEDS, radius, radius * 100)
	_take("speed", SPEED / metres, "assumed")
	# Half the side of a square as large as the screen.
	var view: Vector2 = _window() / (camera.zoom.abs() if camera else Vector2.ONE)
	_take("sight", sqrt(view.x * view.y) / 2, "from the window's size")


## Whether a 2D player falls, which bots that are seen from above do not. A child may do its moving.
func is_seen_from_the_side() -> bool:
	var character: CharacterBody2D = _player as CharacterBody2D
	if not character or character.motion_mode != CharacterBody2D.MOTION_MODE_GROUNDED:
		return false
	var code: String = _source_code + "".join(_player.find_children("*", "", true, false).map(_code_of))
	return RegEx.create_from_string("(?im)^[^#/\n]*(is_?on_?floor|get_?gravity|default_gravity)").search(code) != null


func sentence() -> String:
	var parts: PackedStringArray = []
	for key: String in rules:
		if _sources[key]:
			var value: Variant = snapped(rules[key], 0.01) if rules[key] is float else rules[key]
			parts.append("%s %s (%s)" % [key.replace("_", " "), value, _sources[key]])
	return "%s: %s. An UnderstudyRules node changes these." % [_player.name, ", ".join(parts)]


func _code_of(node: Node) -> String:
	var code: String = ""
	var script: Script = node.get_script()
	while script:
		code += script.source_code + "\n"
		script = script.get_base_script()
	return code


func _fitted(side: float, tile: float) -> float:
	return minf(side, SNUG * tile * ceilf(side / tile - 0.001)) if tile > 0 and side <= 3 * tile else side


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
	var own: String = _figure_among(GRAVITIES, 2, INF)
	var gravity: float = _figures[own] if own else ProjectSettings.get_setting("physics/3d/default_gravity")
	_take_figure("jump", ["jump_height"], 0, height * 10)
	var name: String = _figure_among(JUMP_VELOCITIES, 0, INF)
	if name and "jump" not in rules:
		var source: String = "from its script's %s, and a gravity of %s" % [name, gravity]
		if _take("jump", _figures[name] ** 2 / 2 / gravity, source) > height * 4:
			fault = "%s would jump %.1f high, %s. Give its real jump in an UnderstudyRules node." % [
				_player.name, rules.jump, source]
	if _player is CharacterBody3D and (not _source_code or _source_code.containsn("jump")):
		_take("jump", JUMP_VELOCITY ** 2 / 2 / gravity, "assumed")
	var jump: float = _take("jump", 0, "assumed")
	_take("leap", minf(speed * sqrt(8 * jump / gravity), height * 19), "from those")


func _window() -> Vector2:
	var width: int = ProjectSettings.get_setting("display/window/size/viewport_width")
	var height: int = ProjectSettings.get_setting("display/window/size/viewport_height")
	var scale: float = ProjectSettings.get_setting("display/window/stretch/scale")
	return Vector2(width, height) / scale
