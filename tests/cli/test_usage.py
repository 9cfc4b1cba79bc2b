"""Arguments and help."""

import re
import subprocess
from pathlib import Path

from harness import Case, main

COMMANDS = ["playtest", "compare", "fit", "styles", "distance", "cluster", "project", "hmm", "sweep", "serve", "export",
            "forget", "replay", "stats", "match", "league", "evolve", "navigate", "imitate", "import", "rate",
            "director", "cast", "merge", "level", "runs", "route", "experiment", "track"]


class Usage(Case):
    def test_bad_usage_is_status_2_and_names_the_fault(self):
        cases = [("dance", 'no command "dance"'),
                 ("help dance", 'no help on "dance"'),
                 ("playtest", "needs LEVEL"),
                 ("playtest a", "needs --output DIR"),
                 ("playtest a -o", "missing argument"),
                 ("playtest a -o b -o c", "given twice"),
                 ("playtest a -o b --fast", "--fast: unknown option"),
                 ("playtest a -o b --runs 0", "--runs"),
                 ("playtest a -o b --runs 1.5", "whole number"),
                 ("playtest a -o b --seed=-1", "--seed"),
                 ("playtest a -o b --seed 99999999999999999999", "--seed"),
                 ("playtest a --output=", "empty"),
                 ("playtest a -o b --styles 3", "needs --people"),
                 ("cast --pack", "--pack needs -o"),
                 ("merge a", "needs --output DIR"),
                 ("league a", "needs --output DIR"),
                 ("league a -o b --budget 8", "such as 8h"),
                 ("league a --check --budget 8h", "cannot go with"),
                 ("match soccer --limits turn=0", "turn"),
                 ("evolve soccer", "needs --output MODEL"),
                 ("evolve functions -o a", "writes no model"),
                 ("styles a -o b", "needs --levels"),
                 ("styles a -o b --levels c --features time=x", "weight"),
                 ("styles a -o b --levels c --paths voronoi", "--paths needs --metric"),
                 ("styles a -o b --levels c --styles 3 --cut knee", "cannot go with"),
                 ("distance a --metric manhattan", "none of dtw, lcss"),
                 ("distance a --metric lcss --band 3", "--band needs --metric dtw"),
                 ("distance a --tolerance 2", "--tolerance needs --metric lcss"),
                 ("distance a --paths voronoi", "needs --levels"),
                 ("cluster a --cut 0", "from 1 to"),
                 ("cluster a --cut elbow", "none of knee"),
                 ("cluster a --least-size 3", "needs --cut dynamic"),
                 ("project a --method tsne --beside b", "needs --method pca"),
                 ("hmm a --levels b -o c --cut 2", "--cluster-cut"),
                 ("sweep a -o b --search anneal", "needs --people"),
                 ("serve a", "needs --db"),
                 ("serve a b --db c", "takes one"),
                 ("serve --port 70000", "0 to 65535"),
                 ("serve a --db b --rules c", "its own rules"),
                 ("export a --db b -o c", "only options"),
                 ("compare a -o b", "takes OLD NEW"),
                 ("level a b", "takes one FILE"),
                 ("runs a --sample-time nan", "above 0"),
                 ("route a --from 1,1", "--from needs --to"),
                 ("route a --csv --json", "cannot go with")]
        for line, cause in cases:
            with self.subTest(line):
                self.refused(line.split(), cause, status=2)
        self.assertEqual(self.attempt().returncode, 2)

    def test_every_command_has_help(self):
        self.assertRegex(self.ok("--version"), r"\Aunderstudy \d+\.\d+\.\d+\n\Z")
        for command in COMMANDS:
            self.assertIn(f"  {command} ", self.ok("--help"))
            self.assertIn(f"Usage: understudy {command} ", self.ok(command, "--help"))
            self.assertEqual(self.ok(command, "-h"), self.ok("help", command))

    def test_the_docs_hold_what_help_prints(self):
        """After a change to it, run "tools/reference build/understudy docs"."""
        self.assertIn(self.ok("help", "commands"), Path("docs/commands.md").read_text(encoding="utf-8"))
        for section in Path("docs/settings.md").read_text(encoding="utf-8").split("\n## ")[1:]:
            topic, printed = section.split("\n\n", 1)
            self.assertEqual(self.ok("help", topic), printed)

    def test_every_link_in_the_docs_leads_somewhere(self):
        for page in [Path("README.md"), *Path("docs").rglob("*.md"), *Path("examples").rglob("*.md")]:
            for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if anchor else [""]
                anchors = [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
                self.assertIn(anchor, anchors, page)

    def test_bash_completes_commands_options_and_their_words(self):
        self.write("completion", self.ok("help", "completion"))
        for line, expected in [("pl", "playtest"), ("sweep a --sh", "--shard"), ("fit --sh", ""),
                               ("match so", "soccer"), ("league --schedule r", "round-robin rating"),
                               ("help pe", "persona"), ("level ha", "")]:
            script = ('. ./completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))\n'
                      '_understudy "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
            said = subprocess.check_output(["bash", "-c", script, "", "understudy", *line.split()], cwd=self.folder)
            self.assertEqual(said.decode().strip(), expected, line)


if __name__ == "__main__":
    main()
