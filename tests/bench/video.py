"""Measures what `add` makes of a video sticker as Telegram has them: 3 seconds of VP9 at 512 pixels, with alpha."""
import argparse
import itertools
import subprocess
import tempfile
from pathlib import Path

from measure import Cost, print_table, run, typical
from PIL import Image, ImageSequence
from projects import gifs_in

SIDE, RATE, SECONDS = 512, 30, 3


def make_sticker(gif: Path, video: Path) -> None:
    with Image.open(gif) as source:
        frames = [frame.convert("RGBA").resize((SIDE, SIDE), Image.Resampling.BICUBIC).tobytes()
                  for frame in itertools.islice(ImageSequence.Iterator(source), RATE * SECONDS)]
    subprocess.run(["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{SIDE}x{SIDE}",
                    "-r", str(RATE), "-i", "-", "-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-b:v", "600k",
                    "-deadline", "realtime", "-cpu-used", "8", str(video)], check=True,
                   input=b"".join(itertools.islice(itertools.cycle(frames), RATE * SECONDS)))


def add(packgen: Path, video: Path) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "manifest.yml").write_text("animations:\n")
        (folder / video.name).write_bytes(video.read_bytes())
        quietly = ["sh", "-c", 'exec "$@" >/dev/null', "sh"]
        return run([*quietly, str(packgen.resolve()), "add", name, str(folder / video.name)],
                   (folder / video.name).with_suffix(".apng"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a GIF to make the sticker from, or a folder whose largest is taken")
    parser.add_argument("packgen", type=Path, nargs="+", help="one or more programs, which take turns")
    parser.add_argument("--runs", type=int, default=3, help="the median counts")
    options = parser.parse_args()
    gif = options.corpus if options.corpus.is_file() else max(gifs_in(options.corpus), key=lambda g: g.stat().st_size)
    with tempfile.TemporaryDirectory() as scratch:
        video = Path(scratch) / "sticker.webm"
        make_sticker(gif, video)
        turns = [[add(program, video) for program in options.packgen] for _ in range(options.runs)]
    costs = [typical(list(each)) for each in zip(*turns)]
    print_table([f"Adding a video of {gif.name}", "Wall s", "CPU s, with ffmpeg's", "APNG KiB"], [
        [str(program), f"{cost.wall:.2f}", f"{cost.cpu:.2f}", f"{cost.size / 1024:.0f}"]
        for program, cost in zip(options.packgen, costs)])


if __name__ == "__main__":
    main()
