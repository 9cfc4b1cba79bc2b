"""Tables of results as clubs keep them. All the results are made up."""

from pathlib import Path

from harness import Case, main, table

CASES = Path("tests/cases").resolve()
# By hand, with k = 32: Ann beats Bob, Bob beats Ann, and Cy beats Ann.
IN_ORDER = {"Cy": 1515.93, "Bob": 1501.47, "Ann": 1482.60}


def dated(header, first, second, third):
    return f"{header},winner,loser\n{third},Cy,Ann\n{first},Ann,Bob\n{second},Bob,Ann\n"


class Matches(Case):
    def rows(self, results, *flags):
        path = results if isinstance(results, Path) else self.write("r.csv", results)
        return table(self.ok("rate", path, "--csv", "--method", "elo", *flags))

    def elo(self, results, *flags):
        return {row["player"]: round(float(row["mu"]), 2) for row in self.rows(results, *flags)}

    def games(self, results, *flags):
        return {row["player"]: int(row["games"]) for row in self.rows(results, *flags)}

    def fails(self, text, *causes):
        self.refused(["rate", self.write("r.csv", text)], *causes)

    def test_the_oldest_is_rated_first_however_dates_are_headed_and_written(self):
        for results in [*(CASES / "rate-date-column-ignored").iterdir(),
                        dated("Datum", "14.08.2021", "26. Dezember 2021", "15.01.2022"),
                        dated("Spieltag", "14-Aug-21", "26-Dec-21", "15-Jan-22"),
                        dated("date", 44422, "2021-12-26", 44576),
                        dated("time", 1628899200, 1640476800, 1642204800),
                        dated("date", "8/4/2021 11:00 AM", "8/4/2021 12:30 PM", "8/4/2021 1:00\u202fPM"),
                        dated("date", "1/2/2021", "3/4/2021", "5/6/2021"),
                        dated("Date,Time", "2021-08-14,9:30", "2021-08-14,11:00 am", "2021-08-14,1 PM"),
                        dated("day,created_at,updated_at", "Sat,2021-08-14,2023-01-03", "Sun,2021-12-26,2023-01-02",
                              "Sat,2022-01-15,2023-01-01")]:
            with self.subTest(results):
                self.assertEqual(self.elo(results), IN_ORDER)

    def test_a_date_holds_for_the_rows_below_it(self):
        self.assertEqual(self.elo("date,player,rank\n2024-01-03,Cy,1\n,Ann,2\n2024-01-01,Ann,1\n,Bob,2\n"
                                  "2024-01-02,Bob,1\n,Ann,2\n"), IN_ORDER)

    def test_dates_in_doubt_are_refused(self):
        self.fails(dated("date", "2021-08-14", "soon", "2022-01-15"), "r.csv:4", '"soon"', "date=none")
        self.fails(dated("date", "13/1/2021", "1/14/2021", "1/1/2022"), "r.csv:4", "other way round")
        self.fails("date,winner,loser\n1/2/24,A,B\n2/1/24,B,A\n", "day or its month")
        self.fails("from,to,winner,loser\n2024-01-01,2024-01-02,A,B\n", "two columns could be the date")

    def test_partners_are_rated(self):
        doubles = {"Ann": 1516, "Bob": 1516, "Cy": 1484, "Di": 1484}
        for results in [*(CASES / "rate-partners-dropped" / name for name in ["a.csv", "b.csv", "c.csv"]),
                        "Team1 Player1,Team1 Player2,Team2 Player1,Team2 Player2,result\nAnn,Bob,Cy,Di,2-1\n",
                        "player,partner,opponent1,opponent2,result\nAnn,Bob,Cy,Di,W\n",
                        "a1,a2,b1,b2,winner\nAnn,Bob,Cy,Di,a\n",
                        "winner,partner,loser,partner,partner_age\nAnn,Bob,Cy,Di,30\n"]:
            with self.subTest(results):
                self.assertEqual(self.elo(results), doubles)
        for name in ["comma.csv", "numbered.csv"]:
            self.assertEqual(self.games(CASES / "rate-partners-dropped" / name), dict.fromkeys(doubles, 2))
        self.assertEqual(self.elo("w,x,y,z,r\nAnn,Bob,Cy,Di,a\n", "--columns", "a=w+x,b=3+4,result=r"), doubles)
        self.assertEqual(self.games("home,away,home1,away1,result\nA,B,1,0,H\n"), {"A": 1, "B": 1})
        self.fails("winner,loser,red_partner\nAnn,Cy,Bob\n", "red_partner", "a=1+2")

    def test_a_cell_is_a_team_if_its_parts_play_with_others(self):
        for sign in [" & ", "/", "+", " and "]:
            text = "winner,loser\nAnn|Bob,Cy|Di\nAnn|Cy,Bob|Di\n".replace("|", sign)
            self.assertEqual(self.games(text), dict.fromkeys(["Ann", "Bob", "Cy", "Di"], 2))
        self.assertEqual(len(self.games('white,black,result\n"Lee, Ann","Lee, Bob",1-0\n')), 2)
        self.assertEqual(len(self.games("winner,loser\nHill & Dale,Town\nTown,City\n")), 3)
        for text in ['team1,team2,result\n"Ann, Bob","Cy, Di",1-0\n', "winner,loser\nAnn,Cy\nAnn & Bob,Cy\n"]:
            self.fails(text, "Ann + Bob", "team=none")
            self.assertTrue(any(len(name) > 3 for name in self.games(text, "--columns", "team=none")))

    def test_spellings_of_one_name_are_one_player(self):
        self.assertEqual(self.games(CASES / "names-nbsp/matches.csv"), {"Red Foxes": 2, "Blue Owls": 2})
        self.assertEqual(self.games("a,b,winner\nJ. Éva,Bo,j. éva\nJ ÉVA,BO,Bo\n"), {"J. Éva": 2, "Bo": 2})
        self.assertEqual(len(self.games("winner,loser\nAnn,ann\nv1.1,Ann\nv11,ann\n")), 4)
        self.fails("winner,loser\nJo Ann,Bo\nJoann,Bo\n", '"Jo Ann" and "Joann"', "spell them alike")
        self.write("before.csv", "player,mu,sigma,games\nAnn,1500,0,5\nBo,1500,0,1\nbo,1500,0,1\n")
        self.assertEqual(self.games("winner,loser\nANN,bo\n", "--prior", "before.csv"), {"Ann": 6, "Bo": 1, "bo": 2})

    def test_a_match_listed_from_both_sides_counts_once(self):
        for text in ["player,opponent,result\nAnn,Bob,W\nBob,Ann,L\nAnn,Bob,L\nBob,Ann,W\nCy,Ann,W\nAnn,Cy,L\n",
                     "date,team,opponent,gf,ga\n2024-01-01,Ann,Bob,2,0\n2024-01-02,Ann,Bob,0,1\n2024-01-03,Ann,Cy,1,3\n"
                     "2024-01-01,Bob,Ann,0,2\n2024-01-02,Bob,Ann,1,0\n",
                     "match,a,b,result\n1,Ann,Bob,a\n1,Bob,Ann,b\n2,Ann,Bob,b\n2,Bob,Ann,a\n3,Cy,Ann,a\n3,Ann,Cy,b\n"]:
            with self.subTest(text):
                self.assertEqual(self.elo(text), IN_ORDER)

    def test_return_matches_count_twice(self):
        for header, first, second in [("home,away", "", ""), ("date,player,opponent", "2024-01-01,", "2024-01-02,"),
                                      ("game,player,opponent", "1,", "2,"), ("week,team,opponent", "1,", "9,"),
                                      ("season,Round No,player,opponent", "2024,1,", "2024,2,")]:
            self.assertEqual(self.games(f"{header},result\n{first}Ann,Bob,W\n{second}Bob,Ann,L\n")["Ann"], 2)

    def test_a_table_that_may_list_both_sides_is_refused(self):
        partly = "player,opponent,result\nAnn,Bob,W\nBob,Ann,L\nAnn,Bob,W\n"
        self.fails(partly, "r.csv:4", "--columns a=1,b=2")
        self.assertEqual(self.games(partly, "--columns", "a=1,b=2")["Ann"], 3)
        wholly = "p1,p2,result\nAnn,Bob,2-1\nBob,Ann,1-2\nAnn,Cy,0-3\nCy,Ann,3-0\n"
        self.fails(wholly, "player=1,b=2", "a=1,b=2")
        for first, games in [("player", 2), ("a", 4)]:
            self.assertEqual(self.games(wholly, "--columns", f"{first}=1,b=2")["Ann"], games)

    def test_totals_and_repeated_headers_are_no_matches(self):
        pair = "a,b,score_a,score_b\nMax,Total,2,1\n"
        for text in [pair + "Total,,2,1\n", pair + "Total,Total,2,1\n", pair + "Average:,1,2,1\n", pair + pair[:20]]:
            self.assertEqual(self.games(text), {"Max": 1, "Total": 1})
        self.assertEqual(self.games("game,player,score\n1,Max,2\n1,Bo,1\n1,Total,3\nTotal,,3\n"), {"Max": 1, "Bo": 1})

    def test_a_total_under_a_longer_label_is_no_player(self):
        for label in ["Match total", "Team Totals"]:
            self.assertEqual(self.games(f"match,player,score\n1,A,3\n1,Dim Sum,2\n1,{label},5\n"),
                             {"A": 1, "Dim Sum": 1})

    def test_a_column_that_may_hold_partners_is_asked_about(self):
        for header in ["winner,teammate,loser,opponent2", "winner,with,loser,with", "winner,partner,loser,other"]:
            text = header + "\nAnn,Bob,Cy,Di\n"
            self.fails(text, "--columns winner=1+2,loser=3+4", "winner=1,loser=3")
            self.assertEqual(self.elo(text, "--columns", "winner=1+2,loser=3+4"),
                             {"Ann": 1516, "Bob": 1516, "Cy": 1484, "Di": 1484})
            self.assertEqual(self.elo(text, "--columns", "winner=1,loser=3"), {"Ann": 1516, "Cy": 1484})

    def test_a_row_with_half_a_result_is_not_left_out(self):
        self.assertEqual(self.elo("a,b,score_a,score_b,winner\nAnn,Bob,,,Bob\n"), {"Bob": 1516, "Ann": 1484})
        self.fails("a,b,score_a,score_b\nAnn,Bob,3,\n", "r.csv:2", "only one side")


if __name__ == "__main__":
    main()
