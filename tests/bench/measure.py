"""Times commands, compares the pictures in two packs, and prints the results."""
import io
import json
import math
import os
import statistics
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat
from sheets import step_pictures


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float
    memory: int  # bytes at the peak
    size: int  # bytes of the zip


def run(command: list[str], result: Path) -> Cost:
    """GNU time gives the peak memory, as a child of this script would start with the script's own."""
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(["/usr/bin/time", "-f", "%M", "-o", peak.name, *command], stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        if status:
            errors.seek(0)
            raise SystemExit(f"{command[0]} failed:\n{errors.read()}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) * 1024, result.stat().st_size)


def typical(costs: list[Cost]) -> Cost:
    """The median times and the highest peak."""
    return Cost(statistics.median(c.wall for c in costs), statistics.median(c.cpu for c in costs),
                max(c.memory for c in costs), costs[-1].size)


def squared_error(original: Image.Image, reduced: Image.Image) -> tuple[float, int]:
    """Its sum and the number of samples, over premultiplied RGBA, which is what reaches the screen."""
    a, b = original.convert("RGBa"), reduced.convert("RGBa")
    channels = [ImageChops.difference(x, y) for x, y in zip(a.split(), b.split())]
    return sum(ImageStat.Stat(channel).sum2[0] for channel in channels), 4 * a.width * a.height


def timelines(dist: Path) -> Iterator[list[Image.Image]]:
    """What each animation of an output folder shows at each step."""
    with zipfile.ZipFile(dist / "emoji.zip") as pack:
        for animation in json.loads((dist / "emoji.json").read_bytes())["animations"]:
            yield step_pictures([Image.open(io.BytesIO(pack.read(page))).convert("RGBA")
                                 for page in animation["textures"]])


def decibels(lossless: Path, reduced: Path) -> list[float]:
    """The PSNR of each animation, given two output folders."""
    results = []
    for a, b in zip(timelines(lossless), timelines(reduced)):
        errors, samples = zip(*map(squared_error, a, b))
        results.append(10 * math.log10(255 ** 2 * sum(samples) / sum(errors)) if any(errors) else math.inf)
    return results


def print_table(heads: list[str], rows: Iterable[list[str]]) -> None:
    """In Markdown, with every column but the first set right."""
    print("", f"| {' | '.join(heads)} |", "|---|" + "--:|" * (len(heads) - 1), sep="\n")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
