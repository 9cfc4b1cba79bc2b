"""The three ways to get the command, and the three to link the library."""

from installed import PREFIX, SCRATCH, SHARE, Installed
from serving import EAST, Participant, Server

FROM_CPP = """
int main() {
    us_match *match = us_match_create(us_soccer(), nullptr, nullptr, 1, nullptr);
    if (!us_match_seat_bot(match, 0, "tactician", nullptr) || !us_match_seat_bot(match, 1, "random", nullptr))
        return 1;
    while (us_match_step(match) == US_PLAYING) {}
    return us_match_score(match, 0) <= us_match_score(match, 1);
}
"""
FROM_FILES = """
#include <understudy/lab.h>
#include <understudy/match.h>
#include <stdio.h>
int main(int count, char **words) {
    us_error error;
    us_cast *cast = us_cast_create(NULL, NULL);
    us_match *match = us_match_create(us_explore(), NULL, us_level_read(words[1], NULL), 1, NULL);
    if (us_cast_read(cast, "absent.json", &error) || !us_cast_read(cast, words[2], NULL) ||
        !us_match_seat_persona(match, 0, cast, 0, NULL))
        return 1;
    while (us_match_step(match) == US_PLAYING) {}
    printf("%s: %s. %s", us_cast_name(cast, 0), us_match_step(match) == US_GIVEN_UP ? "gave up" : "?", error.message);
}
"""
WARNED = """
#include <understudy/lab.h>
#include <stdio.h>
static void show(void *stream, const char *message) {
    fprintf(stream, "playtest: %s\\n", message);
}
int main(int count, char **words) {
    us_level *level = us_level_read(words[1], NULL);
    for (int i = 0; us_level_warning(level, i); i++)
        printf("read: %s\\n", us_level_warning(level, i));
    us_playtest_settings settings = us_playtest_defaults();
    settings.warn = show;
    settings.context = stdout;
    return !us_playtest_run(words[1], "warned", &settings, NULL);
}
"""


class Command(Installed):
    def plays_and_serves(self, program):
        self.write("hall.txt", "S...#\n.#..T\n")
        self.shell(f"{program} playtest hall.txt -o out")
        self.assertEqual(self.summary()["levels"][0]["bots"]["finished"], 1)
        with Server(self.folder, program=program) as server:
            self.assertIn(b"<html", server.ask("/")[1])
            self.assertEqual(server.ask("/web/play/runtime.wasm")[1][:4], b"\0asm")
            player = Participant(server)
            player.task = player.call("choose", {"offer": 0})
            self.assertEqual(player.send(0, [20, *EAST])["ticks"], 20)

    def test_as_built_in_a_clone(self):
        self.plays_and_serves(SCRATCH / "built")

    def test_as_installed(self):
        self.plays_and_serves(PREFIX / "bin/understudy")
        page = self.shell(f"groff -man -ww -Tascii -P-cbou {PREFIX}/share/man/man1/understudy.1")
        self.assertIn("--shard I/N", page)
        self.assertEqual(self.warnings, "")
        completion = PREFIX / "share/bash-completion/completions/understudy"
        self.assertIn("_understudy", self.shell(f". {completion}; complete -p"))

    def test_as_packaged(self):
        self.shell(f"dpkg-deb --extract {SCRATCH}/understudy.deb root")
        self.plays_and_serves(self.folder / "root/usr/bin/understudy")
        self.assertIn("libjansson", self.shell(f"dpkg-deb --field {SCRATCH}/understudy.deb Depends"))
        packaged, installed = ({path.relative_to(top) for path in top.rglob("*")}
                               for top in (self.folder / "root/usr", PREFIX))
        self.assertEqual(packaged, installed)
        self.assertIn("libdir=/usr/lib", next(self.folder.rglob("understudy.pc")).read_text())


class Library(Installed):
    def test_the_lab_gives_what_the_command_does(self):
        self.shell(f"""cc {SHARE}/examples/embed/editor.c $(pkg-config --cflags --libs understudy-lab) -o editor
                       ./editor {SHARE}/examples/levels/tutorial.txt ours
                       understudy playtest {SHARE}/examples/levels/tutorial.txt --runs 100 -o theirs
                       diff -r ours theirs""")

    def test_the_runtime_plays_what_the_lab_read(self):
        self.write("files.c", FROM_FILES)
        self.write_json("cast.json", {"personas": [{"name": "Hasty", "traits": {"patience": 1}}]})
        self.assertRegex(self.shell(f"""cc files.c $(pkg-config --cflags --libs understudy-lab) -o files
                                        ./files {SHARE}/examples/levels/keep.tmx cast.json"""),
                         "^Hasty: gave up. absent.json")

    def test_a_readers_warnings_reach_the_program(self):
        self.write("warned.c", WARNED)
        self.write("digits.txt", "3,0,2,0\n0,0,0,4\n")
        printed = self.shell("cc warned.c $(pkg-config --cflags --libs understudy-lab) -o w; ./w digits.txt")
        [warning] = self.summary("warned")["levels"][0]["warnings"]
        self.assertEqual(printed, f"read: digits.txt: {warning}\nplaytest: digits.txt: {warning}\n")

    def fetch(self, project, flags=""):
        """With no package to be found."""
        self.shell(f"""cmake -S {project} -B build -DUNDERSTUDY_URL=file://{SCRATCH}/origin.git \\
                           {flags} -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_FIND_ROOT_PATH=/absent \\
                           -DCMAKE_FIND_ROOT_PATH_MODE_{{LIBRARY,INCLUDE,PACKAGE}}=ONLY
                       cmake --build build --parallel "$(nproc)" """)

    def test_a_game_in_c_fetches_the_runtime_alone(self):
        self.fetch(SHARE / "examples/embed")
        self.assertIn("Player 5 left", self.shell("build/animat; build/director; build/new_game; build/persona"))
        self.assertEqual([path.name for path in self.folder.rglob("libunderstudy*")], ["libunderstudy_runtime.a"])

    def test_a_game_in_cpp_does_so_by_the_lines_in_the_manual(self):
        lines = (SHARE / "docs/install.md").read_text().split("```cmake\n")[1].split("```")[0]
        self.write("game/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(game LANGUAGES CXX)\n"
                   "add_executable(game main.cpp)\n"
                   "target_compile_options(game PRIVATE -std=c++11 -Wall -Wextra -Wpedantic -Werror)\n" + lines)
        self.write("game/main.cpp", "".join(f"#include <understudy/{path.name}>\n"
                                            for path in (PREFIX / "include/understudy").iterdir()) + FROM_CPP)
        self.fetch("game", "-DCMAKE_C_FLAGS=-ffast-math -DCMAKE_CXX_FLAGS=-ffast-math")
        self.shell("build/game")
