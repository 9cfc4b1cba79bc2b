@tool
extends RefCounted
## The role that a node has in a playtest, from its groups or as one of our markers.

const Marker2 := preload("../nodes/marker_2d.gd")
const Marker3 := preload("../nodes/marker_3d.gd")

const PREFIX: String = "understudy_"
const PLAIN: PackedStringArray = [
	"player", "start", "target", "exit", "pickup", "ladder", "hazard", "enemy", "checkpoint", "secret",
	"wall", "ignore"
]
## These may be followed by a name, as in "door_red".
const LINKED: PackedStringArray = [
	"key", "door", "switch", "plate", "teleporter", "lift", "region", "landmark"
]
const SAME_AS: Dictionary[String, String] = {
	"goal": "target", "coin": "pickup", "collectible": "pickup", "enemie": "enemy", "switche": "switch"
}
## The metadata of a node that goes with its role.
const PROPERTIES: PackedStringArray = [
	"needs", "unless", "opens", "seconds", "toggle", "once", "range", "strength", "deadly", "used_up",
	"secret", "rise", "one_way"
]


## Such as "target" or "door_red". It is empty if the node has none.
static func of(node: Node) -> String:
	if node is Marker2 or node is Marker3:
		var role: String = node.get("role")
		var link: String = node.get("link")
		return role + "_" + link.to_snake_case() if link and role in LINKED else role
	var found: String = ""
	for group: StringName in node.get_groups():
		var words: String = String(group).to_snake_case()
		# A group of the game's own yields to one of ours, which may say "understudy_none".
		if words.begins_with(PREFIX):
			return _meant_by(words.trim_prefix(PREFIX))
		if not found or found == "wall":
			found = _meant_by(words) if _meant_by(words) else found
	return found


## As by the coins in a node called Coins: it is a bare node, and holds several things of one kind.
static func is_shared_by_children(node: Node, role: String) -> bool:
	if kind_of(role) not in ["target", "exit", "pickup", "enemy", "checkpoint", "secret", "ladder", "key", "switch"]:
		return false
	var children: Array[Node] = node.get_children()
	return node.get_class() in ["Node", "Node2D", "Node3D"] and not node.scene_file_path and children.size() > 1 and (
		children.all(func(child: Node) -> bool: return child.get_class() == children[0].get_class())
	)


## "door" of "door_red".
static func kind_of(role: String) -> String:
	return role.get_slice("_", 0)


static func properties_of(node: Node) -> Dictionary:
	var properties: Dictionary = {}
	for key: String in PROPERTIES:
		if node.has_meta(key):
			properties[key] = node.get_meta(key)
	return properties


static func _meant_by(words: String) -> String:
	if kind_of(words) in LINKED:
		return words
	var single: String = words.trim_suffix("s")
	single = SAME_AS.get(single, single)
	return single if single in PLAIN or single in LINKED else ""
