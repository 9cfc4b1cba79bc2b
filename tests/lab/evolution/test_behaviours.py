"""Evolving the animat's behaviours from recipes and Lua scripts."""

import json

from harness import Case, main, table

INPUTS = 'function inputs() return {{angle = 30, range = 2}, {angle = -30, range = 2}, "turn"} end\n'
FITNESS = "function fitness(step) return parameters.sign * step.turn end\n"


class Behaviours(Case):
    def recipe(self, lua, **more):
        self.write("own.lua", lua)
        return self.write_json("own.json", {"behaviour": "wall", "script": "own.lua", "hidden": 2, "evaluations": 60,
                                            "genetic": {"population": 9}, "parameters": {"sign": 1}, **more})

    def test_the_script_and_its_parameters_decide_what_evolves(self):
        turning = []
        for sign in (1, -1):
            rows = table(self.ok("evolve", self.recipe(INPUTS + FITNESS, parameters={"sign": sign}), "-o", "a.model",
                                 "--csv"))
            self.assertEqual([row["behaviour"] for row in rows], ["wall"])
            turning.append(sign * float(rows[0]["fitness"]))
        self.assertGreater(turning[0], 0.5)
        self.assertLess(turning[1], 0.1)
        self.assertIn("Training of wall", self.read("a.model.html"))

    def test_a_model_changes_how_the_animat_walks_and_threads_change_nothing(self):
        for threads in (1, 3):
            self.ok("evolve", "animat", "--evaluations", 50, "--threads", threads, "-o", f"{threads}.model")
        self.assertEqual((self.folder / "1.model").read_bytes(), (self.folder / "3.model").read_bytes())
        speeds = [json.loads(self.ok("navigate", "cellar", "--runs", 1, "--json", *words))["speed"]
                  for words in ([], ["--model", "1.model"])]
        self.assertNotEqual(*speeds)

    def test_a_faulty_script_is_told_its_line_and_leaves_no_model(self):
        for script, *causes in [
                (INPUTS + "\nfunction fitness(step) return 1 + end", "own.lua:3:"),
                (INPUTS + "function fitness(step)\n  return step.sped and 1 or 0\nend", "own.lua:3:", "sped"),
                ("for key in pairs(parameters) do end", "own.lua:1:", "pairs"),
                (INPUTS + "function fitness(step)\n  while true do end\nend", "own.lua:3:", "never ends"),
                ("\n\nrepeat until false", "own.lua:3:", "never ends"),
                ("local function f() return f() end\nf()", "own.lua:1:", "never ends"),
                ('local s = "a"\nwhile true do s = s .. s end', "own.lua", "memory"),
                (INPUTS + "function fitness(step) return 0 / 0 end", "own.lua:2:", "finite"),
                (INPUTS + 'function fitness(step) return io.open("x", "w") end', "own.lua:2:", "io"),
                (INPUTS, "own.lua", "called fitness"),
                ('\nfunction inputs() return {"bearing"} end', "own.lua:2:", "for parasites")]:
            self.refused(["evolve", self.recipe(script), "-o", "a.model"], *causes)

    def test_a_faulty_recipe_is_refused(self):
        for change, cause in [({"behaviour": "dance"}, "steer"), ({"script": "none.lua"}, "none.lua"),
                              ({"hiden": 3}, "hiden"), ({"parameters": {"sign": "+"}}, "must be a number")]:
            self.refused(["evolve", self.recipe(INPUTS + FITNESS, **change), "-o", "a.model"], cause)


if __name__ == "__main__":
    main()
