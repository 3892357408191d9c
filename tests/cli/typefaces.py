"""Font files for tests: TrueType ones that are made here, and two from Debian's packages."""
import struct
from pathlib import Path

CURVED_TTF = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf")
CURVED_OTF = Path("/usr/share/fonts/opentype/cantarell/Cantarell-Bold.otf")
BLOCK = [(101, 0, 703, 699)]


def glyph(boxes):
    points = [point for left, bottom, right, top in boxes
              for point in ((left, bottom), (left, top), (right, top), (right, bottom))]
    if not points:
        return b""
    xs, ys = zip(*points)
    moves = [now - before for axis in (xs, ys) for before, now in zip((0, *axis), axis)]
    return (struct.pack(f">5h{len(boxes)}HH", len(boxes), min(xs), min(ys), max(xs), max(ys),
                        *range(3, len(points), 4), 0) + b"\1" * len(points) + struct.pack(f">{len(moves)}h", *moves))


def character_map(characters, damaged):
    groups = b"".join(struct.pack(">III", ord(one), ord(one), number) for number, one in enumerate(characters, 1))
    table = struct.pack(">HHIII", 12, 0, 16 + len(groups), 0, len(characters)) + groups
    # FreeType prefers the later of two maps. This one says that it has more groups than it does.
    broken = struct.pack(">HHIII", 12, 0, 16, 0, 1 << 20) if damaged else table
    return struct.pack(">HHHHIHHI", 0, 2, 0, 4, 20, 3, 10, 20 + len(table)) + table + broken


def weights(shapes, widening):
    """Tables for weights from 100, the default, to 600, at which the right side of each box has moved."""
    fvar = struct.pack(">8H4siiiHH", 1, 0, 16, 2, 1, 20, 0, 8, b"wght", 100 << 16, 100 << 16, 600 << 16, 0, 256)
    offsets, data = [0], b""
    for boxes in shapes:
        moves = [0, 0, widening, widening] * len(boxes) + [0] * 4
        packed = struct.pack(f">BB{len(moves)}hB", 0, 0x40 + len(moves) - 1, *moves, 0x80 + len(moves) - 1)
        data += struct.pack(">5H", 1, 10, len(packed), 0xA000, 0x4000) + packed
        offsets.append(len(data))
    start = 20 + 4 * len(offsets)
    gvar = struct.pack(f">4HIHHI{len(offsets)}I", 1, 0, 1, 0, start, len(shapes), 1, start, *offsets) + data
    return {b"fvar": fvar, b"gvar": gvar}


def truetype(letters, advance=800, damaged_map=False, widening=0):
    """A font of 1,000 units. `letters` gives each character its boxes, as (left, bottom, right, top)."""
    characters = sorted(letters)
    shapes = [[], *(letters[one] for one in characters)]
    glyphs = [glyph(boxes) for boxes in shapes]
    ends = [sum(map(len, glyphs[:count])) for count in range(len(glyphs) + 1)]
    tables = {
        b"cmap": character_map(characters, damaged_map),
        b"glyf": b"".join(glyphs),
        b"head": struct.pack(">4I2H16x9h", 0x10000, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, 1000, 1000, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I2h26xH", 0x10000, 800, -200, len(glyphs)),
        b"hmtx": b"".join(struct.pack(">Hh", advance, min((box[0] for box in boxes), default=0)) for boxes in shapes),
        b"loca": struct.pack(f">{len(ends)}I", *ends),
        b"maxp": struct.pack(">I3H22x", 0x10000, len(glyphs), 256, 64),
        **(weights(shapes, widening) if widening else {}),
    }
    head, body = struct.pack(">IH6x", 0x10000, len(tables)), b""
    for tag, table in sorted(tables.items()):
        head += struct.pack(">4s4xII", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return head + body
