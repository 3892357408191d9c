import os
import subprocess
from pathlib import Path

import art
import pytest
from project import Project
from studio import Studio


@pytest.fixture
def empty(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def project(empty):
    """Holds a.gif, b.gif and c.gif, of 4, 5 and 6 frames."""
    for frames, name in enumerate("abc", 4):
        empty.write(f"{name}.gif", art.gif(frames))
    return empty


@pytest.fixture
def start(tmp_path):
    """Starts a studio on a project, or on none. Each must stop cleanly, unless its test has ended it."""
    started = []

    def start_one(target=None, manifest=None, **options):
        if manifest is not None:
            target.write("manifest.yml", manifest)
        words = [getattr(target, "folder", target)] if target else []
        started.append(Studio(tmp_path / "state", *words, cwd=tmp_path, **options))
        started[-1].may_crash = "FAULT" in options.get("env", {})
        started[-1].look()
        return started[-1]

    yield start_one
    running = [studio for studio in started if studio.process.returncode is None and not studio.may_crash]
    messages = [studio.stop() for studio in running]
    assert [studio.process.returncode for studio in running] == [0] * len(running), messages


@pytest.fixture
def rich(empty):
    """A project that uses most keys, and whose lock file is not in the order of its entries."""
    files = {
        "a/same.gif": art.gif(3), "b/Same.gif": art.gif([5, 6]), "all/x.gif": art.gif(3), "all/巫 [1].gif": art.gif(3),
        "run/2.png": art.flat(1), "run/10.png": art.flat(2), "icon.png": art.flat(3),
        "strip.png": art.grid(1, 4, (16, 16)),
        "strip.png.mcmeta": '{"animation": {"frametime": 7, "frames": [3, 1, 0]}}',
        "old/pack.mcmeta": '{"pack": {"pack_format": 34, "description": "old"}}', "old/assets/a/b.ogg": "",
        "manifest.lock": '{"format": 1, "animations": {"x": {"pages": ["U+E900"]}}, "retired": ["U+E800"]}',
        "manifest.yml": """
pack: {description: "a: \\"b\\"", icon: icon.png, namespace: mine, plugins: [nexo, oraxen], base: old}
defaults: {permission: false, height: 14, fps: 12}
animations:
  - gif: all/*.gif
  - {name: one, gif: a/same.gif, g: 9, speed: auto, size: 32, fit: cover, filter: lanczos, char: U+E950}
  - {name: "null", gif: b/Same.gif, speed: 3, tier: 2, colors: 32, font: "mine:big", ascent: -2}
  - {frames: run, delay: [33.5, 70], play: pingpong, keywords: ["<name>!", "1"], permission: use.<name>}
  - {name: timed, sheet: strip.png, g: 3, colors: lossless}
  - {name: listed, sheet: strip.png}
  - name: hero
    sheet: strip.png
    cut: 1x4
    states:
      a: {row: 1, flip: both, size: 200, pages: 2}
      b: {cell: 8x8, order: [3, 0], fps: 0.7}
      c: {fps: 0}
"""}
    for name, contents in files.items():
        empty.write(name, contents)
    return empty


@pytest.fixture(scope="session")
def injector(tmp_path_factory):
    library = tmp_path_factory.mktemp("injector") / "injector.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("fault_injector.c")], check=True)
    options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": options}
