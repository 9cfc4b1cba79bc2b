"""Logs as people save them. All the runs are scripted."""

import gzip
import json
import os

from harness import HEADER, Case, linux_only, main, table

CLEAN = f"{HEADER}\na,René,ring,0,0.5,0.5\na,René,ring,1.5,3.25,0.5\nb,bo,ring,0,0.5,1234.5\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()[1:]]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
SAMPLES = [dict(run=r, player=p, level=le, t=float(t), x=float(x), y=float(y)) for r, p, le, t, x, y in ROWS]


def log(header, row, rows=ROWS):
    return header + "\n" + "".join(row(*cells) + "\n" for cells in rows)


def timed(header, *times):
    return log(f"run,player,level,{header},x,y", lambda r, p, le, t, x, y: f"{r},{p},{le},{times[t != '0']},{x},{y}")


def lines(samples):
    return "".join(json.dumps(sample) + "\n" for sample in samples)


SPELLINGS = {
    "mark, CRLF and blank rows": "\ufeff" + CLEAN.replace("\n", "\r\n\r\n") + ",,,,,\r\n",
    "CR and spaces": CLEAN.replace("\n", "\r").replace(",", ", "),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": SEMICOLONS,
    "thousands": SEMICOLONS.replace("1234", "1.234"),
    "thin thousands": SEMICOLONS.replace("1234", "1\u202f234"),
    "quoted thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "quoted decimal commas": "".join(",".join(f'"{c}"' for c in r.split(";")) + "\n" for r in SEMICOLONS.split()),
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": CLEAN.replace(",", "   "),
    "titles": 'sep=;\nPlaytest 3, "final" build\n\n# time in s, x and y in cells\n' + SEMICOLONS,
    "remarks and a repeated header": CLEAN.replace("b,bo", f"# day two\n{HEADER}\nb,bo"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": SEMICOLONS.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "gzip twice over": gzip.compress(CLEAN[:40].encode()) + gzip.compress(CLEAN[40:].encode()),
    "order, case and extras": 'Y,X,note,T,Level,Player,"RUN"\n.5,.5,"two\nlines",0,ring,René,a\n'
                              '1234.5,0.5,,0,ring,bo,b\n5e-1,3.25,,1.5,ring,René,"a"',
    "usual names": CLEAN.replace(HEADER, "Session ID,PlayerID,scene_name,Time (s),pos_x,Position.Y"),
    "x and z": CLEAN.replace(",y\n", ",z\n"),
    "y is height": log(HEADER + ",z", lambda r, p, le, t, x, y: f"{r},{p},{le},{t},{x},7,{y}"),
    "named milliseconds": timed("time_ms", 0, 1500),
    "plain milliseconds": timed("timestamp", 0, 1500),
    "since 1970": timed("t", 1700000000.1, 1700000001.6),
    "milliseconds since 1970": timed("ts", 1700000000100, 1700000001600),
    "ticks of .NET": timed("time", 638400000000000000, 638400000015000000),
    "ISO 8601": timed("timestamp", "2024-02-29T23:59:59.25Z", "2024-03-01T01:00:00.75+01:00"),
    "ISO 8601 with a space": timed("datetime", "2025-12-31 23:59:59", "2026-01-01 00:00:00.5"),
    "stopwatch": timed("elapsed", "0:00:00", "00:01.500"),
    "period": timed("elapsed", "PT0S", "PT0M1.5S"),
    "vectors": log("run,player,level,t,pos", lambda r, p, le, t, x, y: f"{r},{p},{le},{t},({x}, 9.0, {y})"),
    "vectors with decimal commas": log("run,player,level,t,pos", lambda r, p, le, t, x, y:
                                       f"{r},{p},{le},{t}," + f"({x}, 9.0, {y})".replace(".", ",")),
    "JSON Lines": lines(SAMPLES),
    "nested JSON Lines": lines([{"event": "hello"}] + [
        {"time": s["t"], "session": s["run"], "player": {"id": s["player"]}, "map": s["level"],
         "position": {"x": s["x"], "y": s["y"]} if s["t"] else [s["x"], s["y"]]} for s in SAMPLES]),
    "a JSON list": json.dumps(SAMPLES, indent=1),
    "a list in an object": json.dumps({"level": "ring", "samples": [{**s, "level": "ring"} for s in SAMPLES]}),
}
# Nothing here moves along y or z, so only the flag can tell which is up.
NEEDS_FLAG = {"y is height": ["--up", "y"]}


class Spellings(Case):
    def runs(self, text, *flags):
        return self.ok("runs", self.write("r.csv", text), *flags)

    def column(self, name, text, *flags):
        return [row[name] for row in table(self.runs(text, *flags))]

    def test_each_gives_the_clean_table(self):
        for name, text in SPELLINGS.items():
            with self.subTest(name):
                self.assertEqual(self.runs(text, *NEEDS_FLAG.get(name, [])), CLEAN)

    @linux_only("Wine needs a UTF-8 locale to find the program")
    def test_decimal_commas_are_read_under_any_locale(self):
        self.write("r.csv", "t;x;y\n0,5;1,25;2,5\n")
        for locale in ["C", "de_DE.UTF-8"]:
            done = self.attempt("runs", "r.csv", env={**os.environ, "LC_ALL": locale})
            self.assertEqual(done.stdout, f"{HEADER}\nr,r,level,0.5,1.25,2.5\n")

    def test_decimal_commas_between_commas_are_refused(self):
        self.refused(["runs", self.write("r.csv", "t,x,y\n0,5,1,25,2,5\n")], "r.csv:2:", "decimal commas")

    def test_in_unitys_vectors_y_is_up_unless_the_game_is_flat(self):
        rows = table(self.runs('t,pos\n0,(1.0, 0.5, 2.0)\n1,"(4.0, 0.5, 6.0)"\n'))
        self.assertEqual([(row["x"], row["y"]) for row in rows], [("1", "2"), ("4", "6")])
        self.assertEqual(self.column("y", "t,pos\n0,(1, 2, 0)\n1,(4, 6, 0)\n"), ["2", "6"])

    def test_the_flatter_axis_is_up_and_a_close_call_is_refused(self):
        self.assertEqual(self.column("y", "t,x,y,z\n0,1,1,2\n1,1,1.1,4\n"), ["2", "4"])
        self.assertIn("took y for up", self.warnings)
        self.assertEqual(self.column("y", "t,x,y,z\n0,1,2,1\n1,1,4,1\n"), ["2", "4"])
        self.refused(["runs", self.write("r.csv", "t,x,y,z\n0,1,1,2\n1,1,3,4\n")], "--up y")

    def test_a_comma_before_three_digits_follows_the_other_numbers(self):
        self.assertEqual(self.column("x", "t\tx\ty\n0\t1,250\t0,5\n"), ["1.25"])
        self.assertEqual(self.column("x", "t\tx\ty\n0\t1,250\t0.5\n"), ["1250"])
        self.assertEqual(self.column("x", "t;x;y\n0;1.250;0,5\n"), ["1250"])
        self.refused(["runs", self.write("r.csv", "t\tx\ty\n0\t1,250\t5\n")], "decimal comma or a thousands")

    def test_guessed_milliseconds_are_said_and_can_be_overruled(self):
        self.assertEqual(self.column("t", "time,x,y\n0,1,1\n33,1,2\n"), ["0", "0.033"])
        self.assertIn("milliseconds", self.warnings)
        self.assertEqual(self.column("t", "time,x,y\n0,1,1\n20,1,2\n", "--time-unit", "s"), ["0", "20"])
        self.assertEqual(self.column("t", "t,x,y\n0,1,1\n20,1,2\n"), ["0", "20"])

    def test_columns_settles_rivals_strangers_and_a_missing_header(self):
        self.refused(["runs", self.write("r.csv", "time,timestamp,x,y\n1,2,3,4\n")], "--columns t=")
        self.assertEqual(self.column("t", "time,timestamp,x,y\n1,2,3,4\n", "--columns", "t=timestamp"), ["2"])
        self.refused(["runs", self.write("r.csv", "Zeit,x,y\n1,3,4\n")], "--columns t=NAME", "Zeit, x, y")
        self.assertEqual(self.column("t", "Zeit,x,y\n1,3,4\n", "--columns", "t=zeit"), ["1"])
        self.assertEqual(self.column("y", "1;3;4\n2;3;5\n", "--columns", "t=1,x=2,y=3"), ["4", "5"])
        self.refused(["runs", "r.csv", "--columns", "when=1"], "--columns", status=2)

    def test_a_file_a_run_is_named_by_its_file(self):
        self.write("logs/ann.csv.gz", gzip.compress(b"t,x,y\n0,1,1\n"))
        self.write("logs/bo.jsonl", lines([{"t": 0, "x": 1, "y": 1}]))
        self.write("logs/rules.json", '{"speed": 2}')
        self.assertEqual(self.ok("runs", "logs", "--level", "hall"),
                         f"{HEADER}\nann,ann,hall,0,1,1\nbo,bo,hall,0,1,1\n")

    def test_players_without_runs_are_a_run_each(self):
        text = "player,t,x,y\nann,0,1,1\nbo,0,5,5\nann,1,1,2\nbo,1,5,6\n"
        self.assertEqual(self.column("run", text), ["ann", "ann", "bo", "bo"])
        self.refused(["runs", self.write("r.csv", text.replace("player", "who"))], "--columns player=NAME")

    def test_joined_logs_may_have_different_headers(self):
        self.assertEqual(self.column("x", "run,t,x,y\na,0,1,2\nrun,t,y,x,heading\nb,0,1,2,0\n"), ["1", "2"])
        self.assertEqual(self.column("x", "0,1,2,walk\n1,3,2,run\n", "--columns", "t=1,x=2,y=3"), ["1", "3"])

    def test_a_row_without_a_position_can_finish_a_run(self):
        self.assertEqual(self.column("finished", "run,t,x,y,finished\na,0,1,1,0\na,1,,,1\n"), ["1"])
        events = "// a remark\n" + lines([{"t": 0, "x": 1, "y": 1}, {"finished": True}])
        self.assertEqual(self.column("finished", events), ["1"])
        self.assertEqual(self.column("player", '{"player": 7, "samples": [ {"t": 0, "x": 1, "y": 1} ]}'), ["7"])

    def test_other_clocks(self):
        for text, flags in [("time,x,y\n200000000,1,1\n200000500,1,2\n", []), ("time,x,y\n0,1,1\n500000,1,2\n", []),
                            ("t,x,y\n0,1,1\n30,1,2\n", ["--time-unit", "60fps"])]:
            first, second = map(float, self.column("t", text, *flags))
            self.assertEqual(second - first, 0.5)
        self.assertEqual(self.column("t", "time,x,y\n23:59:59,1,1\n00:00:01,1,2\n"), ["0", "2"])
        self.assertEqual(self.column("t", "Time (min),x,y\n0.5,1,1\n"), ["30"])
        sparse = f"{HEADER}\n" + "".join(f"a,p,l,{10 * i},1,{i}\n" for i in range(30))
        self.assertEqual(self.runs(sparse), sparse)

    def test_a_folder_for_each_player(self):
        for name in ["ann", "bo"]:
            self.write(f"logs/{name}/log.csv", "t,x,y\n0,1,1\n")
        self.assertEqual([row["player"] for row in table(self.ok("runs", "logs"))], ["ann/log", "bo/log"])

    def test_long_ids_stay_apart(self):
        text = lines({"user": 76561198000000000 + i, "t": 0, "x": 1, "y": 1} for i in range(2))
        self.assertEqual(self.column("player", text), ["76561198000000000", "76561198000000001"])

    def test_newest_first_is_read_from_the_end(self):
        self.assertEqual(self.column("x", "t,x,y\n2,3,1\n1,2,1\n0,1,1\n"), ["1", "2", "3"])

    def test_rows_cross_the_blocks_that_a_file_is_read_in(self):
        text = f"{HEADER}\n" + "".join(f'a,"Zoë, 🙂",l,{i},{i % 7},1\n' for i in range(30000))
        for encoding, ending in [("utf-8", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]:
            self.assertTrue(self.runs(text.replace("\n", ending).encode(encoding)) == text)
            self.refused(["runs", self.write("r.csv", (text + "a,p,l,x,1,1").replace("\n", ending).encode(encoding))],
                         "r.csv:30002:")

    def test_faults_are_named(self):
        cases = [("t,x,y\n13/14/2026 10:00,1,1\n", "ISO 8601"),
                 ("t,x,y\n2026-02-30T10:00:00,1,1\n", "ISO 8601"),
                 ("t,x,y\n1,1,1\n2026-02-03T10:00:00,1,1\n", "unlike the times before"),
                 ("t,pos\n0,(1 2 3 4)\n", "two or three numbers"),
                 ("t,pos\n0,(1 2 3)\n1,(1 2)\n", "r.csv:3"),
                 ('{"t":0,"x":1,"y":1}\n{"t":1,"x":\n', "r.csv:2: not valid JSON"),
                 ('{"when":0,"x":1,"y":1}\n', 'no column "t"'),
                 (gzip.compress(CLEAN.encode())[:-4], "cut short"),
                 (b"PK\3\4\0\0", "workbook")]
        for text, cause in cases:
            with self.subTest(cause):
                self.refused(["runs", self.write("r.csv", text)], cause)


if __name__ == "__main__":
    main()
