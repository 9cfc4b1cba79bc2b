"""Renders footage of a board through ffmpeg, as a poor camera would film it. No real camera is involved."""

import math
import subprocess
from pathlib import Path
from typing import Iterable

Point = tuple[float, float]
Disc = tuple[Point, float, tuple[int, int, int]]  # Its place on the board and its radius, as shares; and its colour.

WIDTH, HEIGHT, RATE = 400, 300, 30
RED, GREEN, BLUE, YELLOW = (200, 45, 40), (40, 165, 75), (40, 75, 200), (230, 205, 45)
WOOD, DESK = (222, 196, 150), (120, 120, 126)
# Dark towards one side and the rim, and flickering; out of focus; and grainy.
POOR_CAMERA = ("vignette=angle=0.8:x0=w*0.55,eq=brightness=0.04*sin(5*t):eval=frame,gblur=sigma=1.3,"
               "noise=alls=16:allf=t")


def pixel_of(place: Point, time: float) -> Point:
    """The camera looks from behind the near edge, is a little askew, and sways."""
    x, y = place[0] - 0.5, place[1] - 0.5
    depth = 1 - 0.22 * y + 0.04 * x
    return (WIDTH / 2 + (290 * x + 12 * y) / depth + 4 * math.sin(1.7 * time),
            HEIGHT / 2 - 12 + (215 * y - 10 * x) / depth + 3 * math.sin(2.3 * time))


def paint(frame: bytearray, centre: Point, radius: float, colour: tuple[int, int, int]) -> None:
    for y in range(max(int(centre[1] - radius) - 1, 0), min(int(centre[1] + radius) + 2, HEIGHT)):
        for x in range(max(int(centre[0] - radius) - 1, 0), min(int(centre[0] + radius) + 2, WIDTH)):
            cover, at = min(max(radius + 0.5 - math.dist((x, y), centre), 0), 1), 3 * (y * WIDTH + x)
            if cover:
                frame[at:at + 3] = (round(old + cover * (new - old)) for old, new in zip(frame[at:at + 3], colour))


def film(path: Path, frames: Iterable[list[Disc]], marks: tuple[int, int, int] = GREEN) -> None:
    """Each corner of the board has a mark, which lies under the frame's discs."""
    rows = [bytes(DESK) * 35 + bytes(WOOD if 25 < y < HEIGHT - 20 else DESK) * (WIDTH - 70) + bytes(DESK) * 35
            for y in range(HEIGHT)]
    corners: list[Disc] = [((x, y), 0.025, marks) for x in (0, 1) for y in (0, 1)]
    video = bytearray()
    for number, discs in enumerate(frames):
        frame = bytearray().join(rows)
        for place, radius, colour in corners + discs:
            paint(frame, pixel_of(place, number / RATE), 270 * radius, colour)
        video += frame
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{WIDTH}x{HEIGHT}",
                    "-r", str(RATE), "-i", "-", "-vf", f"format=yuv420p,{POOR_CAMERA}", "-c:v", "mpeg4", "-q:v", "4",
                    f"file:{path}"], input=video, check=True)
