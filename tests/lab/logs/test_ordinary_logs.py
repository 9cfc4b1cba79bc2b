"""Logs as loggers, crashes and spreadsheets leave them. All the runs are scripted."""

import collections
import json
from datetime import datetime, timedelta
from pathlib import Path

from harness import HEADER, Case, main, table

CASES = Path("tests/cases").resolve()
WALK = "time,x,y\n0,1,1\n1,2,1\n2,3,2\n"
SAMPLES = [(0, 1, 1), (1, 2, 1), (2, 3, 2)]


class Logs(Case):
    def rows(self, log, *flags):
        path = log if isinstance(log, Path) else self.write("r.csv", log)
        return table(self.ok("runs", path, *flags))

    def samples(self, log, *flags):
        return [tuple(float(row[key]) for key in "txy") for row in self.rows(log, *flags)]

    def times(self, log, *flags):
        return [float(row["t"]) for row in self.rows(log, *flags)]

    def sizes(self, log, *flags, by="run"):
        return dict(collections.Counter(row[by] for row in self.rows(log, *flags)))

    def fails(self, text, *causes, flags=()):
        self.refused(["runs", self.write("r.csv", text), *flags], *causes)


def stamped(*times, header="timestamp"):
    return f"{header},x,y\n" + "".join(f"{time},{i}.5,1\n" for i, time in enumerate(times))


class Folders(Logs):
    def test_logs_are_found_at_any_depth(self):
        self.assertEqual(list(self.sizes(CASES / "log-deep-folders/study")), ["P01/a", "P02/day1/a", "P02/day2/a"])
        self.assertEqual(len(self.sizes(CASES / "log-deep-folders/uxf")), 2)

    def test_other_tables_results_empty_logs_and_loops_add_nothing(self):
        for name, text in [("a.csv", WALK), ("P1/b.csv", WALK), ("P1/started.csv", "time,x,y\n"),
                           ("P1/trial_results.csv", "ppid,session_num,trial_num,scene,time\n1,1,1,hall,2\n"),
                           ("keys.csv", "name,x,y\nred,1,2\n"), ("out/runs.csv", WALK), ("out/report.html", ""),
                           ("out/summary.json", "{}")]:
            self.write(f"logs/{name}", text)
        (self.folder / "logs/P1/up").symlink_to("..")
        self.assertEqual(self.sizes(self.folder / "logs"), {"a": 3, "P1/b": 3})

    def test_a_folder_of_nothing_but_results_gives_their_runs(self):
        for name, text in [("runs.csv", WALK), ("report.html", ""), ("summary.json", "{}")]:
            self.write(f"all/monday/{name}", text)
        self.assertEqual(self.sizes(self.folder / "all"), {"monday/runs": 3})

    def test_a_log_that_cannot_be_read_is_not_passed_over(self):
        self.write("logs/a.csv", WALK)
        self.write("logs/b.csv", WALK.replace("time", "Zeit"))
        self.refused(["runs", "logs"], "b.csv", "--columns t=")

    def test_a_run_that_goes_on_in_another_file_is_not_taken_for_two(self):
        self.write("logs/1.csv", "run,t,x,y\na,0,1,1\na,1,2,1\n")
        self.write("logs/2.csv", "run,t,x,y\na,2,3,1\na,3,4,1\n")
        self.refused(["runs", "logs"], "goes on from logs/1.csv", "join")


class Crashes(Logs):
    def test_the_samples_keep_three_rows_of_each_file(self):
        for name, sizes in [("cut-in-number.csv", [3]), ("logs", [3, 3]), ("zeros", [3, 3])]:
            self.assertEqual(list(self.sizes(CASES / "log-crash-last-line" / name).values()), sizes)
            self.assertIn("unfinished last line", self.warnings)

    def test_a_cut_at_any_byte_of_the_last_line_gives_no_wrong_sample(self):
        for header, row, end in [("t,x,y\n", "{t},{x:.2f},{y:.2f}\n", ""),
                                 ("t,x,y,player\n", "{t},{x},{y},Anna\n", ""),
                                 ("x,y,time\n", "{x},{y},2024-03-05 14:15:1{t}\n", ""),
                                 ("t,pos\n", "{t},({x}, {y})\n", ""),
                                 ("t,x,y,note\n", '{t},{x},{y},"a, b"\n', ""),
                                 ("t,x,y\n", "{t},{x},{y}\n", "\0" * 9),
                                 ("", '{{"t":{t},"x":{x},"y":{y}}}\n', ""),
                                 ("[\n", '{{"t":{t},"x":{x},"y":{y}}},\n', "")]:
            truth = [(t, 20.25 + t, 31.75) for t in range(4)]
            *rows, last = [row.format(t=t, x=x, y=y) for t, x, y in truth]
            for length in range(1, len(last) - 1):
                with self.subTest(last[:length]):
                    found = self.rows(header + "".join(rows) + last[:length] + end)
                    self.assertIn([tuple(float(r[key]) for key in "txy") for r in found], [truth[:3], truth])
                    self.assertEqual(len({r["run"] for r in found}), 1)

    def test_a_whole_last_line_needs_no_ending(self):
        for text in [WALK, "t,x,y\n0,1,10\n1,1,10\n2,1,9\n", "t,x,y\n0,1,1.5\n1,1,2.5\n2,1,3\n",
                     "t,x,y,event\n0,1,1\n1,1,1,jump\n2,1,1\n"]:
            self.assertEqual((self.times(text.strip()), self.warnings), ([0, 1, 2], ""))

    def test_a_last_row_without_its_zeros_is_whole(self):
        padded = "t,x,y\n" + "".join(f"{t},{t}.25,1.50\n" for t in range(9))
        for text in [padded + "9,7.5,1.5", "t,x,y\n0,1.25,1.25\n1,2.25,1.75\n2,3.5,2",
                     "t,x,y\n0,1.25,1.25\n1,2.25,1.75\n2,3.25,1.5"]:
            self.assertEqual((self.samples(text), self.warnings), (self.samples(text + "\n"), ""))

    def test_a_session_can_follow_a_crash_in_one_file(self):
        for debris in ["3,4", "3,4\0\0\0\0"]:
            self.assertEqual(self.samples(WALK + debris + WALK), SAMPLES * 2)


class Times(Logs):
    def test_the_samples_are_a_second_apart(self):
        for path in [*(CASES / "log-compact-datetime").iterdir(), *(CASES / "log-date-spellings").iterdir()]:
            with self.subTest(path.name):
                self.assertEqual(self.times(path), [0, 1, 2])

    def test_dates_pass_midnight_however_they_are_written(self):
        moments = [datetime(2024, 3, 5, 23, 59, 59) + timedelta(seconds=i) for i in range(3)]
        for form in ["%m/%d/%Y %I:%M:%S\u202f%p", "%d/%m/%Y %H:%M:%S", "%a, %d %b %Y %H:%M:%S GMT", "%Y%m%d%H%M%S123",
                     "%m/%d/%Y %H:%M:%S -05:00", "%Y.%m.%d-%H.%M.%S", "%Y%m%d_%H%M%S", "%I:%M:%S %p"]:
            with self.subTest(form):
                self.assertEqual(self.times(stamped(*(moment.strftime(form) for moment in moments))), [0, 1, 2])

    def test_counts_of_the_calendar_tell_their_unit(self):
        for first, second in [(133541217590000000, 10 ** 7), (638452449590000000, 10 ** 7), (0.5, 1 / 86400),
                              (1709648159000000, 10 ** 6), (200000000000, 10 ** 6 // 2)]:
            start, end = self.times(stamped(first, first + second))
            self.assertAlmostEqual(end - start, 0.5 if first == 200000000000 else 1, places=3)

    def test_the_calendar_is_known_under_any_heading_and_at_any_pace(self):
        self.assertEqual(self.times(stamped(1709648159, 1709648169)), [0, 10])
        self.fails(stamped(1709648159, 1709648192), "--time-unit")
        self.assertEqual(self.times(stamped(45356.5, 45356.5000115741, header="t")), [0, 1])
        self.assertEqual(self.times(stamped("2024-03-05 0:15:59", "2024-03-05 0:16:00", header="Date")), [0, 1])
        self.assertEqual(self.times(stamped("12:15:59 AM", "12:16:00 AM")), [0, 1])

    def test_a_day_over_twelve_settles_the_order_of_all(self):
        self.assertEqual(self.times(stamped("1/12/2024 23:59:59", "1/13/2024 0:00:00")), [0, 1])
        self.fails(stamped("13/1/2024 0:00:00", "1/14/2024 0:00:00"), "r.csv:3", "other way round")
        self.fails(stamped("1/2/2024 0:00:00", "1/4/2024 0:00:00"), "r.csv:3", "day or its month", "2024-01-31")

    def test_rows_stamped_with_whole_seconds_are_spaced_evenly(self):
        stamps = [f"3/5/2024 2:15:0{i // 4} PM" for i in range(2, 14)]
        self.assertEqual(self.times(stamped(*stamps)), [i / 4 for i in range(12)])
        self.fails(stamped(*(f"3/5/2024 14:0{i // 4}" for i in range(12))), "every 60 s", "--time-unit")

    def test_a_unit_in_doubt_is_asked_for(self):
        for header, step, count in [("time", 10, 30), ("time", 5, 300), ("ticks", 1, 30), ("ticks", 166667, 30)]:
            self.fails(stamped(*range(0, step * count, step), header=header), "--time-unit")
        for step, count, seconds in [(2, 30, 2), (33, 30, 0.033), (20, 2000, 0.02), (100, 3, 0.1)]:
            self.assertEqual(self.times(stamped(*range(0, step * count, step)))[1], seconds)
        self.assertEqual(self.times(stamped(0, 5000000, header="ticks"), "--time-unit", "100ns"), [0, 0.5])

    def test_a_rate_of_frames_times_a_log_without_times(self):
        for name in ["log.csv", "bare.csv"]:
            self.assertEqual(self.times(CASES / "log-no-time-column" / name, "--time-unit", "10fps"), [0, 0.1, 0.2])
        self.assertEqual(self.times("player,x,y\na,1,1\nb,1,1\na,2,1\nb,1,2\n", "--time-unit", "2fps"), [0, 0.5] * 2)
        self.assertEqual(self.times("frame,x,y\n0,1,1\n6,2,1\n", "--time-unit", "60fps"), [0, 0.1])
        self.fails("x,y\n1,1\n", "--time-unit 10fps", flags=["--time-unit", "ms"])


class Pauses(Logs):
    def test_paused_stretches_come_off_the_clock(self):
        rows = [(0, 1, 0), (1, 2, 0), (2, 3, 1), (30, 3, 1), (60, 3, 0), (61, 3, 0), (62, 4, 0)]
        for header, words in [("paused", "01"), ("is_paused", ["False", "True"]), ("isPaused", ["", "1"]),
                              ("Time.timeScale", "10")]:
            text = f"t,x,y,{header}\n" + "".join(f"{t},{x},1,{words[paused]}\n" for t, x, paused in rows)
            self.assertEqual(self.samples(text), [(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 3, 1), (4, 4, 1)])

    def test_events_can_pause_and_resume(self):
        events = [dict(t=0, x=1, y=1), dict(t=1, paused=True), dict(t=20, x=1, y=1), dict(t=40, paused=False),
                  dict(t=41, x=2, y=1)]
        self.assertEqual(self.samples("".join(json.dumps(e) + "\n" for e in events), "--time-unit", "s"),
                         [(0, 1, 1), (1, 1, 1), (2, 2, 1)])

    def test_a_move_after_a_pause_takes_the_usual_time(self):
        self.assertEqual(self.times("t,x,y,paused\n0,1,1,0\n1,2,1,1\n50,3,1,0\n51,4,1,0\n"), [0, 1, 2, 3])


class RunsAndNames(Logs):
    def test_trials_blocks_and_scenes_part_runs(self):
        folder = CASES / "log-trial-columns"
        self.assertEqual(self.sizes(folder / "trials.csv"), {"1": 3, "2": 2})
        self.assertEqual(self.sizes(folder / "scenes.csv", by="level"), {"1": 2, "2": 2})
        for flags in [[], ["--columns", "run=block+trial"]]:
            self.assertEqual(self.sizes(folder / "blocks.csv", *flags), {"1-1": 2, "1-2": 2, "2-1": 2})
        self.assertEqual(self.sizes("session,attempt_no,t,x,y\ns,1,0,1,1\nu,2,0,1,1\n"), {"1": 1, "2": 1})
        self.assertEqual(self.sizes("session,attempt_no,t,x,y\ns,1,0,1,1\nu,1,0,1,1\n"), {"s-1": 1, "u-1": 1})
        self.fails(WALK, '"block"', flags=["--columns", "run=block+time"])

    def trials(self, header, *names):
        return f"{header},t,x,y\n" + "".join(f"{name},{4 * i + step},{1 + 2 * step},1\n"
                                             for i, name in enumerate(names) for step in range(4))

    def test_trials_that_are_counted_afresh_are_never_merged(self):
        names = ["p,1,1", "p,1,2", "p,2,1", "p,2,2"]
        four = {"1-1": 4, "1-2": 4, "2-1": 4, "2-2": 4}
        for header in ["ppid,block_num,trial_num_in_block", "ppid,block,trial"]:
            self.assertEqual(self.sizes(self.trials(header, *names)), four)
        self.assertEqual(self.sizes(self.trials("block,trial", "easy,1", "hard,1")), {"easy-1": 4, "hard-1": 4})
        for header in ["participant,condition,trial", "lab,condition,trial", "player,condition,run"]:
            text = self.trials(header, *names)
            self.fails(text, "r.csv:10", "--columns run=condition+trial")
            self.assertEqual(self.sizes(text, "--columns", "run=2+3"), four)
            self.assertEqual(self.sizes(text, "--columns", "run=3"), {"1": 8, "2": 8})

    def test_a_block_that_changes_within_a_trial_does_not_divide_it(self):
        for values in ["grass grass stone grass", "False False True False", "1 2 3 3", "sand grass grass ice"]:
            rows = [dict(trial=trial, t=t, x=t + 1, y=1, block=value)
                    for trial in (1, 2) for t, value in enumerate(values.split())]
            for text in ["trial,t,x,y,block\n" + "".join(",".join(map(str, row.values())) + "\n" for row in rows),
                         "".join(json.dumps(row) + "\n" for row in rows)]:
                self.assertEqual(self.sizes(text), {"1": 4, "2": 4})

    def test_each_players_total_is_no_run(self):
        text = "player,t,x,y\nann,0,1,1\nann,1,2,1\nann Total,1,3,2\nbob,0,1,1\nbob,1,2,2\nbob Total,1,3,3\n"
        self.assertEqual(self.sizes(text), {"ann": 2, "bob": 2})

    def test_appended_sessions_are_runs_of_their_own(self):
        self.assertEqual(self.sizes(CASES / "log-appended-sessions/log.csv"), {"log": 3, "log (2)": 3})
        later = stamped(*(f"2024-03-06 10:00:0{i}" for i in range(3)))
        for text in [WALK + WALK[9:], later.replace("-06", "-05") + later]:
            self.assertEqual(list(self.sizes(text).values()), [3, 3])
        self.assertEqual(self.sizes(WALK + "time,x,y\n3,3,3\n"), {"r": 4})
        self.assertEqual(list(self.sizes("time,x,y\n0,9,9\n" + WALK).values()), [1, 3])
        self.fails(WALK + "1.5,3,3\n", "goes back in time")

    def test_remarks_units_and_totals_are_no_samples(self):
        for name in ["footer.csv", "na.csv", "units.csv"]:
            self.assertEqual(self.samples(CASES / "log-appended-sessions" / name), SAMPLES)
            self.assertIn("passed over", self.warnings)
        self.assertEqual(self.times("time,x,y\nms,m,m\n0,1,1\n5,1,1\n"), [0, 0.005])
        for footer in ["Total,6,4\nMax,3,2\n", "Distance,2.41\nKeys,3,\n", "Ended at 14:15, saved, thanks\n"]:
            self.assertEqual(self.samples(WALK + footer), SAMPLES)
        named = "player,t,x,y\nMax,0,1,1\nMax,1,2,1\nMax,2,3,2\n"
        for totals in ["Total,3,6,4\nAverage,1,2,1.33\n", "Total:,,6,4\n", ",Sum,6,4\n"]:
            self.assertEqual(self.samples(named + totals), SAMPLES)
        self.fails(named + "Bo;3;4;2\n", "r.csv:5")

    def test_nothing_in_an_unused_column_refuses_a_log(self):
        self.assertEqual(self.samples(CASES / "log-comma-in-last-column/log.csv"), SAMPLES)
        for note in ["opened,door", '5" nail', '"Hello" she said', '"oops', '{"a":1,"b":"c"}', "NaN", "(a", "a,"]:
            for row in ["{},{},{},{note}\n", "{},{note},{},{}\n", "{note},{},{},{}\n"]:
                with self.subTest(row.format(*"txy", note=note)):
                    text = row.format(*"txy", note="note") + "".join(
                        row.format(*sample, note=note if sample[0] == 1 else "") for sample in SAMPLES)
                    self.assertEqual(self.samples(text), SAMPLES)
        for text in ["t,x,y,note\n0,1,5,2,5,jump\n", "t,note,x,y\n0,jump,1,5,2\n", "t,x,y,n,note\n0,1,5,2,a,b\n"]:
            self.fails(text, "decimal commas")

    def test_nothing_in_an_unused_field_refuses_json(self):
        for value in ["NaN", "-Infinity", "1e999", "True", '"5" nail"', r'"C:\Users\u0000\ud800"', '"a\tb"', "[nan]"]:
            with self.subTest(value):
                text = "".join(f'{{"t":{t},"other":{value},"x":{x},"y":{y}}}\n' for t, x, y in SAMPLES)
                self.assertEqual(self.samples(text), SAMPLES)

    def test_a_sample_without_the_name_that_others_have_is_refused(self):
        self.fails('{"t":0,"x":1,"y":1,"player":"a"}\n{"t":1,"x":1,"y":1}\n', "r.csv:2", "only some samples")

    def test_long_integers_are_not_rounded(self):
        self.assertEqual(self.sizes(CASES / "log-long-ids/log.jsonl", by="player"),
                         {"76561198012345671": 2, "76561198012345672": 2})
        text = json.dumps([{"player": 2 ** 64 + i, "t": 0, "x": 1, "y": 1} for i in range(2)])
        self.assertEqual(list(self.sizes(text, by="player")), [str(2 ** 64), str(2 ** 64 + 1)])

    def test_spaces_accents_and_a_levels_case_do_not_split_a_run(self):
        for name in ["runs.csv", "runs-nbsp.csv"]:
            rows = self.rows(CASES / "names-nbsp" / name)
            self.assertEqual([(r["player"], r["level"], r["finished"]) for r in rows if r["run"] == "first"],
                             [("Anna Berg", "hall", "1")] * 4)
        names = ["Rene\u0301 B", "\u200eRené\u2009B\u200b", "René  B\u3000"]
        text = f"{HEADER}\n" + "".join(f"a,{name},{'Éé'[t % 2]},{t},1,1\n" for t, name in enumerate(names))
        self.assertEqual({(r["player"], r["level"]) for r in self.rows(text)}, {("René B", "é")})


if __name__ == "__main__":
    main()
