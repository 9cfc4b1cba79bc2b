"""Prints all that programs can depend on, a line each. usage: surface.py BUILD_FOLDER"""

import json
import re
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).parents[2] / "include"
# Besides those that begin with their size: what only the library lays out, and rows whose size it is told.
MAY_GROW = re.compile(r"us_(\w+_state|\w+_observation|situation|aim|plan_row)")


def output(*words, **options):
    return subprocess.check_output(list(map(str, words)), text=True, **options)


def declarations():
    """A member's number and type, with those of the members before it, fix where it lies."""
    source = "".join(f'#include "{path}"\n' for path in sorted(INCLUDE.glob("*/*.h")))
    clang = ["clang", "-I", INCLUDE, "-x", "c", "-"]
    for node in json.loads(output(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", input=source))["inner"]:
        name, inner = node.get("name", ""), node.get("inner", [])
        if node["kind"] == "EnumDecl":
            value = -1
            for constant in (each for each in inner if each["kind"] == "EnumConstantDecl"):
                given = [each["value"] for each in constant.get("inner", []) if each["kind"] == "ConstantExpr"]
                value = int(given[0]) if given else value + 1
                yield f"constant {constant['name']} {value}"
        elif name.startswith("us_") and node["kind"] == "RecordDecl":
            members = [each for each in inner if each["kind"] == "FieldDecl"]
            if members and members[0]["type"]["qualType"] != "size_t" and not MAY_GROW.fullmatch(name):
                yield f"closed {name} at {len(members)} members"
            for number, member in enumerate(members):
                yield f"member {name} {number:02} {member['name']}: {member['type']['qualType']}"
        elif name.startswith("us_"):
            yield f"{'function' if node['kind'] == 'FunctionDecl' else 'type'} {name}: {node['type']['qualType']}"
    for name, value in re.findall(r"#define (US_\w+) (\d.*)", output(*clang, "-E", "-dM", input=source)):
        yield f"constant {name} {value}"
    for path in INCLUDE.glob("*/*.h"):
        yield f"header {path.name}"


def symbols(build):
    for library in "understudy", "understudy-lab":
        for line in output("nm", "--dynamic", "--defined-only", build / f"lib{library}.so.1").splitlines():
            yield f"symbol {library} {line.split()[-1]}"


def command_line(program):
    overview = output(program, "help")
    for command in re.findall(r"^  (?!help)(\w+) ", overview.split("Games:")[0], re.M):
        for letter, flag, value in re.findall(r"^  (-\w, )?(--[\w-]+)( \S)?", output(program, "help", command), re.M):
            yield f"flag {command} {letter}{flag}{' VALUE' if value else ''}"
    for command, flag, words in re.findall(r"(\w+):(--[\w-]+)\) words='(.*)'", output(program, "help", "completion")):
        yield from (f"word {command} {flag} {word}" for word in words.split())
    for topic in re.sub(r"Topics:|commands|man\b|completion", "", overview.split("Games:")[1].split("\n\n")[0]).split():
        text = output(program, "help", topic)
        yield from (f"setting {topic} {name}" for name in re.findall(r"^\| ([a-z][\w.]*) ", text, re.M))
        yield from (f"bot {topic} {name}" for name in re.findall(r"^  ([a-z]+)  ", text, re.M))


def surface(build):
    return {*declarations(), *symbols(build), *command_line(build / "understudy")}


if __name__ == "__main__":
    print("\n".join(sorted(surface(Path(sys.argv[1])))))
