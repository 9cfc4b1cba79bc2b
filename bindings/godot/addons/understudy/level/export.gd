@tool
extends RefCounted
## Writes a scene as a level that Understudy reads: NAME.glb, with its rules in NAME.level.json.

const Body := preload("body.gd")
const Census := preload("census.gd")
const Cover := preload("cover.gd")
const Glb := preload("glb.gd")
const Pace := preload("../run/pace.gd")
const Roles := preload("roles.gd")
const Space := preload("space.gd")
const Space2D := preload("space_2d.gd")
const Space3D := preload("space_3d.gd")

## Roles whose shape is in the way, or is climbed or ridden.
const SHAPED: PackedStringArray = ["door", "ladder", "lift"]
## Roles that are a volume to enter.
const VOLUMES: PackedStringArray = ["hazard", "checkpoint", "secret", "region", "plate"]
## Roles that are taken or beaten, and so are in nobody's way.
const PASSED: PackedStringArray = ["pickup", "key", "enemy"]
## Roles that are walked up to.
const REACHED: PackedStringArray = ["target", "exit", "teleporter"]
const WALL_WORDS: PackedStringArray = ["wall", "obstacle", "solid", "collision"]

## What was understood, for the designer to check.
var notes: PackedStringArray = []
## Why nothing was written.
var fault: String = ""
var is_flat: bool = false

var _pace: Pace
var _census: Census = Census.new()
var _glb: Glb
var _space: Space
var _body: Body
var _start: Vector3
var _has_solids: bool = false
## Besides 3D walls that are solid only by their group, which give nothing to stand on.
var _has_own_solids: bool = false
var _has_ground: bool = false
var _places: PackedVector3Array = []
var _counts: Dictionary[String, int] = {}


func _init(pace: Pace) -> void:
	_pace = pace


## `path` has no extension.
func write(root: Node, path: String) -> bool:
	await _census.take(root, _pace.rest)
	fault += _census.fault
	if fault or _pace.is_stopped or not _measure_player():
		return false
	await _gather(_space.solid_of)
	if _pace.is_stopped:
		return false
	if _has_own_solids or _space.planes:
		_note_what_is_passed()
	elif is_flat:
		await _add_tiles()
	else:
		await _gather_without_collision()
	if not _pace.is_stopped and not _counts.has("target") and not _counts.has("exit"):
		fault = "There is nothing to find. Put a node in the group \"target\" or \"exit\", or add an UnderstudyMarker."
	if fault or _pace.is_stopped:
		return false
	await _add_ground()
	notes.append("Marked: %s." % ", ".join(_counts.keys().map(
		func(kind: String) -> String: return "%s ×%d" % [kind, _counts[kind]])))
	return await _save(path)


func _measure_player() -> bool:
	var player: Node = _census.player
	is_flat = player is Node2D
	if not is_flat and not player is Node3D:
		fault = "%s has no position, so it can be neither the player nor the start." % player.name
		return false
	_space = Space2D.new() as Space if is_flat else Space3D.new() as Space
	var has_body: bool = player != _census.start or player is CharacterBody2D or player is CharacterBody3D
	if has_body and (player is CollisionObject2D or player is CollisionObject3D):
		_space.mask = player.get("collision_mask")
	var bounds: AABB = _space.body_of(player) if has_body else AABB()
	_body = Body.new(player, _census.rules)
	if not is_flat:
		_body.measure_3d(bounds.size)
		fault = _body.fault
	elif _body.is_seen_from_the_side():
		fault = (
			"%s falls, so this game seems to be seen from the side. In 2D, bots play only from above. " % player.name
			+ "If it is seen from above, set its Motion Mode to Floating."
		)
		return false
	else:
		_body.measure_2d(bounds.size, _least_tile(), _census.camera)
		(_space as Space2D).height = 2 * _body.rules.height
		bounds = AABB(bounds.get_center() * Vector3(1, 0, 1), Vector3.ZERO)
	notes.append(_body.sentence())
	_start = _space.place_of(_census.start) if _census.start else bounds.get_center()
	if _census.start is StaticBody3D:
		_start.y = _space.body_of(_census.start).end.y
	return not fault


## Starts the level afresh, with what `solid_of` gives as solid.
func _gather(solid_of: Callable) -> void:
	_glb = Glb.new()
	_counts.clear()
	_places.clear()
	_add_point("start", {"role": "start"}, _start)
	for i: int in _census.plain.size():
		if await _pace.rest():
			_add_solid(_census.plain[i].name, await solid_of.call(_census.plain[i], _pace.rest))
	var marked: Array[Node] = _census.marked.keys()
	for i: int in marked.size():
		if await _pace.rest():
			await _add_marked(marked[i], solid_of)


func _least_tile() -> float:
	var least: float = INF
	for layer: TileMapLayer in _census.layers:
		if layer.tile_set:
			var size: Vector2 = Vector2(layer.tile_set.tile_size) * layer.global_scale.abs()
			least = minf(least, minf(size.x, size.y))
	return least if is_finite(least) else 0.0


## The name is put so that it cannot be read as a role.
func _add_solid(name: String, faces: PackedVector3Array, is_own: bool = true) -> void:
	if faces:
		_has_solids = true
		_has_own_solids = _has_own_solids or is_own
		_glb.add_faces("solid %s." % name, {"role": "wall"}, faces if _has_ground else _widened(faces))


## Bots are round. For an oblong player, all that is in the way reaches out by the difference.
func _widened(faces: PackedVector3Array) -> PackedVector3Array:
	var steps: int = ceili(_body.overhang.length() / _body.rules.radius / 2)
	var copies: PackedVector3Array = faces.duplicate() if steps > 0 else faces
	for i: int in steps:
		for side: int in [-1, 1]:
			copies.append_array(Transform3D(Basis.IDENTITY, _body.overhang * side * (i + 1) / steps) * faces)
	return copies


func _add_point(name: String, extras: Dictionary, place: Vector3) -> void:
	_places.append(place)
	_glb.add_empty(name, extras, place, Vector3.ONE * 2)


func _add_marked(node: Node, solid_of: Callable) -> void:
	var role: String = _census.roles[node]
	var kind: String = Roles.kind_of(role)
	if not role:
		return
	var solid: PackedVector3Array = await _faces_within(node, solid_of)
	var is_own: bool = is_flat or not solid.is_empty()
	if not solid and kind == "wall":
		solid = await _faces_within(node, _space.drawn_of)
	var shape: PackedVector3Array = solid if solid else await _faces_within(node, _space.shapes_of)
	if not shape and (kind in SHAPED or kind in VOLUMES):
		shape = await _faces_within(node, _space.drawn_of)
	if _pace.is_stopped:
		return
	var origin: Vector3 = _space.place_of(node)
	var bounds: AABB = Space.bounds_of(shape) if shape else AABB(origin, Vector3.ZERO)
	# A goal may be a chest, or a whole platform.
	var is_stood_on: bool = solid and kind in REACHED and not is_flat and (
		minf(bounds.size.x, bounds.size.z) > 5 * _body.rules.radius
	)
	if is_stood_on or not (kind in SHAPED or kind in PASSED or kind in REACHED):
		_add_solid(node.name, solid, is_own)
	if kind == "wall" or not bounds.is_finite():
		return
	_counts[kind] = _counts.get(kind, 0) + 1

	var name: String = role if kind != role or kind in ["key", "door"] else String(node.name)
	var extras: Dictionary = Roles.properties_of(node)
	extras.role = role if kind in ["key", "door", "teleporter"] else kind
	if kind in SHAPED or kind in VOLUMES:
		bounds = bounds if shape else bounds.grow(_body.rules.height / 2)
		_places.append_array([bounds.position, bounds.end])
	if kind in SHAPED:
		_glb.add_faces(name, extras, _widened(shape) if shape else Space.box(bounds))
	elif kind in VOLUMES:
		var boxes: Array[AABB] = [bounds]
		if shape and kind in ["hazard", "plate"]:
			boxes = await _pace.aside(Cover.boxes.bind(shape, bounds, _body.rules.radius))
		for box: AABB in boxes:
			# A solid one, such as lava, is entered by standing on it.
			box.size.y += _body.rules.height / 2 if solid else 0.0
			_glb.add_empty(name, extras, box.get_center(), box.size)
	else:
		var place: Vector3 = bounds.get_center()
		if is_stood_on:
			place.y = bounds.end.y
		elif origin.is_finite():
			place.y = clampf(origin.y, bounds.position.y, bounds.end.y)
		_add_point(name, extras, place)


func _faces_within(node: Variant, faces_of: Callable) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for part: Variant in [] if _pace.is_stopped else _census.marked[node]:
		if not _pace.is_stopped:
			faces.append_array(await faces_of.call(part, _pace.rest))
	return faces


func _note_what_is_passed() -> void:
	var names: PackedStringArray = []
	for node: Node in _census.plain:
		if node is CSGShape3D and (node as CSGShape3D).is_root_shape() and not node.get("use_collision"):
			names.append(node.name)
	if names:
		notes.append("Bots pass through CSG that has Use Collision off, as players do: %s." % ", ".join(names.slice(0, 5)))


## As in a blockout. Shapes lose their bodies when an imported scene's nodes are renamed.
func _gather_without_collision() -> void:
	await _gather((_space as Space3D).loose_shape_of)
	if _has_own_solids:
		notes.append("No body collides with the player, so the collision shapes that have no body were taken as solid.")
		return
	await _gather(_space.drawn_of)
	notes.append("Nothing here collides with the player, so all meshes and CSG were taken as solid.")
	if not _has_solids:
		fault = "The scene has no collision shape, mesh or CSG to stand on."


func _add_tiles() -> void:
	var used: Array[TileMapLayer] = _census.layers.filter(func(layer: TileMapLayer) -> bool:
		return layer.enabled and layer.tile_set and layer.get_used_rect().has_area())
	var walls: Array[TileMapLayer] = used.filter(func(layer: TileMapLayer) -> bool:
		return Array(WALL_WORDS).any(func(word: String) -> bool: return layer.name.containsn(word)))
	if not walls and used.size() != 1:
		fault = "Nothing here collides with the player. Give the tiles collision, or put a TileMapLayer in the group \"wall\"."
		return
	var start: Vector2 = Vector2(_start.x, _start.z)
	_has_ground = not walls and used[0].get_cell_source_id(used[0].local_to_map(used[0].to_local(start))) >= 0
	for layer: TileMapLayer in walls if walls else used:
		notes.append("Nothing here collides with the player, so each tile of %s was taken as %s." % [
			layer.name, "floor" if _has_ground else "wall"])
		if _has_ground:
			_add_solid(layer.name, await (_space as Space2D).ground_of(layer, _pace.rest))
		else:
			_add_solid(layer.name, await (_space as Space2D).drawn_of(layer, _pace.rest))
		if _pace.is_stopped:
			return


## The floor of a 2D scene, and endless planes. They reach as far as anything else does.
func _add_ground() -> void:
	if not is_flat and not _space.planes:
		return
	var radius: float = _body.rules.radius
	var bounds: AABB = Space.bounds_of(_places).grow(radius * 2)
	for layer: TileMapLayer in _census.layers if is_flat else []:
		for corner: Vector3 in (_space as Space2D).corners_of(layer):
			bounds = bounds.expand(corner)
	if _has_solids:
		var solids: AABB = await _pace.aside(_glb.bounds)
		bounds = bounds.merge(solids)
	if is_flat and not _has_ground:
		_space.planes.append(Plane.PLANE_XZ)
	for plane: Plane in _space.planes:
		_glb.add_faces("solid plane.", {"role": "wall"}, Space.patch_of(plane, bounds if is_flat else bounds.grow(radius * 10)))


func _save(path: String) -> bool:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var choices: Dictionary = {
		"format_version": 2, "up": "y", "mesh": "geometry", "units": _body.metres,
		"preset": "top-down" if is_flat else "first-person", "rules": _body.rules
	}
	var file: FileAccess = FileAccess.open(path + ".level.json", FileAccess.WRITE)
	var has_rules: bool = file and file.store_string(JSON.stringify(choices, "  "))
	file = null
	if not has_rules or await _pace.aside(_glb.save.bind(path + ".glb")) != OK:
		fault = "%s.glb cannot be written." % path
	return not fault
