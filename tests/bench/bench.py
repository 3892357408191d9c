"""Runs packgen beside the classic recipe and ffmpeg on a folder of GIFs, for docs/dev/performance.md's tables."""
import argparse
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import Cost, decibels, print_table, run, typical
from projects import Project, gifs_in

HERE = Path(__file__).parent
MIB = 1 << 20
SLOW_RUNS = 3

BARE, AS_INIT, LOSSLESS = "No keys", "`trim: auto`", "`colors: lossless`"
DEFAULTS = {BARE: "", AS_INIT: "trim: auto", LOSSLESS: "colors: lossless", "Grid": "g: 20", "Sprite": "mode: sprite"}


def peer(command: list[str], gifs: list[Path], scratch: Path) -> Cost:
    result = scratch / "peer.zip"
    return run([*command, str(result), *map(str, gifs)], result)


def cold_builds(projects: dict[str, Project], gifs: list[Path], scratch: Path, runs: int) -> dict[str, Cost]:
    """They take turns, so that a machine whose speed drifts treats all alike."""
    costs: dict[str, list[Cost]] = {name: [] for name in ("Classic recipe", "ffmpeg", *projects)}
    costs["ffmpeg"].append(peer([str(HERE / "ffmpeg_recipe.sh")], gifs, scratch))
    for _ in range(runs):
        costs["Classic recipe"].append(peer([sys.executable, str(HERE / "classic_recipe.py")], gifs, scratch))
        for name, project in projects.items():
            costs[name].append(project.cold(1))
    return {name: typical(each) for name, each in costs.items()}


def print_cold_builds(costs: dict[str, Cost]) -> None:
    classic = costs["Classic recipe"]
    print_table(["Cold build", "Wall s", "CPU s", "Peak MiB", "Zip KiB", "Times the recipe's speed", "Of its zip"], [
        [name, f"{cost.wall:.2f}", f"{cost.cpu:.2f}", f"{cost.memory / MIB:.0f}", f"{cost.size / 1024:.0f}",
         f"{classic.wall / cost.wall:.1f}", f"{cost.size / classic.size:.3f}"] for name, cost in costs.items()])


def print_timelines(projects: dict[str, Project]) -> None:
    rows = []
    for name, project in projects.items():
        report = json.loads((project.dist / "emoji.json").read_bytes())
        whole = [animation for animation in report["animations"] if not animation["given_up"]]
        rows.append([name, str(len(whole)), str(sum(len(animation["text"]) == 1 for animation in whole)),
                     f"{report['atlas_bytes'] / MIB:.1f}"])
    print_table(["Timelines", "Every frame at full size", "And in one glyph", "Video memory MiB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packgen", type=Path)
    parser.add_argument("corpus", type=Path, help="a folder of GIFs")
    parser.add_argument("--runs", type=int, default=7, help="of each build; the median counts")
    options = parser.parse_args()
    gifs, runs = gifs_in(options.corpus), options.runs
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        projects = {name: Project(options.packgen, scratch / str(number), gifs, defaults)
                    for number, (name, defaults) in enumerate(DEFAULTS.items())}
        costs = cold_builds(projects, gifs, scratch, runs)
        print_cold_builds(costs)
        print_timelines({name: projects[name] for name in (BARE, AS_INIT, LOSSLESS)})
        quality = decibels(projects[LOSSLESS].dist, projects[BARE].dist)
        print_table(["Against the lossless build", "Least dB", "Median dB"],
                    [[BARE, f"{min(quality):.1f}", f"{statistics.median(quality):.1f}"]])
        rows = []
        for name in BARE, "Grid":
            cold, again = costs[name], projects[name].rebuild(runs)
            large = Project(options.packgen, scratch / "large", gifs, DEFAULTS[name], copies=10)
            many = large.cold(min(runs, SLOW_RUNS))
            shutil.rmtree(large.folder)
            rows += [[f"{name}: {job}", f"{cost.wall:.3f}", f"{cost.memory / MIB:.0f}", f"{cost.wall / cold.wall:.0%}"]
                     for job, cost in (("one file changed", again), ("ten times the GIFs", many))]
        print_table(["Other builds", "Wall s", "Peak MiB", "Of the cold build's time"], rows)


if __name__ == "__main__":
    main()
