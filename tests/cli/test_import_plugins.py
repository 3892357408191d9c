"""`import` of the animations that Nexo, Oraxen and Emojy play by themselves."""
import shutil

import art
import pytest
import yaml
from project import Project, zip_bytes

NEXO = {"glyphs/more/mine.yml": """
base: &usual {texture: still, ascent: 12, height: 16}
spinning_top: {<<: *usual, gif: "nexo:gifs/top.gif", placeholders: [":whirl:", "<3"], permission: vip.top}
short: {gif: "nexo:gifs/top", frame_count: 2, placeholders: ":short:"}
open: {gif: "extra:open.gif", placeholders: [":open:"], permission: ""}
""", "settings.yml": "Glyphs: {default_permission: nexo.use.<glyph_id>}",
        "pack/assets/nexo/textures/gifs/top.gif": art.gif(4, delays=70),
        "pack/external_packs/x/assets/extra/textures/open.gif": art.gif(3)}
ORAXEN = {"glyphs/mine.yml": """
top: {texture: moving/top, animation: {frames: 4, fps: 20}, ascent: 6, height: 7,
      chat: {placeholders: [":top:", ":whirl:"]}}
row: {texture: moving/row.png, animation: {frames: 2}, chat: {placeholders: [":row:"], permission: vip}}
""", "pack/textures/moving/top.png": art.encode(art.grid(1, 4, (8, 8))),
          "pack/textures/moving/row.png": art.encode(art.grid(2, 1, (8, 8)))}
EMOJY = {"gifs.yml": "gifs:\n- {id: wave, height: 12, ascent: 10}\n- {id: cut, frameCount: 2}\n",
         "gifs/wave.gif": art.gif(3), "gifs/cut.gif": art.gif(3)}
FIELDS = "height", "ascent", "keywords", "permission", "source_loop_ms"
EXPECTED = {
    "Nexo": {"spinning_top": (16, 12, [":whirl:", "<3"], "vip.top", 280),
             "short": (8, 8, [":short:"], "nexo.use.short", 140),
             "open": (8, 8, [":open:"], None, 300)},
    "Oraxen": {"top": (7, 6, [":top:", ":whirl:"], None, 200), "row": (8, 8, [":row:"], "vip", 200)},
    "Emojy": {"wave": (12, 10, [":wave:"], "emojy.gif.wave", 300), "cut": (8, 8, [":cut:"], "emojy.gif.cut", 200)}}
FILES = {"Nexo": NEXO, "Oraxen": ORAXEN, "Emojy": EMOJY}


def run_import(empty, plugin, files, path="", **options):
    for name, data in files.items():
        empty.write(f"server/plugins/{plugin}/{name}", data)
    before = empty.snapshot("server")
    result = empty.run("import", path or f"server/plugins/{plugin}", "-o", "new", **options)
    assert empty.snapshot("server") == before
    return result


@pytest.mark.parametrize("plugin, path", [
    ("Nexo", ""), ("Nexo", "server"), ("Nexo", "server/plugins/Nexo/glyphs/more/mine.yml"), ("Oraxen", ""),
    ("Oraxen", "server/plugins"), ("Emojy", ""), ("Emojy", "server/plugins/Emojy/gifs.yml")])
def test_ids_keywords_permissions_sizes_and_pace_are_kept(empty, plugin, path):
    assert run_import(empty, plugin, FILES[plugin], path).stderr == ""
    pack = Project(empty / "new").build()
    assert {one["id"]: tuple(one[field] for field in FIELDS) for one in pack.animations.values()} == EXPECTED[plugin]
    if plugin != "Emojy":
        assert set(pack.config(f"{plugin.lower()}/glyphs/packgen_emoji.yml")) == set(EXPECTED[plugin])
    if plugin == "Oraxen":
        assert (pack.played("top"), pack.played("row")) == ([0, 1, 2, 3], [0, 1])


@pytest.mark.parametrize("plugin", ["Nexo", "Oraxen"])
def test_no_emoji_takes_the_character_of_a_glyph_that_stays(empty, plugin):
    def characters(files):
        shutil.rmtree(empty / "new", ignore_errors=True)
        run_import(empty, plugin, files)
        return {one["text"] for one in Project(empty / "new").build().animations.values()}

    usual = characters(FILES[plugin])
    stills = {f"still_{ord(text)}": {"texture": "still", "char": text} for text in usual}
    assert not usual & characters({"glyphs/stills.yml": yaml.dump(stills)})


def test_it_lists_what_to_remove_and_leaves_the_stills(empty):
    listed = run_import(empty, "Nexo", NEXO).stdout.split("remove these from it:\n")[1].splitlines()
    assert [line.strip().replace("server/plugins/Nexo/", "") for line in listed] == [
        "in glyphs/more/mine.yml, whose 1 other entry is not carried over, only spinning_top, short, open",
        "pack/assets/nexo/textures/gifs/top.gif", "pack/external_packs/x/assets/extra/textures/open.gif"]


def test_what_cannot_be_carried_over_is_named_and_nothing_is_opened(empty):
    result = run_import(empty, "Nexo", {"pack/assets/a/textures/a.gif": art.gif(), "glyphs/bad.yml": "a: [",
                                        "glyphs/a.yml": """
lost: {gif: "a:lost.gif", permission: x}
far: {gif: "a:../../../../../../a.gif", permission: x}
kept: {gif: "a:a.gif", offset: 3, placeholders: [":a:"]}
"""})
    for words in "lost is not carried", "far is not carried", "`offset`", "now needs nexo.glyphs.kept", "bad.yml":
        assert words in result.stderr
    assert "only kept" in result.stdout
    assert [one["permission"] for one in yaml.safe_load((empty / "new/manifest.yml").read_text())["animations"]] == [
        "nexo.glyphs.kept"]


def test_a_plugin_with_only_stills_is_refused(empty):
    assert "no animation" in run_import(empty, "Oraxen", {"glyphs/a.yml": "a: {texture: a}"}, status=1).stderr
    assert not (empty / "new").exists()


@pytest.mark.parametrize("plugin", FILES)
@pytest.mark.parametrize("zipped", [False, True])
def test_the_studio_imports_a_dropped_plugin(start, empty, plugin, zipped):
    files = {f"{plugin}/{name}": data for name, data in FILES[plugin].items()}
    studio = start(empty, "[]")
    [added] = studio.drop({"old.zip": zip_bytes(files)} if zipped else files)["added"]
    assert studio.shown("permission") == {name: fields[3] for name, fields in EXPECTED[plugin].items()}
    assert "remove this from the server" in str(added["notes"])
