"""Draws the browser tests' pictures in the folder that is given. A frame is known by its flat colour."""
import json
import random
import sys
import zipfile
from pathlib import Path

from PIL import Image

COLORS = ["red", "lime", "blue", "yellow"]
SIDE = 16


def flat(color, size=(SIDE, SIDE)):
    return Image.new("RGB", size, color)


def patched(picture, color, box):
    picture.paste(color, box)
    return picture


def save_gif(path, frames, duration):
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=duration, loop=0)


def main(folder):
    frames = [flat(color) for color in COLORS]
    save_gif(folder / "even.gif", frames, 500)
    # In true colour, each frame fills a glyph.
    noise = [Image.frombytes("RGB", (200, 200), random.Random(seed).randbytes(120000)) for seed in range(4)]
    save_gif(folder / "noise.gif", noise, 500)
    save_gif(folder / "uneven.gif", frames, [1000, 200, 300, 500])
    save_gif(folder / "long.gif", [flat((6 * number, 0, 90)) for number in range(37)], 150)
    save_gif(folder / "boxed.gif", [patched(flat("white", (32, 32)), color, (8, 8, 24, 24)) for color in COLORS], 500)
    # Too wide for one glyph. Its right half is one colour ahead of its left.
    halves = zip(COLORS, COLORS[1:] + COLORS[:1])
    save_gif(folder / "banner.gif", [patched(flat(a, (400, 60)), b, (200, 0, 400, 60)) for a, b in halves], 500)
    for number, frame in zip([1, 2, 10, 11], frames):
        frame.save(folder / f"frame{number}.png")
    patched(Image.new("RGBA", (32, 32)), "red", (4, 4, 12, 12)).save(folder / "margins.png")
    flat("yellow", (40, 40)).save(folder / "large.png")
    patched(flat("red", (128, 64)), "blue", (64, 0, 128, 64)).save(folder / "badge.png")
    sheet = Image.new("RGB", (2 * SIDE, 2 * SIDE))
    for cell, frame in enumerate(frames):
        sheet.paste(frame, (cell % 2 * SIDE, cell // 2 * SIDE))
    sheet.save(folder / "square.png")
    with zipfile.ZipFile(folder / "server.zip", "w") as base:
        base.writestr("pack.mcmeta", json.dumps({"pack": {"pack_format": 46, "description": "Ours"}}))
        base.write(folder / "frame1.png", "assets/minecraft/textures/item/ruby.png")


def many(folder, count):
    folder.mkdir()
    for number in range(count):
        flat((number % 250, number // 250 * 200, 90)).save(folder / f"e{number}.png")


if len(sys.argv) > 2:
    many(Path(sys.argv[1]), int(sys.argv[2]))
else:
    main(Path(sys.argv[1]))
