@tool
extends "space.gd"
## The triangles of collision shapes, CSG, GridMaps and meshes.

const Csg := preload("csg.gd")

## Of a sphere, a capsule or a cylinder.
const SIDES: int = 16

var _known: Dictionary[Resource, PackedVector3Array] = {}


func place_of(node: Node) -> Vector3:
	return (node as Node3D).global_position if node is Node3D else super(node)


## Other characters walk about, so they are in nobody's way for long.
func solid_of(node: Node, rest: Callable) -> PackedVector3Array:
	var is_body: bool = node is StaticBody3D or node is RigidBody3D
	var holder: Node = Csg.root_of(node) if node is CSGShape3D else node
	if not (is_body or node is GridMap or (node is CSGShape3D and holder.get("use_collision"))):
		return []
	var layers: int = holder.get("collision_layer")
	if not layers & mask:
		return []
	if node is GridMap:
		return await _cells_of(node as GridMap, true, rest)
	if not is_body:
		return await drawn_of(node, rest)
	var faces: PackedVector3Array = []
	for placed: Array in _placed_shapes(node as CollisionObject3D):
		var shape: Shape3D = placed[0]
		var own: Transform3D = placed[1]
		var where: Transform3D = (node as Node3D).global_transform * own
		if shape is WorldBoundaryShape3D:
			planes.append(where * (shape as WorldBoundaryShape3D).plane)
		elif shape is HeightMapShape3D:
			faces.append_array(where * await _terrain(shape as HeightMapShape3D, rest))
		else:
			faces.append_array(where * _faces_of(shape))
	return faces


func shapes_of(node: Node, _rest: Callable) -> PackedVector3Array:
	var body: CollisionObject3D = node as CollisionObject3D
	return body.global_transform * _own_faces(body) if body else PackedVector3Array()


func loose_shape_of(node: Node, _rest: Callable) -> PackedVector3Array:
	var holder: CollisionShape3D = node as CollisionShape3D
	if not holder or holder.disabled or holder.get_parent() is CollisionObject3D:
		return []
	return holder.global_transform * _faces_of(holder.shape)


func drawn_of(node: Node, rest: Callable) -> PackedVector3Array:
	var own: Node3D = node as Node3D
	if not own or not own.is_visible_in_tree():
		return []
	if node is GridMap:
		return await _cells_of(node as GridMap, false, rest)
	var where: Transform3D = own.global_transform
	var mesh: Mesh = (node as MeshInstance3D).mesh if node is MeshInstance3D else null
	if node is CSGShape3D:
		mesh = await Csg.mesh_of(node)
	if mesh is ArrayMesh and mesh not in _known:
		_known[mesh] = await _faces_of_large(mesh as ArrayMesh, rest)
	return where * _faces_of(mesh)


func body_of(player: Node) -> AABB:
	var own: Node3D = player
	if not player is CollisionObject3D:
		return AABB(own.global_position, Vector3.ZERO)
	# Unturned, or a box would seem wider than it is.
	var where: Transform3D = Transform3D(Basis.from_scale(own.global_basis.get_scale()), own.global_position)
	var faces: PackedVector3Array = where * _own_faces(player as CollisionObject3D)
	return bounds_of(faces) if faces else AABB(own.global_position, Vector3.ZERO)


## Pairs of a shape and its transform.
func _placed_shapes(body: CollisionObject3D) -> Array[Array]:
	var placed: Array[Array] = []
	for id: int in body.get_shape_owners():
		for i: int in 0 if body.is_shape_owner_disabled(id) else body.shape_owner_get_shape_count(id):
			placed.append([body.shape_owner_get_shape(id, i), body.shape_owner_get_transform(id)])
	return placed


func _own_faces(body: CollisionObject3D) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for placed: Array in _placed_shapes(body):
		var shape: Shape3D = placed[0]
		var where: Transform3D = placed[1]
		faces.append_array(where * _faces_of(shape))
	return faces


func _cells_of(map: GridMap, colliding: bool, rest: Callable) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	var library: MeshLibrary = map.mesh_library
	if not library:
		return faces
	var items: Dictionary[int, PackedVector3Array] = {}
	for item: int in library.get_item_list():
		var own: PackedVector3Array = []
		var shapes: Array = library.get_item_shapes(item) if colliding else [
			library.get_item_mesh(item), library.get_item_mesh_transform(item)
		]
		for i: int in range(0, shapes.size(), 2):
			var shape: Resource = shapes[i]
			var where: Transform3D = shapes[i + 1]
			own.append_array(where * _faces_of(shape))
		items[item] = own
	for cell: Vector3i in map.get_used_cells():
		if map.get_cell_item(cell) in items:
			var basis: Basis = map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale)
			var where: Transform3D = map.global_transform * Transform3D(basis, map.map_to_local(cell))
			faces.append_array(where * items[map.get_cell_item(cell)])
		if not await rest.call():
			break
	return faces


## Its points are a unit apart, about its origin. A NAN is a hole.
func _terrain(shape: HeightMapShape3D, rest: Callable) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	var heights: PackedFloat32Array = shape.map_data
	var width: int = shape.map_width
	var corner: Vector3 = Vector3(1 - width, 0, 1 - shape.map_depth) / 2
	for z: int in shape.map_depth - 1:
		for x: int in width - 1:
			var i: int = z * width + x
			if is_finite(heights[i] + heights[i + 1] + heights[i + width] + heights[i + width + 1]):
				faces.append_array(quad(
					corner + Vector3(x + 1, heights[i + 1], z),
					corner + Vector3(x + 1, heights[i + width + 1], z + 1),
					corner + Vector3(x, heights[i + width], z + 1),
					corner + Vector3(x, heights[i], z)
				))
		if not await rest.call():
			break
	return faces


## Of a shape or a mesh.
func _faces_of(thing: Resource) -> PackedVector3Array:
	if not thing:
		return []
	if thing not in _known:
		_known[thing] = _faces_of_mesh(thing as Mesh) if thing is Mesh else _faces_of_shape(thing as Shape3D)
	return _known[thing]


## Mesh.get_faces() would hold up the editor for a second on a million triangles.
func _faces_of_large(mesh: ArrayMesh, rest: Callable) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for surface: int in mesh.get_surface_count():
		if mesh.surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
			continue
		var arrays: Array = mesh.surface_get_arrays(surface)
		var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else PackedInt32Array()
		if not indices:
			faces.append_array(points)
		for i: int in indices.size():
			faces.append(points[indices[i]])
			if i % 10000 == 0 and not await rest.call():
				return []
	return faces


func _faces_of_mesh(mesh: Mesh) -> PackedVector3Array:
	return mesh.get_faces() if mesh.get_surface_count() > 0 else PackedVector3Array()


func _faces_of_shape(shape: Shape3D) -> PackedVector3Array:
	if shape is ConcavePolygonShape3D:
		return (shape as ConcavePolygonShape3D).get_faces()
	if shape is BoxShape3D:
		var size: Vector3 = (shape as BoxShape3D).size
		return box(AABB(-size / 2, size))
	if shape is ConvexPolygonShape3D:
		# Only a shape's debug mesh has its hull, and a fresh shape's is always filled.
		var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		hull.points = (shape as ConvexPolygonShape3D).points
		return _faces_of_mesh(hull.get_debug_mesh())
	if shape is CylinderShape3D:
		var cylinder: CylinderMesh = CylinderMesh.new()
		cylinder.top_radius = (shape as CylinderShape3D).radius
		cylinder.bottom_radius = cylinder.top_radius
		cylinder.height = (shape as CylinderShape3D).height
		cylinder.radial_segments = SIDES
		cylinder.rings = 0
		return cylinder.get_faces()
	if shape is CapsuleShape3D or shape is SphereShape3D:
		var capsule: CapsuleMesh = CapsuleMesh.new()
		capsule.radius = shape.get("radius")
		capsule.height = shape.get("height") if shape is CapsuleShape3D else 2 * capsule.radius
		capsule.radial_segments = SIDES
		capsule.rings = 2
		return capsule.get_faces()
	return []
