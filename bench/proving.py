"""Times `check` on Freedoom's maps beside their playtests. usage: proving.py BUILD_FOLDER [MAP...]"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FREEDOOM = Path("/usr/share/games/doom")
MAPS = [f"E{episode}M{n}" for episode in range(1, 5) for n in range(1, 10)] + [f"MAP{n:02}" for n in range(1, 33)]


def run(build: Path, command: str, name: str, *words: str) -> tuple[str, float]:
    """What it prints, and its seconds of CPU."""
    wad = FREEDOOM / ("freedoom2.wad" if name.startswith("MAP") else "freedoom1.wad")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([build / "understudy", command, wad, "--level", name, "--json", *words],
                          capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(build: Path, played: list[str]) -> None:
    proofs, seconds = {}, {}
    for name in MAPS:
        printed, seconds[name] = run(build, "check", name)
        proofs[name] = json.loads(printed)["levels"][0]
    slowest = max(MAPS, key=lambda name: seconds[name])
    print(f"Of Freedoom's {len(MAPS)} maps, {sum(p['completable'] is True for p in proofs.values())} are proved "
          f"completable. The shortest way is proved on {sum(p['proved']['shortest'] for p in proofs.values())}, and "
          f"the list of traps on {sum(p['proved']['traps'] for p in proofs.values())}. The median map takes "
          f"{statistics.median(seconds.values()):.2f} s of CPU, and {slowest} the most.\n")
    print("| Map | check | playtest, which includes it | Times as long |\n|---|---|---|---|")
    for name in played or ["E1M1", "MAP01"]:
        with tempfile.TemporaryDirectory() as scratch:
            _, playing = run(build, "playtest", name, "-o", scratch)
        print(f"| {name} | {seconds[name]:.2f} s | {playing:.1f} s | {playing / seconds[name]:.0f}"
              f"{'' if playing > 2 * seconds[name] else ': MISSED'} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
