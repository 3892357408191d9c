"""Reads sheets back, as docs/sheet-formats.md describes them."""
from typing import NamedTuple

import art

HEADER = dict(format=1, time_digits=1, step_digits=1, cell_digits=1, width=2, height=2, columns=2, data_rows=2,
              loops=6, duration=6, steps=4, entries=4, page=2, pages=2, checksum=4)


class Page(NamedTuple):
    header: dict
    entries: list  # (start, step, the frame's picture or None)


def read_page(image):
    texels = list(image.getdata())
    data = iter(texels[5:image.width - 5] + texels[image.width:])

    def number(digits):
        found = [next(data) for _ in range(digits)]
        assert all(texel[1:] == (90, 195, 11) and texel[0] % 17 == 0 for texel in found)
        return int("".join(f"{texel[0] // 17:x}" for texel in found), 16)

    header = {name: number(digits) for name, digits in HEADER.items()}
    width, height, columns = header["width"] + 1, header["height"] + 1, header["columns"] + 1
    entries = []
    for _ in range(header["entries"]):
        start, step, cell = (number(header[f"{name}_digits"]) for name in ("time", "step", "cell"))
        x, y = (cell - 1) % columns * width, header["data_rows"] + (cell - 1) // columns * height
        entries.append((start, step, image.crop((x, y, x + width, y + height)) if cell else None))
    return Page(header, entries)


def step_pictures(images):
    """What each step of a timeline shows. Exactly one page must show it."""
    pages, pictures = [read_page(image) for image in images], []
    for step in range(pages[0].header["steps"]):
        current = [[picture for _, first, picture in page.entries if first <= step][-1] for page in pages]
        [shown] = [picture for picture in current if picture]
        pictures.append(shown)
    return pictures


def cells(image, width, height=None):
    height = height or width
    return [image.crop((x, y, x + width, y + height))
            for y in range(0, 257 - height, height) for x in range(0, 257 - width, width)]


def numbers(pictures):
    """The colour number in the middle of each picture."""
    known = {art.color(number): number for number in reversed(range(2000))}
    return [known[picture.getpixel((picture.width // 2, picture.height // 2))] for picture in pictures]
