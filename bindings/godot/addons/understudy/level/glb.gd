@tool
extends RefCounted
## A binary glTF file of named triangles and empties, with no materials.
##
## GLTFDocument would need a scene of meshes, and the editor's own thread for all of its work.

const Space := preload("space.gd")

const FLOAT: int = 5126

var _nodes: Array[Dictionary] = []
var _meshes: Array[PackedVector3Array] = []


func add_faces(name: String, extras: Dictionary, faces: PackedVector3Array) -> void:
	if faces:
		_nodes.append({"name": name, "extras": extras, "mesh": _meshes.size()})
		_meshes.append(faces)


## The empty stands for a box of that size.
func add_empty(name: String, extras: Dictionary, middle: Vector3, size: Vector3) -> void:
	_nodes.append({"name": name, "extras": extras, "translation": _list(middle), "scale": _list(size / 2)})


## It may be called on any thread, as may the next.
func bounds() -> AABB:
	var corners: PackedVector3Array = []
	for faces: PackedVector3Array in _meshes:
		var own: AABB = Space.bounds_of(faces)
		corners.append_array([own.position, own.end])
	return Space.bounds_of(corners)


func save(path: String) -> Error:
	var binary: PackedByteArray = []
	var views: Array[Dictionary] = []
	var accessors: Array[Dictionary] = []
	var meshes: Array[Dictionary] = []
	for i: int in _meshes.size():
		var bytes: PackedByteArray = _bytes_of(_meshes[i])
		var own: AABB = Space.bounds_of(_meshes[i])
		views.append({"buffer": 0, "byteOffset": binary.size(), "byteLength": bytes.size()})
		accessors.append({
			"bufferView": i, "componentType": FLOAT, "type": "VEC3", "count": _meshes[i].size(),
			"min": _list(own.position), "max": _list(own.end)
		})
		meshes.append({"primitives": [{"attributes": {"POSITION": i}}]})
		binary.append_array(bytes)
	var text: PackedByteArray = JSON.stringify({
		"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": range(_nodes.size())}], "nodes": _nodes,
		"meshes": meshes, "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": binary.size()}]
	}).to_utf8_buffer()
	text.append_array(" ".repeat(posmod(-text.size(), 4)).to_ascii_buffer())

	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_string("glTF")
	file.store_32(2)
	file.store_32(28 + text.size() + binary.size())
	file.store_32(text.size())
	file.store_string("JSON")
	file.store_buffer(text)
	file.store_32(binary.size())
	file.store_buffer("BIN".to_ascii_buffer() + PackedByteArray([0]))
	return OK if file.store_buffer(binary) else ERR_FILE_CANT_WRITE


func _list(vector: Vector3) -> Array[float]:
	return [vector.x, vector.y, vector.z]


func _bytes_of(faces: PackedVector3Array) -> PackedByteArray:
	var bytes: PackedByteArray = faces.to_byte_array()
	if OS.has_feature("double"):
		return PackedFloat32Array(Array(bytes.to_float64_array())).to_byte_array()
	return bytes
