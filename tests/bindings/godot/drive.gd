@tool
extends EditorPlugin
## Uses the plug-in as a designer would, and prints what it sees as JSON. Its argument is a folder for pictures.


func _enter_tree():
	if OS.get_cmdline_user_args():
		drive.call_deferred(OS.get_cmdline_user_args()[0])


func settle(seconds):
	await get_tree().create_timer(seconds).timeout


func picture(path):
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png(path)


func click(control, at):
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = control.global_position + at
		event.global_position = event.position
		get_viewport().push_input(event)
		await get_tree().process_frame


func drive(album):
	while not EditorInterface.get_edited_scene_root():
		await settle(0.2)
	EditorInterface.distraction_free_mode = true
	var scene = EditorInterface.get_edited_scene_root()
	var flat = scene is Node2D
	EditorInterface.set_main_screen_editor("2D" if flat else "3D")
	await settle(1)
	var plugin = get_parent().get_children().filter(func(node): return "overlay" in node)[0]
	var nodes = scene.find_children("*", "", true, false).size()
	var button = plugin._buttons.values().filter(func(one): return one.is_visible_in_tree())[0]
	await click(button, button.size / 2)
	var seen = {"while_playing": button.text, "frames": 0}
	while button.text != "Playtest":
		seen.frames += 1
		await get_tree().process_frame
	await settle(0.5)
	seen.text = plugin.panel.text.get_parsed_text()
	var result = plugin.overlay.result
	if result:
		seen.findings = result.findings
		seen.tiles = result.corners.size() / 6
		if result.places:
			var list = plugin.panel.findings
			await click(list, list.get_item_area_rect(list.get_root().get_child(0)).get_center())
			await settle(1.5)
			var view = EditorInterface.get_editor_viewport_2d() if flat else EditorInterface.get_editor_viewport_3d()
			var at = result.places[0]
			var pixel = view.global_canvas_transform * Vector2(at.x, at.z) if flat else view.get_camera_3d().unproject_position(at)
			seen.off_centre = pixel.distance_to(Vector2(view.size) / 2)
	await picture(album.path_join(scene.name + ".png"))
	seen.added_nodes = scene.find_children("*", "", true, false).size() - nodes
	print("SEEN ", JSON.stringify(seen))
	get_tree().quit()
