"""understudy serve, export and forget: what a study does. Its participants are scripts."""

import base64
import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from harness import main, table
from serving import EAST, HALL, PLAY, Participant, Served

HOSTILE = "=cmd|' /C calc'!A0\"); DROP TABLE answers; --\n<script>alert(1)</script>"
SURVEY = {"kind": "survey", "questions": [
    {"id": "pet", "kind": "choice", "text": "Which?", "options": ["Cat", "Dog"]},
    {"id": "fun", "kind": "likert", "text": "It was fun."},
    {"id": "plan", "kind": "picture", "text": "Which plan?",
     "options": [{"label": "right", "level": "hall.txt"}, {"label": "wrong", "image": "other.svg"}]},
    {"kind": "text", "text": "Why?", "optional": True}]}


def note(title):
    return {"kind": "text", "title": title, "text": "Read this."}


class Study(Served):
    def setUp(self):
        super().setUp()
        self.write("other.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')

    def exported(self, name):
        self.ok("export", "--db", "study.db", "-o", "out")
        return table(self.read(f"out/{name}.csv"))

    def titles(self, participant):
        titles = []
        while participant.task["step"]["kind"] != "end":
            titles.append(participant.task["step"]["title"])
            participant.step()
        return "".join(titles)

    def test_a_run_is_what_the_rules_make_of_its_inputs(self):
        script = Participant(self.serve(PLAY, rules={"speed": 2}))
        self.assertEqual(script.ask("step", {"position": 0})[0], 409)
        notes = {"hidden": 2, "hidden_seconds": 3.5, "frames": 300, "frame_seconds": 5, "agent": "secret"}
        self.assertEqual(script.send(0, [10, *EAST], position_x=6, status="finished")["status"], "unfinished")
        reply = script.send(10, [500, *EAST], notes=notes)
        # It walks a tenth of a cell a tick, and reaches from one cell short.
        self.assertIn(reply["ticks"], [50, 51])
        self.assertEqual(script.step()["step"]["kind"], "end")
        rows = self.exported("runs")
        self.assertEqual([(row["t"], row["x"], row["finished"]) for row in rows[:3]],
                         [("0", "0.5", "1"), ("0.25", "1", "1"), ("0.5", "1.5", "1")])
        self.assertEqual(float(rows[-1]["t"]), reply["ticks"] / 20)
        attempt, = self.exported("attempts")
        self.assertEqual([attempt[key] for key in ("status", "hidden", "hidden_seconds", "frame_rate")],
                         ["finished", "2", "3.5", "60"])

    def test_unfinished_runs_are_kept_and_marked_and_practice_is_set_apart(self):
        server = self.serve({**PLAY, "practice": True}, PLAY, rules={"time_limit": 5})
        for inputs in [[3, *EAST], [1, 0, 0, 0, 1], [999, 0, 0, 0, 0]]:
            script = Participant(server)
            script.walk_east()
            script.send(0, inputs)
        self.assertEqual([(row["status"], row["seconds"]) for row in self.exported("attempts")[1::2]],
                         [("unfinished", "0.15"), ("given_up", "0.05"), ("out_of_time", "5")])
        self.assertEqual(list(Counter(row["finished"] for row in self.exported("runs")).items()), [("0", 2 + 2 + 21)])

    def test_a_batch_counts_once_and_only_in_its_place(self):
        script = Participant(self.serve(PLAY))
        first = script.send(0, [4, *EAST])
        self.assertEqual([script.send(0, [4, *EAST]), script.send(2, [4, *EAST]), script.send(9, [4, *EAST])],
                         [first] * 3)
        for inputs in [[[1, 2, 0, 0, 0]], [[1, 0, 0]], [[0, *EAST]], [[2, *EAST], "x"], [[9999, 0, 0, 0, 0]], 7]:
            self.assertEqual(script.ask("inputs", {"position": 0, "from": 4, "inputs": inputs})[0], 400, inputs)
        self.assertEqual(script.send(4, [1, 0.5, 0, 1.25, 0])["ticks"], 5)
        self.assertEqual(script.call("task")["inputs"], [[4, *EAST], [1, 0.5, 0, 1.25, 0]])

    def test_a_restart_and_an_edit_leave_a_participant_their_own_study(self):
        script = Participant(self.serve(PLAY, note("old")))
        script.send(0, [10, *EAST])
        self.assertEqual(self.server.stop(), (0, ""))
        self.write_study(note("new"))
        self.write("hall.txt", "T.S\n")
        script.server = self.start()
        self.assertEqual(script.send(10, [99, *EAST])["status"], "finished")
        self.assertEqual((script.step()["step"]["title"], Participant(script.server).task["step"]["title"]),
                         ("old", "new"))

    def test_the_least_played_group_comes_first_and_those_who_left_do_not_count(self):
        server = self.serve({"kind": "groups", "groups": [{"name": name, "steps": [note(name)]} for name in "abc"]})
        self.assertEqual([Participant(server).task["step"]["title"] for _ in range(5)], list("abcab"))
        with closing(sqlite3.connect(self.folder / "study.db")) as database, database:
            database.execute("UPDATE participants SET seen = 0 WHERE group_name = 'b'")
        self.assertEqual([Participant(server).task["step"]["title"] for _ in range(3)], list("bcb"))

    def test_orders_are_balanced_in_place_and_in_what_comes_before(self):
        for names in ["ab", "abc", "abcd"]:
            server = self.serve({"kind": "counterbalanced", "steps": [[note(name), note(".")] for name in names]})
            orders = [self.titles(Participant(server))[::2] for _ in range(12)]
            places = Counter(pair for order in orders for pair in enumerate(order))
            pairs = Counter(pair for order in orders for pair in zip(order, order[1:]))
            self.assertEqual((len(places), len(set(places.values()))), (len(names) ** 2, 1))
            self.assertEqual((len(pairs), len(set(pairs.values()))), (len(names) * (len(names) - 1), 1))
            server.stop()
            (self.folder / "study.db").unlink()

    def test_two_counterbalanced_steps_are_not_tied(self):
        server = self.serve(*({"kind": "counterbalanced", "steps": list(map(note, names))} for names in ["ab", "cd"]))
        self.assertEqual([self.titles(Participant(server)) for _ in range(4)], ["abcd", "badc", "abdc", "bacd"])

    def test_a_database_keeps_to_its_study_and_its_levels(self):
        Participant(self.serve(PLAY)).walk_east()
        self.server.stop()
        self.refused(["serve", "--db", "study.db", "--port", 0], "holds a study")
        self.write("hall.txt", "S..T...\n")
        self.refused(["serve", "study.json", "--db", "study.db", "--port", 0], 'another version of "hall"')
        self.ok("playtest", "hall.txt", "--people", "study.db", "--cast", Path("assets/cast.json").resolve(),
                "--runs", 2, "-o", "out")
        self.assertIn("made on another level", self.warnings)
        self.write_study(PLAY, note("more"), title="Another")
        self.refused(["serve", "study.json", "--db", "study.db", "--port", 0], 'participants of "A test"', "new file")
        self.write_study(PLAY, title="A test, retitled")
        self.assertEqual(self.start().stop(), (0, ""))

    def test_conditions_repeats_dropouts_and_odd_answers_are_told_apart(self):
        age = {"kind": "survey", "questions": [{"kind": "text", "text": "age"}]}
        server = self.serve({"kind": "groups", "groups": [
            {"name": name, "steps": [{**PLAY, "rules": {"speed": speed}}]} for name, speed in [("a, b", 2), ("c", 5)]]},
            age)
        for answer in ["20", "31", "twenty", "44", None]:
            script = Participant(server, recruit="again" if answer in ["20", "44"] else "")
            script.walk_east()
            if answer:
                script.step(answers=[answer])
        people = self.exported("participants")
        self.assertIn("different rules", self.warnings)
        self.assertEqual([row["repeat"] + row["share_finished"] for row in people], ["01", "01", "01", "11", "0"])
        self.assertIn("mean_seconds", self.ok("stats", "study.db", "--groups", "a, b,c"))
        self.assertIn('age is "twenty"', self.warnings)
        self.assertIn("mean_seconds", server.dashboard())
        self.ok("export", "--db", "study.db", "-o", "out", "--group", "c")
        self.assertEqual((json.loads(self.read("out/rules.json"))["speed"], self.warnings), (5, ""))
        self.assertEqual(len({row["run"] for row in table(self.read("out/runs.csv"))}), 2)

    def test_answers_are_checked_and_stay_text(self):
        script = Participant(self.serve(SURVEY, ending={"code": "DONE42"}), recruit="<b>r1")
        self.assertNotRegex(json.dumps(script.task), "right|DONE42")
        link = script.call(f"picture?id={script.task['step']['questions'][2]['images'][1]}")["link"]
        self.assertEqual(base64.b64decode(link.removeprefix("data:image/svg+xml;base64,")).decode(),
                         self.read("other.svg"))
        for answers in [[0, 0], [2, 0, 0], [-1, 0, 0], ["Cat", 0, 0], [0, 0, 0, 5], [0, 0, 0, "x" * 9000]]:
            self.assertEqual(script.ask("step", {"position": 0, "answers": answers})[0], 400, answers)
        self.assertEqual(script.step(answers=[1, 4, 0, HOSTILE])["code"], "DONE42")
        self.assertEqual(script.call("step", {"position": 0, "answers": [0, 0, 0]})["position"], 1)
        self.assertEqual([(row["question"], row["answer"]) for row in self.exported("surveys")],
                         [("pet", "Dog"), ("fun", "5"), ("plan", "right"), ("Why?", "'" + HOSTILE)])
        person, = self.exported("participants")
        self.assertEqual([person[key] for key in ("recruit", "completed", "code", "fun")],
                         ["<b>r1", "1", "DONE42", "5"])
        self.assertIn("&lt;script&gt;alert", self.server.dashboard())
        self.assertNotRegex(self.server.dashboard(), "<script|<b>r1")

    def test_nothing_is_stored_of_the_browser_and_nothing_stays_of_one_who_is_deleted(self):
        server = self.serve(PLAY, SURVEY)
        scripts = [Participant(server, recruit=f"recruit-{i}") for i in range(4)]
        for i, script in enumerate(scripts):
            script.walk_east()
            script.step(answers=[0, 0, 0, f"private-{i}"])
        server.ask("/api/task", scripts[3].secret, headers={"User-Agent": "Telltale", "X-Forwarded-For": "Telltale"})
        scripts[0].call("withdraw", {})
        self.assertEqual(server.ask("/api/forget", server.token, {"participant": scripts[1].name})[0], 200)
        self.ok("forget", "recruit-2", "--db", "study.db")
        self.refused(["forget", "recruit-2", "--db", "study.db"], "no participant")
        self.assertEqual(scripts[0].ask("task")[0], 401)
        stored = b"".join(path.read_bytes() for path in self.folder.glob("study.db*"))
        self.assertNotRegex(stored, rb"private-[012]|recruit-[012]|Telltale|127\.0\.0\.1")
        self.assertIn(b"private-3", stored)
        self.assertEqual({row["player"] for row in self.exported("runs")}, {scripts[3].name})

    def test_the_other_commands_read_the_database_with_its_rules_and_answers(self):
        server = self.serve({"kind": "groups",
                             "groups": [{"name": n, "steps": [PLAY, SURVEY]} for n in ("quick", "slow")]},
                            rules={"speed": 9})
        for i in range(12):
            script = Participant(server)
            script.walk_east(idle=i + i % 2 * 40)
            script.step(answers=[0, i % 2 * 3, 0])
        self.ok("export", "--db", "study.db", "-o", "out")
        self.assertEqual(self.ok("runs", "study.db", "--levels", "."), self.read("out/runs.csv"))
        self.assertEqual(self.warnings, "")
        self.ok("styles", "study.db", "-o", "styles")
        self.assertEqual(len(self.summary("styles")["surveys"]["questions"]), 3)
        self.assertEqual(json.loads(self.ok("fit", "study.db", "--levels", ".", "-o", "cast.json",
                                            "--json"))["rules"]["speed"], 9)
        self.ok("playtest", "hall.txt", "--people", "study.db", "--runs", 5, "-o", "test")
        self.assertEqual(self.summary("test")["levels"][0]["people"]["runs"], 12)
        tests = {row["measure"]: row for row in table(self.ok("stats", "study.db", "--csv"))}
        self.assertEqual(tests,
                         {row["measure"]: row for row in table(self.ok("stats", "out/participants.csv", "--csv"))})
        self.assertEqual((tests["seconds on hall"]["u"], tests["fun"]["cles"]), ("0", "0"))
        self.assertAlmostEqual(float(tests["mean_seconds"]["p"]), 2 / 924)
        self.assertIn("Pairs in which slow is higher", server.dashboard("by=group&a=slow"))
        self.assertIn("<td>0.0022<small>exact", server.dashboard())

    def test_judges_are_blind_and_results_come_by_kind(self):
        self.write("long.txt", "S" + "." * 30 + "T\n")
        self.write("people.csv", "run,player,level,t,x,y\n" + "".join(
            f"r{run},script-{run},long,{t},{t + 0.5},0.5\n" for run in range(5) for t in range(31 if run < 3 else 4)))
        server = self.serve({"kind": "judge", "level": "long.txt", "people": "people.csv", "seconds": 8,
                             "bots": ["persona:pace=0.5", "classic"]})
        orders = set()
        for judge in range(8):
            script = Participant(server)
            self.assertEqual(script.ask("step", {"position": 0, "realism": 6, "person": True})[0], 400)
            order = []
            while script.task["step"]["kind"] == "judge":
                self.assertNotRegex(json.dumps(script.task), "person|classic|script-")
                states = script.task["states"]
                # All come as the log does: once a second, at cells' centres.
                self.assertEqual([(t, x % 1, y) for t, x, y, *_ in states], [(t, 0.5, 0.5) for t in range(9)])
                order.append(all(x == t + 0.5 for t, x, *_ in states))
                script.step(realism=4 + judge % 2 if order[-1] else 1, person=order[-1])
            orders.add(tuple(order))
        self.assertEqual({sum(order) for order in orders}, {2})
        self.assertGreater(len(orders), 1)
        person, classic, _ = self.exported("judging")
        self.assertEqual([person[key] for key in ("kind", "judges", "judgements", "realism")],
                         ["person", "8", "16", "4.5"])
        # Student's t for 7 degrees of freedom, and Wilson's interval for none of 8.
        self.assertAlmostEqual(float(person["realism_low"]), 4.5 - 2.3646 * 0.5 / 7 ** 0.5, delta=0.005)
        self.assertAlmostEqual(float(classic["taken_high"]), 0.3244, places=4)
        self.assertEqual(len(self.exported("judgements")), 48)
        self.assertIn("How the replays were judged", server.dashboard())

    def test_free_play_offers_levels_and_keeps_runs_only_if_asked(self):
        server = self.start("--quiet")
        self.assertIn({"game": "explore", "level": "museum", "view": "above"}, server.ask("/api/study")[1]["offers"])
        self.assertIn("1 participant", (Participant(server), server.dashboard())[1])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["other.svg"])
        self.write("own/hall.txt", HALL)
        script = Participant(self.start("--levels", "own", "--db", "study.db"))
        script.task = script.call("choose", {"offer": 1})
        self.assertIsNone(script.walk_east()["step"])
        self.assertEqual([(row["level"], row["view"]) for row in self.exported("attempts")], [("hall", "above")])

    def test_free_play_never_offers_two_levels_under_one_name(self):
        self.write("own/hall.map", "S..T\n")
        self.write("own/hall.txt", HALL)
        server = self.start("--levels", "own")
        self.assertEqual([offer["view"] for offer in server.ask("/api/study")[1]["offers"]], ["first-person", "above"])
        self.assertIn('hall.txt: another level is also called "hall"', server.stop()[1])

    def test_the_examples_are_served(self):
        examples = Path("examples").resolve()
        script = Participant(self.start(examples / "study.json", "--db", "study.db"))
        self.assertEqual((script.task["tasks"], script.step()["scene"]["level_name"]), (7, "tutorial"))
        self.refused(["serve", examples / "judging.json", "--db", "other.db"], "--people")

    def test_a_bad_study_is_refused_at_its_place_and_leaves_no_database(self):
        self.write("shut.txt", "S#T\n")
        self.write("other/hall.txt", "S.T\n")
        question = {"kind": "likert", "text": "Fun?"}
        for step, causes in [({"kind": "dance"}, ['step 2: "kind"']), ({**PLAY, "levle": 1}, ['unknown key "levle"']),
                             ({**PLAY, "level": "none.txt"}, ["none.txt"]),
                             ({**PLAY, "level": "shut.txt"}, ["shut.txt"]),
                             ({**PLAY, "level": "other/hall.txt"}, ["also called"]),
                             ({**PLAY, "game": "go"}, ["explore"]),
                             ({**PLAY, "rules": {"speed": -1}}, ["speed is -1"]), ({**PLAY, "view": "side"}, ["above"]),
                             ({"kind": "survey", "questions": [question, question]}, ["question 2", '"id"']),
                             ({"kind": "survey", "questions": [{**question, "id": "group"}]}, ['"id"']),
                             ({"kind": "groups", "groups": [{"name": "a"}]}, ["group 1"])]:
            with self.subTest(step):
                self.refused(["serve", self.write_study(PLAY, step), "--db", "study.db"], "study.json", *causes)
        self.refused(["serve", self.write_study(PLAY, ending={"link": "javascript:1"}), "--db", "study.db"], "https://")

    def test_another_file_is_never_taken_for_a_database(self):
        self.write_study(PLAY)
        with closing(sqlite3.connect(self.folder / "other.db")) as database:
            database.execute("CREATE TABLE mine (x)")
        for name in ["other.db", "study.json"]:
            before = (self.folder / name).read_bytes()
            self.refused(["serve", "study.json", "--db", name, "--port", 0], name, "database")
            self.assertEqual((self.folder / name).read_bytes(), before)
        self.refused(["export", "--db", "none.db", "-o", "out"], "none.db")
        server = self.start()
        self.refused(["serve", "study.json", "--db", "new.db", "--port", server.port], "--port")
        server.stop()
        with closing(sqlite3.connect(self.folder / "study.db")) as database:
            database.execute("PRAGMA user_version = 99")
        self.refused(["export", "--db", "study.db", "-o", "out"], "later release")


if __name__ == "__main__":
    main()
