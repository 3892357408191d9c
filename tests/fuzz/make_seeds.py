"""Usage: make_seeds.py PACKGEN FOLDER

Writes each fuzz target's first inputs to FOLDER/TARGET, and the folder that fuzzed manifests lie in to
FOLDER/project. The bytes that end a seed are its settings; each target's source says how it reads them.
"""

import io
import json
import random
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from PIL import Image, ImageDraw

MANIFEST = """\
pack:
  name: emoji
  description: "Seeds: <b>${x}</b> # \\u5deb"
  icon: strip.png
  namespace: seeds
  plugins: [craftengine, nexo, oraxen, itemsadder]
defaults: {permission: false, filter: nearest}
animations:
  - &first
    name: a  # a timeline
    gif: a.gif
    keywords: [":a:", '<3']
  - {name: b, gif: a.gif, size: 100, pages: 3, colors: 32, play: pingpong, flip: both}
  - {name: c, file: a.gif, g: 20, speed: auto, fit: cover, char: U+E900, font: "seeds:icons"}
  - {name: d, frames: run, g: 2, height: 20, ascent: 10, order: [0, 1, 0]}
  - {name: e, gif: wide.gif, pages: auto, height: source, keywords: false}
  - {name: f, gif: a.gif, mode: sprite}
  - gif: "more/**/*.gif"
    fps: 12.5
  - name: hero
    sheet: strip.png
    cut: 1x4
    states:
      walk: {row: 1, delay: [150]}
      back: {cell: 8x8, count: 2}
"""
OTHER_MANIFESTS = [
    "- {text: [VIP+], plate: ['#a00', gold], ink: '&f', effect: [shine, spin], states: {b: {text: É, plate: no}}}\n"
    "- text: Top #1\n  typeface: a.gif\n",
    "- gif: a.gif\r\n- &b {name: b, frames: [run/1.png, run/*.png]}\r\n- {<<: *b, name: c, mode: grid}\r\n",
    "[{gif: a.gif, speed: 8, tier: 3}]",
    "pack: {base: run, shaders: include, newer_clients: animate}\nanimations:\n",
    "defaults:\n  permission: >-\n    emoji.{name}\nanimations:\n- a.gif\n...\n",
]
MCMETA = {"animation": {"frametime": 2, "width": 8, "height": 8, "frames": [1, {"index": 0, "time": 5}]}}
BASE_META = {
    "pack": {"pack_format": 15, "supported_formats": {"min_inclusive": 15, "max_inclusive": 64},
             "min_format": [15, 0], "max_format": 90, "description": {"text": "base"}},
    "overlays": {"entries": [{"directory": "new", "formats": [18, 64], "min_format": 18, "max_format": 90}]},
}
BASE_FONT = {"providers": [
    {"type": "bitmap", "file": "font/x.png", "height": 8, "ascent": 7, "chars": ["\ue801\0", "ab"]},
    {"type": "space", "advances": {"\ue802": -3}},
    {"type": "reference", "id": "minecraft:uniform", "filter": {"uniform": False}},
]}
LOOSE_JSON = b"// a\n{providers = [1e999, 'b\\ud83d\n', True,, {c => -0.5e-3}]; /* d */ \"\xa7\": null} # e"
GLSL_TRAITS = """\
#moj_import <own.glsl>
#define INK(a, b) a ## b
#if defined(GL_ES) || (1 << 2) % 3 == 1
layout(std140) uniform Globals { vec2 ScreenSize; float GlintAlpha, GameTime; } world;
#elif 0
uniform sampler2D Sampler0, other[2];
#endif
struct Ink { vec4 Color; }; /* a
*/ vec2 spot = UV0, copy = spot; \\
vec4 ink(vec4 Color) { return Color * texelFetch(Sampler2, ivec2(0), 0); }
"""

READ_ONLY = bytes([0, 3, 1, 4, 0, 2, 2]).ljust(32, b"\0")
# A timeline with `pages: auto`, a grid, a legacy sheet and a sprite.
WITH_SHEET = [bytes([1, 3, 1, 4, 0, 2, 2, mode, 0, 0, 0, 10]).ljust(32, b"\0") for mode in range(4)]


def film(count=5, side=12, mode="RGBA"):
    frames = [Image.new("RGBA", (side, side)) for _ in range(count)]
    for i, frame in enumerate(frames):
        ImageDraw.Draw(frame).ellipse((i, 1, i + side // 2, side - 2), (50 * i, 200, 90, 255), "red")
    return [frame.convert(mode) for frame in frames]


def encode(frames, kind, **options):
    out = io.BytesIO()
    if len(frames) > 1:
        options = {"save_all": True, "append_images": frames[1:], "duration": 70, **options}
    frames[0].save(out, kind, **options)
    return out.getvalue()


FORMAT_1 = Path(__file__).resolve().parents[1] / "released/4433e04/sheets/wave_gif.png"


def noise(side, colors):
    numbers = random.Random(side)
    return Image.frombytes("L", (side, side), bytes(numbers.randrange(colors) for _ in range(side * side)))


def strip():
    return encode([noise(32, 4).resize((8, 32))], "PNG")


def gif_seeds():
    gifs = [encode(film(mode=mode), "GIF", disposal=disposal)
            for mode in ("RGBA", "RGB") for disposal in (1, 2, 3, [1, 3, 2, 0, 3])]
    gifs.append(encode([noise(20, 200)], "GIF", interlace=True, comment=b"seed"))
    banner = encode([frame.resize((400, 11)) for frame in film()], "GIF")
    return [gif + READ_ONLY for gif in gifs] + [gif + settings for gif in (gifs[1], banner) for settings in WITH_SHEET]


def lzw_seeds():
    for side, colors in ((4, 2), (30, 4), (72, 256)):
        gif = encode([noise(side, colors)], "GIF", interlace=False, optimize=False)
        at = gif.index(b",\0\0\0\0" + bytes([side, 0, side, 0])) + 10
        root_bits, at, codes = gif[at], at + 1, b""
        while gif[at]:
            codes, at = codes + gif[at + 1:at + 1 + gif[at]], at + 1 + gif[at]
        yield codes + bytes([root_bits]) + (side * side).to_bytes(2, "big")
    # Codes of zero bits fill the table and never clear it.
    yield bytes(7000) + bytes([2, 255, 255])


def image_seeds(grid):
    exif = Image.Exif()
    exif[0x0112] = 6
    files = [encode(film(), "PNG", disposal=disposal, blend=disposal % 2) for disposal in range(3)]
    files += [encode(film(mode="P"), "PNG", default_image=True), encode([noise(40, 256)], "PNG")]
    files += [encode(film(), "WEBP", lossless=True), encode(film(1), "WEBP")]
    files += [encode(film(1, mode="RGB"), "JPEG", exif=exif, optimize=True),
              encode(film(1, mode="L"), "JPEG", progressive=True)]
    yield from (file + bytes(6) + READ_ONLY for file in files)
    yield files[0] + bytes(6) + WITH_SHEET[0]
    yield from (strip() + bytes([use, 1, 3, 0, 0, 0]) + READ_ONLY for use in range(1, 5))
    as_strip = bytes([1, 0, 0, 0, 0, 0]) + READ_ONLY
    yield strip() + b"\n--- mcmeta\n" + json.dumps(MCMETA).encode() + as_strip
    yield grid + as_strip


def sheet_seed(png):
    sheet = Image.open(io.BytesIO(png)).convert("RGBA")
    records = [bytes([i % sheet.width, i // sheet.width, *pixel])
               for i, pixel in enumerate(sheet.getdata()) if any(pixel) and (pixel[3] <= 25 or i == 0)]
    return b"".join(records) + bytes([sheet.width - 1, sheet.height - 1])


def lock_seeds(built):
    def lock(version, **animations):
        return json.dumps({"format": version, "animations": animations, "retired": ["U+E80F"]})

    paged = {"pages": ["U+E801", "U+E802", "U+E803"], "spaces": ["U+E804", "U+E805"], "shifts": [-12, -1], "shown": 2}
    first = lock(1, a={"pages": ["U+E800", "U+E801"], "space": "U+E802"}, gone={"pages": ["U+E803"]})
    second = lock(2, b={"pages": ["U+E800"], "font": "minecraft:default", "earlier_fonts": ["other:font"],
                        "earlier": [paged], "was": ["gone"]})
    conflict = f"<<<<<<< ours\n{first}\n||||||| base\n=======\n{second}\n>>>>>>> theirs\n"
    settings = bytes([0, 1, 0, 63, 3, 0, 2, 0, 1, 0, 1, 0, 9, 0, 0, 0])
    return [text.encode() + settings for text in (built, first, second, conflict)] + [built.encode("utf-16") + settings]


def state_seeds(state):
    for path in sorted(path for path in state.rglob("*") if path.is_file()):
        contents = path.read_bytes()
        yield contents.replace(len(path.name).to_bytes(4, "big") + path.name.encode(), b"\0\0\0\3key")


def pack_seeds(built):
    base = {"pack.mcmeta": json.dumps(BASE_META).encode(), "assets/minecraft/textures/font/x.png": strip()}
    for folder in ("", "new/"):
        base[folder + "assets/minecraft/font/default.json"] = json.dumps(BASE_FONT).encode()
    packs = [base, {f"wrapper/{path}": contents for path, contents in base.items()}]
    for pack, method in zip(packs, (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", method) as archive:
            for path, contents in pack.items():
                archive.writestr(zipfile.ZipInfo(path), contents, method)
        yield out.getvalue() + bytes(2)

    # A whole built pack is too long, so each seed has one sheet and one overlay's shaders.
    font = json.loads(built["assets/minecraft/font/default.json"])["providers"][:1]
    core = {"pack.mcmeta": json.dumps(json.loads(built["pack.mcmeta"])).encode(),
            "assets/minecraft/font/default.json": json.dumps({"providers": font}).encode(),
            **{path: built[path] for path in built if re.match(r"assets/.*/a_gif.png", path)}}
    for overlay in sorted({path.partition("assets/")[0] for path in built if "/shaders/" in path}):
        packs.append({**core, **{path: re.sub(rb"//.*|  +", b"", built[path])[:1500] for path in built
                                 if path.startswith(overlay + "assets/minecraft/shaders/")}})
    for pack in packs:
        yield b"\n--- ".join(path.encode() + b"\n" + contents for path, contents in pack.items()) + b"\1\0"


FRAGMENT_TRAITS = """#define READ(s) textureLod(s, spot, 0.0)
vec2 spot = texCoord0;
vec4 ink(sampler2D s) { return READ(s) + texelFetch(Sampler0, ivec2(0), 0); }
"""


def glsl_seeds():
    stock = Path(__file__).resolve().parents[1] / "client/stock"
    for name, release in ("1.20.1", 0), ("1.20.5", 6), ("1.21.6", 8), ("26.1", 12), ("26.2", 13), ("26.3", 14):
        text = next(stock.glob(f"{name}/core/*text.vsh")).read_text()
        varied = text.replace("void main() {", GLSL_TRAITS + "void main() {") + "\n--- uniform float GameTime;"
        yield from (shader.encode() + bytes([release]) for shader in (text, varied))
    # The numbers from 16 on choose the fragment stage.
    for name, release in ("1.20.1", 0), ("1.21.6", 8), ("26.2", 13), ("26.4", 15):
        text = next(stock.glob(f"{name}/core/*text.fsh")).read_text()
        yield text.replace("void main() {", FRAGMENT_TRAITS + "void main() {").encode() + bytes([16 + release])
    with zipfile.ZipFile(stock.parents[1] / "released/4945ab2/patched.zip") as patched:
        yield patched.read("assets/minecraft/shaders/core/rendertype_text.vsh") + bytes([0])


def write_files(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def main(packgen, folder):
    gif, project, dist = encode(film(), "GIF", disposal=2), folder / "project", folder / "built"
    write_files(project, {
        "manifest.yml": MANIFEST.encode(), "a.gif": gif, "more/deep/Party Parrot.gif": gif,
        "wide.gif": encode([frame.resize((300, 12)) for frame in film(2)], "GIF"),
        "strip.png": strip(), "strip.png.mcmeta": json.dumps(MCMETA).encode(),
        **{f"run/{i}.png": encode([frame], "PNG") for i, frame in enumerate(film(2), 1)},
    })
    build = subprocess.run([packgen, "build", project, "-o", dist], capture_output=True, text=True)
    if build.returncode:
        sys.exit(build.stderr)
    with zipfile.ZipFile(dist / "emoji.zip") as archive:
        built = {name: archive.read(name) for name in archive.namelist()}
    sheets = {Path(path).stem: built[path] for path in built if re.match(r"assets/.*/font/anim/", path)}
    lock = (project / "manifest.lock").read_text()

    seeds = {
        "gif": gif_seeds(),
        "image": image_seeds(sheets["c_gif"]),
        "lzw": lzw_seeds(),
        "manifest": [text.encode() for text in (MANIFEST, *OTHER_MANIFESTS)] + [MANIFEST.encode("utf-16")],
        "lock": lock_seeds(lock),
        "state": state_seeds(dist / ".packgen"),
        "sheet": map(sheet_seed, [*sheets.values(), FORMAT_1.read_bytes()]),
        "pack": pack_seeds(built),
        "glsl": glsl_seeds(),
        "properties": [b"#note\\\na = x\\\r\n  y\nb:\\u4E16\\t\n", b"b=c\\"],
        "json": [json.dumps(BASE_FONT).encode(), json.dumps(BASE_META, indent=1).encode(), LOOSE_JSON],
    }
    for target, inputs in seeds.items():
        write_files(folder / target, {str(number): contents for number, contents in enumerate(inputs)})


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
