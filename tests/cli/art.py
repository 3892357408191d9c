"""Makes the pictures that the tests feed to packgen. Frame n has the flat colour color(n)."""
import io
import random
import struct
import zlib

from PIL import Image

CLEAR = (0, 0, 0, 0)


def color(number):
    return (20 + number * 37 % 200, 30 + number * 11 % 190, 40 + number // 200 * 3 % 180, 255)


def flat(number, size=(8, 8)):
    return Image.new("RGBA", size, color(number))


def moving(number, size=(16, 16), step=1):
    """A box that has moved `number` steps, as in the frames of an animation."""
    picture = Image.new("RGBA", size)
    picture.paste(color(0), (number * step, 2, number * step + size[0] // 2, size[1] - 2))
    return picture


def noise(seed, size):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3)).convert("RGBA")


def encode(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def animate(frames, kind="GIF", delays=100, **options):
    return encode(frames[0], kind, save_all=True, append_images=frames[1:], duration=delays, loop=0, **options)


def gif(frames=4, size=(8, 8), delays=100):
    """`frames` is a count, or a list of colour numbers. Written by hand, as Pillow merges equal frames."""
    numbers = range(frames) if isinstance(frames, int) else frames
    delays = delays if isinstance(delays, list) else [delays] * len(numbers)
    blank = encode(Image.new("P", size), "GIF", interlace=False, optimize=False)
    descriptor = blank.index(b",\0\0\0\0", 13)
    data = b"GIF89a" + struct.pack("<HHBBB", *size, 0, 0, 0)
    for number, delay in zip(numbers, delays):
        data += b"!\xf9\x04\x04" + struct.pack("<H", delay // 10) + b"\0\0"
        data += b"," + struct.pack("<HHHHB", 0, 0, *size, 0x80) + bytes(color(number)[:3]) * 2
        data += blank[descriptor + 10:-1]
    return data + b";"


def noisy_gif(frames=4, size=(96, 96), seed=0):
    return animate([noise(seed * 1000 + n, size).convert("RGB").quantize(64) for n in range(frames)])


def heavy_gif(frames=4, size=(200, 200), delays=100):
    """Noise that nothing compresses, around a flat middle. With HEAVY's keys, each frame of 200x200 fills a page."""
    pictures = []
    for number in range(frames) if isinstance(frames, int) else frames:
        numbers = random.Random(number)
        frame = Image.frombytes("P", size, numbers.randbytes(size[0] * size[1]))
        frame.putpalette(bytes(color(number)[:3]) + numbers.randbytes(255 * 3))
        frame.paste(0, (size[0] * 3 // 8, size[1] * 3 // 8, size[0] * 5 // 8, size[1] * 5 // 8))
        pictures.append(frame)
    return animate(pictures, delays=delays, optimize=False)


HEAVY = {"size": 200, "colors": "lossless"}


def grid(columns, rows, cell):
    sheet = Image.new("RGBA", (columns * cell[0], rows * cell[1]))
    for number in range(columns * rows):
        sheet.paste(flat(number, cell), (number % columns * cell[0], number // columns * cell[1]))
    return sheet


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_header(size, color_type=6):
    return b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, color_type, 0, 0, 0))


def png_pixels(image):
    rows = (image.crop((0, y, image.width, y + 1)).tobytes() for y in range(image.height))
    return zlib.compress(b"".join(b"\0" + row for row in rows))


def apng(size, frames, hidden=None, key=None):
    """Each frame is (image, (x, y), dispose, blend). `hidden` is the picture for programs without APNG.
    With `key`, the images are RGB and that colour is transparent."""
    data = png_header(size, 2 if key else 6) + png_chunk(b"acTL", struct.pack(">II", len(frames), 0))
    data += png_chunk(b"tRNS", struct.pack(">HHH", *key)) if key else b""
    data += png_chunk(b"IDAT", png_pixels(hidden)) if hidden else b""
    for index, (image, at, dispose, blend) in enumerate(frames):
        data += png_chunk(b"fcTL", struct.pack(">IIIIIHHBB", 2 * index, *image.size, *at, 1, 5, dispose, blend))
        if index or hidden:
            data += png_chunk(b"fdAT", struct.pack(">I", 2 * index + 1) + png_pixels(image))
        else:
            data += png_chunk(b"IDAT", png_pixels(image))
    return data + png_chunk(b"IEND", b"")
