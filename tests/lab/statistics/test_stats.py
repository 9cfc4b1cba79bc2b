"""understudy stats."""

import itertools
import json
import random

from harness import Case, main, table


def repeated(counts):
    return [value for value, count in enumerate(counts, 1) for _ in range(count)]


def u_of(a, b):
    return sum((x > y) + (x == y) / 2 for x in a for y in b)


class Stats(Case):
    def compare(self, a, b):
        self.write("table.csv", "group,value\n" + "".join(f"{g},{v}\n" for g, vs in zip("ab", (a, b)) for v in vs))
        return json.loads(self.ok("stats", "table.csv", "--json"))["tests"][0]

    def test_every_column_that_is_left_out_is_named(self):
        self.write("t.csv", "group,time,age,lives\na,1,20,3\na,2,old,2\nb,3,31,many\nb,4,44,1\n")
        tests = json.loads(self.ok("stats", "t.csv", "--json"))["tests"]
        self.assertEqual([test["measure"] for test in tests], ["time"])
        self.assertRegex(self.warnings, 'age is "old".*lives is "many"')

    def test_table_6_3_of_boriero(self):
        """The thesis has no answers, so these are made up to have its U and its ties."""
        for counts, u, ties, p, cles in [([[0, 0, 4, 17, 5], [0, 0, 1, 13, 12]], 229.5, 679.5, 0.0239, 0.66),
                                         ([[1, 4, 8, 11, 2], [2, 2, 3, 1, 18]], 173.5, 239, 0.0017, 0.74)]:
            found = self.compare(*map(repeated, counts))
            self.assertEqual((found["n_a"], found["n_b"], found["u"]), (26, 26, u))
            self.assertAlmostEqual(found["u_variance"], 2985.67 - ties, delta=0.07)
            self.assertEqual((round(found["p_uncorrected"], 4), round(1 - found["cles"], 2)), (p, cles))

    def test_large_samples_with_ties(self):
        found = self.compare([0] * 1400 + [1] * 1600, [0] * 1600 + [1] * 1400)
        self.assertEqual((found["u"], found["method"]), (4800000, "normal with tie and continuity corrections"))
        self.assertAlmostEqual(found["p"], 2.42324e-7, delta=1e-12)

    def test_small_samples_are_exact_and_say_so(self):
        self.assertAlmostEqual(self.compare([1, 1, 2, 2], [2, 3, 3, 3])["p"], 6 / 70)
        self.assertIn("p = 0.0857 (exact)", self.ok("stats", "table.csv"))
        for count in (3, 300):
            self.assertEqual(self.compare([7] * count, [7] * count)["p"], 1)

    def test_an_exact_p_is_that_of_trying_every_split(self):
        chance = random.Random(1)
        for _ in range(25):
            a, b = ([chance.randint(0, 5) for _ in range(chance.randint(1, 6))] for _ in range(2))
            both, middle = a + b, len(a) * len(b) / 2
            gaps = [abs(u_of([both[i] for i in split], [v for i, v in enumerate(both) if i not in split]) - middle)
                    for split in itertools.combinations(range(len(both)), len(a))]
            found = self.compare(a, b)
            self.assertEqual(found["u"], u_of(a, b))
            self.assertAlmostEqual(found["p"], sum(gap >= abs(u_of(a, b) - middle) for gap in gaps) / len(gaps))

    def test_the_interval_holds_the_true_effect_about_19_times_in_20(self):
        chance = random.Random(1)
        self.write("table.csv", "\n".join([",".join(["group", *(f"m{i}" for i in range(600))])] + [
            ",".join([group, *(f"{chance.gauss(group == 'a', 1):.4f}" for _ in range(600))]) for group in "ab" * 15]))
        rows = table(self.ok("stats", "table.csv", "--csv"))
        # Normal curves one deviation apart: the chance under 1 / sqrt(2).
        held = sum(float(row["cles_low"]) <= 0.76025 <= float(row["cles_high"]) for row in rows)
        self.assertAlmostEqual(held / 600, 0.95, delta=0.025)

    def test_holm_adjusts_for_the_other_tests(self):
        self.write("table.csv", "version;id;far;near\n" + "".join(
            f"{'old' if i < 4 else 'new'};{i};{i},5;{[0, 1, 2, 4, 3, 5, 6, 7][i]}\n" for i in range(8)))
        rows = table(self.ok("stats", "table.csv", "--csv", "-o", "out"))
        self.assertEqual([(row["measure"], round(70 * float(row["p"])), round(70 * float(row["p_holm"])))
                          for row in rows],
                         [("far", 2, 4), ("near", 4, 4)])

    def test_columns_can_be_the_groups_and_blanks_are_left_out(self):
        self.write("table.csv", "before,after\n1,4\n2,5\n3,\nNA,6\n7,\n")
        found, = table(self.ok("stats", "table.csv", "--csv"))
        self.assertEqual([found[key] for key in ("group_a", "n_a", "n_b", "u")], ["before", "4", "3", "3"])

    def test_a_first_row_without_its_number_is_not_taken_for_the_header(self):
        for missing in ["NA", ""]:
            self.write("table.csv", f"My study\n\ngroup,score\na,{missing}\na,1\na,2\nb,3\nb,4\nb,5\n")
            found, = table(self.ok("stats", "table.csv", "--csv"))
            self.assertEqual([found[key] for key in ("measure", "n_a", "n_b")], ["score", "2", "3"])

    def test_what_is_unclear_is_refused_with_the_flag_that_settles_it(self):
        three = "group,x\na,1\nb,2\nc,3\n"
        for text, options, cause in [(three, [], "--groups A,B"), (three, ["--groups", "a,z"], '"z"'),
                                     (three, ["--by", "kind"], 'no column "kind"'), ("x,y,z\n1,2,3\n", [], "--by"),
                                     ("group,x\na,1\nb,2\nb,lots\n", [], '"lots"'), ("group,x\na,1\nb,\n", [], "both")]:
            self.refused(["stats", self.write("table.csv", text), *options], "table.csv", cause)
        self.assertIn("\u201cc\u201d is above", self.ok("stats", self.write("table.csv", three), "--groups", "a,c"))


if __name__ == "__main__":
    main()
