@tool
extends Node
## Builds small scenes, playtests each, and prints as JSON what came of them. test_scenes.py judges that.

const Job = preload("res://addons/understudy/run/job.gd")

var level


func _ready():
	await get_tree().process_frame
	var all = {}
	for method in get_script().get_script_method_list():
		if not method.name.begins_with("scene_"):
			continue
		level = Node.new()
		level.name = method.name.trim_prefix("scene_")
		add_child(level)
		call(method.name)
		var job = Job.new(level)
		await job.run(["-o", job.results(), "--json", "--runs", "2", "--no-runs"])
		all[level.name] = {"notes": "\n".join(job.level.notes), "said": job.level.fault + job.program.warned}
		if job.program.status == 0:
			all[level.name].merge(JSON.parse_string(job.program.printed).levels[0])
		level.free()
	print("SEEN ", JSON.stringify(all))
	get_tree().quit()


func made(thing, properties = {}):
	for key in properties:
		thing.set(key, properties[key])
	return thing


func put(node, properties = {}, group = "", parent = level):
	parent.add_child(made(node, properties), true)
	if group:
		node.add_to_group(group)
	return node


func shaped(body, shape, properties = {}, group = ""):
	body.add_child(made(CollisionShape3D.new() if shape is Shape3D else CollisionShape2D.new(), {"shape": shape}))
	return put(body, properties, group)


func box(x, y, z):
	return made(BoxShape3D.new(), {"size": Vector3(x, y, z)})


func script_of(text):
	var path = "res://%s.gd" % level.name
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return load(path)


## From x = -8 to a target at x = 8. The player cannot jump, unless its script says so.
func player(text = ""):
	put(UnderstudyMarker3D.new(), {"position": Vector3(8, 0.2, 0)})
	return shaped(CharacterBody3D.new(), made(CapsuleShape3D.new(), {"radius": 0.3, "height": 1.8}),
		{"position": Vector3(-8, 1, 0), "script": script_of("extends CharacterBody3D\n" + text)})


func yard(text = ""):
	shaped(StaticBody3D.new(), box(20, 1, 12), {"position": Vector3(0, -0.5, 0)})
	return player(text)


## Each of these is across the way from z = -6 to 3, so the way round is the same.
func in_the_way(shape, properties = {}):
	yard()
	return shaped(StaticBody3D.new(), shape, {"position": Vector3(0, 1.5, -1.5)}.merged(properties, true))


func scene_open():
	yard()


func scene_box():
	in_the_way(box(9, 3, 1), {"rotation_degrees": Vector3(0, 90, 0)})


func scene_convex():
	var points = []
	for i in 8:
		points.append(AABB(Vector3(-0.5, -1.5, -4.5), Vector3(1, 3, 9)).get_endpoint(i))
	in_the_way(made(ConvexPolygonShape3D.new(), {"points": points}))


func scene_concave():
	in_the_way(made(BoxMesh.new(), {"size": Vector3(1, 3, 9)}).create_trimesh_shape())


func scene_csg():
	yard()
	var wall = put(CSGBox3D.new(), {"size": Vector3(1, 3, 12), "position": Vector3(0, 1.5, 0), "use_collision": true})
	put(CSGBox3D.new(), {"size": Vector3(2, 4, 4), "position": Vector3(0, 0, 5), "operation": CSGShape3D.OPERATION_SUBTRACTION}, "", wall)


func scene_grid_map():
	yard()
	var library = MeshLibrary.new()
	library.create_item(4)
	library.set_item_shapes(4, [box(3, 3, 1), Transform3D.IDENTITY])
	var map = put(GridMap.new(), {"mesh_library": library, "cell_size": Vector3(1, 3, 3), "position": Vector3(-0.5, 0, 0)})
	for z in [-2, -1, 0]:
		map.set_cell_item(Vector3i(0, 0, z), 4, map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2)))


func scene_round():
	in_the_way(made(CylinderShape3D.new(), {"radius": 3, "height": 3}), {"position": Vector3(0, 1.5, 0)})


func scene_sphere():
	in_the_way(made(SphereShape3D.new(), {"radius": 3}), {"position": Vector3(0, 1, 0)})


func scene_passed():
	in_the_way(box(1, 3, 9), {"collision_layer": 2})
	shaped(StaticBody3D.new(), box(1, 3, 12)).get_child(0).disabled = true
	shaped(StaticBody3D.new(), box(1, 3, 12), {}, "ignore")
	shaped(Area3D.new(), box(1, 3, 12))
	shaped(CharacterBody3D.new(), box(1, 3, 12), {"name": "Guard"})
	put(CSGBox3D.new(), {"size": Vector3(1, 3, 12), "name": "Sketch"})
	level.get_node("CharacterBody3D").add_to_group("Player")


func scene_endless_floor():
	player()
	shaped(StaticBody3D.new(), WorldBoundaryShape3D.new())


func scene_start_on_a_platform():
	put(UnderstudyMarker3D.new(), {"position": Vector3(8, 0.2, 0)})
	shaped(StaticBody3D.new(), box(8, 1, 4), {"position": Vector3(-8, -0.5, 0)}, "start")
	shaped(StaticBody3D.new(), box(14, 1, 4), {"position": Vector3(3, -0.5, 0)})


func scene_blockout():
	player()
	var ground = ArrayMesh.new()
	ground.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, made(PlaneMesh.new(), {"size": Vector2(20, 12)}).get_mesh_arrays())
	put(MeshInstance3D.new(), {"mesh": ground})
	put(CSGBox3D.new(), {"size": Vector3(1, 3, 9), "position": Vector3(0, 1.5, -1.5)})


func scene_blockout_with_a_wall():
	scene_blockout()
	level.get_child(-1).add_to_group("wall", true)


func scene_hill():
	player()
	var heights = []
	for i in 21 * 7:
		heights.append(maxf(0, 2 - absf(i % 21 - 10) / 2))
	shaped(StaticBody3D.new(), made(HeightMapShape3D.new(), {"map_width": 21, "map_depth": 7, "map_data": heights}))


func ledge(text):
	yard(text)
	shaped(StaticBody3D.new(), box(2, 1.4, 12), {"position": Vector3(0, 0.7, 0)})


func scene_low_jump():
	ledge("const SPEED = 4.0\nconst JUMP_VELOCITY = 4.5\n")


func scene_high_jump():
	ledge("var move_speed: float = 7\n# var jump_velocity = 1\n@export var jump_velocity := 2.0\n")
	level.get_node("CharacterBody3D").set("jump_velocity", 6.0)


func scene_stated_jump():
	ledge("var speed = 250\n")
	put(UnderstudyRules.new(), {"jump": 1.5}).more = {"minimap": true} as Dictionary[String, Variant]


func scene_locked():
	yard()
	shaped(StaticBody3D.new(), box(0.4, 3, 12), {"position": Vector3(0, 1.5, 0)}, "door_red")
	shaped(Area3D.new(), box(1, 1, 1), {"position": Vector3(-8, 0.5, 5)}, "key_red")
	shaped(StaticBody3D.new(), box(0.4, 3, 12), {"position": Vector3(4, 1.5, 0)}, "door_vault")
	put(UnderstudyMarker3D.new(), {"role": "switch", "link": "Vault", "position": Vector3(2, 1, -5)})


func scene_lava():
	shaped(StaticBody3D.new(), box(6, 4, 12), {"position": Vector3(0, -1.99, 0)}, "hazards").set_meta("deadly", true)
	yard()


func scene_slanting_beam():
	yard()
	var at = {"position": Vector3(0, 1, -4), "rotation_degrees": Vector3(0, 90 - 12, 0)}
	shaped(Area3D.new(), box(0.3, 2, 60), at, "hazard").set_meta("deadly", true)
	level.get_node("CharacterBody3D").position.z = 3
	level.get_node("Marker3D").position.z = 3


func scene_beam_across():
	yard()
	var at = {"position": Vector3(0, 1, 0), "rotation_degrees": Vector3(0, 30, 0)}
	shaped(Area3D.new(), box(0.3, 2, 30), at, "hazard").set_meta("deadly", true)


func scene_csg_door():
	player()
	var all = put(CSGCombiner3D.new(), {"use_collision": true, "position": Vector3(1, 0, 0)})
	put(CSGBox3D.new(), {"size": Vector3(20, 1, 12), "position": Vector3(0, -0.5, 0)}, "", all)
	put(CSGBox3D.new(), {"size": Vector3(0.4, 3, 12), "position": Vector3(0, 1.5, 0)}, "door_red", all)
	put(UnderstudyMarker3D.new(), {"role": "key", "link": "red", "position": Vector3(-6, 0.5, 5)})


func scene_coins():
	yard()
	var coins = put(Node3D.new(), {}, "coins")
	for x in 3:
		put(Marker3D.new(), {"position": Vector3(x * 2, 0.5, 4)}, "", coins)


func scene_own_gravity():
	ledge("var speed = 14\nvar fall_acceleration = 75\nvar jump_impulse = 12\n")


func scene_unknown_gravity():
	ledge("var jump_impulse = 20\n")


func scene_no_player():
	put(UnderstudyMarker3D.new())


func scene_no_goal():
	yard()
	level.get_node("UnderstudyMarker3D" if level.has_node("UnderstudyMarker3D") else "Marker3D").free()


## Tiles of 16 pixels. "#" fills its cell, and "<" the left quarter of it; ">" and "^" are that flipped and transposed.
func tiles(rows, width = 12, text = ""):
	var set = TileSet.new()
	set.add_physics_layer()
	var atlas = made(TileSetAtlasSource.new(), {"texture": made(PlaceholderTexture2D.new(), {"size": Vector2(32, 16)})})
	set.add_source(atlas, 0)
	for i in 2:
		atlas.create_tile(Vector2i(i, 0))
		var tile = atlas.get_tile_data(Vector2i(i, 0), 0)
		tile.add_collision_polygon(0)
		var right = 8 - 12 * i
		tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(right, -8), Vector2(right, 8), Vector2(-8, 8)])
	var layer = put(TileMapLayer.new(), {"tile_set": set, "position": Vector2(1003, -501)})
	var turns = {">": TileSetAtlasSource.TRANSFORM_FLIP_H, "^": TileSetAtlasSource.TRANSFORM_TRANSPOSE}
	for y in rows.size():
		for x in rows[y].length():
			var sign = rows[y][x]
			var at = {"position": layer.to_global(layer.map_to_local(Vector2i(x, y)))}
			if sign in "#<>^":
				layer.set_cell(Vector2i(x, y), 0, Vector2i(int(sign != "#"), 0), turns.get(sign, 0))
			elif sign == "T":
				put(UnderstudyMarker2D.new(), at)
			elif sign == "S":
				shaped(CharacterBody2D.new(), made(RectangleShape2D.new(), {"size": Vector2.ONE * width}),
					at.merged({"script": script_of("extends CharacterBody2D\n" + text)}))


const BENDS = ["#########", "#S#...#T#", "#.#.#.#.#", "#...#...#", "#########"]


func scene_corridors_8():
	tiles(BENDS, 8, "const SPEED = 80.0\n")


func scene_corridors_12():
	tiles(BENDS, 12)


func scene_corridors_15():
	tiles(BENDS, 15)


func scene_too_wide():
	tiles(ROOMS, 24)


const ROOMS = ["#########", "#...#...#", "#.S...T.#", "#...#...#", "#########"]


func scene_tall_player():
	tiles(ROOMS, Vector2(12, 28))


func scene_long_player():
	tiles(ROOMS, Vector2(28, 12))


func scene_scattered_lava():
	tiles(ROOMS, 8)
	var lava = put(level.get_node("TileMapLayer").duplicate(), {"collision_enabled": false}, "hazard")
	lava.set_meta("deadly", true)
	lava.clear()
	for cell in [Vector2i(3, 1), Vector2i(5, 3)]:
		lava.set_cell(cell, 0, Vector2i.ZERO)


func scene_flipped_tiles():
	tiles(["########", "#S.....#", "###<>###", "#T.....#", "########"])


func scene_transposed_tiles():
	tiles(["########", "#S.....#", "###^^###", "#T.....#", "########"])


func scene_from_the_side():
	tiles(BENDS, 12, "func _physics_process(_d):\n\tif not is_on_floor(): velocity.y += 9\n")
