"""Draws the browser tests' pictures in the folder that is given. Each frame is one flat colour."""
import sys
from pathlib import Path

from PIL import Image

COLORS = ["red", "lime", "blue", "yellow"]
SIDE = 16


def flat(color):
    return Image.new("RGB", (SIDE, SIDE), color)


def main(folder):
    frames = [flat(color) for color in COLORS]
    frames[0].save(folder / "even.gif", save_all=True, append_images=frames[1:], duration=500, loop=0)
    frames[0].save(folder / "uneven.gif", save_all=True, append_images=frames[1:],
                   duration=[1000, 200, 300, 500], loop=0)
    for number, frame in zip([1, 2, 10, 11], frames):
        frame.save(folder / f"step{number}.png")
    sheet = Image.new("RGB", (2 * SIDE, 2 * SIDE))
    for cell, frame in enumerate(frames):
        sheet.paste(frame, (cell % 2 * SIDE, cell // 2 * SIDE))
    sheet.save(folder / "square.png")
    (folder / "many").mkdir()
    for number in range(500):
        flat((number % 250, number // 250 * 200, 90)).save(folder / "many" / f"e{number}.png")


main(Path(sys.argv[1]))
