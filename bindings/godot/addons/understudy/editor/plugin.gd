@tool
extends EditorPlugin
## The Playtest button. It joins a job, the panel and the overlay, and keeps a result for each scene.

const Focus := preload("focus.gd")
const Job := preload("../run/job.gd")
const Overlay := preload("overlay.gd")
const Program := preload("../run/program.gd")
const Result := preload("result.gd")
const ResultPanel := preload("panel.gd")

const INVITATION: String = "Press Playtest, and bots play the open scene."

var panel: ResultPanel
var overlay: Overlay
var _job: Job
var _buttons: Dictionary[CustomControlContainer, Button] = {}
## By the id of a scene's root: the arguments of the panel's show_result().
var _outcomes: Dictionary[int, Array] = {}
var _view: Transform3D


func _enter_tree() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(Program.SETTING):
		settings.set_setting(Program.SETTING, "")
	settings.add_property_info({"name": Program.SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})
	overlay = Overlay.new()
	panel = ResultPanel.new()
	panel.play_pressed.connect(_on_play_pressed)
	panel.view_changed.connect(_draw_result)
	panel.finding_chosen.connect(_go_to_finding)
	add_control_to_bottom_panel(panel, "Understudy")
	for menu: CustomControlContainer in [CONTAINER_SPATIAL_EDITOR_MENU, CONTAINER_CANVAS_EDITOR_MENU]:
		_buttons[menu] = Button.new()
		_buttons[menu].flat = true
		_buttons[menu].pressed.connect(_on_play_pressed)
		add_control_to_container(menu, _buttons[menu])
	set_force_draw_over_forwarding_enabled()
	set_input_event_forwarding_always_enabled()
	scene_changed.connect(_refresh.unbind(1))
	_refresh()


func _exit_tree() -> void:
	if _job:
		_job.stop()
	for menu: CustomControlContainer in _buttons:
		remove_control_from_container(menu, _buttons[menu])
		_buttons[menu].free()
	remove_control_from_bottom_panel(panel)
	panel.free()
	overlay = null
	update_overlays()


## The 3D view does not draw its overlays again by itself when the camera moves.
func _process(_delta: float) -> void:
	if overlay.result and not overlay.result.is_flat:
		var view: Transform3D = EditorInterface.get_editor_viewport_3d().get_camera_3d().global_transform
		if view != _view:
			_view = view
			update_overlays()


func _forward_canvas_force_draw_over_viewport(surface: Control) -> void:
	if overlay:
		overlay.draw(surface, null)


func _forward_3d_force_draw_over_viewport(surface: Control) -> void:
	var viewport: SubViewport = EditorInterface.get_editor_viewport_3d()
	if overlay and surface.get_parent().is_ancestor_of(viewport):
		overlay.draw(surface, viewport.get_camera_3d())


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	var has_pins: bool = camera == EditorInterface.get_editor_viewport_3d().get_camera_3d()
	return AFTER_GUI_INPUT_STOP if has_pins and _takes_click(event, camera) else AFTER_GUI_INPUT_PASS


func _takes_click(event: InputEvent, camera: Camera3D) -> bool:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if not click or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return false
	var index: int = overlay.pin_at(click.position, camera)
	if index >= 0:
		make_bottom_panel_item_visible(panel)
		panel.findings.get_root().get_child(index).select(0)
		_go_to_finding(index)
	return index >= 0


func _on_play_pressed() -> void:
	var root: Node = EditorInterface.get_edited_scene_root()
	make_bottom_panel_item_visible(panel)
	if _job:
		_job.stop()
	elif root:
		var scene: int = root.get_instance_id()
		_job = Job.new(root)
		_outcomes[scene] = [null, "Bots are playing…", PackedStringArray()]
		_refresh()
		_outcomes[scene] = await _play(_job)
		_job = null
		_refresh()


func _play(job: Job) -> Array:
	var options: PackedStringArray = ["-o", job.results(), "--heat", "--no-runs", "--quiet"]
	if panel.with_people.button_pressed:
		if not DirAccess.dir_exists_absolute(job.recordings()):
			return [null, "No runs are recorded here. Add an UnderstudyRecorder to the player, and play.", PackedStringArray()]
		options.append_array(["--people", job.recordings()])
	await job.run(options)
	if job.program.status != 0:
		var message: String = job.level.fault + job.program.warned
		return [null, message if message else "Stopped.", job.level.notes]
	var result: Result = Result.new()
	await job.pace.aside(result.read.bind(job.results(), job.level.is_flat))
	return [result, "", job.level.notes]


func _outcome() -> Array:
	var root: Node = EditorInterface.get_edited_scene_root()
	return _outcomes.get(root.get_instance_id() if root else 0, [null, INVITATION, PackedStringArray()])


func _refresh() -> void:
	if not overlay:
		return
	for scene: int in _outcomes.keys():
		if not is_instance_id_valid(scene):
			_outcomes.erase(scene)
	for button: Button in _buttons.values() + [panel.play]:
		button.text = "Stop" if _job else "Playtest"
	overlay.chosen = -1
	panel.callv("show_result", _outcome())


func _draw_result() -> void:
	var result: Result = _outcome()[0] if panel.shown.button_pressed else null
	overlay.show_result(result, panel.figure.selected)
	update_overlays()


func _go_to_finding(index: int) -> void:
	var result: Result = _outcome()[0]
	overlay.chosen = index
	Focus.go_to(result.places[index], result.is_flat)
	update_overlays()
