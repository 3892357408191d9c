"""Rank tags in `packgen studio`, through its requests."""
import typefaces
import yaml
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
