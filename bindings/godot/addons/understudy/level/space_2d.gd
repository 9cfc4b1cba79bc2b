@tool
extends "space.gd"
## A 2D scene as walls on a floor: its x and y are the ground's x and z, and each outline is stood up.

## Of a circle or a capsule.
const SIDES: int = 16

## Of every wall, in pixels.
var height: float = 1


func place_of(node: Node) -> Vector3:
	var own: Node2D = node as Node2D
	return Vector3(own.global_position.x, 0, own.global_position.y) if own else super(node)


func solid_of(node: Node, rest: Callable) -> PackedVector3Array:
	var layer: TileMapLayer = node as TileMapLayer
	if layer and layer.collision_enabled:
		return await _cells_of(layer, _collision_of.bind(layer), rest)
	if not (node is StaticBody2D or node is RigidBody2D) or not (node as PhysicsBody2D).collision_layer & mask:
		return []
	return _shapes_of(node as CollisionObject2D, true)


func shapes_of(node: Node, _rest: Callable) -> PackedVector3Array:
	return _shapes_of(node as CollisionObject2D, false) if node is CollisionObject2D else PackedVector3Array()


## Every cell in use, as a wall.
func drawn_of(node: Node, rest: Callable) -> PackedVector3Array:
	var layer: TileMapLayer = node as TileMapLayer
	if not layer or not layer.tile_set:
		return []
	var tile: PackedVector3Array = _stand(_outline_of_tile(layer.tile_set))
	return await _cells_of(layer, func(_cell: Vector2i) -> PackedVector3Array: return tile, rest)


## Every cell in use, as floor.
func ground_of(layer: TileMapLayer, rest: Callable) -> PackedVector3Array:
	var outline: PackedVector2Array = _outline_of_tile(layer.tile_set)
	var tile: PackedVector3Array = []
	for i: int in Geometry2D.triangulate_polygon(outline):
		tile.append(Vector3(outline[i].x, 0, outline[i].y))
	return await _cells_of(layer, func(_cell: Vector2i) -> PackedVector3Array: return tile, rest)


## The corners of the rectangle of a layer's cells.
func corners_of(layer: TileMapLayer) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	var used: Rect2i = layer.get_used_rect()
	if not layer.tile_set or not used.has_area():
		return corners
	var tile: PackedVector3Array = _stand(_outline_of_tile(layer.tile_set))
	for x: int in [used.position.x, used.end.x - 1]:
		for y: int in [used.position.y, used.end.y - 1]:
			corners += _raised(layer.global_transform.translated_local(layer.map_to_local(Vector2i(x, y)))) * tile
	return corners


func body_of(player: Node) -> AABB:
	var faces: PackedVector3Array = shapes_of(player, Callable())
	return bounds_of(faces) if faces else AABB(place_of(player), Vector3.ZERO)


func _raised(flat: Transform2D) -> Transform3D:
	return Transform3D(
		Vector3(flat.x.x, 0, flat.x.y), Vector3.UP, Vector3(flat.y.x, 0, flat.y.y), Vector3(flat.origin.x, 0, flat.origin.y)
	)


## A polygon's sides and top or, with a stride of 2, a wall between each pair of points.
func _stand(points: PackedVector2Array, stride: int = 1) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for i: int in range(0, points.size(), stride):
		var a: Vector2 = points[i]
		var b: Vector2 = points[(i + 1) % points.size()]
		faces += quad(Vector3(a.x, 0, a.y), Vector3(b.x, 0, b.y), Vector3(b.x, height, b.y), Vector3(a.x, height, a.y))
	for i: int in Geometry2D.triangulate_polygon(points) if stride == 1 else PackedInt32Array():
		faces.append(Vector3(points[i].x, height, points[i].y))
	return faces


func _cells_of(layer: TileMapLayer, faces_of: Callable, rest: Callable) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	if not layer.enabled or not layer.tile_set:
		return faces
	var known: Dictionary[Vector4i, PackedVector3Array] = {}
	for cell: Vector2i in layer.get_used_cells():
		var atlas: Vector2i = layer.get_cell_atlas_coords(cell)
		var tile: Vector4i = Vector4i(layer.get_cell_source_id(cell), atlas.x, atlas.y, layer.get_cell_alternative_tile(cell))
		if tile not in known:
			known[tile] = faces_of.call(cell)
		faces.append_array(_raised(layer.global_transform.translated_local(layer.map_to_local(cell))) * known[tile])
		if not await rest.call():
			break
	return faces


func _collision_of(cell: Vector2i, layer: TileMapLayer) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	var tile: TileData = layer.get_cell_tile_data(cell)
	var turn: Transform2D = Transform2D.IDENTITY
	if layer.is_cell_transposed(cell):
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	turn = turn.scaled(Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1))
	for physics: int in layer.tile_set.get_physics_layers_count() if tile else 0:
		if layer.tile_set.get_physics_layer_collision_layer(physics) & mask:
			for i: int in tile.get_collision_polygons_count(physics):
				faces += _stand(turn * tile.get_collision_polygon_points(physics, i))
	return faces


func _outline_of_tile(tiles: TileSet) -> PackedVector2Array:
	var points: PackedVector2Array = [Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(-2, 2)]
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		points = [Vector2(0, -2), Vector2(2, 0), Vector2(0, 2), Vector2(-2, 0)]
	elif tiles.tile_shape == TileSet.TILE_SHAPE_HEXAGON:
		points = [Vector2(0, -2), Vector2(2, -1), Vector2(2, 1), Vector2(0, 2), Vector2(-2, 1), Vector2(-2, -1)]
		if tiles.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
			points = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * points
	return Transform2D.IDENTITY.scaled(Vector2(tiles.tile_size) / 4) * points


func _shapes_of(body: CollisionObject2D, with_planes: bool) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for id: int in body.get_shape_owners():
		var where: Transform3D = _raised(body.global_transform * body.shape_owner_get_transform(id))
		for i: int in 0 if body.is_shape_owner_disabled(id) else body.shape_owner_get_shape_count(id):
			var shape: Shape2D = body.shape_owner_get_shape(id, i)
			var line: WorldBoundaryShape2D = shape as WorldBoundaryShape2D
			if line and with_planes:
				planes.append(where * Plane(Vector3(line.normal.x, 0, line.normal.y), line.distance))
			faces.append_array(where * _faces_of(shape))
	return faces


func _faces_of(shape: Shape2D) -> PackedVector3Array:
	if shape is ConvexPolygonShape2D:
		return _stand((shape as ConvexPolygonShape2D).points)
	if shape is ConcavePolygonShape2D:
		return _stand((shape as ConcavePolygonShape2D).segments, 2)
	if shape is SegmentShape2D:
		return _stand([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b], 2)
	var half: Vector2 = shape.get_rect().size / 2
	if shape is RectangleShape2D:
		return _stand([-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)])
	var outline: PackedVector2Array = []
	for i: int in SIDES + 2 if shape is CircleShape2D or shape is CapsuleShape2D else 0:
		# Two half circles, a capsule's length apart.
		var upper: bool = 2 * i > SIDES
		var middle: Vector2 = Vector2(0, half.x - half.y if upper else half.y - half.x)
		outline.append(middle + half.x * Vector2.from_angle(TAU * (i - int(upper)) / SIDES))
	return _stand(outline)
