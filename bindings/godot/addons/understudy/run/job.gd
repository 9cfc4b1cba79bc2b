@tool
extends RefCounted
## One playtest of a scene: the export, and then the program. The button and ci.gd share it.

const Export := preload("../level/export.gd")
const Pace := preload("pace.gd")
const Program := preload("program.gd")
const Recorder := preload("../nodes/recorder.gd")

const FOLDER: String = "user://understudy"

var pace: Pace = Pace.new()
var level: Export = Export.new(pace)
var program: Program = Program.new()
## The level's, as reports have it.
var name: String
var _root: Node


func _init(root: Node) -> void:
	_root = root
	name = Recorder.level_name(root.scene_file_path if root.scene_file_path else String(root.name))


## Where the editor has the results written.
func results() -> String:
	return ProjectSettings.globalize_path(FOLDER.path_join("results").path_join(name))


## Where an UnderstudyRecorder writes this level's runs.
func recordings() -> String:
	return ProjectSettings.globalize_path(Recorder.FOLDER.path_join(name))


## Afterwards `level` has any fault of the scene's, and `program` what came of playing it.
func run(options: PackedStringArray) -> void:
	var path: String = ProjectSettings.globalize_path(FOLDER.path_join("levels").path_join(name))
	# CSG and the scenes in tiles are built a frame after they change.
	await pace.next_frame()
	await pace.next_frame()
	if pace.is_stopped or not is_instance_valid(_root) or not _root.is_inside_tree():
		stop()
		return
	# The export holds nodes from frame to frame, so it ends if one of them goes.
	var tree: SceneTree = _root.get_tree()
	tree.node_removed.connect(_on_node_removed)
	var is_written: bool = await level.write(_root, path)
	tree.node_removed.disconnect(_on_node_removed)
	if is_written and not pace.is_stopped:
		await program.run(PackedStringArray(["playtest", path + ".glb"]) + options, pace)
		program.warned = program.warned.replace(path + ".glb", name)


func stop() -> void:
	pace.is_stopped = true
	program.stop()


func _on_node_removed(node: Node) -> void:
	if not pace.is_stopped and (node == _root or _root.is_ancestor_of(node)):
		level.fault = "%s left the scene while that was being read. Try again." % node.name
		stop()
