@tool
extends RefCounted
## Centres the editor's view on a point.
##
## Godot has no call for that. So a node is put there for a moment, and selected, and the view's own
## menu is asked to go to the selection.


static func go_to(place: Vector3, is_flat: bool) -> void:
	var root: Node = EditorInterface.get_edited_scene_root()
	var selection: EditorSelection = EditorInterface.get_selection()
	var before: Array[Node] = selection.get_selected_nodes()
	var stand_in: Node = Node2D.new() as Node if is_flat else Node3D.new() as Node
	EditorInterface.set_main_screen_editor("2D" if is_flat else "3D")
	root.add_child(stand_in, false, Node.INTERNAL_MODE_BACK)
	if is_flat:
		(stand_in as Node2D).global_position = Vector2(place.x, place.z)
	else:
		(stand_in as Node3D).global_position = place
	selection.clear()
	selection.add_node(stand_in)
	var view: Node = EditorInterface.get_editor_viewport_2d() if is_flat else EditorInterface.get_editor_viewport_3d()
	while view and view.get_class() != ("CanvasItemEditor" if is_flat else "Node3DEditorViewport"):
		view = view.get_parent()
	_choose(view, "canvas_item_editor/center_selection" if is_flat else "spatial_editor/focus_selection")
	selection.clear()
	stand_in.free()
	for node: Node in before:
		selection.add_node(node)


static func _choose(view: Node, shortcut_path: String) -> void:
	var shortcut: Shortcut = EditorInterface.get_editor_settings().get_shortcut(shortcut_path)
	for menu: PopupMenu in view.find_children("*", "PopupMenu", true, false):
		for i: int in menu.item_count:
			if menu.get_item_shortcut(i) == shortcut:
				menu.id_pressed.emit(menu.get_item_id(i))
				return
