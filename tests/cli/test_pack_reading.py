"""Packs are read as the client reads them, and a build says of its zip what `verify` says."""
import io
import json
import struct
import zipfile

import art
import pytest
import typefaces
from project import zip_bytes

FONT = "assets/minecraft/font/default.json"
COIN = "assets/srv/textures/coin.png"
META = '{"pack": {"pack_format": 34, "description": "%s"}}'
PROVIDER = dict(type="bitmap", file="srv:coin.png", ascent=7, chars=["\ue900"])
BASE = {"pack.mcmeta": META % "", FONT: {"providers": [PROVIDER]}, COIN: art.encode(art.flat(1, (8, 8)))}
MANIFEST = "pack: {base: base.zip}\nanimations: [a.gif]"


def build_on(project, base):
    project.write("base.zip", base if isinstance(base, bytes) else zip_bytes({**BASE, **base}))
    return project.build(MANIFEST)


def findings(project, path, status):
    report = json.loads(project.run("verify", "--json", path, status=status).stdout)
    assert report["ok"] == (status == 0)
    return report["findings"]


def font(*providers):
    return {"providers": list(providers)}


def truetype(character, **options):
    return typefaces.truetype({chr(character): typefaces.BLOCK}, **options)


def in_directory(data, offset, field):
    """The zip with one field of every entry in its directory overwritten."""
    data, at = bytearray(data), -1
    while (at := data.find(b"PK\1\2", at + 1)) >= 0:
        data[at + offset:at + offset + len(field)] = field
    return bytes(data)


@pytest.mark.parametrize("text, kept", [
    (r'{"providers": [{"type": "space", "advances": {"a": 1e999, "b": -1E+999}}]}', '1e999, "b": -1E+999'),
    (r'{"providers": [{"type": "space", "advances": {"\ud83d": 4}}]}', r'"\ud83d": 4'),
    ('// ours\n{"providers": [/* one */ {"type": "space", "advances": {"a": 4}} # last\n]}', '"a": 4'),
    ("{providers: [{type = space; 'advances': {a: 4}}]}", '"a": 4'),
    ('\ufeff{\r\n\t"providers": [{"type": "space", "advances": {"a": 4}}]}\r\n', '"a": 4'),
], ids=["huge number", "half a pair", "comments", "loose syntax", "byte order mark"])
def test_a_font_that_gson_reads(project, text, kept):
    pack = build_on(project, {FONT: text})
    assert kept in pack.files[FONT].decode() and pack.json(FONT)["providers"][-1]["chars"] == ["\ue800"]
    assert pack.err == "" and findings(project, "dist/emoji.zip", 0) == findings(project, "base.zip", 0) == []


@pytest.mark.parametrize("meta, description", [
    ((META % "§a").encode("latin-1"), "\ufffda"), (META % "two\nlines", "two\nlines"), (META % "x" + "}", "x")])
def test_a_loose_mcmeta_is_written_strictly(project, meta, description):
    pack = build_on(project, {"pack.mcmeta": meta})
    assert pack.json("pack.mcmeta")["pack"]["description"] == description
    assert findings(project, "dist/emoji.zip", 0) == []


def test_a_large_font_is_not_reprinted_past_the_limit(project):
    text = json.dumps(font(*[dict(type="space", advances={"a": 1})] * 250000), separators=(",", ":"))
    assert len(text) < len(build_on(project, {FONT: text}).files[FONT]) < len(text) + 1000
    project.run("verify", "dist/emoji.zip")


def test_bytes_before_the_zip(project):
    assert build_on(project, b"#!/bin/sh\n" * 9 + zip_bytes(BASE)).files[COIN] == BASE[COIN]
    assert findings(project, "base.zip", 0) == []


@pytest.mark.parametrize("size", [0, 1, 0x7FFFFFFF])
def test_a_protected_zip_gives_one_warning(project, size):
    pack = build_on(project, in_directory(in_directory(zip_bytes(BASE), 16, b"CRC!"), 24, struct.pack("<I", size)))
    assert pack.files[COIN] == BASE[COIN] and pack.err.count("warning") == 1 and "wrong checksum" in pack.err
    assert [(one["effect"], one["kind"]) for one in findings(project, "base.zip", 0)] == [("note", "checksum")]


def bzipped():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_BZIP2) as archive:
        for name, data in BASE.items():
            archive.writestr(name, json.dumps(data) if isinstance(data, dict) else data)
    return out.getvalue()


@pytest.mark.parametrize("base, cause", [
    (zip_bytes({name.replace("/", "\\"): data for name, data in BASE.items()}), "backslashes"),
    (zip_bytes({**BASE, "caf_.txt": ""}).replace(b"caf_", b"caf\xe9"), "not UTF-8"),
    (bzipped(), "a method that Java lacks"),
], ids=["backslashes", "Latin-1 name", "bzip2"])
def test_a_zip_that_java_misreads_is_mended_by_the_build(project, base, cause):
    assert build_on(project, base).files[COIN] == BASE[COIN] and findings(project, "dist/emoji.zip", 0) == []
    assert any(cause in one["message"] for one in findings(project, "base.zip", 1))


def test_what_macos_adds_is_left_out(project):
    litter = ["assets/minecraft/font/._default.json", "__MACOSX/assets/._srv", "assets/.DS_Store"]
    pack = build_on(project, dict.fromkeys(litter, b"\0\5\x16\7"))
    assert pack.err == "" and not set(litter) & set(pack.files)


@pytest.mark.parametrize("base", [
    {FONT: font(dict(type="ttf", file="srv:icons.ttf")), "assets/srv/font/icons.ttf": truetype(0xE800)},
    {FONT: font(dict(type="reference", id="srv:a")), "assets/srv/font/a.json": font({**PROVIDER, "chars": ["\ue800"]})},
    {FONT: font(dict(type="reference", id="srv:a")), "assets/srv/font/a.json": font(dict(type="ttf", file="srv:i.ttf")),
     "assets/srv/font/i.ttf": truetype(0xE800)},
    {FONT: font(dict(type="ttf", file="srv:i.ttf")), "assets/srv/font/i.ttf": truetype(0xE800, damaged_map=True)},
], ids=["TTF", "reference", "both", "TTF with a damaged map"])
def test_a_character_held_indirectly_is_not_assigned(project, base):
    assert build_on(project, base).first["text"] == "\ue801" and findings(project, "dist/emoji.zip", 0) == []


def test_a_ttf_does_not_hide_an_emoji_that_has_its_character(project):
    project.build("[a.gif]")
    pack = build_on(project, {FONT: font(dict(type="ttf", file="srv:i.ttf")),
                              "assets/srv/font/i.ttf": truetype(0xE800)})
    assert pack.json(FONT)["providers"][0]["chars"] == [pack.first["text"]] == ["\ue800"] and "srv:i.ttf" in pack.err
    assert [one["effect"] for one in findings(project, "dist/emoji.zip", 1)] == ["drops"]


def test_providers_of_the_base_may_share_a_character(project):
    pack = build_on(project, {FONT: font(PROVIDER, {**PROVIDER, "ascent": 6})})
    assert pack.err == "" and {one["effect"] for one in findings(project, "dist/emoji.zip", 0)} <= {"note"}


def test_an_overlay_with_no_range_is_skipped_with_a_warning(project):
    meta = {**json.loads(META % ""), "overlays": {"entries": [{"directory": "x"}]}}
    assert "the overlay x no range of formats" in build_on(project, {"pack.mcmeta": meta}).err
    assert findings(project, "dist/emoji.zip", 0) == []


@pytest.mark.parametrize("base, effect, file, cause", [
    ({FONT: font({**PROVIDER, "ascent": 9})}, "stops", FONT, "`ascent` above `height`"),
    ({FONT: font(dict(type="legacy_unicode"))}, "stops", FONT, "the type legacy_unicode"),
    ({FONT: font({**PROVIDER, "file": "srv:Coin.png"})}, "stops", FONT, "provider 1"),
    ({FONT: '{"providers": [{"type": "space", "advances": {}},]}'}, "stops", FONT, "provider 2"),
    ({FONT: font({**PROVIDER, "file": "gui/own_menu.png"})}, "stops", "assets/minecraft/textures/gui/own_menu.png",
     "is missing"),
    ({COIN: art.gif()}, "stops", COIN, "not a PNG"),
    ({"assets/srv/font/a.json": font({**PROVIDER, "ascent": 9})}, "drops", "assets/srv/font/a.json", "`ascent` above"),
    ({COIN: art.encode(art.flat(1, (8, 300)))}, "drops", COIN, "oversized"),
    ({"assets/minecraft/shaders/core/entity.vsh": "#version 150\n#moj_import <minecraft:globals.glsl>\n"}, "stops",
     "assets/minecraft/shaders/core/entity.vsh", "globals.glsl, which is missing"),
    ({"pack.mcmeta": {**json.loads(META % ""), "overlays": {"entries": [{"directory": "x", "formats": [46, 55]}]}},
      "x/assets/minecraft/textures/font/anim/a_gif.png": art.encode(art.flat(1))}, "stops",
     "x/assets/minecraft/textures/font/anim/a_gif.png", "x/assets"),
], ids=["ascent", "type", "capital", "comma", "missing", "no PNG", "other font", "oversized", "shader", "hidden sheet"])
def test_the_build_warns_of_each_fault_that_verify_finds(project, base, effect, file, cause):
    pack = build_on(project, base)
    faults = [one for one in findings(project, "dist/emoji.zip", 1) if one["effect"] != "note"]
    assert (effect, file) in [(one["effect"], one["file"]) for one in faults if cause in one["message"]]
    assert [one["message"] for one in faults if one["message"] not in pack.err] == []
    assert pack.err.count("warning:") == len(faults)


def test_findings_are_sorted_and_repeats_grouped(project):
    fonts = {f"assets/srv/font/{i}.json": font({**PROVIDER, "file": f"srv:gone{i}.png"}) for i in range(40)}
    build_on(project, {**fonts, "assets/srv/textures/Old.png": "", FONT: font(dict(type="x"))})
    lines = [line for line in project.run("verify", "dist/emoji.zip", status=1).stderr.splitlines() if line]
    assert [line for line in lines if "emoji.zip" not in line and line.endswith(":")] == [
        "What stops emoji from playing:", "What the client drops:", "Notes:"]
    assert sum("gone" in line for line in lines) == 5 and any("35 more like" in line for line in lines)
    assert [one["effect"] for one in findings(project, "dist/emoji.zip", 1)] == ["stops", *["drops"] * 40, "note"]


def test_json_of_a_file_that_cannot_be_read(empty):
    report = json.loads(empty.run("verify", "--json", "gone.zip", status=1).stdout)
    assert report["ok"] is False and "does not exist" in report["error"]
