"""What a release promised: its programs go on working, and its files go on opening."""

import json
import shutil
from pathlib import Path

import stored
from harness import PROGRAM, Case, main
from surface import surface

HERE = Path(__file__).parent


class Surface(Case):
    @classmethod
    def setUpClass(cls):
        cls.now = surface(Path(PROGRAM).parent)
        cls.promised = set((HERE / "surface.txt").read_text().splitlines())

    def test_nothing_that_was_published_has_gone_or_changed(self):
        self.assertEqual(sorted(self.promised - self.now), [])

    def test_nothing_is_published_by_accident(self):
        self.assertEqual(sorted(self.now - self.promised), [], "If these are to stay for good, add them to surface.txt")

    def test_the_libraries_export_just_what_the_headers_declare_and_the_reference_names_it(self):
        exported = {line.split()[2] for line in self.now if line.startswith("symbol ")}
        declared = {line.split()[1][:-1] for line in self.now if line.startswith("function ")}
        inline = {name.replace("_fill_", "_") for name in exported if "_fill_" in name}
        self.assertEqual(exported, declared - inline)
        reference = Path("docs/api.md").read_text()
        self.assertEqual([name for name in declared if "_fill_" not in name and f"`{name}`" not in reference], [])


class Stored(Case):
    def assert_holds(self, found, expected, place):
        """A later release may add keys and columns."""
        if isinstance(expected, (dict, list)):
            self.assertGreaterEqual(len(found), len(expected), place)
            for key in expected if isinstance(expected, dict) else range(len(expected)):
                self.assert_holds(found[key], expected[key], f"{place}/{key}")
        else:
            self.assertEqual(found, expected, place)

    def test_the_files_of_each_release_open_whole(self):
        releases = [path.parent for path in HERE.glob("*/expected.json")]
        self.assertTrue(releases)
        for release in releases:
            expected = json.loads((release / "expected.json").read_text())
            self.assertEqual({path.name for path in release.iterdir()} - {*expected},
                             {"expected.json", *stored.LEVELS})
            self.assert_holds(stored.read(shutil.copytree(release, self.folder / release.name)), expected, release.name)


if __name__ == "__main__":
    main()
