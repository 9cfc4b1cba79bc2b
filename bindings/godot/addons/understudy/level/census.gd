@tool
extends RefCounted
## A scene's nodes, sorted by what they are to a playtest.

const Roles := preload("roles.gd")
const Rules := preload("../nodes/rules.gd")

## The player's node or else the start's marker; null if there is neither.
var player: Node
var start: Node
## Why the scene cannot be played, if it cannot.
var fault: String = ""
## Those that have no role, and lie within none that has.
var plain: Array[Node] = []
## For each node that has a role: it, and what lies within it.
var marked: Dictionary[Node, Array] = {}
var roles: Dictionary[Node, String] = {}
## Those in the player come first.
var rules: Array[Rules] = []
var layers: Array[TileMapLayer] = []
var camera: Camera2D

var _shared: Dictionary[Node, String] = {}
var _players: Array[Node] = []
var _characters: Array[Node] = []
var _starts: Array[Node] = []


func take(root: Node, rest: Callable) -> void:
	var waiting: Array[Array] = [[root, null]]
	while waiting and await rest.call():
		var next: Array = waiting.pop_back()
		if is_instance_valid(next[0]):
			var node: Node = next[0]
			var within: Node = next[1]
			_visit(node, within, waiting)
	if not await rest.call():
		return
	_choose_player()
	rules.sort_custom(func(a: Rules, b: Rules) -> bool: return _is_in_player(a) and not _is_in_player(b))
	for node: Node in marked.keys():
		# The start may be a platform.
		if node == start and (node == player or not _is_in_player(node)):
			plain.append_array(marked[node])
		if node == start or _is_in_player(node) or roles[node] == "player":
			marked.erase(node)


func _visit(node: Node, within: Node, waiting: Array[Array]) -> void:
	var role: String = Roles.of(node)
	role = role if role else _shared.get(node.get_parent(), "")
	if Roles.is_shared_by_children(node, role):
		_shared[node] = role
		role = ""
	if role == "ignore" or node.process_mode == Node.PROCESS_MODE_DISABLED:
		return
	var is_character: bool = node is CharacterBody2D or node is CharacterBody3D
	if node is Rules:
		rules.append(node)
	elif node is TileMapLayer:
		layers.append(node)
	elif node is Camera2D and not camera:
		camera = node
	if role == "player":
		_players.append(node)
	elif role == "start":
		_starts.append(node)
	elif is_character and not role:
		_characters.append(node)
	if role or is_character:
		within = node
		marked[node] = []
		roles[node] = role
	(marked[within] if within else plain).append(node)
	# With the internal ones, which the layers of an old TileMap are.
	var children: Array[Node] = node.get_children(true)
	children.reverse()
	for child: Node in children:
		waiting.append([child, within])


func _is_in_player(node: Node) -> bool:
	return player and (node == player or player.is_ancestor_of(node))


func _choose_player() -> void:
	# A game may also put its player's hitbox in the group.
	var outermost: Array[Node] = _players.filter(func(node: Node) -> bool:
		return not _players.any(func(other: Node) -> bool: return other.is_ancestor_of(node)))
	var named: Array[Node] = _characters.filter(func(node: Node) -> bool: return node.name.containsn("player"))
	var likely: Array[Node] = outermost if outermost else named if named else _characters
	if likely.size() > 1 and (outermost or not _starts):
		fault = "%s could each be the player. Have just one in the group \"player\"." % _names(likely)
	elif _starts.size() > 1:
		fault = "%s are each a start. Keep one." % _names(_starts)
	elif not likely and not _starts:
		fault = "The scene has no player. Put its node in the group \"player\", or add an UnderstudyMarker as the start."
	else:
		start = _starts[0] if _starts else null
		player = likely[0] if likely.size() == 1 else start
		# The group may be on a plain node that holds the body.
		for body: Node in _characters:
			if not (player is CollisionObject2D or player is CollisionObject3D) and player.is_ancestor_of(body):
				player = body


func _names(nodes: Array[Node]) -> String:
	return " and ".join(nodes.slice(0, 3).map(func(node: Node) -> String: return node.name))
