@tool
extends Node
## Playtests a scene with no window, and exits as "understudy playtest" does, whose options it takes:
##
##     godot --headless --quiet --editor addons/understudy/ci.tscn -- level.tscn -o out --require 'finished>=0.9'
##
## As an editor, Godot first imports what the scene needs, and runs only the game's @tool scripts.

const Job := preload("run/job.gd")

const FAILED: int = 1
const BAD_USAGE: int = 2
## Files that may hold something to collide with.
const SHAPED: PackedStringArray = ["tscn", "scn", "tres", "res", "meshlib", "glb", "gltf", "fbx", "blend", "obj", "dae"]


func _ready() -> void:
	# An editor also opens the scenes that it had open before.
	var is_named: bool = Array(OS.get_cmdline_args()).any(func(word: String) -> bool: return word.ends_with("ci.tscn"))
	if is_named:
		get_tree().quit(await _playtest(OS.get_cmdline_user_args()))


func _playtest(words: PackedStringArray) -> int:
	if not Engine.is_editor_hint() or not words or words[0].begins_with("-"):
		printerr("Usage: godot --headless --quiet --editor addons/understudy/ci.tscn -- SCENE -o DIR [OPTIONS]")
		return BAD_USAGE
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var scene: PackedScene = load(words[0]) as PackedScene if ResourceLoader.exists(words[0]) else null
	var level: Node = scene.instantiate() if scene else null
	if not level:
		printerr("understudy: %s is no scene that can be loaded. Give its path within the project." % words[0])
		return FAILED
	var missing: String = _missing_from(scene.resource_path, {})
	if missing:
		printerr("understudy: %s needs %s, which is missing." % [words[0], missing])
		level.free()
		return FAILED
	add_child(level)
	var job: Job = Job.new(level)
	var made: String = _new_output(words)
	await job.run(words.slice(1))
	level.free()
	# Godot would import runs.csv as a translation.
	if made and DirAccess.dir_exists_absolute(made):
		FileAccess.open(made.path_join(".gdignore"), FileAccess.WRITE)
	for note: String in job.level.notes:
		printerr("understudy: ", note)
	if job.level.fault or job.program.warned:
		printerr("understudy: " + job.level.fault if job.level.fault else job.program.warned.strip_edges())
	# With --quiet, this is all that is printed.
	Engine.print_to_stdout = true
	printraw(job.program.printed)
	Engine.print_to_stdout = false
	return job.program.status if job.program.status >= 0 else FAILED


## The folder of results, unless it is there already.
func _new_output(words: PackedStringArray) -> String:
	var at: int = maxi(words.find("-o"), words.find("--output")) + 1
	return words[at] if at > 0 and at < words.size() and not DirAccess.dir_exists_absolute(words[at]) else ""


## Godot loads a scene without what it cannot find. This gives the first such file, if there is one.
func _missing_from(path: String, seen: Dictionary) -> String:
	seen[path] = true
	for entry: String in ResourceLoader.get_dependencies(path):
		# It is a path, or an id and then a path to fall back on.
		var id: int = ResourceUID.text_to_id(entry.get_slice("::", 0))
		var needed: String = ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else entry.split("::")[-1]
		if needed.get_extension() in SHAPED and needed not in seen:
			var missing: String = _missing_from(needed, seen) if ResourceLoader.exists(needed) else needed
			if missing:
				return missing
	return ""
