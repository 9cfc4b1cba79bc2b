class_name UnderstudyRecorder
extends Node
## Logs where a player goes. Add it as a child of the player, in 2D or 3D, and call [method finish]
## when the level is won.
##
## Each run gets a file in user://understudy/runs. Every row is written at once, so a crash loses
## nothing. The clock stops while the game is paused.

const FOLDER: String = "user://understudy/runs"

## Who is playing. If empty, each run counts as another player.
@export var player: String = ""
## The level's scene. If empty, it is the one in which the player was placed, or the current one.
@export_file("*.tscn", "*.scn") var level: String = ""
@export_range(0.02, 2, 0.01) var seconds_between_samples: float = 0.25

var _file: FileAccess
var _names: PackedStringArray
var _ended: bool = false
var _time: float = 0
var _sampled_at: float = -INF
var _place: Vector3
var _heading: float = 0


## What reports call a scene: "res://world/cave.tscn" is "world-cave".
static func level_name(scene_path: String) -> String:
	var path: String = scene_path
	if path.begins_with("uid://"):
		path = ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	return path.trim_prefix("res://").get_basename().replace("/", "-").validate_filename()


## Ends the run as won.
func finish() -> void:
	_end(true)


## Ends any run that is under way, as unfinished, and begins another.
func restart() -> void:
	_end(false)
	_ended = false


func _physics_process(delta: float) -> void:
	if _ended:
		return
	if _file:
		_time += delta
	elif not _begin():
		return
	_look()
	if _time - _sampled_at > seconds_between_samples - delta / 2:
		_write(false)


func _notification(what: int) -> void:
	# Not on leaving the tree, which a player also does when it is given another parent.
	if what == NOTIFICATION_PREDELETE:
		_end(false)


func _begin() -> bool:
	_ended = true
	if not (get_parent() is Node2D or get_parent() is Node3D):
		push_error("An UnderstudyRecorder must be a child of the player's Node2D or Node3D.")
		return false
	var scene: Node = get_parent().owner if get_parent().owner else get_tree().current_scene
	var title: String = level_name(level if level or not scene else scene.scene_file_path)
	var run: String = Crypto.new().generate_random_bytes(6).hex_encode()
	var folder: String = FOLDER.path_join(title)
	DirAccess.make_dir_recursive_absolute(folder)
	_file = FileAccess.open(folder.path_join(run + ".csv"), FileAccess.WRITE)
	if not _file:
		push_error("No run is recorded, as %s cannot be written." % folder)
		return false
	_file.store_line("run,player,level,t,x,y,z,finished,heading")
	_names = [run, _as_text(player if player else run), _as_text(title)]
	_ended = false
	_time = 0
	_sampled_at = -INF
	return true


## Keeps a spreadsheet from running a name as a formula. Understudy takes the sign off again.
func _as_text(text: String) -> String:
	return "'" + text if text.left(1) in ["=", "+", "-", "@"] else text


## In a runs table, x and y are the ground, and z is the height. The heading is the camera's in 3D,
## and in 2D the way that the player last moved.
func _look() -> void:
	var before: Vector3 = _place
	var way: Vector2
	var flat: Node2D = get_parent() as Node2D
	if flat:
		_place = Vector3(flat.global_position.x, flat.global_position.y, 0)
		way = Vector2(_place.x - before.x, _place.y - before.y) if _time > 0 else Vector2.ZERO
	else:
		var body: Node3D = get_parent()
		var camera: Camera3D = get_viewport().get_camera_3d()
		var ahead: Vector3 = -(camera.global_basis if camera else body.global_basis).z
		_place = Vector3(body.global_position.x, body.global_position.z, body.global_position.y)
		way = Vector2(ahead.x, ahead.z)
	if not way.is_zero_approx():
		_heading = fposmod(rad_to_deg(way.angle()), 360)


func _write(finished: bool) -> void:
	_sampled_at = _time
	var row: PackedStringArray = _names.duplicate()
	for number: float in [_time, _place.x, _place.y, _place.z]:
		row.append("%.3f" % number)
	row.append_array(["1" if finished else "0", "%.1f" % _heading])
	_file.store_csv_line(row)
	_file.flush()


func _end(finished: bool) -> void:
	if _file and finished and is_inside_tree():
		_look()
	if _file and (finished or _time > _sampled_at):
		_write(finished)
	_file = null
	_ended = true
