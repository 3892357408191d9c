"""Reads sheets back, as docs/reference/sheet-formats.md describes them."""
from functools import cache
from typing import NamedTuple

from PIL import Image

import art

HEADER = dict(format=1, time_digits=1, step_digits=1, cell_digits=1, width=2, height=2, columns=2, data_rows=2,
              loops=6, duration=6, steps=4, entries=4, page=2, pages=2, checksum=4)


class Page(NamedTuple):
    header: dict
    entries: list  # (start, step, the frame's picture or None)


def read_format_1(image):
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


def words_of(texels):
    return [red | green << 8 | blue << 16 for red, green, blue, _ in texels]


def read_format_2(image):
    texels = list(image.getdata())
    words = words_of(texels[-image.width:])
    assert words[1] == 0x023DE5 and texels[-1] == (image.width - 1, image.height - 1, 167, 0)
    box = words[2] >> 8 & 255, words[2] >> 16
    rows = [texels[y * image.width + (box[0] if y < box[1] else 0):(y + 1) * image.width]
            for y in range(1, image.height - 1)]
    data = b"".join(bytes(texel[:3]) for row in rows for texel in row)

    def item(column, index):
        address, bits = words[column] & 0xFFFF, words[column] >> 16
        at, skipped = divmod(address * 24 + index * bits, 8)
        return int.from_bytes(data[at:at + 5], "little") >> skipped & (1 << bits) - 1 if bits else index

    header = dict(format=2, box=box, width=words[4], height=words[21], top=words[19], loops=words[15],
                  duration=words[16], steps=words[17], entries=words[18], frames=words[20], page=words[22] & 255,
                  pages=words[22] >> 8, provider_height=words[23])
    size, group, block = (words[4], words[5]), *((words[at] & 0xFFFF, words[at] >> 16) for at in (6, 7))
    across, down = (-(-size[axis] // (group[axis] * block[axis])) for axis in (0, 1))
    color = cache(lambda value: (item(11, value) | (255 << 24 if words[10] >> 16 == 24 else 0)).to_bytes(4, "little"))

    def grid(cell_picture, first, count, cell_size):
        whole = Image.new("RGBA", (count[0] * cell_size[0], count[1] * cell_size[1]))
        for at in range(count[0] * count[1]):
            whole.paste(cell_picture(first + at), (at % count[0] * cell_size[0], at // count[0] * cell_size[1]))
        return whole

    @cache
    def block_picture(number):
        area = block[0] * block[1]
        return Image.frombytes("RGBA", block, b"".join(color(item(10, number * area + at)) for at in range(area)))

    @cache
    def group_picture(number):
        return grid(lambda at: block_picture(item(9, at)), number * group[0] * group[1], group, block)

    @cache
    def frame_picture(number):
        return grid(lambda at: group_picture(item(8, at)), (number - 1) * across * down, (across, down),
                    (group[0] * block[0], group[1] * block[1])).crop((0, 0, *size)) if number else None

    return Page(header, [(item(12, at), item(13, at), frame_picture(item(14, at))) for at in range(words[18])])


def read_page(image):
    """A page of either format, or the plain glyph of a single frame."""
    last = image.getpixel((image.width - 1, image.height - 1))
    if last == (167, 61, 229, 19):
        return read_format_1(image)
    if last[2:] == (167, 0):
        return read_format_2(image)
    picture = image.copy()
    picture.putdata([texel if texel[3] > 1 else art.CLEAR for texel in image.getdata()])
    return Page(dict(format=None, steps=1), [(0, 0, picture)])


def still_of(image):
    """What a page shows without the shader."""
    return image.crop((0, 0, *read_page(image).header["box"]))


def step_pictures(images):
    """What each step of a timeline shows. Exactly one page must show each band of it."""
    pages, pictures = [read_page(image) for image in images], []
    for step in range(pages[0].header["steps"]):
        current = [[picture for _, first, picture in page.entries if first <= step][-1] for page in pages]
        bands = [(page.header.get("top", 0), picture) for page, picture in zip(pages, current) if picture]
        whole, top = Image.new("RGBA", (bands[0][1].width, sum(band.height for _, band in bands))), 0
        for band_top, band in bands:
            assert band_top == top
            whole.paste(band, (0, top))
            top += band.height
        pictures.append(whole)
    return pictures


def cells(image, width, height=None):
    height = height or width
    return [image.crop((x, y, x + width, y + height))
            for y in range(0, 257 - height, height) for x in range(0, 257 - width, width)]


def numbers(pictures):
    """The colour number in the middle of each picture."""
    known = {art.color(number): number for number in reversed(range(2000))}
    return [known[picture.getpixel((picture.width // 2, picture.height // 2))] for picture in pictures]
