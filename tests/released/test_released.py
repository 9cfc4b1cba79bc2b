"""What a release promised: all that its manual shows goes on working, and its files go on opening.

manual/ holds the C programs of release 1.0 as they were, and the names that its manual shows.
"""

import json
import re
import shutil
import subprocess
from pathlib import Path

import stored
from harness import MUSEUM, PROGRAM, Case, main

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
BUILD = Path(PROGRAM).parent
LIBRARIES = ["understudy-lab", "understudy"]


def shown(kind):
    """The entries of one kind in names.txt, each as the rest of its heading and its names."""
    entries = re.findall(rf"^{kind}\b(.*):(.*(?:\n .*)*)", (HERE / "manual/names.txt").read_text(), re.M)
    assert entries, kind
    return [(heading.split(), names.split()) for heading, names in entries]


class Manual(Case):
    def output(self, *words):
        done = subprocess.run(list(map(str, words)), cwd=self.folder, text=True, capture_output=True, timeout=300)
        self.assertEqual(done.returncode, 0, f"{words}\n{done.stdout}{done.stderr}")
        return done.stdout

    def build_and_run(self, source, *arguments, headers=INCLUDE):
        self.output("cc", "-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types",
                    "-Werror=int-conversion", f"-I{headers}", source, "-o", "program", f"-L{BUILD}",
                    f"-Wl,-rpath,{BUILD}", *(f"-l{library}" for library in LIBRARIES), "-lm")
        return self.output("./program", *arguments)

    def test_its_commands_flags_settings_and_bots_exist(self):
        for (page,), names in shown("help"):
            listed = re.findall(r"^(?:  |\| )(?:(-\w), )?([\w.-]+)", self.ok("help", page), re.M)
            self.assertEqual(set(names).difference(*listed), set(), page)

    def test_its_flags_take_the_same_words(self):
        offered = dict(re.findall(r"([\w:-]+)\) words='(.*)'", self.ok("help", "completion")))
        for (command, flag), words in shown("words"):
            self.assertEqual(set(words).difference(offered[f"{command}:{flag}"].split()), set(), (command, flag))

    def test_its_headers_functions_types_members_and_constants_exist(self):
        names = [*shown("c")[0][1], *(f"(({struct} *)0)->{member}" for (struct,), members in shown("members")
                                      for member in members)]
        lines = [*(f'#include "understudy/{header}"' for header in shown("headers")[0][1]),
                 *(f"__typeof__({name}) *name_{number};" for number, name in enumerate(names)),
                 "int main(void) { return 0; }"]
        self.build_and_run(self.write("names.c", "\n".join(lines)))

    def test_the_items_of_its_lists_keep_their_size(self):
        """A program that was built against it steps through a list by the size that it knows."""
        items = ["us_explore_cell", "us_explore_sighting", "us_explore_input", "us_whisker", "us_thing"]
        source = self.write("sizes.c", '#include <stdio.h>\n#include "understudy/explore.h"\n'
                            '#include "understudy/senses.h"\nint main(void) {'
                            + "".join(f'printf("%zu ", sizeof({item}));' for item in items) + "}")
        self.assertEqual(self.build_and_run(source), self.build_and_run(source, headers=HERE / "manual/include"))

    def check_programs(self, headers):
        for name, says in [("animat", "The coin again: at"), ("director", "0 plays easy\nPlayer 1 plays hard"),
                           ("new_game", "Wise won 8 of 10"), ("persona", "Player 5 left at"),
                           ("robot", "s: interact\n"), ("snippets", "")]:
            self.assertIn(says, self.build_and_run(HERE / f"manual/{name}.c", headers=headers), name)
        self.build_and_run(HERE / "manual/editor.c", MUSEUM, "out", headers=headers)
        self.assertTrue((self.folder / "out/report.html").is_file())

    def test_its_programs_build_and_run(self):
        self.check_programs(INCLUDE)

    def test_its_programs_run_as_they_were_built(self):
        self.check_programs(HERE / "manual/include")


class Headers(Case):
    # What comes just before each exported function, and its name.
    DECLARED = [found for header in sorted(INCLUDE.glob("*/*.h"))
                for found in re.findall(r"(.*)\nUS_API [^(]*?(\w+)\(", header.read_text())]

    def test_the_libraries_export_just_what_they_declare(self):
        symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", "--format=just-symbols",
                                           *(BUILD / f"lib{library}.so" for library in LIBRARIES)], text=True)
        self.assertEqual(set(symbols.split()), {name for _, name in self.DECLARED})

    def test_every_function_has_its_own_comment(self):
        self.assertEqual([name for before, name in self.DECLARED if not before.endswith("*/")], [])


class Stored(Case):
    def assert_holds(self, found, expected, place):
        """A later release may add keys and columns, and write a later version."""
        if isinstance(expected, (dict, list)):
            self.assertGreaterEqual(len(found), len(expected), place)
            for key in expected if isinstance(expected, dict) else range(len(expected)):
                self.assert_holds(found[key], expected[key], f"{place}/{key}")
        elif place.endswith("/format_version"):
            self.assertGreaterEqual(found, expected, place)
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
