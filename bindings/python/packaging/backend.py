"""Builds the Python package with CMake: for pip, as PEP 517 asks, and for "make wheel", as a script.

It needs no other Python package, so pip builds it with no index at hand.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bundle import bundle

ROOT = Path(__file__).resolve().parents[3]
SOURCES = "CMakeLists.txt LICENSE pyproject.toml assets bindings cmake docs examples include src tools web".split()
METADATA = """\
Metadata-Version: 2.1
Name: understudy
Version: {version}
Summary: Stand-ins for players: playtests by bots, the analysis of paths, and games for Gymnasium
Requires-Python: >=3.9
Requires-Dist: numpy>=1.23
Provides-Extra: gym
Requires-Dist: gymnasium>=1.1; extra == "gym"
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

"""


def _metadata(version: str) -> str:
    return METADATA.format(version=version) + (ROOT / "docs/python.md").read_text(encoding="utf-8")


def _configure(build: Path) -> None:
    subprocess.run([ROOT / "tools/packages", "check", "build"], check=True)
    parts = [f"-DUNDERSTUDY_{part}=OFF" for part in ("SANDBOX", "SERVER", "LUA", "INSTALL")]
    subprocess.run(["cmake", "-S", str(ROOT), "-B", str(build), "--log-level=WARNING", *parts], check=True)


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(build: Path, destination: Path, bundled: bool) -> str:
    """Makes a wheel of what CMake built. Unless it is `bundled`, it uses this machine's libraries."""
    facts = json.loads((build / "python/build.json").read_text())
    version, system = facts["version"], sysconfig.get_platform().replace("-", "_")
    if bundled:
        system = system.replace("linux", "manylinux_" + platform.libc_ver()[1].replace(".", "_"))
    tag = f"py3-none-{system}"
    name = f"understudy-{version}-{tag}.whl"
    with TemporaryDirectory() as folder:
        package, info = Path(folder, "understudy"), Path(folder, f"understudy-{version}.dist-info")
        shutil.copytree(ROOT / "bindings/python/understudy", package, ignore=shutil.ignore_patterns("__pycache__"))
        library = Path(shutil.copy(build / "python/understudy/libnative.so", package))
        subprocess.run(["strip", library], check=True)
        (info / "licenses").mkdir(parents=True)
        shutil.copy(ROOT / "LICENSE", info / "licenses")
        if bundled:
            bundle(library, dict([facts["assimp"]]), info / "licenses")
        (info / "METADATA").write_text(_metadata(version), encoding="utf-8")
        (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: understudy\nRoot-Is-Purelib: false\nTag: {tag}\n")
        files = {str(path.relative_to(folder)): path for path in sorted(Path(folder).rglob("*")) if path.is_file()}
        with zipfile.ZipFile(destination / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
            for member, path in files.items():
                wheel.write(path, member)
            records = "".join(_record(member, path.read_bytes()) for member, path in files.items())
            wheel.writestr(f"{info.name}/RECORD", f"{records}{info.name}/RECORD,,\n")
    return name


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    with TemporaryDirectory() as build:
        _configure(Path(build))
        subprocess.run(
            ["cmake", "--build", build, "--target", "understudy_python", "--parallel", str(os.cpu_count() or 1)],
            check=True,
        )
        return pack(Path(build), Path(wheel_directory), bundled=False)


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    with TemporaryDirectory() as build:
        _configure(Path(build))
        version = json.loads(Path(build, "python/build.json").read_text())["version"]
        Path(build, "PKG-INFO").write_text(_metadata(version), encoding="utf-8")
        name = f"understudy-{version}"
        with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as archive:
            archive.add(Path(build, "PKG-INFO"), f"{name}/PKG-INFO")
            for part in SOURCES:
                archive.add(ROOT / part, f"{name}/{part}")
    return f"{name}.tar.gz"


if __name__ == "__main__":
    place = Path(sys.argv[1])
    for old in place.glob("understudy-*.whl"):
        old.unlink()
    print(place / pack(place, place, bundled=True))
