"""A file of each format that users store, and how to read each back. Every run in them is a script's or a bot's.

usage: PYTHONPATH=tests/support python3 tests/released/stored.py FOLDER [NAME...]

It writes this build's, with expected.json. Given names, such as study.db, it keeps only those and what they need.
"""

import ctypes
import functools
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import DIRECT, HEADER, PROGRAM, RING, ROUND, table, walk
from serving import HALL, PLAY, Participant, Server

GAMES = {"explore": ["--level", "ring.txt"], "towers": [], "hockey": [], "marble": ["--level", "orchard"],
         "soccer": [], "walk": ["--level", "lobby"]}
# What reading a file takes beside it, other than the levels.
NEEDS = {"study.db": ["study.json"], "league": ["soccer.model"], "model.json": ["runs.csv"]}
LEVELS = ["ring.txt", "hall.txt"]
# An island that is left out, a yard, a ramp and a deck, with a wall.
DECK = "".join(f"v {x} {y} 1\nv {x} {y} 7\n" for x, y in [(0, 0), (4, 0), (10, 0), (14, 0), (18, 2), (21, 2), (21, 5)]
               ) + "".join(f"f {i} {i + 1} {i + 3} {i + 2}\n" for i in (1, 5, 7, 9, 11))
ASKING = '{"player":"p1","beliefs":true}\n'


def run(folder, *words, **options):
    return subprocess.check_output([PROGRAM, *map(str, words), "-q"], cwd=folder, text=True, **options)


def runtime():
    library = ctypes.CDLL(str(Path(PROGRAM).with_name("libunderstudy.so.1")))
    for name, result in [("director_create", ctypes.c_void_p), ("cast_create", ctypes.c_void_p),
                         ("cast_name", ctypes.c_char_p), ("director_load", ctypes.c_bool), ("cast_load", ctypes.c_bool),
                         ("director_choose", ctypes.c_double)]:
        getattr(library, f"us_{name}").restype = result
    return library


def new_director(library):
    """With settings of the size that the first release had."""
    settings = ctypes.create_string_buffer(24)
    library.us_director_fill_defaults(settings, ctypes.c_size_t(24))
    return ctypes.c_void_p(library.us_director_create(settings, None))


def make_director_bytes(folder):
    library = runtime()
    director, room = new_director(library), ctypes.create_string_buffer(100000)
    for _ in range(8):
        library.us_director_report(director, 0, ctypes.c_double(1), 0, None)
    size = library.us_director_save(director, room, ctypes.c_size_t(len(room)))
    (folder / "director.bytes").write_bytes(room.raw[:size])


def make_study(folder):
    question = {"id": "lost", "kind": "likert", "text": "I was lost."}
    (folder / "hall.txt").write_text(HALL)
    (folder / "study.json").write_text(json.dumps({"title": "Scripted participants", "consent": "Agree?", "steps": [
        PLAY, {"kind": "survey", "questions": [question]}]}) + "\n")
    with Server(folder, "study.json", "--db", "study.db") as server:
        for idle in 1, 4:
            participant = Participant(server)
            participant.walk_east(idle)
            participant.step(answers=[idle])


def make_scene_recording(folder, scratch):
    """Its states are in the cells of the baking that made it."""
    (scratch / "deck.obj").write_text(DECK)
    (scratch / "rules.json").write_text('{"time_limit": 5}')
    run(scratch, "level", "deck.obj", "--start", "13,0,4", "--target", "19,2,4", "-o", "deck.level.json")
    run(scratch, "match", "explore", "--level", "deck.obj", "--games", 1, "--rules", "rules.json", "-o", "deck")
    shutil.copy(scratch / "deck/recordings.jsonl", folder / "scene.jsonl")


def make(folder, scratch):
    (folder / "ring.txt").write_text(RING)
    rows = [row for i in range(4) for row in walk(f"bot-script-{i}", f"bot-script-{i}", "ring", [ROUND, DIRECT][i % 2])]
    (folder / "runs.csv").write_text("\n".join([HEADER, *(",".join(map(str, row)) for row in rows)]) + "\n")
    shutil.copy(folder / "ring.txt", folder / "kept")
    run(folder / "kept", "level", "ring.txt", "--target", "9,4", "-o", "ring.level.json")
    run(folder, "fit", "runs.csv", "--levels", ".", "-o", "cast.json")
    run(folder, "cast", "cast.json", "--pack", "-o", "cast.packed")
    run(folder, "hmm", "runs.csv", "--levels", ".", "--states", 3, "-o", scratch / "hmm")
    played = scratch / "match"
    for game, words in GAMES.items():
        (scratch / "rules.json").write_text(json.dumps({"turns": 30} if game == "soccer" else {"time_limit": 5}))
        run(folder, "match", game, *words, "--games", 1, "--rules", scratch / "rules.json", "-o", played)
        shutil.copy(played / "recordings.jsonl", folder / f"{game}.jsonl")
    for game, players in ("hockey", "expert,expert"), ("marble", "expert"):
        (scratch / "rules.json").write_text('{"time_limit": 90}')
        run(folder, "match", game, *GAMES[game], "--players", players, "--games", 2, "--rules", scratch / "rules.json",
            "-o", played)
        run(folder, "imitate", game, played / "recordings.jsonl", "-o", scratch / f"{game}.model")
    run(folder, "evolve", "soccer", "--evaluations", 500, "-o", scratch / "soccer.model")
    run(folder, "navigate", "ring.txt", "--goals", 1, "-o", scratch / "navigate")
    (scratch / "results.csv").write_text("winner,loser\na,b\na,c\nb,c\n")
    run(folder, "rate", scratch / "results.csv", "-o", scratch / "rate")
    for name in "hmm/model.json hockey.model marble.model soccer.model navigate/animat.map rate/standings.csv".split():
        shutil.copy(scratch / name, folder)
    shutil.copy("assets/animat/animat.model", folder)
    run(folder, "director", "--difficulties", "easy,medium,hard", "--state", "director.db",
        input='{"player":"p1","difficulty":"medium","outcome":"loss"}\n' * 8)
    make_director_bytes(folder)
    make_study(folder)
    make_scene_recording(folder, scratch)
    league(folder, scratch / "site")
    (folder / "league/standings.csv").unlink()
    shutil.rmtree(folder / "league/feedback", ignore_errors=True)
    for record in list(folder.rglob(".understudy-*")):
        record.unlink()


def league(folder, site):
    (folder / "bots").mkdir(exist_ok=True)
    shutil.copy(folder / "soccer.model", folder / "bots")
    summary = run(folder, "league", "bots", "--with", "chaser", "--private", "league", "-o", site, "--json")
    shutil.rmtree(folder / "bots")
    return json.loads(summary)


def ends(text):
    rows = table(text)
    return {"rows": len(rows), "first": rows[0], "last": rows[-1]}


def read_director_bytes(folder):
    library, state = runtime(), (folder / "director.bytes").read_bytes()
    director = new_director(library)
    return [library.us_director_load(director, state, ctypes.c_size_t(len(state)), None),
            library.us_director_choose(director, 0)]


def read_cast(folder, name):
    """Without the checksum, which changes when a later release adds a trait."""
    return {key: part for key, part in json.loads(run(folder, "cast", name)).items() if key != "checksum"}


def read_packed_cast(folder):
    library, packed = runtime(), (folder / "cast.packed").read_bytes()
    cast = ctypes.c_void_p(library.us_cast_create(None, None))
    return [library.us_cast_load(cast, packed, ctypes.c_size_t(len(packed)), None),
            library.us_cast_name(cast, 0).decode(), read_cast(folder, "cast.packed")["fitted"]]


def read(folder):
    """What the files hold, and not how bots then play, as that may be corrected. It changes the folder."""
    def states(*words):
        run(folder, "replay", *words, "-o", "replay.html")
        run(folder, "replay", *words, "-o", "states.csv")
        return ends((folder / "states.csv").read_text())

    def games(game, *words):
        return len(table(run(folder, "match", game, *GAMES[game], "--players", *words, "--games", 1, "--csv")))

    def reached(*words):
        return json.loads(run(folder, "navigate", "ring.txt", "--goals", 5, *words, "--json"))["reached"]

    def exported():
        run(folder, "export", "--db", "study.db", "-o", "export")
        return {name: ends((folder / f"export/{name}.csv").read_text())
                for name in ("runs", "surveys", "participants", "attempts")}

    def joined():
        with Server(folder, "study.json", "--db", "study.db") as server:
            return Participant(server).task["step"]["kind"]

    (folder / "more.csv").write_text("winner,loser\nx,y\n")
    readers = {
        **{f"{game}.jsonl": functools.partial(states, f"{game}.jsonl") for game in [*GAMES, "scene"]},
        "director.bytes": lambda: read_director_bytes(folder),
        "cast.packed": lambda: read_packed_cast(folder),
        "study.db": exported, "study.json": joined,
        "league": lambda: {"match": states("league/league.db", "--run", 2),
                           "matches": league(folder, "site")["matches"]},
        "director.db": lambda: json.loads(run(folder, "director", "--difficulties", "easy,medium,hard",
                                              "--state", "director.db", input=ASKING)),
        "cast.json": lambda: read_cast(folder, "cast.json"),
        "runs.csv": lambda: ends(run(folder, "runs", "runs.csv")),
        "kept": lambda: run(folder, "level", "kept/ring.txt"),
        "model.json": lambda: ends(run(folder, "hmm", "runs.csv", "--levels", ".", "--model", "model.json",
                                       "-o", "hmm", "--csv")),
        "standings.csv": lambda: {row["player"]: row
                                  for row in table(run(folder, "rate", "more.csv", "--prior", "standings.csv"))},
        "hockey.model": lambda: games("hockey", "hockey.model,novice"),
        "marble.model": lambda: games("marble", "marble.model"),
        "soccer.model": lambda: games("soccer", "soccer.model,chaser"),
        "animat.map": lambda: reached("--map", "animat.map"),
        "animat.model": lambda: reached("--model", "animat.model")}
    present = {path.name for path in folder.iterdir()}
    return {name: reader() for name, reader in readers.items() if name in present}


def keep_only(folder, names):
    wanted = {*names, *LEVELS, *(need for name in names for need in NEEDS.get(name, []))}
    for path in folder.iterdir():
        if path.name not in wanted:
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    (target / "kept").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        make(target, Path(temporary))
        if sys.argv[2:]:
            keep_only(target, sys.argv[2:])
        expected = read(Path(shutil.copytree(target, Path(temporary) / "copy")))
    (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
