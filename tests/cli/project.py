"""A folder with a manifest, and packgen run in it."""
import io
import json
import os
import subprocess
import zipfile
from pathlib import Path

import sheets
import yaml
from PIL import Image

REPOSITORY = Path(__file__).resolve().parents[2]
PACKGEN = os.environ.get("PACKGEN", str(REPOSITORY / "build/packgen"))
SANITIZED = bool(os.environ.get("PACKGEN_SANITIZED"))
SHEETS = "assets/minecraft/textures/font/anim"


def environment(**more):
    kept = {k: v for k, v in os.environ.items() if k not in ("GITHUB_ACTIONS", "NO_COLOR")}
    return {**kept, "LANGUAGE": "en", **more}


def zip_bytes(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, json.dumps(data) if isinstance(data, dict) else data)
    return out.getvalue()


def unzip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def picture(data):
    return Image.open(io.BytesIO(data)).convert("RGBA")


class Pack:
    def __init__(self, folder, result, name):
        self.folder, self.out, self.err = folder, result.stdout, result.stderr
        self.report = json.loads((folder / f"{name}.json").read_text())
        self.sha1 = self.report["sha1"]
        self.files = unzip(folder / self.report["zip"])
        self.animations = {animation["name"]: animation for animation in self.report["animations"]}
        self.first = self.report["animations"][0]

    def pages(self, name=None):
        return [picture(self.files[path]) for path in (self.animations[name] if name else self.first)["textures"]]

    def steps(self, name=None):
        return sheets.step_pictures(self.pages(name))

    def played(self, name=None):
        return sheets.numbers(self.steps(name))

    def json(self, path):
        return json.loads(self.files[path])

    def config(self, path="animated_images.yml"):
        return yaml.safe_load((self.folder / path).read_bytes())


class Project:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(data, Image.Image):
            data.save(path, "PNG")
        elif isinstance(data, (dict, list)):
            path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def run(self, *words, status=0, env=None, program=PACKGEN, **options):
        result = subprocess.run([program, *map(str, words)], cwd=self.folder, env=environment(**env or {}),
                                capture_output=True, encoding="utf-8", timeout=300, **options)
        assert status is None or result.returncode == status, result.stdout + result.stderr
        return result

    def build(self, manifest=None, *flags, name="emoji", **options):
        if manifest is not None:
            self.write("manifest.yml", manifest)
        return Pack(self / "dist", self.run("build", "manifest.yml", *flags, **options), name)

    def refuse(self, manifest=None, *flags, **options):
        """The messages of a build that must fail."""
        if manifest is not None:
            self.write("manifest.yml", manifest)
        return self.run("build", "manifest.yml", *flags, status=1, **options).stderr

    def snapshot(self, below="."):
        paths = sorted(path for path in (self / below).rglob("*") if path.is_file())
        return {str(p.relative_to(self.folder)): p.read_bytes() for p in paths if ".packgen" not in str(p)}
