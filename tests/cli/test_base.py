"""Building on an existing pack."""
import json

import art
import pytest
from project import SHEETS, zip_bytes

FONT = "assets/minecraft/font/default.json"
SHADER = "assets/minecraft/shaders/core/rendertype_text.vsh"
MANIFEST = "pack: {base: base.zip}\nanimations: [a.gif]"
PROVIDER = dict(type="bitmap", file="srv:coin.png", ascent=7, chars=["\ue800\0"])
BASE = {
    "pack.mcmeta": {"pack": {"pack_format": 34, "description": {"text": "Ours"}}, "language": {"x": {}},
                    "overlays": {"entries": [{"directory": "old", "formats": dict(min_inclusive=18, max_inclusive=40)},
                                             {"directory": "new", "min_format": [69, 1], "max_format": 88}]}},
    FONT: {"providers": [PROVIDER]},
    f"new/{FONT}": {"providers": [{"type": "space", "advances": {"\ue801": 1.5}}]},
    "assets/srv/textures/coin.png": art.encode(art.flat(1, (16, 8))),
    "pack.png": b"icon",
}


@pytest.mark.parametrize("form", ["zip", "folder", "wrapped", "backslashes"])
def test_base_is_kept_and_merged(project, form):
    if form == "folder":
        for name, data in {**BASE, ".git/config": "secret"}.items():
            project.write(f"base.zip/{name}", data)
    else:
        rename = dict(zip=str, wrapped="My Pack/{}".format, backslashes=lambda name: name.replace("/", "\\"))[form]
        project.write("base.zip", zip_bytes({rename(name): data for name, data in BASE.items()}))
    pack = project.build(MANIFEST)
    assert pack.first["text"] == "\ue802" and ".git/config" not in pack.files
    for name in "pack.png", "assets/srv/textures/coin.png":
        assert pack.files[name] == BASE[name]
    for name in FONT, f"new/{FONT}":
        theirs, ours = pack.json(name)["providers"]
        assert (theirs, ours["chars"]) == (BASE[name]["providers"][0], ["\ue802"])
    meta = pack.json("pack.mcmeta")
    assert (meta["pack"]["description"], meta["language"]) == ({"text": "Ours"}, {"x": {}})
    assert meta["overlays"]["entries"][:2] == [
        dict(directory="old", formats=[18, 40], min_format=18, max_format=[40, 2 ** 31 - 1]),
        dict(directory="new", formats=[69, 88], min_format=[69, 1], max_format=[88, 2 ** 31 - 1])]
    project.run("verify", "dist/emoji.zip")


@pytest.mark.parametrize("name", [SHADER, "new/assets/minecraft/shaders/core/text.fsh"])
def test_include_leaves_a_text_shader_alone(project, name):
    project.write("base.zip", zip_bytes({**BASE, name: "void main() {}"}))
    pack = project.build(MANIFEST.replace("base:", "shaders: include, base:"))
    assert {path for path in pack.files if "/shaders/" in path} == {
        name, "assets/minecraft/shaders/include/packgen.glsl"}


@pytest.mark.parametrize("name", ["../evil", "assets/../../evil", "/tmp/evil", "..\\evil", "C:/evil"])
def test_entries_cannot_leave_the_pack(project, name):
    project.write("base.zip", zip_bytes({**BASE, name: "x"}))
    assert "points outside the pack" in project.refuse(MANIFEST)
    assert not list(project.folder.parent.rglob("evil"))


def test_links_in_a_folder_are_left_out(project):
    project.write("base.zip/pack.mcmeta", BASE["pack.mcmeta"])
    (project / "base.zip/leak.gif").symlink_to(project / "a.gif")
    pack = project.build(MANIFEST)
    assert "leak.gif" not in pack.files and "leak.gif is a link" in pack.err


@pytest.mark.parametrize("base, cause", [
    (b"not a zip", "not a whole zip file"),
    (zip_bytes({"readme.txt": "hi"}), "not a resource pack"),
    (zip_bytes({**BASE, FONT: "{"}), f"{FONT} is not valid JSON"),
    (zip_bytes({**BASE, FONT: {}}), "no `providers` list"),
    (zip_bytes({**BASE, "pack.mcmeta": "[]"}), "not a JSON object"),
    (zip_bytes({**BASE, "pack.mcmeta": {"overlays": {"entries": [{"directory": "x", "formats": [9, 1]}]}}}),
     "overlay 1"),
    (zip_bytes({**BASE, f"{SHEETS}/a_gif.png": "x"}), "a_gif.png too"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_faulty_bases(project, base, cause):
    project.write("base.zip", base)
    assert cause in project.refuse(MANIFEST)


def test_a_locked_character_is_not_silently_moved(project):
    project.build("[a.gif]")
    project.write("base.zip", zip_bytes(BASE))
    assert "the base pack draws U+E800 too" in project.refuse(MANIFEST)
    assert json.loads((project / "manifest.lock").read_text())["animations"]["a"]["pages"] == ["U+E800"]


def test_the_base_is_never_replaced(project):
    base = project.write("emoji.zip", zip_bytes(BASE)).read_bytes()
    assert "would replace it" in project.refuse(MANIFEST.replace("base.zip", "emoji.zip"), "-o", ".")
    assert (project / "emoji.zip").read_bytes() == base


def test_a_bases_own_config_is_kept(project):
    project.write("base.zip", zip_bytes({**BASE, "animated_images.yml": "images: {}"}))
    pack = project.build(MANIFEST)
    assert pack.files["animated_images.yml"] == b"images: {}" and "has its own animated_images.yml" in pack.err
    assert list(pack.config()["images"]) == ["minecraft:a_gif"]
    earlier = (pack.folder / "animated_images.yml").read_text() + "# of an earlier build"
    project.write("base.zip", zip_bytes({**BASE, "animated_images.yml": earlier}))
    pack = project.build()
    assert pack.files["animated_images.yml"] == (pack.folder / "animated_images.yml").read_bytes()
    assert "animated_images.yml" not in pack.err


PUBLIC = ["LICENSE", "Third-Party-Licences.md", "CREDITS.txt", "LICENSES/MIT.txt", "assets/srv/font/OFL.txt",
          "assets/srv/sounds/a.ogg", "assets/minecraft/texts/splashes.txt", "assets/minecraft/optifine/a.properties",
          "old/assets/srv/lang/en_us.json", "assets/srv/shaders/include/odd.inc"]
PRIVATE = [".env", ".git/config", "deploy.sh", "notes.txt", "license-key.txt", "licence.yml", "server.properties",
           "src/art.png", "backup/assets/srv/textures/soon.png", "node_modules/x/LICENSE", "assets/notes.json",
           "assets/srv/textures/coin.psd", "assets/srv/todo.txt", "assets/srv/.vscode/settings.json", "old/run.py",
           "assets/srv/backup.zip", "assets/srv/.env"]


@pytest.mark.parametrize("form", ["zip", "folder"])
def test_only_what_a_client_reads_is_published(project, form):
    files = {**BASE, **dict.fromkeys(PUBLIC + PRIVATE, "{}"),
             "assets/srv/shaders/include/a.glsl": "#moj_import <srv:odd.inc>"}
    if form == "zip":
        project.write("base.zip", zip_bytes(files))
    else:
        for name, data in files.items():
            project.write(f"base.zip/{name}", data)
    pack = project.build(MANIFEST)
    assert [name for name in PUBLIC + PRIVATE if name in pack.files] == PUBLIC
    assert f"Left out {len(PRIVATE) if form == 'zip' else len(PRIVATE) - 4} files that no client reads: " in pack.out
    assert (".env, .git/, deploy.sh" if form == "zip" else "assets/srv/todo.txt") in pack.out


def test_a_project_that_is_its_own_base_is_not_published(project):
    project.write("pack.mcmeta", BASE["pack.mcmeta"])
    for _ in range(2):
        pack = project.build("pack: {base: .}\nanimations: [a.gif]", "--strict")
        assert sorted(name for name in pack.files if "/" not in name) == ["animated_images.yml", "pack.mcmeta"]


@pytest.mark.parametrize("keys", ["icon: pack.png", "base: ."])
def test_the_icon_is_published_without_its_metadata(project, keys):
    plain = art.encode(art.flat(1).quantize(), transparency=0)
    author = art.png_chunk(b"tEXt", b"Author\0A. Name") + art.png_chunk(b"eXIf", b"place")
    project.write("pack.png", plain[:33] + author + plain[33:] + b"what was cropped away")
    project.write("pack.mcmeta", BASE["pack.mcmeta"])
    assert project.build(f"pack: {{{keys}}}\nanimations: [a.gif]").files["pack.png"] == plain
