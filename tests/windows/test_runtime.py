"""The runtime as a Windows game takes it. MSVC is not at hand, so Clang's mode for it stands in."""

import os
import re
import subprocess
from pathlib import Path

from harness import Case, main

SOURCES = sorted(Path("src/runtime").rglob("*.c"))
HEADERS = sorted(set(Path("include/understudy").glob("*.h")) - {Path("include/understudy/lab.h")})
TOOLS = "x86_64-w64-mingw32-"
BUILD = Path("build/windows-runtime").resolve()
# What Clang takes in any mode, and MSVC does not.
LACKED = r"__attribute|__builtin|typeof|__int128|_Atomic|_Complex|max_align_t|aligned_alloc|\[static |\bM_PI"


def run(*words, **options):
    done = subprocess.run([*map(str, words)], text=True, capture_output=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Runtime(Case):
    @classmethod
    def setUpClass(cls):
        run(
            "cmake",
            "-B",
            BUILD,
            "--toolchain",
            "cmake/windows/toolchain.cmake",
            "-DUNDERSTUDY_LAB=OFF",
            "-DUNDERSTUDY_TESTS=ON",
            "-DUNDERSTUDY_STRICT=ON",
            "-DCMAKE_C_FLAGS_RELEASE=-O0",
        )
        run("cmake", "--build", BUILD, "--parallel", os.cpu_count())

    def test_the_pinned_hash_is_that_of_every_other_build(self):
        self.assertEqual(run("wine", BUILD / "tests/pin.exe"), Path("tests/determinism/pinned.txt").read_text())

    def test_the_dll_exports_what_the_headers_declare_and_no_more(self):
        declared = re.findall(r"^US_API [^(]*?(\w+)\(", "".join(path.read_text() for path in HEADERS), re.M)
        exported = re.findall(r"^\t\[ *\d+\] (\w+)$", run(TOOLS + "objdump", "-p", BUILD / "understudy.dll"), re.M)
        self.assertGreater(len(declared), 50)
        self.assertEqual(sorted(exported), sorted(declared))

    def test_a_game_that_includes_windows_h_first_plays_through_the_dll(self):
        headers = [word for path in HEADERS for word in ("-include", path)]
        run(TOOLS + "gcc-posix", "-Werror", "-DUNDERSTUDY_DLL", "-Iinclude", "-include", "windows.h", *headers,
            "examples/embed/playtest.c", BUILD / "understudy.dll", "-o", BUILD / "game.exe")
        self.assertIn("100 of 100 runs", run("wine", BUILD / "game.exe"))

    def test_it_uses_nothing_that_msvc_lacks(self):
        # Microsoft's headers are not at hand either. Those for WebAssembly have just the standard's names.
        library = "-isystem /usr/include/wasm32-wasi -D__wasi_api_h -D__DEFINED_size_t -include stddef.h".split()
        strict = "-std=c17 -pedantic-errors -Wgnu -Wvla -Werror -Wno-literal-range".split()
        run("clang", "--target=x86_64-pc-windows-msvc", "-fsyntax-only", *library, *strict, "-DUNDERSTUDY_BUILDING_DLL",
            "-Iinclude", "-Isrc", f"-I{BUILD}/embedded", *SOURCES)
        text = "".join(path.read_text() for path in [*SOURCES, *Path("src/runtime").rglob("*.h"), *HEADERS])
        seen = run("cpp", "-undef", "-fdirectives-only", "-nostdinc", "-w", "-D_MSC_VER", "-D_WIN32",
                   input=re.sub(r"(?m)^#(include|pragma).*", "", text))
        self.assertEqual(re.findall(LACKED, re.sub(r"(?s)/\*.*?\*/", "", seen)), [])


if __name__ == "__main__":
    main()
