"""Usage: browser.py PACKGEN PAGE CORPUS

Times a build in the one-file page against the program on one thread, and an edit in the studio, both in Chromium.
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import print_table
from projects import Project, gifs_in

WEB = Path(__file__).parents[1] / "web"
RUNS = 5


def output_of(command: list[str | Path], **environment: str) -> str:
    return subprocess.run(command, env={**os.environ, **environment}, stdout=subprocess.PIPE, text=True,
                          check=True).stdout.strip()


def main(packgen: Path, page: Path, corpus: Path) -> None:
    chromium = output_of([WEB / "find-chromium.sh"])
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(packgen, Path(scratch) / "project", gifs_in(corpus), "")
        native = project.cold(RUNS, "-j", "1").wall
        timed = output_of(["node", WEB / "bench_page.js", page, project.folder, str(RUNS)], CHROMIUM=chromium)
    in_page = float(timed.splitlines()[-1])
    [edit_ms] = re.findall(r"shows in (\d+) ms",
                           output_of(["node", WEB / "bench_edit.js", packgen, corpus], CHROMIUM=chromium))
    print_table(["In a browser", "Wall s", "Times the program on one thread"], [
        ["The page: cold build", f"{in_page:.2f}", f"{in_page / native:.1f}"],
        ["The studio: one edit among 1,000 emoji", f"{int(edit_ms) / 1000:.2f}", ""]])


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
