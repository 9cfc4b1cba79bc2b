@tool
extends RefCounted
## Draws heat and pins in the editor's viewports. It adds no node, so none is ever saved with a scene.

const Result := preload("result.gd")

const PIN_RADIUS: float = 12
const PIN: Color = Color("c2410c")

var result: Result
## The finding that is picked out, or -1.
var chosen: int = -1
var _mesh: ArrayMesh
var _material: StandardMaterial3D = StandardMaterial3D.new()
var _instance: RID = RenderingServer.instance_create()


func _init() -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.disable_fog = true
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)


## `figure` is an index of Result.FIGURES. With a null result, nothing is drawn.
func show_result(shown: Result, figure: int) -> void:
	result = shown
	RenderingServer.instance_set_base(_instance, RID())
	_mesh = null
	if not result or not result.corners:
		return
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = result.corners
	if result.is_flat:
		arrays[Mesh.ARRAY_VERTEX] = Transform3D(Vector3.RIGHT, Vector3.ZERO, Vector3.UP, Vector3.ZERO) * result.corners
	arrays[Mesh.ARRAY_COLOR] = result.colours[figure]
	_mesh = ArrayMesh.new()
	_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	if not result.is_flat:
		_mesh.surface_set_material(0, _material)
		RenderingServer.instance_set_scenario(_instance, EditorInterface.get_editor_viewport_3d().find_world_3d().scenario)
		RenderingServer.instance_set_base(_instance, _mesh.get_rid())


## The camera is null in the 2D view.
func draw(surface: Control, camera: Camera3D) -> void:
	var pins: Dictionary[int, Vector2] = _pins(camera)
	if _mesh and result.is_flat and not camera:
		surface.draw_mesh(_mesh, null, EditorInterface.get_editor_viewport_2d().global_canvas_transform)
	var font: Font = surface.get_theme_font("bold", "EditorFonts")
	for i: int in pins:
		var radius: float = PIN_RADIUS * EditorInterface.get_editor_scale() * (1.4 if i == chosen else 1.0)
		surface.draw_circle(pins[i], radius + 2, Color.WHITE, true, -1, true)
		surface.draw_circle(pins[i], radius, PIN, true, -1, true)
		surface.draw_string(
			font, pins[i] + Vector2(-radius, radius * 0.42), Result.letter(i), HORIZONTAL_ALIGNMENT_CENTER, 2 * radius,
			int(radius * 1.2), Color.WHITE
		)


## The finding whose pin is at a point of the view, or -1.
func pin_at(point: Vector2, camera: Camera3D) -> int:
	var pins: Dictionary[int, Vector2] = _pins(camera)
	var found: int = -1
	for i: int in pins:
		if pins[i].distance_to(point) <= PIN_RADIUS * EditorInterface.get_editor_scale():
			found = i
	return found


## The weightiest comes last, to lie on top.
func _pins(camera: Camera3D) -> Dictionary[int, Vector2]:
	var pins: Dictionary[int, Vector2] = {}
	if not result or result.is_flat != (camera == null):
		return pins
	for i: int in range(result.places.size() - 1, -1, -1):
		var place: Vector3 = result.places[i]
		if not camera:
			pins[i] = EditorInterface.get_editor_viewport_2d().global_canvas_transform * Vector2(place.x, place.z)
		elif not camera.is_position_behind(place):
			pins[i] = camera.unproject_position(place)
	return pins
