@tool
extends RefCounted
## The meshes of CSG. Godot makes one for a whole tree, but a part with a role, such as a door, needs its own.

const Roles := preload("roles.gd")


## The root of the node's tree, which has the collision of all of it.
static func root_of(node: CSGShape3D) -> CSGShape3D:
	return root_of(node.get_parent()) if node.get_parent() is CSGShape3D else node


## Of a root or of a part with a role, without any such parts within it. Else null.
static func mesh_of(node: CSGShape3D) -> Mesh:
	var is_root: bool = root_of(node) == node
	if not is_root and not _is_apart(node):
		return null
	var others: Array[Node] = node.find_children("*", "CSGShape3D", true, false).filter(_is_apart)
	if is_root and not others:
		return _built(node)
	# A copy is built, out of sight and out of the user's scene.
	var copy: CSGShape3D = node.duplicate(0)
	copy.layers = 0
	copy.use_collision = false
	for other: Node in others:
		copy.get_node(node.get_path_to(other)).set("visible", false)
	var tree: SceneTree = node.get_tree()
	tree.root.add_child(copy)
	await tree.process_frame
	await tree.process_frame
	var mesh: Mesh = _built(copy)
	copy.free()
	return mesh


static func _is_apart(node: CSGShape3D) -> bool:
	return node.operation == CSGShape3D.OPERATION_UNION and Roles.of(node) not in ["", "wall"]


static func _built(root: CSGShape3D) -> Mesh:
	var meshes: Array = root.get_meshes()
	return meshes[1] if meshes else null
