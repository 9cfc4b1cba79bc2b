"""LDtk projects, written here from its specification."""

import json

from harness import Case, main, table
from ldtk_projects import entity, grid, level, project

CAVE = level("Cave", entity("Player", 1, 0), entity("Goal", 3, 0))
LAKE = level("Lake", entity("Player", 2, 0), entity("Goal", 0, 1))


class Ldtk(Case):
    def test_a_level_is_chosen_by_name_in_any_world(self):
        for content in [project(CAVE, LAKE), project(worlds=[{"levels": [CAVE]}, {"levels": [LAKE]}])]:
            self.write_json("a.ldtk", content)
            self.assertEqual(self.ok("level", "a.ldtk", "--level", "Lake"), "#.S.\nT.##\n")
            self.refused(["level", "a.ldtk"], "--level NAME", "Cave, Lake")
            self.refused(["level", "a.ldtk", "--level", "Sea"], 'no level "Sea"', "Cave, Lake")

    def test_a_playtest_shows_each_warning_with_its_own_level_of_the_project(self):
        lake = level("Lake", entity("Player", 2, 0), entity("Goal", 0, 1), entity("Boat", 1, 1))
        self.write_json("a.ldtk", project(CAVE, lake))
        for name in ["Cave", "Lake"]:
            self.write_json(f"{name}.level.json", {"file": "a.ldtk", "level": name})
        summary = json.loads(self.ok("playtest", "Cave.level.json", "Lake.level.json", "--runs", "2", "-o", "out",
                                     "--json"))
        places = [summary, *summary["levels"]]
        self.assertEqual(["Boat" in " ".join(place["warnings"]) for place in places], [False, False, True])

    def test_levels_in_separate_files_are_the_same_and_a_missing_one_is_named(self):
        self.write_json("a.ldtk", project({**CAVE, "layerInstances": None, "externalRelPath": "a/Cave.ldtkl"}))
        self.refused(["level", "a.ldtk"], "a/Cave.ldtkl is missing")
        self.write_json("a/Cave.ldtkl", CAVE)
        self.assertEqual(self.ok("level", "a.ldtk"), self.ok("level", self.write_json("b.ldtk", project(CAVE))))
        self.assertEqual(self.ok("level", "a/Cave.ldtkl", "--walls", "Map:1"), "#S.T\n..##\n")

    def test_walls_are_the_values_called_so_unless_others_may_block(self):
        self.assertEqual(self.ok("level", self.write_json("a.ldtk", project(CAVE))), "#S.T\n..##\n")
        content = project(level("Pond", layers=[grid("Map", [1, 0, 0, 0, 0, 2, 1, 1])]))
        content["defs"]["layers"][0]["intGridValuesGroups"] = [{"uid": 4, "identifier": "hard"}]
        for value in content["defs"]["layers"][0]["intGridValues"]:
            value["groupUid"] = 4
        self.refused(["level", self.write_json("a.ldtk", content)], "2 water", "--walls Map:wall,2")
        for walls in ["Map", "Map:1-2", "map:water,1", "Map:wall,2", "Map:hard"]:
            self.assertEqual(self.ok("level", "a.ldtk", "--walls", walls), "#...\n.###\n")
        self.refused(["level", "a.ldtk", "--walls", "Map:lava"], '"Map" (1 wall, 2 water)')

    def test_walls_may_be_tiles_by_number_or_by_tag_and_move_with_their_layer(self):
        for kind, key in [("Tiles", "gridTiles"), ("AutoLayer", "autoLayerTiles")]:
            rocks = {"__identifier": "Walls", "__type": kind, "__gridSize": 8, "__tilesetDefUid": 3,
                     "__pxTotalOffsetX": 8, key: [{"px": [0, 0], "t": 0}, {"px": [16, 8], "t": 5}]}
            content = project(level("A", layers=[rocks]))
            content["defs"]["tilesets"] = [{"uid": 3, "enumTags": [{"enumValueId": "Solid", "tileIds": [5]}]}]
            self.assertEqual(self.ok("level", self.write_json("a.ldtk", content)), ".#..\n...#\n")
            for walls in ["Walls:5", "Walls:Solid"]:
                self.assertEqual(self.ok("level", "a.ldtk", "--walls", walls), "....\n...#\n")

    def test_it_never_guesses_among_layers(self):
        self.write_json("a.ldtk", project(level("A", layers=[grid("One", [0] * 8), grid("Two", [1] * 8)])))
        self.refused(["level", "a.ldtk"], "--walls LAYER", '"One", "Two"')

    def test_a_door_names_its_key_or_links_to_it_and_is_otherwise_open(self):
        for lock, finished in [("KeyA", 1), ({"entityIid": "Item-1"}, 1), (None, 1), ("KeyB", 0)]:
            things = [entity("Player", 0, 1), entity("Item", 1, 1, type="KeyA"), entity("Door", 2, 0, lockedWith=lock),
                      entity("Exit", 3, 0)]
            self.write_json("a.ldtk", project(level("A", *things)))
            self.write_json("rules.json", {"reach": 0, "time_limit": 30})
            self.ok("playtest", "a.ldtk", "--rules", "rules.json", "--runs", 4, "-o", "out")
            self.assertEqual(self.summary()["levels"][0]["bots"]["finished"], finished, lock)

    def test_logs_find_a_level_within_a_project_and_are_in_world_pixels(self):
        self.write_json("levels/world.ldtk", project(CAVE, LAKE))
        self.write("r.csv", "scene,time,x,y\nCave,0,92,4\nCave,1,108,4\n")
        rows = table(self.ok("runs", "r.csv", "--levels", "levels"))
        self.assertEqual([(row["x"], row["finished"]) for row in rows], [("1.5", "1"), ("3.5", "1")])

    def test_two_levels_of_one_project_are_compared_through_their_choices(self):
        self.write_json("world.ldtk", project(CAVE, LAKE))
        for name in ["Cave", "Lake"]:
            self.ok("level", "world.ldtk", "--level", name, "-o", f"kept/{name}.level.json")
        self.ok("compare", "kept/Cave.level.json", "kept/Lake.level.json", "-o", "out", "--runs", 4)
        self.assertEqual([(each["name"], each["targets"][0]["x"]) for each in self.summary()["levels"]],
                         [("Cave", 3), ("Lake", 0)])


if __name__ == "__main__":
    main()
