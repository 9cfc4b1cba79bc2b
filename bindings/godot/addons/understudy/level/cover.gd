@tool
extends RefCounted
## Covers a shape with upright boxes, which is how Understudy takes a volume.
##
## One box round a slanting beam, or round scattered tiles, would take in much else. So the shape is
## cut into strips along x, and what touches within a strip, or lines up from strip to strip, is joined.

const Space := preload("space.gd")

const MOST_STRIPS: int = 400


## It may be called on any thread.
static func boxes(faces: PackedVector3Array, bounds: AABB, finest: float) -> Array[AABB]:
	var width: float = maxf(finest, bounds.size.x / MOST_STRIPS)
	var slack: float = width / 100
	var strips: Dictionary[int, Array] = {}
	for i: int in range(0, faces.size(), 3):
		var corners: PackedVector3Array = faces.slice(i, i + 3)
		var least: float = minf(corners[0].x, minf(corners[1].x, corners[2].x)) - bounds.position.x
		var most: float = maxf(corners[0].x, maxf(corners[1].x, corners[2].x)) - bounds.position.x
		for strip: int in range(floori(least / width), floori(most / width) + 1):
			var left: float = bounds.position.x + strip * width
			var part: PackedVector3Array = Geometry3D.clip_polygon(corners, Plane(Vector3.LEFT, -left))
			part = Geometry3D.clip_polygon(part, Plane(Vector3.RIGHT, left + width))
			if part:
				var parts: Array = strips.get_or_add(strip, [])
				parts.append(Space.bounds_of(part))
	strips.sort()
	var found: Array[AABB] = []
	var before: Array[int] = []
	for parts: Array in strips.values():
		var open: Array[int] = []
		for piece: AABB in _joined(parts, slack):
			var at: int = before.find_custom(func(i: int) -> bool: return _continues(found[i], piece, slack))
			open.append(before[at] if at >= 0 else found.size())
			if at >= 0:
				found[before[at]] = found[before[at]].merge(piece)
			else:
				found.append(piece)
		before = open
	return found


static func _joined(parts: Array, slack: float) -> Array[AABB]:
	parts.sort_custom(func(a: AABB, b: AABB) -> bool: return a.position.z < b.position.z)
	var pieces: Array[AABB] = []
	for part: AABB in parts:
		if pieces and part.position.z <= pieces[-1].end.z + slack:
			pieces[-1] = pieces[-1].merge(part)
		else:
			pieces.append(part)
	return pieces


static func _continues(box: AABB, piece: AABB, slack: float) -> bool:
	var sides: Vector3 = (box.position - piece.position).abs() + (box.end - piece.end).abs()
	return piece.position.x <= box.end.x + slack and sides.y + sides.z <= slack
