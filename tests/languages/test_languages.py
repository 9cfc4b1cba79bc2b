"""Bots in the languages that "make test" does without, in the sandbox. DOTNET_ROOT is the folder of .NET."""

import os
import shutil
import subprocess

from harness import main
from kits import PROBES, KitCase
from programs import KITS, ProgramCase

DOTNET = os.environ["DOTNET_ROOT"]
# Makes a gigabyte of garbage, of which it keeps the last 100 MB.
WASTEFUL = """
    static void Main()
    {
        var kept = new byte[2000][];
        for (int i = 0; i < 20000; i++)
            Array.Fill(kept[i % kept.Length] = new byte[50000], (byte)1);
        Protocol.Play(Choose);
    }
"""


class CSharp(KitCase):
    def setUp(self):
        super().setUp()
        self.kit = shutil.copytree(KITS / "csharp", self.folder / "kit")

    def dotnet(self, *words):
        subprocess.run([f"{DOTNET}/dotnet", *words], cwd=self.kit, check=True, stdout=subprocess.DEVNULL)

    def test_the_kit_is_tidy_and_its_forward_model_agrees_with_the_real_rules(self):
        shutil.copy(PROBES / "Probe.cs", self.kit)
        self.dotnet("build", "-warnaserror", "-p:StartupObject=Probe", "-o", "built", "--disable-build-servers")
        self.dotnet("format", "whitespace", "--folder", "--exclude", "obj", "--verify-no-changes")
        self.assert_agree_with_the_rules([f"{DOTNET}/dotnet", self.kit / "built/Bot.dll"])

    def test_it_plays_as_the_others_do_and_its_garbage_does_not_count_against_it(self):
        source = (self.kit / "Bot.cs").read_text()
        self.write("kit/Bot.cs", source[:source.index("    static void Main")] + WASTEFUL + "}")
        project = (self.kit / "Bot.csproj").rename(self.kit / "My Bot.csproj")  # As an editor may leave it.
        project.write_text(project.read_text().replace("$(BundledNETCoreAppTargetFrameworkVersion)", "6.0"))
        games = [self.ok("match", "soccer", "--players", f"{kit},random", "--games", 1, "--csv", "--mount", DOTNET,
                         "--limits", "turn=5,start=60,build=300,memory=300") for kit in [self.kit, KITS / "python"]]
        self.assertEqual(games[0], games[1])


class Others(ProgramCase):
    def builds_and_plays(self, build, name, source):
        self.write("a/build", build)
        self.write(f"a/{name}", source)
        self.plays("a", "--limits", "turn=5,build=300")

    def test_go(self):
        self.builds_and_plays("go build -o run main.go", "main.go", """package main
            import ("bufio"; "fmt"; "os")
            func main() { for lines := bufio.NewScanner(os.Stdin); lines.Scan(); { fmt.Println("{}") } }""")

    def test_rust(self):
        self.builds_and_plays("rustc -O -o run main.rs", "main.rs",
                              'fn main() { for _ in std::io::stdin().lines() { println!("{{}}"); } }')

    def test_node(self):
        self.builds_and_plays("true", "run", """#!/usr/bin/env node
            require("readline").createInterface({ input: process.stdin }).on("line", () => console.log("{}"));""")

    def test_ninja(self):
        shutil.copytree(KITS / "c", self.folder / "a")
        self.builds_and_plays("ninja", "build.ninja", "rule cc\n  command = cc -o bot *.c -lm\nbuild bot: cc\n")


if __name__ == "__main__":
    main()
