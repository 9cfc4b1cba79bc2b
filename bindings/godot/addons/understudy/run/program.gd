@tool
extends RefCounted
## Finds the understudy program, and runs it without waiting for it.

const Pace := preload("pace.gd")

const SETTING: String = "understudy/program"
const MISSING: String = (
	"The understudy program was not found. Put it in addons/understudy/bin or on the PATH, "
	+ "or choose it under Editor Settings > Understudy."
)

var status: int = -1
## Its standard output, and its standard error.
var printed: String = ""
var warned: String = ""
var _pid: int = -1


## Empty if there is none.
func find() -> String:
	var is_windows: bool = OS.get_name() == "Windows"
	var name: String = "understudy.exe" if is_windows else "understudy"
	var script: Script = get_script()
	var places: PackedStringArray = [OS.get_environment("UNDERSTUDY")]
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if settings.has_setting(SETTING):
		places.append(str(settings.get_setting(SETTING)))
	places.append(ProjectSettings.globalize_path(script.resource_path.get_base_dir().path_join("../bin").path_join(name)))
	for folder: String in OS.get_environment("PATH").split(";" if is_windows else ":", false):
		places.append(folder.path_join(name))
	for place: String in places:
		if place and FileAccess.file_exists(place):
			return place
	return ""


func run(arguments: PackedStringArray, pace: Pace) -> void:
	var path: String = find()
	var process: Dictionary = OS.execute_with_pipe(path, arguments, false) if path else {}
	if not process:
		warned = "%s could not be started." % path if path else MISSING
		return
	_pid = process.pid
	var pipes: Array[FileAccess] = [process.stdio, process.stderr]
	var bytes: Array[PackedByteArray] = [[], []]
	var is_running: bool = true
	while is_running:
		await pace.next_frame()
		if pace.is_stopped:
			stop()
			return
		is_running = OS.is_process_running(_pid)
		for i: int in pipes.size():
			while pipes[i].get_length() > 0:
				bytes[i].append_array(pipes[i].get_buffer(pipes[i].get_length()))
	status = OS.get_process_exit_code(_pid)
	_pid = -1
	printed = bytes[0].get_string_from_utf8()
	warned = bytes[1].get_string_from_utf8()
	if status != 0 and not warned:
		warned = "%s ended with the status %d." % [path, status]


func stop() -> void:
	if _pid > 0:
		OS.kill(_pid)
	_pid = -1
