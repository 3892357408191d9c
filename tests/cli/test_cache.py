"""The cache only ever saves time."""
import os

import art
import pytest

CACHE = "dist/.packgen/cache"


def test_only_changed_sources_are_converted(project):
    assert "from the cache" not in project.build("[a.gif, b.gif, c.gif]").out
    stamp = (project / "b.gif").stat()
    project.write("b.gif", art.gif([9, 8, 7, 6, 5]))
    os.utime(project / "b.gif", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    pack = project.build()
    assert "2 from the cache" in pack.out and pack.played("b") == [9, 8, 7, 6, 5]
    plain = project.build(None, "--no-cache")
    assert "from the cache" not in plain.out and plain.report == pack.report


def test_every_setting_is_in_the_key(project):
    project.write("s.png", art.noise(1, (120, 60)))
    seen = set()
    for keys in ["", "g: 1", "g: 2", "g: 20", "speed: 9", "tier: 1", "size: 20", "size: 200", "size: 200, pages: 2",
                 "height: 5", "filter: nearest", "flip: vertical", "colors: 32", "fps: 3", "delay: [1, 2]",
                 "order: [1, 0]", "play: reverse, fps: 4", "cut: 4x2", "cut: 4x2, row: 1", "cut: 4x2, count: 3",
                 "cell: 40x60", "cell: 40x60, fit: cover"]:
        cached = project.build(f"- {{sheet: s.png, {keys}}}").sha1
        assert cached == project.build(None, "--no-cache").sha1 and cached not in seen, keys
        seen.add(cached)


def test_frames_and_mcmeta_are_in_the_key(project):
    project.write("s.png", art.grid(1, 2, (8, 8)))
    for number in 1, 2:
        project.write("f/1.png", art.flat(number))
        project.write("s.png.mcmeta", {"animation": {"frametime": number}})
        pack = project.build("[{frames: f}, {sheet: s.png}]")
        assert (pack.played("f"), pack.animations["s"]["loop_ms"]) == ([number], number * 100)


def test_warnings_come_again(project):
    project.write("a.gif", art.gif()[:-9])
    first, second = project.build("[a.gif]"), project.build()
    assert "1 from the cache" in second.out and "cut off" in first.err and second.err == first.err


@pytest.mark.parametrize("damage", [
    lambda data, other: b"", lambda data, other: data[:len(data) // 2], lambda data, other: other,
    lambda data, other: data[:-30] + bytes([data[-30] ^ 1]) + data[-29:]])
def test_a_damaged_cache_is_harmless(project, damage):
    sha1 = project.build("[a.gif, b.gif]").sha1
    entries = list((project / CACHE).iterdir())
    contents = [entry.read_bytes() for entry in entries]
    for entry, data, other in zip(entries, contents, reversed(contents)):
        entry.write_bytes(damage(data, other))
    pack = project.build()
    assert (pack.sha1, pack.err) == (sha1, "") and "from the cache" not in pack.out
    assert "2 from the cache" in project.build().out


def test_an_unusable_cache_folder_is_harmless(project):
    project.write(CACHE, "a file")
    assert project.build("[a.gif]").played() == [0, 1, 2, 3]


def test_the_cache_is_bounded(project):
    project.write(f"{CACHE}/mine.txt", "mine")
    for delay in range(1, 26):
        project.build(f"- {{gif: a.gif, delay: {delay}}}")
    assert len(list((project / CACHE).glob("*.sheet"))) == 17 and (project / CACHE / "mine.txt").exists()


def test_no_cache_writes_none(project):
    project.build("[a.gif]", "--no-cache")
    assert not (project / CACHE).exists()
