"""Runs programs as a user's shell would, apart from the make that started the tests."""

import hashlib
import os
import subprocess
import zipfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
VERSION = (ROOT / "VERSION").read_text().strip()
PACKGEN = Path(os.environ.get("PACKGEN", ROOT / "build/packgen"))


def run(*words, cwd=None, check=True, **variables):
    """No variable of the outer make and no git setting of the user's gets through. -O0 saves time."""
    kept = {name: os.environ[name] for name in ("PATH", "TMPDIR") if name in os.environ}
    environment = {**kept, "LC_ALL": "C.UTF-8", "CFLAGS": "-O0", **variables}
    result = subprocess.run([str(word) for word in words], cwd=cwd, text=True, capture_output=True,
                            env={name: str(value) for name, value in environment.items()}, timeout=600)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def make(folder, *words, **options):
    return run("make", "-s", f"-j{len(os.sched_getaffinity(0))}", *words, cwd=folder, **options)


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def write_project(folder, manifest="manifest.yml", name="emoji"):
    folder.mkdir(parents=True, exist_ok=True)
    red, blue = (Image.new("RGB", (8, 8), color) for color in ("red", "blue"))
    red.save(folder / "wizard.gif", save_all=True, append_images=[blue], duration=100)
    (folder / manifest).write_text(f"pack:\n  name: {name}\nanimations:\n  - gif: wizard.gif\n")
    return folder / manifest


def sha1_of(path):
    return hashlib.sha1(path.read_bytes()).hexdigest()


def assert_builds_a_pack(program, folder):
    run(program, "build", write_project(folder), cwd=folder)
    with zipfile.ZipFile(folder / "dist/emoji.zip") as pack:
        assert "assets/minecraft/textures/font/anim/wizard_gif.png" in pack.namelist()
        assert b"GameTime" in pack.read("assets/minecraft/shaders/core/rendertype_text.vsh")
