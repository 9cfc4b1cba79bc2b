"""Playtests, proofs and fits from Python."""

import faulthandler
import html
import os
import re
import signal
import threading
import time
import warnings
from pathlib import Path

import numpy as np
import understudy
from harness import MUSEUM, RING, ROUND, Case, main, table, walk

TOWNHOUSE = Path("examples/levels/townhouse.obj").resolve()
CELLS = np.array([[{"#": 1, ".": 0, "S": 3, "T": 4}[cell] for cell in row] for row in RING.split()])


class Playtests(Case):
    def test_the_summary_and_the_runs_are_the_commands(self):
        for level, columns in [(MUSEUM, "txy"), (TOWNHOUSE, "txyz")]:
            self.ok("playtest", level, "--runs", 6, "--seed", 4, "-o", "out")
            result = understudy.playtest(level, runs=6, seed=4)
            self.assertEqual(result.summary, self.summary())
            rows = table(self.read("out/runs.csv"))
            names = list(dict.fromkeys(row["run"] for row in rows))
            self.assertEqual(
                [run.tolist() for run in result.runs],
                [[[float(row[c]) for c in columns] for row in rows if row["run"] == name] for name in names],
            )
            self.assertEqual(result.finished.mean(), result.level["bots"]["finished"])
            self.assertAlmostEqual(result.seconds.sum(), result.times.mean(), delta=0.05 * result.times.mean())
        self.assertEqual(result.heat.shape[0], 3)

    def test_every_form_of_a_level_gives_one_result(self):
        expected = understudy.playtest(RING, 5).summary
        for level in [CELLS, CELLS.tolist(), CELLS.astype(float), np.asfortranarray(CELLS), RING.split(),
                      [list(row) for row in RING.split()]]:
            self.assertEqual(understudy.playtest(level, np.int64(5)).summary, expected)
        placed = understudy.playtest(CELLS == 1, 5, start=(0, 0), targets=np.array([[3, 0]]))
        self.assertEqual(placed.level["bots"], expected["levels"][0]["bots"])

    def test_heat_lies_on_the_array(self):
        result = understudy.playtest(CELLS, 10, rules={"speed": np.float32(2)})
        np.testing.assert_array_equal(result.floor, CELLS != 1)
        self.assertEqual((result.heat[0, 0], result.heat[0, 1], result.heat[4, 9], result.heat[2, 4]), (1, 1, 0, 0))
        self.assertEqual(result.level["rules"]["speed"], 2)

    def test_a_notebook_gets_the_report_in_a_frame_of_its_own(self):
        for result in [understudy.playtest(RING, 2), understudy.check(RING), understudy.compare(RING, RING, 2)]:
            self.assertEqual(html.unescape(re.search('srcdoc="([^"]*)"', result._repr_html_())[1]), result.report)
            self.assertNotIn("same-origin", result._repr_html_().split("srcdoc")[0])
            self.assertNotIn("object at", repr(result))

    def test_check_and_compare(self):
        self.assertEqual((understudy.check(RING).completable, understudy.check(RING).shortest), (True, 3))
        self.assertIs(understudy.check("S#T\n").completable, False)
        compared = understudy.compare(RING, RING.replace("S..T", "S.#T"), 20)
        self.assertTrue(any(change["beyond_noise"] for change in compared.changes))
        self.assertEqual((compared.old.heat[4, 9], compared.new.heat[4, 9]), (0, 1))

    def test_a_fitted_cast_is_the_commands_and_plays(self):
        self.write("ring.txt", RING)
        self.write_runs("runs.csv", [row for i in range(3) for row in walk(f"r{i}", f"script-{i}", "ring", ROUND)])
        self.ok("fit", "runs.csv", "--levels", "ring.txt", "-o", "own.json")
        self.ok("playtest", "ring.txt", "--cast", "own.json", "--runs", 5, "-o", "out")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            cast = understudy.fit(self.folder / "runs.csv", self.folder / "ring.txt")
            self.assertEqual(understudy.playtest(self.folder / "ring.txt", 5, cast=cast).summary, self.summary())
        cast.save(self.folder / "saved.json")
        self.ok("playtest", "ring.txt", "--cast", "saved.json", "--runs", 5, "-o", "again")
        self.assertEqual(self.summary("again"), self.summary())
        self.assertIn("<table>", cast._repr_html_())

    def test_errors_are_exceptions_in_pythons_words(self):
        for kind, cause, level, options in [
                (OSError, "absent.tmx", "absent.tmx", {}), (ValueError, "a cell is 7", CELLS + 4, {}),
                (ValueError, "shape", np.zeros(3), {}), (ValueError, "^runs", RING, {"runs": 0}),
                (ValueError, "speed", RING, {"rules": {"speed": "fast"}}), (TypeError, "'rnus'", RING, {"rnus": 1}),
                (TypeError, "'output'", RING, {"output": "x"}), (ValueError, "start", CELLS == 1, {})]:
            with self.subTest(cause), self.assertRaisesRegex(kind, cause) as raised:
                understudy.playtest(level, **options)
            self.assertNotRegex(str(raised.exception), "--[a-z]|\x0e|/understudy-")
        with self.assertRaises(understudy.RequirementError) as raised:
            understudy.playtest(RING, 5, require="median_time<=0.1")
        self.assertFalse(raised.exception.result.summary["checks"][0]["met"])

    def test_a_warning_blames_the_callers_line(self):
        with self.assertWarns(understudy.UnderstudyWarning) as caught:
            understudy.playtest("S#T\n", 1, rules={"time_limit": 1})
        self.assertEqual(caught.filename, __file__)

    def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_work(self):
        def interrupt():
            while not any(thread.name == "understudy" for thread in threading.enumerate()):
                time.sleep(0.01)
            time.sleep(0.2)
            os.kill(os.getpid(), signal.SIGINT)

        # Otherwise this work would take an hour, and pass.
        faulthandler.dump_traceback_later(200, exit=True)
        self.addCleanup(faulthandler.cancel_dump_traceback_later)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for endless in [lambda: understudy.playtest(MUSEUM, 10**6, keep_runs=False),
                        lambda: understudy.dtw(np.arange(10**6), np.arange(10**6)),
                        lambda: understudy.tsne(np.random.default_rng(1).random((40000, 3)))]:
            other = threading.Thread(target=interrupt)
            other.start()
            self.assertRaises(KeyboardInterrupt, endless)
            for thread in set(threading.enumerate()) - {threading.current_thread()}:
                thread.join(5)
            self.assertEqual(threading.active_count(), 1)


if __name__ == "__main__":
    main()
