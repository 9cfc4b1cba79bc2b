"""A playtest of one level that is given as rows."""

import json

from drawing import text
from harness import Case


class Played(Case):
    def play(self, rows, rules=None, *options):
        self.write("level.txt", text(rows))
        self.write_json("rules.json", rules or {})
        [level] = json.loads(self.ok("playtest", "level.txt", "--rules", "rules.json", "--json", "-o", "out",
                                     *options))["levels"]
        return level
