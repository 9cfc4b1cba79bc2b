"""understudy rate, on made-up results."""

import math

from harness import Case, main, table

# Ann beats Bob, Bob draws with Cy, and Cy beats Ann.
PLAIN = "a,b,score_a,score_b\nAnn,Bob,2,1\nBob,Cy,0,0\nAnn,Cy,1,3\n"


class Rate(Case):
    def rate(self, text, *options):
        rows = table(self.ok("rate", self.write("results.csv", text), "--csv", *options))
        return {row["player"]: [float(row[key]) for key in ("mu", "sigma", "games")] for row in rows}

    def test_elo_is_as_by_hand(self):
        found = self.rate("winner,loser\nAnn,Bob\nAnn,Bob\n", "--method", "elo:k=20")
        self.assertAlmostEqual(found["Ann"][0], 1510 + 20 / (1 + 10 ** (20 / 400)), places=4)
        self.assertEqual((list(found), found["Bob"][1:]), (["Ann", "Bob"], [0, 2]))

    def test_newcomers_who_draw_end_alike_in_either_order(self):
        for row in ["Ann,Bob,1,1", "Bob,Ann,1,1"]:
            for mu, sigma, _ in self.rate(f"a,b,score_a,score_b\n{row}\n", "--method", "trueskill").values():
                self.assertEqual((mu, round(sigma, 6)), (25, 6.457516))

    def test_the_same_results_rate_alike_however_they_are_kept(self):
        for text, *options in [
                ["Ours\n\nHome Team;Away Team;Home Goals;Away Goals\nAnn;Bob;2,5;1\nBob;Cy;0;0\nAnn;Cy;1;3\nAnn;Cy;;"],
                ['a,b,score_a,score_b,winner\nAnn,Bob,"1,200",900,\nBob,Cy,0,0,\nAnn,Cy,1,1,Cy\nAnn,BYE,1,0,Ann\n'],
                ["round,game,player,score\n1,1,Ann,2\n1,1,Bob,1\n2,1,Bob,0\n2,1,Cy,0\n3,1,Ann,1\n3,1,Cy,3\n"],
                ["date,a,b,result\n2024-03-01,Ann,Cy,b\n2024-01-05,Bob,Cy,draw\n,Ann,Bob,a\n"],
                ["White,Black,Result\nAnn,Bob,1-0\nBob,Cy,\u00bd-\u00bd\nAnn,Cy,0\u20131\nAnn,Bob,*\n"],
                ["HomeTeam,AwayTeam,FTR\nAnn,Bob,H\nBob,Cy,D\nAnn,Cy,A\n"],
                ["player1,player2,winner\nAnn,Bob,Ann\nBob,Cy,draw\nAnn,Cy,Cy\n"],
                ["player,opponent,outcome\nAnn,Bob,win\nBob,Cy,0.5\nAnn,Cy,Loss\n"],
                ["winner,loser,draw\nAnn,Bob,\nBob,Cy,TRUE\nCy,Ann,false\n"],
                ["game,name,place\n1,Ann,1st\n2,Bob,=1\n1,Bob,DNF\n2,Cy,=1\n3,Cy,1\n3,Ann,2\n"],
                ["race,driver,took\n1,Ann,1:02\n1,Bob,1:10\n2,Bob,59\n2,Cy,0:59\n3,Ann,70\n3,Cy,69.5\n", "--columns",
                 "score=took", "--lower-wins"],
                ["red,blue,x\nAnn,Bob,2:1\nBob,Cy,0:0\nAnn,Cy,1:3\n", "--columns", "a=red,b=blue,result=3"],
                ["date,a,b,result\n2024-03-01,Ann,Cy,b\n2024-01-05,Bob,Cy,draw\n2024-01-05,Ann,Bob,a\n"],
                ["date,a,b,result\n1/13/24,Bob,Cy,draw\n2/1/24,Ann,Cy,b\n1/2/24,Ann,Bob,a\n"],
                ["date,a,b,result\n3 Feb 2024,Bob,Cy,draw\n\"Mar 1, 2024\",Ann,Cy,b\n2.1.2024 18:30,Ann,Bob,a\n"]]:
            with self.subTest(text):
                self.assertEqual(self.rate(text, *options), self.rate(PLAIN))

    def test_teams_come_in_a_cell_or_in_rows(self):
        by_rows = self.rate("match,team,player,rank\n1,x,Ann,1\n1,y,Cy,2\n1,x,Bob,1\n1,y,Di,2", "--method", "trueskill")
        self.assertEqual(by_rows, self.rate("winners,losers\nAnn + Bob,Cy + Di\n", "--method", "trueskill"))
        # Moser's two against two.
        self.assertEqual([round(number, 3) for number in by_rows["Bob"]], [28.108, 7.774, 1])

    def test_rating_goes_on_from_earlier_standings(self):
        header, *rows = PLAIN.splitlines(True)
        self.write("before.csv", self.ok("rate", self.write("first.csv", header + rows[0] + rows[1])))
        later, whole = self.rate(header + rows[2], "--prior", "before.csv"), self.rate(PLAIN)
        for player, numbers in whole.items():
            self.assertLess(math.dist(numbers, later[player]), 1e-6)
        self.refused(["rate", "results.csv", "--prior", "before.csv", "--method", "elo"], "before.csv:2", "--method")

    def test_the_report_has_histories_and_keeps_names_as_text(self):
        self.ok("rate", self.write("results.csv", PLAIN.replace("Ann", "=<b>Ann")), "-o", "out")
        history = table(self.read("out/history.csv"))
        self.assertEqual([row["player"] for row in history], ["'=<b>Ann", "Bob", "Bob", "Cy", "'=<b>Ann", "Cy"])
        self.assertEqual(history[-1]["mu"], table(self.read("out/standings.csv"))[0]["mu"])
        self.assertEqual([row["method"] for row in self.summary()["forecasts"]], ["weng-lin", "trueskill", "elo"])
        self.assertNotIn("<b>Ann", self.read("out/report.html"))

    def test_a_match_is_forecast_from_earlier_ones_alone(self):
        self.ok("rate", self.write("results.csv", "winner,loser\nAnn,Bob\n"), "-o", "out")
        self.assertEqual(self.summary()["forecasts"][0]["log_loss"], round(-math.log(0.45), 4))

    def test_what_is_unclear_is_refused_at_its_line(self):
        for text, *causes in [("x,y\n1,2\n", ":1", "--columns"), (PLAIN + "Ann,Ann,1,0\n", ":5", "twice"),
                              (PLAIN + "Ann,Bob,two,0\n", ":5", '"two"'), (PLAIN + ",Bob,1,0\n", ":5", "name"),
                              ("a,b,winner\nAnn,Bob,Di\n", ":2", '"Di"'), ("a,b,result\nA,B,2\nA,B,0\n", ":3", "0 "),
                              ("a,b,result\nAnn,Bob,A\nAnn,Bob,H\n", ":3", "home,away"),
                              ("a;b;score_a;score_b\nAnn;Bob;1.200;900\n", ":2", "1.200"),
                              ("a,b,score_a,score_b,winner\nAnn,Bob,72,80,Ann\n", ":2", "--lower-wins"),
                              ("p1,p2,p3,score1,score2,score3\nA,B,C,1,2,3\n", ":1", "more than two"),
                              ("race,player,time\n1,A,5\n", ":1", "score=time"),
                              ("match,player,rank\n1,Ann,1\n", ":2", "sides"), ("a,b,result\n", "no match"),
                              ("match,team,player,rank\n1,x,A,1\n1,x,B,2\n1,y,C,3\n", ":2", "team=none"),
                              ("date,winner,loser\n1/2/24,A,B\n3/4/24,A,B\n2/1/24,B,A\n", ":2", "date=none")]:
            self.refused(["rate", self.write("results.csv", text), "-o", "out"], "results.csv", *causes)
        self.refused(["rate", self.write("results.csv", PLAIN), "-o", "out", "--follow", "Di"], '"Di"')
        self.refused(["rate", "results.csv", "--method", "glicko"], "weng-lin", status=2)
        self.rate(PLAIN + "ann,Bob,NA,NA\nann,Bob,1,0\n")
        self.assertIn(":5: has no result", self.warnings)


if __name__ == "__main__":
    main()
