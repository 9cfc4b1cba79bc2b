@tool
extends RefCounted
## Writes a scene as a level that Understudy reads: NAME.glb, with its rules in NAME.level.json.

const Body := preload("body.gd")
const Census := preload("census.gd")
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
const WALL_WORDS: PackedStringArray = ["wall", "obstacle", "solid", "collision"]

## What was understood, for the designer to check.
var notes: PackedStringArray = []
## Why nothing was written.
var fault: String = ""
var is_flat: bool = false

var _pace: Pace
var _census: Census = Census.new()
var _glb: Glb = Glb.new()
var _space: Space
var _body: Body
var _has_solids: bool = false
var _has_ground: bool = false
var _places: PackedVector3Array = []
var _counts: Dictionary[String, int] = {}


func _init(pace: Pace) -> void:
	_pace = pace


## `path` has no extension.
func write(root: Node, path: String) -> bool:
	await _census.take(root, _pace.rest)
	fault = _census.fault
	if fault or _pace.is_stopped or not _measure_player():
		return false
	for node: Node in _census.plain:
		if not await _pace.rest():
			return false
		_add_solid(node, await _space.solid_of(node, _pace.rest))
	for node: Node in _census.marked.keys():
		if not await _pace.rest():
			return false
		await _add_marked(node)
	if not _counts.has("target") and not _counts.has("exit"):
		fault = "There is nothing to find. Put a node in the group \"target\" or \"exit\", or add an UnderstudyMarker."
	elif _has_solids or _space.planes:
		_note_what_is_passed()
	elif is_flat:
		await _add_tiles()
	else:
		await _add_meshes()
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
	if player is CollisionObject2D or player is CollisionObject3D:
		_space.mask = player.get("collision_mask")
	var bounds: AABB = _space.body_of(player)
	_body = Body.new(player, _census.rules)
	if not is_flat:
		_body.measure_3d(bounds.size)
	elif _body.is_seen_from_the_side():
		fault = "%s stands on floors, so this game is seen from the side. In 2D, bots play only from above." % player.name
		return false
	else:
		_body.measure_2d(bounds.size, _least_tile(), _census.camera)
		(_space as Space2D).height = 2 * _body.rules.height
		bounds = AABB(bounds.get_center() * Vector3(1, 0, 1), Vector3.ZERO)
	notes.append(_body.sentence())
	_add_point("start", {"role": "start"}, _space.place_of(_census.start) if _census.start else bounds.get_center())
	return true


func _least_tile() -> float:
	var least: float = INF
	for layer: TileMapLayer in _census.layers:
		if layer.tile_set:
			var size: Vector2 = Vector2(layer.tile_set.tile_size) * layer.global_scale.abs()
			least = minf(least, minf(size.x, size.y))
	return least if is_finite(least) else 0.0


## The name is put so that it cannot be read as a role.
func _add_solid(node: Node, faces: PackedVector3Array) -> void:
	if faces:
		_has_solids = true
		_glb.add_faces("solid %s." % node.name, {"role": "wall"}, faces)


func _add_point(name: String, extras: Dictionary, place: Vector3) -> void:
	_places.append(place)
	_glb.add_empty(name, extras, place, Vector3.ONE * 2)


func _add_marked(node: Node) -> void:
	var role: String = Roles.of(node)
	var kind: String = Roles.kind_of(role)
	if not role:
		return
	var solid: PackedVector3Array = []
	var shapes: PackedVector3Array = []
	for part: Node in _census.marked[node]:
		solid.append_array(await _space.solid_of(part, _pace.rest))
		shapes.append_array(_space.shapes_of(part))
		if _pace.is_stopped:
			return
	if not solid and (kind == "wall" or not shapes and (kind in SHAPED or kind in VOLUMES)):
		for part: Node in _census.marked[node]:
			(solid if kind == "wall" else shapes).append_array(await _space.drawn_of(part, _pace.rest))
	if kind not in SHAPED and kind not in PASSED:
		_add_solid(node, solid)
	if kind == "wall" or _pace.is_stopped:
		return
	if not solid and not shapes and not _space.place_of(node).is_finite():
		notes.append("%s was left out, as it has no position." % node.name)
		return
	_counts[kind] = _counts.get(kind, 0) + 1
	_add_marker(node, role, solid, solid if solid else shapes)


func _add_marker(node: Node, role: String, solid: PackedVector3Array, shape: PackedVector3Array) -> void:
	var kind: String = Roles.kind_of(role)
	var name: String = role if kind != role or kind in ["key", "door"] else String(node.name)
	var extras: Dictionary = Roles.properties_of(node).merged({"role": role if kind in ["key", "door", "teleporter"] else kind})
	var height: float = _body.rules.height
	var bounds: AABB = Space.bounds_of(shape) if shape else AABB(_space.place_of(node), Vector3.ZERO)
	if kind in SHAPED or kind in VOLUMES:
		bounds = bounds if shape else bounds.grow(height / 2)
		_places.append_array([bounds.position, bounds.end])
	if kind in SHAPED:
		_glb.add_faces(name, extras, solid if solid else Space.box(bounds))
	elif kind in VOLUMES:
		# A solid one, such as lava, is entered by standing on it.
		bounds.size.y += height / 2 if solid else 0.0
		_glb.add_empty(name, extras, bounds.get_center(), bounds.size)
	else:
		var place: Vector3 = bounds.get_center()
		var is_stood_on: bool = solid and kind not in PASSED and kind != "switch"
		var origin: Vector3 = _space.place_of(node)
		place.y = bounds.end.y if is_stood_on else clampf(origin.y, bounds.position.y, bounds.end.y) if origin.is_finite() else place.y
		_add_point(name, extras, place * Vector3(1, 0, 1) if is_flat else place)


func _note_what_is_passed() -> void:
	var names: PackedStringArray = []
	for node: Node in _census.plain:
		if node is CSGShape3D and (node as CSGShape3D).is_root_shape() and not node.get("use_collision"):
			names.append(node.name)
	if names:
		notes.append("Bots pass through CSG that has Use Collision off, as players do: %s." % ", ".join(names.slice(0, 5)))


func _add_meshes() -> void:
	for node: Node in _census.plain:
		if not await _pace.rest():
			return
		_add_solid(node, await _space.drawn_of(node, _pace.rest))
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
	var start: Vector2 = Vector2(_places[0].x, _places[0].z)
	_has_ground = not walls and used[0].get_cell_source_id(used[0].local_to_map(used[0].to_local(start))) >= 0
	for layer: TileMapLayer in walls if walls else used:
		notes.append("Nothing here collides with the player, so each tile of %s was taken as %s." % [
			layer.name, "floor" if _has_ground else "wall"])
		if _has_ground:
			_add_solid(layer, await (_space as Space2D).ground_of(layer, _pace.rest))
		else:
			_add_solid(layer, await _space.drawn_of(layer, _pace.rest))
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
	if not file or not file.store_string(JSON.stringify(choices, "  ")) or await _pace.aside(_glb.save.bind(path + ".glb")) != OK:
		fault = "%s.glb cannot be written." % path
	return not fault
