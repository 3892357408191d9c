"""Rank tags in `packgen studio`, through its requests."""
import io

import art
import sheets
import typefaces
import yaml
from PIL import Image
from project import Project, picture

FONT = typefaces.truetype(dict.fromkeys("服主", typefaces.BLOCK))


def test_editing_a_tag_keeps_its_character(start, empty):
    character = empty.build("- {text: OWNER}\n- {text: [VIP+]}\n").first["text"]
    studio = start(empty)
    assert (studio["[VIP plus]"]["source"], studio["[VIP plus]"]["settings"]["text"]["text"]) == ("text", "[VIP+]")
    source = studio.get(f"/api/source/{studio['OWNER']['id']}")
    assert source["frames"] == 1 and picture(studio.get(source["picture"])).size == (33, 7)
    studio.edit("OWNER", text="#1: no", plate="#a00, gold", ink="white", effect=["shine"])
    assert yaml.safe_load(studio.text)[0] == dict(name="OWNER", text="#1: no", plate=["#a00", "gold"], ink="white",
                                                  effect="shine")
    assert studio.errors == [] and studio.shown("source_frames")["OWNER"] == 1
    studio.do("save")
    assert empty.build(None, "--locked").first["text"] == character
    studio.edit("OWNER", name=None)
    studio.do("save")
    assert empty.build(None, "--locked").animations["#1: no"]["text"] == character


def test_a_typeface_may_not_lead_out_of_the_project(start, empty, tmp_path):
    (tmp_path / "outside.ttf").write_bytes(FONT)
    studio = start(empty, "- {name: t, text: A}\n")
    for path in "../outside.ttf", str(tmp_path / "outside.ttf"):
        assert "out of the project" in studio.refusal("edit", ids=studio.ids("t"), changes={"typeface": path})["error"]
    studio.edit("t", text="../A")
    assert studio.errors == []


def test_the_zip_of_a_project_holds_its_typefaces(start, empty, tmp_path):
    (tmp_path / "outside.ttf").write_bytes(FONT)
    empty.write("fonts/own.ttf", FONT)
    studio = start(empty, "defaults: {typeface: ../outside.ttf}\n"
                          "animations: [{text: 服}, {text: 主, typeface: fonts/own.ttf}]\n")
    copy = Project(tmp_path / "elsewhere/copy")
    for name, contents in studio.unzip("project").items():
        copy.write(name, contents)
    assert (copy.build(None, "--locked").folder / "emoji.zip").read_bytes() == studio.download("pack")


def test_a_new_tag_is_what_its_picture_showed(start):
    studio = start()
    keys = dict(text=" [VIP+] ", plate="#ffd84a, #ff9d1e", effect="bounce")
    shown = Image.open(io.BytesIO(studio.get("/api/tag-picture", {"keys": keys})))
    assert studio.emoji == [] and shown.n_frames > 1
    chosen = studio.do("add-tag", keys=keys)["chosen"]
    studio.do("add-tag", keys=keys)
    assert (studio.emoji, studio.errors) == (["[VIP plus]", "[VIP plus] 2"], [])
    tag = studio["[VIP plus]"]
    assert chosen == [tag["id"]] and (tag["animation"]["keywords"], tag["animation"]["height"]) == ([], 8)
    built = sheets.step_pictures([picture(studio.get(page)) for page in tag["animation"]["pages"]])
    assert built[0].convert("RGBa").tobytes() == shown.convert("RGBA").convert("RGBa").tobytes()


def test_a_typeface_comes_in_with_its_tag(start, project):
    studio = start(project, "[a.gif]")
    assert 'no "服"' in studio.refusal("tag-picture", keys={"text": "服"})["error"]
    studio.upload({"字.ttf": FONT})
    assert picture(studio.get("/api/tag-picture", {"keys": {"text": "服"}, "upload": "字.ttf"})).height == 28
    studio.do("add-tag", keys={"text": "服"}, upload="字.ttf")
    assert studio.get("/api/tag-picture", {"keys": {"text": "主", "typeface": "字.ttf"}}).startswith(b"\x89PNG")
    studio.do("add-tag", keys={"text": "主", "typeface": "字.ttf"})
    # Another font of the same name changes no other tag.
    other = typefaces.truetype({"主": [(1, 0, 300, 700)]})
    studio.upload({"字.ttf": other})
    studio.do("typeface", ids=studio.ids("主"), upload="字.ttf")
    studio.do("save")
    assert [(project / name).read_bytes() for name in ("字.ttf", "字-2.ttf")] == [FONT, other]
    assert list(project.build(None, "--locked").animations) == ["a", "服", "主"]


def test_what_a_new_tag_refuses(start, project, tmp_path):
    (tmp_path / "outside.ttf").write_bytes(FONT)
    studio = start(project, "[b.gif, text: A]")
    before = studio.text
    for action in "tag-picture", "add-tag":
        assert "nothing to show" in studio.refusal(action, keys={"text": " "})["error"]
        assert "no typeface" in studio.refusal(action, keys={"text": "服", "typeface": "../outside.ttf"})["error"]
        studio.refusal(action, keys={"text": "服"}, upload="../../outside.ttf")
    studio.upload({"junk.ttf": "junk"})
    assert "not a font" in studio.refusal("typeface", ids=studio.ids("A"), upload="junk.ttf")["error"]
    for reading in "replacement", "more_frames":
        studio.upload({"new.png": art.encode(art.flat(1))})
        studio.refusal("add", files=["new.png"], id=studio["A"]["id"], **{"as": reading})
    assert studio.text == before


def test_unticking_a_tags_boxes_closes_it_and_lets_it_be_typed(start, project):
    studio = start(project, "defaults: {permission: false}\n"
                            "animations: [{text: vip, keywords: false, permission: false}]")
    studio.edit("vip", permission=True)
    assert studio.shown("permission") == {"vip": "packgen.tag.vip"}
    studio.edit("vip", keywords=True)
    assert studio.shown("keywords") == {"vip": [":vip:"]}


def test_a_built_tag_keeps_its_id_through_any_run_of_typing_and_stays_closed(start, project):
    project.build("defaults: {permission: false}\nanimations: [{text: MOD}]")
    studio = start(project)
    ids = studio.ids("MOD")
    for text in ("H", "HE", "HELPER"):
        studio.do("edit", ids=ids, changes={"text": text}, run="one", typing=True)
    assert studio.shown("id") == {"MOD": "mod"} and "HELPER" in studio.text
    assert "cannot be empty" in studio.refusal("edit", ids=ids, changes={"text": None})["error"]
    studio.edit("MOD", keywords=True)
    assert (studio.shown("keywords"), studio.shown("permission")) == ({"MOD": [":mod:", ":MOD:"]},
                                                                      {"MOD": "packgen.tag.mod"})
