"""Hostile input is refused by a message that names the limit, within 1 GiB and without running away."""
import io
import os
import resource
import struct
import zipfile
import zlib

import art
import pytest
from project import SANITIZED

MIB = 1 << 20


def cap():
    # Sanitizers reserve terabytes of address space, and run many times slower.
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def refuse(project, manifest):
    return project.refuse(manifest, "-j", "2", preexec_fn=cap)


def with_screen(gif, width, height):
    return gif[:6] + struct.pack("<HH", width, height) + gif[10:]


def with_frame_size(gif, width, height):
    at = gif.rindex(b",\0\0\0\0") + 5
    return gif[:at] + struct.pack("<HH", width, height) + gif[at + 4:]


def huge_webp():
    data = bytearray(art.animate([art.flat(1), art.flat(2)], "WEBP", lossless=True))
    data[24:30] = (30000).to_bytes(3, "little") * 2
    return bytes(data)


def huge_jpeg():
    data = art.encode(art.flat(1).convert("RGB"), "JPEG")
    at = data.index(b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", 20000, 20000) + data[at + 4:]


def inflating_png():
    return (art.png_header((1, 1)) + art.png_chunk(b"IDAT", zlib.compress(bytes(50 * MIB)))
            + art.png_chunk(b"IEND", b""))


@pytest.mark.parametrize("make, limit", [
    (lambda: with_screen(art.gif(1), 65535, 65535), "limit of 64 Mpixel a frame"),
    (lambda: with_frame_size(art.gif(2), 65535, 65535), "limit of 64 Mpixel a frame"),
    (lambda: art.png_header((2 ** 31, 2 ** 31)), "limit of 64 Mpixel a frame"),
    (huge_webp, "limit of 64 Mpixel a frame"),
    (huge_jpeg, "limit of 64 Mpixel a frame"),
    (lambda: art.gif(10001, (1, 1)), "limit of 10,000 frames"),
    (lambda: with_screen(art.gif(70), 8000, 8000), "limit of 4 Gpixel in all"),
    (lambda: with_frame_size(with_screen(art.gif(1), 0, 0), 65535, 65535), "limit of 64 Mpixel a frame"),
    (inflating_png, "pixel data is damaged"),
], ids=["screen", "frame", "png", "webp", "jpeg", "frames", "total", "first frame", "inflation"])
def test_images(empty, make, limit):
    empty.write("a.gif", make())
    assert limit in refuse(empty, "[a.gif]")


def test_the_most_frames_are_allowed(empty):
    empty.write("a.gif", art.gif(10000, (1, 1)))
    assert empty.build("[a.gif]").first["steps"] == 10000


def test_cells_count_as_frames(empty):
    empty.write("s.png", art.flat(1, (101, 100)))
    assert "limit of 10,000 frames" in refuse(empty, "- {sheet: s.png, cell: 1x1}")


@pytest.mark.parametrize("name, size, limit", [
    ("a.gif", 256, "limit of 256 MiB"), ("manifest.yml", 16, "limit of 16 MiB"), ("base.zip", 250, "limit of 250 MiB")])
def test_file_sizes(project, name, size, limit):
    project.write("base.zip", "")
    project.write("manifest.yml", "pack: {base: base.zip}\nanimations: [a.gif]")
    os.truncate(project / name, size * MIB + 1)
    assert limit in refuse(project, None)


def laughs():
    lines = [f"x-{level}: &n{level} [{', '.join([f'*n{level - 1}'] * 9)}]" for level in range(1, 12)]
    return "\n".join(["x-0: &n0 lol", *lines, "animations: *n11"])


def inherited_by_many(key, value):
    return [{"gif": "a.gif", "name": "n" * 200, key: value, "states": {f"s{n}": {} for n in range(2000)}}]


@pytest.mark.parametrize("make, limit", [
    (laughs, "limit of a million nodes"),
    (lambda: "[" + "a," * 1000001 + "]", "limit of a million nodes"),
    (lambda: "[" * 5 * MIB, "limit of 32 levels"),
    (lambda: "- " * 33 + "a", "limit of 32 levels"),
    (lambda: "x-0: &n0 a\n" + "".join(f"x-{n + 1}: &n{n + 1} [*n{n}]\n" for n in range(40)), "limit of 32 levels"),
    (lambda: "".join(f"- {{gif: a.gif, name: n{n}}}\n" for n in range(20001)), "limit of 20,000 animations"),
    (lambda: "- gif: '*.gif'\n  states:\n" + "".join(f"    s{n}:\n" for n in range(7000)), "limit of 20,000"),
    (lambda: f"- {{gif: a.gif, order: {[0] * 10001}}}", "limit of 10000"),
    (lambda: f"- {{gif: a.gif, name: {'x' * 5000}}}", "limit of 4096 bytes"),
    (lambda: f"- {{gif: a.gif, name: {'x' * 256}}}", "limit of 255 bytes"),
    (lambda: inherited_by_many("keywords", [f"{n}{'<name>' * 600}" for n in range(64)]), "limit of 2048 bytes"),
    (lambda: inherited_by_many("keywords", [f"{n}<name>" for n in range(11)]), "limit of 2048 bytes"),
    (lambda: inherited_by_many("permission", "<name>" * 600), "limit of 255 bytes"),
], ids=["aliases", "nodes", "brackets", "dashes", "alias depth", "entries", "states", "order", "text", "name",
        "slots in keywords", "keywords in all", "slots in a permission"])
def test_manifests(project, make, limit):
    assert limit in refuse(project, make())


def test_many_faults_do_not_take_long(empty):
    one_line = "{x-a: " + "a" * 4 * MIB + ", " + ", ".join(f"k{n}: 1" for n in range(20000)) + "}"
    assert refuse(empty, one_line).count("unknown key") == 20000
    for number in range(3000):
        empty.write(f"file{number}.png", "")
    errors = refuse(empty, "".join(f"- file{number}.gif\n" for number in range(3000)))
    assert errors.count("does not exist") == 3000 and "did you mean file0.png?" in errors


def test_a_huge_json_file(project):
    project.write("base/pack.mcmeta", " " * 16 * MIB + "{}")
    assert "limit of 16 MiB" in refuse(project, "pack: {base: base}\nanimations: [a.gif]")


@pytest.fixture(scope="module")
def bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("pack.mcmeta", "w") as entry:
            for _ in range(251):
                entry.write(bytes(MIB))
    return out.getvalue()


@pytest.mark.parametrize("lies", [False, True])
def test_a_zip_that_expands_hugely(project, bomb, lies):
    project.write("base.zip", bomb.replace(struct.pack("<I", 251 * MIB), struct.pack("<I", 10)) if lies else bomb)
    assert "limit of 250 MiB" in refuse(project, "pack: {base: base.zip}\nanimations: [a.gif]")
    assert "limit of 250 MiB" in project.run("verify", "base.zip", status=1, preexec_fn=cap).stderr


def test_a_pack_that_clients_would_refuse(project):
    project.write("base/pack.mcmeta", {})
    os.truncate(project.write("base/assets/a/big.png", ""), 250 * MIB - 1000)
    assert "the pack passes the limit of 250 MiB" in project.refuse("pack: {base: base}\nanimations: [a.gif]")


def test_pipes_do_not_hang(project):
    os.mkfifo(project / "pipe.gif")
    assert "not an ordinary file" in refuse(project, "[pipe.gif]")
    assert "not an ordinary file" in project.run("build", "pipe.gif", status=1).stderr
