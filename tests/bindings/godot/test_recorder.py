"""The recorder, on a player that a script moves."""

from harness import table
from projects import InProject

# In 3D it goes 12 m along -z, rising 1.2 m, in 4 s. Then it wins, or the game crashes. A pause comes on the way.
PLAYER = """extends CharacterBody3D
var ticks = 0
func _physics_process(_delta):
    ticks += 1
    position += Vector3(0, 0.005, -0.05)
    if ticks == 100:
        get_tree().paused = true
        await get_tree().create_timer(30).timeout
        get_tree().paused = false
    elif ticks == 240 and "crash" in OS.get_cmdline_user_args():
        OS.kill(OS.get_process_id())
    elif ticks == 240:
        $Recorder.finish()
        get_tree().quit()
"""
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://player.gd" id="player"]
[ext_resource type="Script" path="res://addons/understudy/nodes/recorder.gd" id="recorder"]
[sub_resource type="BoxShape3D" id="ramp"]
size = Vector3(6, 0.2, 30)
[node name="Ramp" type="Node3D"]
[node name="Ground" type="StaticBody3D" parent="."]
position = Vector3(0, -0.1, 0)
rotation = Vector3(0.0997, 0, 0)
[node name="Shape" type="CollisionShape3D" parent="Ground"]
shape = SubResource("ramp")
[node name="Goal" type="Marker3D" parent="." groups=["target"]]
position = Vector3(2, 1.4, -12.5)
[node name="Player" type="CharacterBody3D" parent="."]
position = Vector3(2, 0.1, 0)
script = ExtResource("player")
[node name="Recorder" type="Node" parent="Player"]
script = ExtResource("recorder")
player = "=script, \\"1\\""
"""
FLAT_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://player.gd" id="player"]
[ext_resource type="Script" path="res://addons/understudy/nodes/recorder.gd" id="recorder"]
[node name="Yard" type="Node2D"]
[node name="Rock" type="StaticBody2D" parent="."]
[node name="Shape" type="CollisionPolygon2D" parent="Rock"]
polygon = PackedVector2Array(0, 0, 60, 0, 60, 90)
[node name="Goal" type="Marker2D" parent="." groups=["target"]]
position = Vector2(-100, 300)
[node name="Player" type="CharacterBody2D" parent="."]
position = Vector2(-100, 50)
script = ExtResource("player")
[node name="Recorder" type="Node" parent="Player"]
script = ExtResource("recorder")
"""


class Recorder(InProject):
    def test_a_won_run_and_a_crashed_one_are_logged_and_lie_on_the_level(self):
        self.make_project()
        self.write("Spiel ü/player.gd", PLAYER)
        self.write("Spiel ü/world/ramp.tscn", SCENE)
        for ending in ("win", "crash"):
            self.godot("--headless", "--fixed-fps", 60, "world/ramp.tscn", "--", ending)
        [folder] = self.folder.glob("home/**/understudy/runs/world-ramp")
        crashed, won = sorted(
            (table(path.read_text()) for path in folder.iterdir()), key=lambda rows: rows[-1]["finished"]
        )
        self.assertEqual((crashed[-1]["finished"], crashed[-1]["t"], won[-1]["finished"]), ("0", "3.750", "1"))
        self.assertAlmostEqual(float(won[-1]["t"]), 4, delta=0.05)
        self.assertEqual([won[-1][key] for key in ("player", "x", "y", "z", "heading")],
                         ['\'=script, "1"', "2.000", "-12.000", "1.300", "270.0"])

        done = self.playtest("world/ramp.tscn", "-o", "out", "--people", folder, "--runs", 5)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("axes", done.stderr)
        people = self.summary("Spiel ü/out")["levels"][0]["people"]
        self.assertEqual((people["runs"], people["finished"]), (2, 0.5))

    def test_a_run_in_2d_lies_on_the_level(self):
        self.make_project()
        self.write("Spiel ü/player.gd", PLAYER.replace("3D", "2D").replace("Vector3(0, 0.005, -0.05)", "Vector2(0, 1)"))
        self.write("Spiel ü/yard.tscn", FLAT_SCENE)
        self.godot("--headless", "--fixed-fps", 60, "yard.tscn")
        [log] = self.folder.glob("home/**/understudy/runs/yard/*.csv")
        last = table(log.read_text())[-1]
        self.assertEqual([last[key] for key in ("x", "y", "heading")], ["-100.000", "290.000", "90.0"])
        done = self.playtest("yard.tscn", "-o", "out", "--people", log, "--runs", 5)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("axes", done.stderr)
        self.assertEqual(self.summary("Spiel ü/out")["levels"][0]["people"]["finished"], 1)
