@tool
extends RefCounted
## Turns nodes into triangles in the world, three points each. There is one kind for 3D and one for 2D.
##
## Each function is of the node alone, without its children.

## The layers with which the player collides.
var mask: int = 1
## Endless shapes that were met. They get their size when all else is known.
var planes: Array[Plane] = []


## Where the node is. NAN if it has no place in this kind of space.
func place_of(_node: Node) -> Vector3:
	return Vector3(NAN, NAN, NAN)


## What stops the player. It may take several frames.
func solid_of(_node: Node, _rest: Callable) -> PackedVector3Array:
	return []


## The shapes of a body or an area, whatever they collide with.
func shapes_of(_node: Node, _rest: Callable) -> PackedVector3Array:
	return []


## What is drawn, for a scene that has no collision. It may take several frames.
func drawn_of(_node: Node, _rest: Callable) -> PackedVector3Array:
	return []


## The box round the player's shapes, with no size if it has none.
func body_of(_player: Node) -> AABB:
	return AABB()


static func bounds_of(faces: PackedVector3Array) -> AABB:
	var bounds: AABB = AABB(faces[0], Vector3.ZERO) if faces else AABB()
	for point: Vector3 in faces:
		bounds = bounds.expand(point)
	return bounds


static func quad(a: Vector3, b: Vector3, c: Vector3, d: Vector3) -> PackedVector3Array:
	return [a, b, c, a, c, d]


static func box(bounds: AABB) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	for side: Vector4i in [
		Vector4i(0, 1, 3, 2), Vector4i(4, 5, 7, 6), Vector4i(0, 1, 5, 4),
		Vector4i(2, 3, 7, 6), Vector4i(0, 2, 6, 4), Vector4i(1, 3, 7, 5)
	]:
		faces += quad(
			bounds.get_endpoint(side.x), bounds.get_endpoint(side.y),
			bounds.get_endpoint(side.z), bounds.get_endpoint(side.w)
		)
	return faces


## As much of an endless plane as lies near some bounds.
static func patch_of(plane: Plane, bounds: AABB) -> PackedVector3Array:
	var middle: Vector3 = plane.project(bounds.get_center())
	var across: Vector3 = plane.normal.cross(Vector3.RIGHT if absf(plane.normal.y) > 0.7 else Vector3.UP)
	across = across.normalized()
	var along: Vector3 = plane.normal.cross(across)
	across *= across.abs().dot(bounds.size) / 2
	along *= along.abs().dot(bounds.size) / 2
	return quad(middle - across - along, middle + across - along, middle + across + along, middle - across + along)
