"""The file that `packgen preview` writes, and the entries that it offers to copy. tests/web has the page."""
import json
import re

import art
from studio import in_english
import pytest


def preview(project, manifest=None):
    if manifest is not None:
        project.write("manifest.yml", manifest)
    project.run("preview", ".")
    page = (project / "dist/preview.html").read_text()
    data = re.search(r'id="data" type="application/json">([^<]*)</script>', page)[1]
    return json.loads(data, object_hook=in_english)["animations"]


def sha1(project, manifest=None):
    project.build(manifest)
    return (project / "dist/emoji.zip.sha1").read_text()


def test_it_writes_one_file_whose_entries_rebuild_the_pack(rich):
    before = rich.snapshot()
    animations = preview(rich)
    after = rich.snapshot()
    assert not re.search(b"https?:", after.pop("dist/preview.html")) and after == before
    head = (rich / "manifest.yml").read_text().split("defaults:")[0]
    assert sha1(rich) == sha1(rich, head + "animations:\n" + "".join(one.get("yaml", "") for one in animations))


@pytest.mark.parametrize("indent", ["", "    "])
def test_a_copied_entry_builds_in_the_manifest_that_it_came_from(project, indent):
    manifest = f'animations:\n{indent}- {{gif: "[ab].gif", height: 14}}\n{indent}- c.gif\n'
    a, _, c = preview(project, manifest)
    assert (a["note"], c["note"]) == ("add", "replace")
    assert sha1(project) == sha1(project, manifest.replace(f"{indent}- c.gif\n", c["yaml"]) + a["yaml"])


@pytest.mark.parametrize("source, note", [("s.png", "replace"), ("s*.png", "add")])
def test_a_copied_state_keeps_its_crop_and_its_neighbours(project, source, note):
    sheet = art.flat(1, (32, 16))
    sheet.paste((0, 0, 0, 0), (0, 0, 12, 16))
    for name in ("s.png", "s2.png"):
        project.write(name, sheet)
    manifest = f"- {{sheet: {source}, cut: 2x1, trim: true, states: {{thin: {{order: [0]}}, wide: {{order: [1]}}}}}}\n"
    copies = {one["name"]: one for one in preview(project, manifest)}
    assert (copies["s_thin"]["note"], copies["s_wide"]["yaml_of"]) == (note, "s_thin")
    before, after = ({name: data for name, data in project.build(text).files.items() if name.endswith(".png")}
                     for text in (manifest, (manifest if note == "add" else "") + copies["s_thin"]["yaml"]))
    assert before == after


def test_frames_are_those_that_players_see(project):
    cut, timed = preview(project, "- {gif: c.gif, order: [4]}\n- {gif: a.gif, order: [3, 1], delay: [100, 300]}\n")
    assert [frame for _, _, frame in cut["shown"]] == [4]
    assert timed["shown"] == [[0, 0, 3], [1, 0.25, 1]] and timed["loop_us"] == 400000


def test_each_warning_is_with_its_own_emoji_and_has_its_remedy(project):
    project.write("long.gif", art.gif(40))
    project.write("boxed.png", boxed())
    plain, long, box = preview(project, "- a.gif\n- {gif: long.gif, g: 2}\n- boxed.png\n")
    assert plain["warnings"] == []
    assert {"mode": "timeline", "g": None} in [warning["fix"] for warning in long["warnings"]]
    assert [warning["fix"] for warning in box["warnings"]] == [{"background": "auto"}]


def boxed():
    picture = art.flat(1, (32, 32))
    picture.paste((255, 255, 255, 255), (0, 0, 32, 32))
    picture.paste(art.flat(1, (12, 12)), (10, 10))
    return picture


def test_banners_and_sprites_come_with_what_it_takes_to_draw_them(project):
    project.write("wide.gif", art.gif(3, (600, 20)))
    wide, sprite = preview(project, "- {gif: wide.gif, height: source, keywords: false}\n"
                                    "- {gif: a.gif, mode: sprite}\n")
    assert wide["advance"] == 601
    assert [glyph["provider_height"] for glyph in wide["glyphs"]] == wide["provider_heights"]
    assert {paste["use"] for paste in wide["paste"]} >= {"tab_list", "prefix"}
    assert (len(sprite["pages"]), sprite["page_height"] // sprite["page_width"], len(sprite["shown"])) == (1, 4, 4)


def test_a_faulty_manifest_and_a_folder_that_cannot_be_written_are_reported(project):
    project.write("manifest.yml", "- {gif: a.gif, height: x}")
    assert "`height` cannot be" in project.run("preview", ".", status=1).stderr and not (project / "dist").exists()
    project.write("manifest.yml", "- a.gif")
    assert "cannot write the preview" in project.run("preview", ".", "-o", "a.gif", status=1).stderr


def test_it_shows_what_a_plugins_players_get(project):
    project.write("a.gif", art.heavy_gif(4))
    for plugin, pages, height in ("craftengine", 4, 200), ("nexo", 1, 44):
        [shown] = preview(project, {"pack": {"plugins": [plugin]}, "animations": [{"gif": "a.gif", **art.HEAVY}]})
        assert (len(shown["pages"]), shown["frame_height"], len(shown["warnings"])) == (pages, height, pages == 1)
