"""understudy track, on rendered footage."""

import json
import math
import os

from footage import BLUE, RATE, RED, YELLOW, film, pixel_of
from harness import Case, linux_only, main, table

HAND = (215, 170, 145)
BEND = "maze 1\nsize 6 4\nstart 0.6 0.6\nfinish 0.6 3.4\nwall 0 2 4.5 2\n"


def gap(row, name, place, number):
    return math.dist((float(row[f"{name}_x"]), float(row[f"{name}_y"])), pixel_of(place, number / RATE))


@linux_only("needs ffmpeg")
class Track(Case):
    def test_a_filmed_run_becomes_a_recording_that_lies_on_the_real_one(self):
        self.ok("match", "marble", "--level", self.write("bend.maze", BEND), "--players", "expert", "--games", 1,
                "-o", "real")
        places = [state[2:4] for state in json.loads(self.read("real/recordings.jsonl"))["states"][::2]]
        # A red thing lies beside the board, and for a while a hand covers one of the corners.
        film(self.folder / "-my run: 1.mp4",
             ([((x / 6, y / 4), 0.035, RED), ((1.13, 0.3), 0.04, RED)] + [((1, 1), 0.07, HAND)] * (40 <= number < 70)
              for number, (x, y) in enumerate(places)))
        self.assertIn("ball was seen in 100%", self.ok("track", "marble", "./-my run: 1.mp4", "-o", "pixels.csv"))
        rows = table(self.read("pixels.csv"))
        hidden = {i for i, row in enumerate(rows) if not row["bottom_right_x"]}
        self.assertTrue(hidden >= set(range(40, 70)) and len(hidden) < 36, hidden)
        self.ok("import", "marble", "pixels.csv", "--level", "bend.maze", "-o", "run.json")
        recording = json.loads(self.read("run.json"))
        self.assertEqual(recording["status"], "finished")
        self.assertLess(max(math.dist(state[2:4], place) for state, place in zip(recording["states"], places)), 0.1)

    def test_each_piece_of_hockey_is_found_to_within_a_pixel_or_two(self):
        frames = [{"puck": (0.5 + 0.4 * math.sin(i / 4), 0.5), "paddle": (0.2 + i / 50, 0.85),
                   "opponent": (0.8 - i / 50, 0.15)} for i in range(30)]
        pink = (225, 60, 165)
        film(self.folder / "game.avi",
             ([(frame[name], 0.035, colour) for name, colour in zip(frame, (RED, BLUE, YELLOW))] for frame in frames),
             marks=pink)
        self.refused(["track", "hockey", "game.avi", "-o", "pixels.csv"], "four green corners", "--corners")
        self.refused(["track", "hockey", "game.avi", "--corners", "pink", "--paddle", "cyan", "-o", "pixels.csv"],
                     "a cyan paddle")
        self.ok("track", "hockey", "game.avi", "--corners", "#E13CA5", "--puck", "Red", "-o", "pixels.csv")
        rows = table(self.read("pixels.csv"))
        self.assertEqual([row["t"] for row in rows[::15]], ["0", "0.5"])
        for number, (row, frame) in enumerate(zip(rows, frames)):
            for name, place in {**frame, "top_left": (0, 0), "bottom_left": (0, 1)}.items():
                self.assertLess(gap(row, name, place, number), 2, (name, number))

    def test_bad_requests_are_refused(self):
        film(self.folder / "whole.avi", [[((0.5, 0.5), 0.035, RED)]] * 12)
        film(self.folder / "three.avi", [[((0.5, 0.5), 0.035, RED), ((0, 1), 0.07, HAND)]] * 12)
        film(self.folder / "blue.avi", [[((0.5, 0.5), 0.035, BLUE)]] * 30)
        whole = (self.folder / "whole.avi").read_bytes()
        self.write("cut.avi", whole[:len(whole) * 2 // 3])
        self.write("notes.txt", "no video\n")
        for words, cause in [(["chess", "whole.avi"], "neither"), (["marble", "none.mp4"], "none.mp4"),
                             (["marble", "notes.txt"], "is no video"), (["marble", "cut.avi"], "damaged"),
                             (["marble", "blue.avi"], "--ball"), (["marble", "blue.avi", "--ball", "orange"], "--ball"),
                             (["marble", "three.avi"], "four green corners were seen in only 0"),
                             (["marble", "whole.avi", "--ball", "silver"], "is no colour"),
                             (["marble", "whole.avi", "--ball", "#c0c0c0"], "too near grey"),
                             (["marble", "whole.avi", "--ball", "green"], "too alike"),
                             (["marble", "whole.avi", "--puck", "red"], "for hockey")]:
            self.refused(["track", *words, "-o", "pixels.csv"], cause)
        self.refused(["track", "marble", "whole.avi", "-o", "pixels.csv"], "needs ffmpeg",
                     env={**os.environ, "PATH": ""})


if __name__ == "__main__":
    main()
