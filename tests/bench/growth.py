"""Usage: growth.py PACKGEN [CASE...]

Times jobs that could easily be quadratic at two sizes, one ten times the other. Fails if the larger takes more than
twelve times as long.
"""
import contextlib
import io
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

MOST_GROWTH = 12
RUNS = 5
PACKGEN = os.path.abspath(sys.argv[1])

# Sets up a job of a size in a folder, and returns how many seconds it took.
Case = Callable[[Path, int], float]


def picture(number: int, size: tuple[int, int] = (8, 8), kind: str = "GIF") -> bytes:
    out = io.BytesIO()
    Image.new("RGB", size, (number % 256, number // 256, 99)).save(out, kind)
    return out.getvalue()


def write(path: Path, data: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(data, bytes):
        data = (data if isinstance(data, str) else json.dumps(data)).encode()
    path.write_bytes(data)


def write_gifs(folder: Path, count: int) -> None:
    for number in range(count):
        write(folder / f"e{number}_.gif", picture(number))


def processor_time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(folder: Path, *words: str) -> float:
    """In processor time, which waiting for the disk or for other programs does not change."""
    start = processor_time_of_children()
    subprocess.run([PACKGEN, *words], cwd=folder, check=True, capture_output=True)
    return processor_time_of_children() - start


def outputs_with_no_record(folder: Path, size: int) -> float:
    write_gifs(folder, size)
    write(folder / "manifest.yml", ["*.gif"])
    timed(folder, "build", ".", "--no-cache")
    shutil.rmtree(folder / "dist/.packgen")
    write(folder / "manifest.yml", [{"gif": "*.gif", "size": 4}])
    return timed(folder, "build", ".", "--no-cache")


def a_pattern_for_each_entry(folder: Path, size: int) -> float:
    write_gifs(folder, size)
    write(folder / "manifest.yml", [f"e{number}_*.gif" for number in range(size)])
    return timed(folder, "build", ".", "--no-cache")


def states_of_one_sheet(folder: Path, size: int) -> float:
    write(folder / "sheet.png", picture(1, (128, 32 * size), "PNG"))
    states = {f"s{row}": {"row": row} for row in range(size)}
    write(folder / "manifest.yml", [{"sheet": "sheet.png", "cell": "32x32", "states": states}])
    return timed(folder, "build", ".")


def frames_of_one_gif(folder: Path, size: int) -> float:
    """Each frame is blurred noise, so that nothing repeats and the larger job needs many pages."""
    noise = random.Random(size).randbytes
    frames = [Image.frombytes("L", (8, 8), noise(64)).resize((128, 128), Image.BICUBIC) for _ in range(size)]
    frames[0].save(folder / "long.gif", save_all=True, append_images=frames[1:], duration=20)
    write(folder / "manifest.yml", ["long.gif"])
    return timed(folder, "build", ".", "--no-cache")


def merged_states(folder: Path, size: int) -> float:
    write_gifs(folder, 1)
    states = "".join(f"  s{number}: {{}}\n" for number in range(size))
    write(folder / "manifest.yml",
          f"x-all: &all\n{states}animations:\n- gif: e0_.gif\n  states: {{<<: *all, own: {{}}}}")
    return timed(folder, "build", ".", "--no-cache")


def verify_with_many_includes(folder: Path, size: int) -> float:
    write_gifs(folder, 1)
    write(folder / "manifest.yml", ["*.gif"])
    timed(folder, "build", ".")
    shutil.unpack_archive(folder / "dist/emoji.zip", folder / "pack")
    shaders = folder / "pack/assets/minecraft/shaders"
    for number in range(size):
        write(shaders / f"include/part{number}.glsl", f"const int part{number} = 0;\n")
    with open(shaders / "core/rendertype_text.vsh", "a") as shader:
        shader.writelines(f"#moj_import <part{number}.glsl>\n" for number in range(size))
    shutil.make_archive(str(folder / "pack"), "zip", folder / "pack")
    return timed(folder, "verify", "pack.zip")


def preview_with_many_warnings(folder: Path, size: int) -> float:
    write(folder / "square.png", picture(1, kind="PNG"))
    write(folder / "manifest.yml", "".join(f"- {{sheet: square.png, name: e{number}_}}\n" for number in range(size)))
    return timed(folder, "preview", ".")


@contextlib.contextmanager
def studio(folder: Path) -> Iterator[Callable[..., Any]]:
    """Gives a function that sends a request, as a POST if it has a body."""
    with subprocess.Popen([PACKGEN, "studio", "project", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.DEVNULL,
                          env={**os.environ, "XDG_STATE_HOME": str(folder / "state")}) as process:
        assert process.stdout
        address = next(word for line in process.stdout for word in line.split() if word.startswith("http://"))
        key = urllib.parse.parse_qs(urllib.parse.urlsplit(address).query)["key"][0]

        def send(path: str, body: bytes | None = None) -> Any:
            request = urllib.request.Request(urllib.parse.urljoin(address, path), body, {"X-Packgen-Key": key})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
                return json.load(reply)
        try:
            yield send
        finally:
            process.terminate()


def studio_with_like_named_files(folder: Path, size: int) -> float:
    write(folder / "project/manifest.yml", "animations: []")
    files = {f"drop/{number}/same.gif": picture(number) for number in range(size)}
    with studio(folder) as send:
        revision = send("/api/state")["revision"]
        for path, data in files.items():
            send(f"/api/upload/{path}", data)
        start = time.perf_counter()
        state = send("/api/add", json.dumps({"revision": revision, "files": list(files), "as": "gif"}).encode())
        assert sum(part["animation"] is not None for part in state["parts"]) == size
        return time.perf_counter() - start


def studio_with_faulty_entries(folder: Path, size: int) -> float:
    write_gifs(folder / "project", 1)
    write(folder / "project/manifest.yml",
          "".join(f"- {{gif: e0_.gif, name: e{n}_, height: x}}\n" for n in range(size)))
    start = time.perf_counter()
    with studio(folder) as send:
        assert send("/api/state")["project"]["errors"] >= size
        return time.perf_counter() - start


CASES: dict[Case, int] = {
    frames_of_one_gif: 3000,
    outputs_with_no_record: 2000, a_pattern_for_each_entry: 3000, states_of_one_sheet: 500, merged_states: 5000,
    verify_with_many_includes: 5000, preview_with_many_warnings: 5000, studio_with_like_named_files: 3000,
    studio_with_faulty_entries: 5000,
}


def typical_time(case: Case, size: int) -> float:
    def once() -> float:
        with tempfile.TemporaryDirectory() as folder:
            return case(Path(folder), size)
    return statistics.median(once() for _ in range(RUNS))


def main() -> int:
    print("\n| Job | Size | Time at a tenth | Time | Growth |\n|---|--:|--:|--:|--:|")
    worst = 0.0
    for case, size in CASES.items():
        if case.__name__ in sys.argv[2:] or not sys.argv[2:]:
            small, large = typical_time(case, size // 10), typical_time(case, size)
            worst = max(worst, large / small)
            print(f"| {case.__name__.replace('_', ' ').capitalize()} | {size:,} | {1000 * small:.0f} ms | "
                  f"{1000 * large:.0f} ms | {large / small:.1f} times |", flush=True)
    return int(worst > MOST_GROWTH)


sys.exit(main())
