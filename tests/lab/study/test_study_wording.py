"""Questions that share an id, and placeholders in an ending. The participants are scripts."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from harness import main, table
from serving import Participant, Served

CASES = Path("tests/cases").resolve()
NOTE = {"kind": "text", "text": "Read this."}


def survey(text="It was fun.", **more):
    return {"kind": "survey", "questions": [{"id": "q", "kind": "likert", "text": text, **more}]}


def groups(*steps):
    return {"kind": "groups", "groups": [{"name": f"g{i}", "steps": [step]} for i, step in enumerate(steps)]}


class SharedIds(Served):
    def answer(self, server, *answers):
        for answer in answers:
            Participant(server).step(answers=[answer])

    def charts(self, server):
        return [(title, [int(count) for count in re.findall(r"<td>(\d+)</td>", rows)])
                for title, rows in re.findall(r"<h3>([^<]*)</h3>(.*?)</table>",
                                              server.dashboard().partition("What they answered")[2])]

    def exported(self):
        self.ok("export", "--db", "study.db", "-o", "out")
        answers = [(row["question"], row["answer"]) for row in table(self.read("out/surveys.csv"))]
        people = table(self.read("out/participants.csv"))
        self.assertEqual([(name, person[name]) for person in people for name in dict(answers) if person[name]], answers)
        return answers

    def test_two_questions_under_one_id_get_a_chart_and_a_column_each(self):
        server = self.start(CASES / "study-shared-id/study.json", "--db", "study.db")
        self.answer(server, 4, 0, 0, 0)
        self.assertEqual(self.charts(server),
                         [("The old hall was fun", [1, 0, 0, 0, 1]), ("The new hall was too hard", [2, 0, 0])])
        old, new = "q: The old hall was fun", "q: The new hall was too hard"
        self.assertEqual(self.exported(), [(old, "5"), (new, "1"), (old, "1"), (new, "1")])

    def test_one_question_in_two_groups_is_added_up(self):
        server = self.serve(groups(survey(), {**survey(optional=True), "title": "Nearly done"}))
        self.answer(server, 4, 4)
        self.assertEqual(self.charts(server), [("It was fun.", [0, 0, 0, 0, 2])])
        self.assertEqual(self.exported(), [("q", "5")] * 2)

    def test_an_edit_that_turns_a_scale_or_changes_its_kind_makes_another_question(self):
        for more in {"options": ["No", "Yes"]}, {"options": ["Yes", "No"]}, {"kind": "choice", "options": ["1", "2"]}:
            self.answer(self.serve(survey(**more)), 0)
            self.server.stop()
        self.assertEqual(self.exported(), [(f"q: It was fun.{number}", "1") for number in ("", " (2)", " (3)")])


class Placeholders(Served):
    def test_the_ending_has_the_participants_own_id_and_code(self):
        self.serve(NOTE, ending={"title": "Thanks, {recruit}", "text": ["Hand in {code}.", "{ and } stay."],
                                 "link": "https://example.org/?who={recruit}&code={code}&again={code}#end"})
        for recruit in ["abc123", "a&b=c #é/%20+{code}", ""]:
            task = Participant(self.server, recruit=recruit).step()
            ending, code = task["step"], task["code"]
            link = urlsplit(ending["link"])
            self.assertEqual((parse_qs(link.query, keep_blank_values=True), link.fragment),
                             ({"who": [recruit], "code": [code], "again": [code]}, "end"))
            self.assertEqual([ending["title"], *ending["text"]],
                             [f"Thanks, {recruit}", f"Hand in {code}.", "{ and } stay."])

    def test_what_would_reach_a_participant_as_typed_is_refused_at_the_start(self):
        serve = ["serve", "study.json", "--db", "study.db", "--port", 0]
        self.write_json("study.json", json.loads((CASES / "study-id-in-return-link/study.json").read_text()))
        self.refused(serve, "{PROLIFIC_PID}", "{recruit}")
        for typed in ["{id}", "{Code}", "{{%PROLIFIC_PID%}}", "{{code}}", "{ code }", "{code", "%7Bcode%7D"]:
            self.write_study(NOTE, ending={"link": f"https://example.org/?a={{code}}&b={typed}"})
            self.refused(serve, f'"link" has {typed},')
        self.write_study(NOTE, ending={"text": "Well done, {name}."})
        self.refused(serve, '"text" has {name},')
        self.write_study({"kind": "text", "text": "You are {recruit}."})
        self.refused(serve, '{recruit} is filled in only in the "ending"')
        self.write_study(NOTE, declined={"link": "https://example.org/?id={recruit}&code={code}"})
        self.refused(serve, '{code} is filled in only in the "ending"')


if __name__ == "__main__":
    main()
