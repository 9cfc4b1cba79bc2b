"""Godot projects that have the packed plug-in, outside the checkout. GODOT names the editor."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

from harness import DATA, PROGRAM, Case

GODOT = os.environ.get("GODOT", "godot")
HERE = Path(__file__).resolve().parent
ENABLED = """
[editor_plugins]
enabled=PackedStringArray("res://addons/understudy/plugin.cfg", "res://addons/drive/plugin.cfg")
"""


class InProject(Case):
    def make_project(self, real=None, settings=""):
        self.project = self.folder / "Spiel ü"
        if real:
            shutil.copytree(DATA / "levels/godot" / real, self.project, copy_function=shutil.copyfile)
            subprocess.run(["chmod", "-R", "u+w", self.project], check=True)
        else:
            self.write("Spiel ü/project.godot", 'config_version=5\n[application]\nconfig/name="test"\n')
        with (self.project / "project.godot").open("a") as file:
            file.write(settings)
        [archive] = Path("build").glob("understudy-*-godot.zip")
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(self.project)
        homes = {f"XDG_{kind}_HOME": str(self.folder / "home") for kind in ("DATA", "CONFIG", "CACHE")}
        self.environment = {**os.environ, **homes, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
        self.environment.pop("UNDERSTUDY", None)

    def add_marker(self, scene, role, place):
        """One of our nodes, as the editor would save it."""
        path, axes = self.project / scene, len(place)
        head, rest = path.read_text().split("\n", 1)
        script = f'[ext_resource type="Script" path="res://addons/understudy/nodes/marker_{axes}d.gd" id="{role}"]'
        path.write_text(f'{head}\n{script}\n{rest}\n[node name="{role.title()}" type="Marker{axes}D" parent="."]\n'
                        f'position = Vector{axes}{place}\nscript = ExtResource("{role}")\nrole = "{role}"\n')

    def add_to_group(self, scene, node, group):
        path = self.project / scene
        self.assertIn(f'[node name="{node}"', path.read_text())
        path.write_text(path.read_text().replace(f'[node name="{node}"', f'[node name="{node}" groups=["{group}"]'))

    def godot(self, *words, before=()):
        done = subprocess.run([*before, "timeout", "300", GODOT, *map(str, words)], cwd=self.project,
                              env=self.environment, text=True, capture_output=True)
        self.assertNotRegex(done.stderr, "SCRIPT ERROR|leaked", done.stderr)
        return done

    def playtest(self, *words):
        return self.godot("--headless", "--quiet", "--editor", "addons/understudy/ci.tscn", "--", *words)

    def press_playtest(self, scene):
        """In the editor's window, under Xvfb. UNDERSTUDY_SCREENSHOTS names a folder for its picture."""
        self.write("Spiel ü/addons/drive/drive.gd", (HERE / "drive.gd").read_text())
        self.write("Spiel ü/addons/drive/plugin.cfg",
                   '[plugin]\nname="drive"\ndescription=""\nauthor=""\nversion=""\nscript="drive.gd"\n')
        done = self.godot("--editor", "--rendering-method", "gl_compatibility", "--audio-driver", "Dummy", "--windowed",
                          "--resolution", "1200x900", "--position", "0,0", scene, "--",
                          os.environ.get("UNDERSTUDY_SCREENSHOTS", self.folder),
                          before=["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"])
        self.assertIn("SEEN ", done.stdout, done.stderr)
        return json.loads(done.stdout.split("SEEN ")[1].splitlines()[0])
