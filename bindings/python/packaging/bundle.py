"""Puts the libraries that ours needs beside it, with patchelf, so that a wheel needs none of the system's."""

from __future__ import annotations

import re
import shutil
import subprocess
from pathlib import Path

# Every Linux has these (PEP 600).
SYSTEM = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so")


def _output(*words: str | Path) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def _needs(library: Path) -> dict[str, str]:
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", _output("ldd", library), re.MULTILINE)
    return {name: path for name, path in found if not SYSTEM.match(name)}


def _copy_licence(path: Path, folder: Path) -> None:
    """From Debian's package, which may list the file under /lib or /usr/lib."""
    package = _output("dpkg-query", "--search", f"*/{path.parent.name}/{path.name}").split(":")[0]
    shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt")


def bundle(library: Path, loaded: dict[str, str], licences: Path) -> None:
    """`loaded` has the names and paths of those that it loads by name, and is not linked to."""
    linked = _needs(library)
    for path in loaded.values():
        linked |= _needs(Path(path))
    # Under its usual name, our copy of SQLite would stand in for the one that Python's own module needs.
    renamed = {name: name.replace(".so", "-understudy.so", 1) for name in linked}
    changes = [word for name, new in renamed.items() for word in ("--replace-needed", name, new)]
    for name, path in (linked | loaded).items():
        copy = Path(shutil.copy(path, library.with_name(renamed.get(name, name))))
        _copy_licence(Path(path).resolve(), licences)
        _output("patchelf", "--set-soname", copy.name, copy)
    for each in library.parent.glob("*.so*"):
        _output("patchelf", *changes, each)
        _output("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", each)
