"""Times the ratings beside openskill. usage: ratings.py BUILD_FOLDER PEERS_PYTHON"""

import math
import random
import sys
from pathlib import Path

from analysis import Rows, measure, verdict

PLAYERS, MATCHES = 1000, 200000


def main(build: Path, python: str) -> None:
    chance = random.Random(1)
    rows: Rows = [[float(player) for player in sorted(chance.sample(range(PLAYERS), 2),
                                                      key=lambda player: chance.gauss(player, PLAYERS / 4))]
                  for _ in range(MATCHES)]
    peer, = measure([python, "-B", Path(__file__).with_name("peers.py")], "ratings", rows)
    ours = measure([build / "bench/rate"], "ratings", rows)
    print(f"{MATCHES:,} matches among {PLAYERS:,} players, one thread")
    for timing in [peer, *ours]:
        print(f"  {timing.name:18}{MATCHES / timing.seconds:12,.0f} a second{peer.seconds / timing.seconds:8.0f} times")
    print(f"  50 times: {verdict(all(peer.seconds >= 50 * timing.seconds for timing in ours))}; "
          f"weng-lin agrees with it: {verdict(math.isclose(ours[0].figure, peer.figure, rel_tol=1e-8))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
