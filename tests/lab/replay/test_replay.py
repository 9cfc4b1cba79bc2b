"""understudy replay, and the recordings that it reads and writes."""

import json
import re

from harness import main, walk
from serving import PLAY, Participant, Served


class Replay(Served):
    def shown(self, *words):
        self.ok("replay", *words, "-o", "page.html")
        return json.loads(re.search(r'id="recording">(.*?)</script>', self.read("page.html"), re.S)[1])

    def record(self):
        server = self.serve(PLAY)
        scripts = [Participant(server), Participant(server)]
        for script in scripts:
            script.walk_east(idle=7)
        server.stop()
        self.run_name = f"{scripts[1].name}-1"
        self.ok("replay", "study.db", "--run", self.run_name, "-o", "run.json")
        return json.loads(self.read("run.json"))

    def test_a_recording_is_played_again_tick_by_tick(self):
        recording = self.record()
        self.assertEqual(recording["inputs"], [[7, 0, 0, 0, 0], [34, 1, 0, 0, 0]])
        shown = self.shown("run.json")
        self.assertEqual((shown, len(shown["states"])), (self.shown("study.db", "--run", self.run_name), 42))
        # A flat level's recording leaves out the height, and the two empty lists of its logic.
        self.assertEqual(shown["states"][::5] + shown["states"][-1:], [[*row, 0, 0, 0] for row in recording["states"]])
        self.refused(["replay", "study.db", "-o", "new.html"], "2 runs", "--run")

    def test_under_other_rules_the_sampled_states_are_shown(self):
        recording = self.record()
        recording["rules"]["speed"] = 1
        old = self.write("old.json", json.dumps(recording, sort_keys=True))
        self.assertEqual(self.shown(old)["states"], recording["states"])
        self.assertIn("sampled states", self.warnings)

    def test_a_damaged_recording_is_refused(self):
        good = self.record()
        for change, cause in [({"format_version": 2}, "update Understudy"), ({"game": "go"}, 'no game "go"'),
                              ({"level": "level 1 9 9\nS.T\n"}, "cut short"), ({"states": []}, "state 1"),
                              ({"states": [good["states"][0][:-1]]}, "state 1"), ({"rules": {"speed": 0}}, "speed")]:
            self.refused(["replay", self.write_json("bad.json", {**good, **change}), "-o", "new.html"], "bad.json",
                         cause)

    def test_any_log_is_shown_on_its_level_and_names_stay_text(self):
        self.write("hall.txt", "T..S\n")
        self.write_runs("runs.csv", walk("</script><b>", "bot-test-1", "hall", [(3, 0), (2, 0), (1, 0), (0, 0)]))
        shown = self.shown("runs.csv", "--levels", ".")
        self.assertEqual((shown["run"], shown["states"][0], shown["states"][-1][-1]),
                         ("</script><b>", [0, 3.5, 0.5, 180, 1, -1], 0))
        self.assertIn("(a bot)", self.read("page.html"))
        self.refused(["replay", "runs.csv", "-o", "new.html"], "--levels")


if __name__ == "__main__":
    main()
