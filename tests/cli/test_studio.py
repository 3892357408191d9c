"""Editing in `packgen studio`, through its requests. tests/web has the page."""
import hashlib
import re

import art
import pytest
import yaml
from project import REPOSITORY, picture

EXAMPLES = sorted(REPOSITORY.glob("packs/*/manifest.yml"))
PLAIN = "# mine\nanimations:\n  - gif: a.gif  # first\n  - gif: b.gif\n  - c.gif\n"
PATTERN = "defaults:\n  height: 14\nanimations:\n  - gif: '*.gif'\n    permission: vip.<name>\n"
STATES = "- name: hero\n  gif: c.gif\n  states:\n    idle: {order: [0]}\n    run:\n      flip: both\n"


def sha1(data):
    return hashlib.sha1(data).hexdigest()


def built_texts(project):
    return {name: one["text"] for name, one in project.build(None, "--locked").animations.items()}


def rebuild(studio, project):
    """Builds the downloaded project elsewhere, and checks it against the downloaded pack."""
    for name, contents in studio.unzip("project").items():
        project.write(name, contents)
    project.run("build", ".", "--locked")
    assert sha1(studio.download("pack")) in "".join(path.read_text() for path in project.folder.glob("dist/*.sha1"))


@pytest.mark.parametrize("manifest", EXAMPLES, ids=lambda path: path.parent.name)
def test_an_example_gives_the_pack_of_build_and_a_project_that_builds_anywhere(start, manifest, empty, tmp_path):
    studio = start(manifest)
    assert not studio.project["unsaved"] and studio.errors == []
    empty.run("build", manifest, "-o", tmp_path / "out", "--locked")
    assert [path.read_bytes() for path in (tmp_path / "out").glob("*.zip")].count(studio.download("pack")) == 1
    rebuild(studio, empty)


def test_every_setting_sent_back_as_it_is_shown_changes_nothing(start, rich):
    before = rich.snapshot()
    studio = start(rich)
    for part in list(studio.parts.values()):
        changes = {key: setting["text"] for key, setting in part["settings"].items()
                   if not (part["state"] and key == "name")}
        assert studio.do("edit", ids=[part["id"]], changes=changes)["parts"] == []
    assert studio.project["undo"] is None and rich.snapshot() == before


def test_the_fields_follow_from_the_table_of_keys(start, empty):
    setup = start().get("/api/setup")
    keys = {key["name"]: key for key in setup["keys"]}
    helped = re.findall(r"^  (\w+) {2,}", empty.run("help", "keys").stdout, re.M)
    assert [*keys, *(key["name"] for key in setup["pack_keys"]), "pack", "defaults", "animations"] == helped
    assert keys["fps"]["rivals"] == ["delay"] and keys["pages"]["modes"] == ["timeline"]
    assert (keys["pages"]["choices"], keys["pages"]["fallback"], keys["trim"]["closed"]) == (["auto"], "auto", True)


def test_the_page_and_its_files_are_served_and_nothing_else(start, project):
    studio = start(project, PLAIN)
    links = re.findall(r'(?:href|src)="(/web/[^"]+)"', studio.get("/").decode())
    assert len(links) > 2 and all(studio.get(link) for link in links)
    for path in ["/web/../../Makefile", "/manifest.yml", "/files/../manifest.yml", "/sheets/0.png", "/api/source/x"]:
        assert studio.ask(path)[0] == 404


def test_one_height_is_one_line_and_one_changed_part(start, project):
    studio = start(project, PLAIN)
    state = studio.edit("a", height="22")
    assert studio.text == PLAIN.replace("# first\n", "# first\n    height: 22\n")
    [part] = state["parts"]
    assert (part["name"], part["unsaved"], part["animation"]["height"]) == ("a", True, 22)
    assert "order" not in state and picture(studio.get(studio["a"]["animation"]["pages"][0])).width > 0
    studio.edit("a", height="")
    assert studio.text == PLAIN and not studio.project["unsaved"] and not studio["a"]["unsaved"]


def test_several_emoji_change_in_one_step(start, project):
    studio = start(project, PLAIN)
    studio.edit("a c", height="20", permission="false")
    assert studio.shown("height") == {"a": 20, "b": 11, "c": 20}
    assert studio.shown("permission") == {"a": None, "b": "emoji.gif.b", "c": None}
    assert studio.do("undo")["chosen"] == studio.ids("a c") and studio.text == PLAIN


def test_typing_joins_into_one_step(start, project):
    studio = start(project, PLAIN)
    for text in ("w", "wi", "wiz"):
        studio.do("edit", ids=[list(studio.parts)[2]], changes={"name": text}, run="one", typing=True)
    assert studio.emoji == ["wiz", "b", "c"]
    studio.do("undo")
    assert studio.text == PLAIN and studio.project["undo"] is None
    assert studio.refusal("undo")["code"] == "refused"


def test_inherited_values_say_where_they_come_from(start, project):
    studio = start(project, "x-big: &big {size: 20}\ndefaults: {height: 14}\nanimations:\n"
                            "- {gif: '[ab].gif', flip: both}\n"
                            "- {<<: *big, gif: c.gif, play: reverse, states: {s: {fps: 5}}}\n")

    def origins(name):
        return {key: setting["from"] for key, setting in studio[name]["settings"].items()}
    assert [(part["kind"], part["name"]) for part in studio.parts.values()][2:] == [
        ("pattern", "[ab].gif"), ("emoji", "a"), ("emoji", "b"), ("states", "c"), ("emoji", "c_s")]
    assert origins("a") == {"gif": "pattern", "flip": "pattern", "height": "defaults"}
    assert origins("c") == {"gif": "own", "play": "own", "size": "anchor", "height": "defaults"}
    assert origins("c_s") == {"gif": "entry", "play": "entry", "size": "entry", "height": "defaults", "fps": "own",
                              "name": "own"}


def test_a_patterns_file_gets_an_override_that_keeps_its_permission(start, project):
    studio = start(project, PATTERN)
    before = list(studio.parts)
    studio.edit("b", height="30")
    assert studio.text == PATTERN + "  - gif: b.gif\n    height: 30\n" and list(studio.parts) == before
    assert (studio.shown("height")["b"], studio.shown("permission")["b"]) == (30, "vip.b")
    studio.edit("b", height=None)
    assert studio.text == PATTERN
    studio.edit("defaults", height="9")
    studio.edit("*.gif", permission="all")
    assert set(studio.shown("height").values()) == {9} and set(studio.shown("permission").values()) == {"all"}


def test_removing_and_undoing_a_patterns_file_opens_it_to_nobody(start, project):
    project.write("more/b.gif", art.gif())
    studio = start(project, PATTERN.replace("*.gif'", "**/*.gif'\n    name: <category>_<name>"))
    doomed = studio.ids("b")
    studio.do("remove", ids=doomed)
    assert studio.emoji == ["a", "c", "more_b"]
    assert studio.refusal("remove", ids=doomed)["code"] == "missing"
    studio.do("undo")
    assert studio.ids("b") == doomed and studio.shown("permission")["b"] == "vip.b"
    studio.do("redo")
    assert studio.emoji == ["a", "c", "more_b"]


def test_a_pattern_stays_one_while_it_is_typed(start, project):
    studio = start(project, PATTERN)
    [part] = studio.ids("*.gif")
    for text in ("", "b", "b*"):
        studio.do("edit", ids=[part], changes={"gif": text}, run="one", typing=True)
        assert (studio.parts[part]["kind"], studio.parts[part]["source"]) == ("pattern", "gif")
    assert studio.text == PATTERN.replace("*.gif", "b*") and studio.emoji == ["b"]


def test_removing_a_pattern_takes_its_overrides(start, project):
    studio = start(project, "- '[ab].gif'\n- c.gif\n- {gif: a.gif, height: 5}\n")
    studio.do("remove", ids=studio.ids("[ab].gif"))
    assert studio.text == "- c.gif\n"


@pytest.mark.parametrize("manifest", [PLAIN, PATTERN])
def test_a_rename_keeps_the_character_and_names_follow(start, project, manifest):
    project.build(manifest)
    studio = start(project)
    texts, part = studio.shown("text"), studio.ids("a")
    for name in ("b", "bee"):
        studio.do("edit", ids=part, changes={"name": name}, run="one", typing=True)
    studio.edit("c", name="a")
    assert studio.shown("text") == {"bee": texts["a"], "b": texts["b"], "a": texts["c"]} and studio.ids("bee") == part
    assert studio.shown("keywords")["bee"] == [":bee:"]
    assert studio.shown("permission")["bee"] == ("vip.bee" if manifest == PATTERN else "emoji.gif.bee")
    studio.do("save")
    assert built_texts(project) == studio.shown("text")
    studio.do("undo")
    studio.do("undo")
    studio.do("save")
    assert built_texts(project) == texts


def test_an_emoji_with_no_character_yet_gets_that_of_the_name_it_takes(start, project):
    text = project.build("[b.gif, a.gif]").animations["a"]["text"]
    studio = start(project, "[c.gif]")
    studio.edit("c", name="a")
    assert studio.shown("text") == {"a": text}


def test_a_rename_saved_with_an_error_keeps_the_character(start, project):
    text = project.build(PLAIN).animations["b"]["text"]
    studio = start(project)
    studio.edit("b", name="bee", height="x")
    studio.do("save")
    assert project.build(studio.text.replace("height: x", "height: 9")).animations["bee"]["text"] == text


def test_a_look_at_another_mode_erases_nothing(start, project):
    manifest = "- gif: a.gif\n  delay: [50, 60, 70, 80]  # slow\n  size: 20\n  pages: 2\n  height: 9\n"
    studio = start(project, manifest)
    assert studio.edit("a", mode="legacy")["notes"] == [{"code": "put_aside", "keys": ["size", "pages", "delay"]}]
    assert studio.errors == [] and studio["a"]["mode"] == "legacy"
    studio.edit("a", mode="grid")
    assert studio["a"]["settings"]["size"]["text"] == "20"
    studio.edit("a", mode="timeline")
    assert studio.text == manifest
    studio.edit("a", mode="grid")
    studio.edit("a", g="30", height="12")
    studio.edit("a", mode="timeline")
    assert yaml.safe_load(studio.text) == [{**yaml.safe_load(manifest)[0], "height": 12, "mode": "timeline"}]
    studio.edit("a", mode="grid")
    assert studio.shown("g") == {"a": 30}


def test_a_key_takes_its_rivals_place(start, project):
    studio = start(project, "- {gif: a.gif, fps: 5, height: 9}\n")
    studio.edit("a", delay="50")
    assert studio.text == "- {gif: a.gif, delay: 50, height: 9}\n"


@pytest.mark.parametrize("typed, keywords", [
    (":x:，:y:、 :z: ,", [":x:", ":y:", ":z:"]), ('[":x:", \':y:\']', [":x:", ":y:"]), ('"a,b", c', ["a,b", "c"]),
    ("[smile]", ["[smile]"]), ("!wave, no, 1", ["!wave", "no", "1"]), ("false", []), ('"false"', ["false"]),
    (["a，b", '"', "[x"], ["a，b", '"', "[x"])])
def test_keywords_are_split_and_survive_the_next_edit(start, project, typed, keywords):
    studio = start(project, "- a.gif\n")
    studio.edit("a", keywords=typed)
    assert studio.shown("keywords")["a"] == keywords
    if keywords:
        studio.edit("a", keywords=studio["a"]["settings"]["keywords"]["text"] + ", more")
        assert studio.shown("keywords")["a"] == [*keywords, "more"]


@pytest.mark.parametrize("key", ["order", "background", "cut", "start", "max_fps", "char", "font"])
def test_the_example_in_an_error_works_when_typed(start, project, key):
    project.write("s.png", art.grid(8, 2, (8, 8)))
    studio = start(project, "- sheet: s.png\n  cell: 8x8\n")
    studio.edit("s", **{key: "What?"})
    assert studio.errors == [("s", key)]
    advice = re.search(r"like (.*?)(, or| or |$)", studio["s"]["problems"][0]["message"])[1]
    studio.edit("s", **{key: advice})
    assert studio.errors == [] and studio["s"]["animation"]


@pytest.mark.parametrize("key, value", [
    ("name", "c"), ("name", "taken"), ("keywords", ":c:"), ("keywords", ":taken:"), ("char", "U+E950"), ("height", "3"),
    ("height", "tall"), ("cut", "99x1"), ("row", "7"), ("count", "50"), ("cell", "30x3"), ("order", "9")])
def test_an_error_shows_at_the_field_that_was_edited(start, project, key, value):
    project.write("s.png", art.grid(2, 2, (8, 8)))
    studio = start(project, "- {sheet: s.png, cut: 2x2, ascent: 8}\n"
                            "- {gif: b.gif, keywords: ':taken:', char: U+E950}\n- c.gif\n")
    part = studio.ids("s")
    for changes in ({key: value}, {"flip": "both"}):
        studio.do("edit", ids=part, changes=changes)
        [problem] = [problem for problem in studio.parts[part[0]]["problems"] if problem["error"]]
        assert problem["key"] == key and not re.search(r"line \d|\.yml", problem["message"])
        assert studio.project["errors"] == 1 and list(studio.shown("id")) == ["b", "c"]
    assert studio.refusal("download/pack")["code"] == "has_errors" and "s.png" in studio.unzip("project")
    assert studio.get(f"/api/source/{part[0]}")["file_width"] == 16


@pytest.mark.parametrize("keys, changes, key", [
    ("height: x, order: [9]", {"height": "9"}, "order"),
    ("height: x, image: 'No Id'", {"height": "9"}, "image"),
    ("height: x, ascent: 8", {"height": "3"}, "height"),
    ("start: x, end: 0.2", {"start": "0.3"}, "start"),
    ("end: x, order: [3]", {"end": "0.1"}, "end")])
def test_an_error_that_comes_to_light_keeps_its_own_field(start, project, keys, changes, key):
    studio = start(project, f"- {{gif: a.gif, {keys}}}\n")
    studio.edit("a", **changes)
    assert studio.errors == [("a", key)]


def test_every_kind_of_clash_shows_at_once_and_the_other_emoji_stay(start, project):
    project.write("base/pack.mcmeta", {"pack": {"pack_format": 15, "description": ""}})
    project.write("base/assets/minecraft/textures/font/anim/in_base_gif.png", art.grid(1, 1, (8, 8)))
    project.build([{"gif": "a.gif", "name": "first"}])
    entries = {"first": {}, "same_char": {"char": "U+E800"}, "in_base": {}, "last": {}}
    studio = start(project, {"pack": {"base": "base"}, "animations": [
        {"gif": "a.gif", "name": name, **keys} for name, keys in entries.items()]})
    assert studio.errors == [("same_char", "char"), ("in_base", "name")]
    assert list(studio.shown("text")) == ["first", "last"] and studio.shown("text")["first"] == "\ue800"
    assert project.run("build", "manifest.yml", status=1).stderr.count("error:") == 2


def test_a_groups_error_shows_at_the_group_and_its_emoji_stay(start, project):
    studio = start(project, PATTERN)
    studio.edit("*.gif", size="huge")
    assert studio.emoji == ["a", "b", "c"] and ("*.gif", "size") in studio.errors and studio.project["errors"] == 1
    studio.edit("*.gif", size="", order="4")
    assert studio.errors == [("*.gif", "order"), ("a", "order")] and list(studio.shown("id")) == ["b", "c"]


def test_what_no_field_can_mend_names_its_line(start, project):
    studio = start(project, "- a.gif\n- gif: b.gif\n  heigth: 3\n- gif: gone.gif\n")
    assert studio["b"]["problems"][0]["message"].startswith("manifest.yml:3: unknown key")
    assert studio.errors == [("b", None), ("gone", "gif")] and list(studio.shown("id")) == ["a"]
    studio = start(project, "animations: [\n")
    assert studio.errors == [("emoji", None)]
    assert "text editor" in studio.refusal("edit", ids=["pack"], changes={"name": "x"})["error"]


def test_a_damaged_lock_file_is_an_error_and_is_never_replaced(start, project):
    project.write("manifest.lock", "{")
    studio = start(project, PLAIN)
    assert studio["pack"]["problems"][0]["message"].startswith("manifest.lock")
    studio.edit("a", height="9")
    studio.do("save")
    assert (project / "manifest.lock").read_text() == "{"


def test_a_warnings_advice_can_be_applied(start, project):
    project.write("long.gif", art.gif(40))
    studio = start(project, "- {gif: long.gif, g: 2}\n")
    [fix] = [warning["fix"] for warning in studio["long"]["animation"]["warnings"] if warning["key"] == "mode"]
    studio.edit("long", **fix)
    assert studio["long"]["animation"]["warnings"] == [] and len(studio["long"]["animation"]["shown"]) == 40


def test_a_new_cut_clears_the_order_and_a_new_order_carries_its_delays(start, project):
    project.write("s.png", art.grid(4, 1, (8, 8)))
    studio = start(project, "- {sheet: s.png, cut: 4x1, order: [3-1], delay: [30, 20, 10]}\n")
    assert studio["s"]["settings"]["order"]["items"] == ["3", "2", "1"]
    studio.edit("s", order=["1", "3"])
    assert studio["s"]["settings"]["delay"]["text"] == "10, 30"
    assert [note["code"] for note in studio.edit("s", cut="2x1")["notes"]] == ["order_cleared", "delays_cleared"]
    assert studio.text == "- {sheet: s.png, cut: 2x1}\n"


def test_a_still_that_is_left_out_does_not_set_the_size(start, empty):
    for number, size in enumerate([(8, 8), (64, 16), (8, 8)]):
        empty.write(f"f/{number}.png", art.flat(number, size))
    studio = start(empty, "- frames: f\n")
    studio.edit("f", order=["2", "0"])
    assert (studio.shown("frame_width"), studio.shown("frame_height")) == ({"f": 8}, {"f": 8})
    assert studio.text == "- frames: [f/0.png, f/2.png]\n  order: [1, 0]\n"
    studio.edit("f", order=["1"])
    assert studio.text == "- frames: [f/0.png, f/2.png]\n  order: [1]\n"


def test_a_source_shows_every_frame_and_where_it_is_cut(start, project):
    project.write("s.png", art.grid(3, 2, (8, 4)))
    studio = start(project, "- {sheet: s.png, cut: 3x2, row: 1, order: [2]}\n")
    source = studio.get(f"/api/source/{studio['s']['id']}")
    assert (source["frames"], source["columns"], source["cells"]) == (3, 2, [[0, 4], [8, 4], [16, 4]])
    frames = picture(studio.get(source["picture"]))
    assert [frames.getpixel(at) for at in [(0, 0), (8, 0), (0, 4)]] == [art.color(n) for n in (3, 4, 5)]
    assert picture(studio.get(source["file"])).size == (24, 8)
    studio.edit("s", row="0")
    assert studio.ask(source["picture"])[0] == 404


def test_states_are_edited_renamed_added_and_removed(start, project):
    texts = {name: one["text"] for name, one in project.build(STATES).animations.items()}
    studio = start(project)
    studio.edit("hero_run", height="20")
    assert studio.text == STATES + "      height: 20\n"
    studio.edit("hero_idle", name="rest")
    studio.edit("hero", name="king")
    assert studio.shown("text") == {"king_rest": texts["hero_idle"], "king_run": texts["hero_run"]}
    assert "another state" in studio.refusal("edit", ids=studio.ids("king_rest"), changes={"name": "run"})["error"]
    assert studio.do("add-state", id=studio["king"]["id"], name="idle")["chosen"] == studio.ids("king_idle")
    assert studio.shown("text")["king_rest"] == texts["hero_idle"]
    studio.do("remove", ids=studio.ids("king_run"))
    assert studio.emoji == ["king_rest", "king_idle"]
    studio.do("remove", ids=studio.ids("king_rest king_idle"))
    assert studio.emoji == [] and studio.errors == []


def test_the_states_of_one_file_of_a_pattern_are_its_own(start, project):
    studio = start(project, "- gif: '[ab].gif'\n  permission: vip\n  states: {x: {}, y: {flip: both}}\n")
    studio.edit("a_x", height="20")
    assert studio.shown("height") == {"a_x": 20, "a_y": 11, "b_x": 11, "b_y": 11}
    studio.do("remove", ids=studio.ids("b_y"))
    studio.do("add-state", id=studio["[ab].gif"]["id"], name="z")
    assert studio.shown("permission") == dict.fromkeys(["a_x", "a_y", "a_z", "b_x"], "vip") and studio.errors == []


def test_a_first_state_keeps_the_emojis_character(start, project):
    text = project.build(PATTERN).animations["b"]["text"]
    studio = start(project)
    studio.do("add-state", id=studio["b"]["id"], name="on")
    assert (studio.shown("text")["b_on"], studio.shown("permission")["b_on"]) == (text, "vip.b_on")
    assert studio.emoji == ["a", "c", "b_on"]


def test_the_packs_keys_are_edited_in_a_manifest_that_is_a_bare_list(start, project):
    studio = start(project, "- a.gif\n")
    studio.edit("pack", name="mine", description='a: "b" # c', plugins=["nexo", "geyser"])
    assert yaml.safe_load(studio.text) == {
        "pack": {"name": "mine", "description": 'a: "b" # c', "plugins": ["nexo", "geyser"]}, "animations": ["a.gif"]}
    studio.edit("pack", plugins=[])
    assert studio.project["name"] == "mine" and studio.do("deliver")["delivery"]["zip"] == "mine-server.zip"


@pytest.mark.parametrize("action, body", [
    ("edit", {"ids": "A"}), ("edit", {"ids": ["A"]}), ("edit", {"ids": [1], "changes": {"height": "1"}}),
    ("edit", {"ids": ["A"], "changes": {"height": 1}}), ("edit", {"ids": ["A"], "changes": {"order": [[]]}}),
    ("edit", {"ids": ["A"], "changes": {"height": "9", "nothing": "1"}}),
    ("edit", {"ids": ["A"], "changes": {"states": "x"}}),
    ("edit", {"ids": ["defaults"], "changes": {"name": "x"}}), ("edit", {"ids": ["A"], "changes": {"gif": "../x.gif"}}),
    ("edit", {"ids": ["pack"], "changes": {"base": "/"}}), ("remove", {"ids": ["pack"]}),
    ("read", {"ids": ["A"], "as": "x"}),
    ("read", {"ids": ["pack"], "as": "gif"}), ("add-state", {"id": "A", "name": " "}), ("add", {"files": ["no.gif"]}),
    ("add", {}), ("redo", {}), ("resolve", {"keep": "mine"}), ("open", {}), ("download/server/none", {})])
def test_a_bad_request_is_refused_and_changes_nothing(start, project, action, body):
    studio = start(project, PLAIN)
    body = yaml.safe_load(yaml.dump(body).replace(" A\n", f" {studio['a']['id']}\n"))
    assert studio.refusal(action, **body)["code"] in ("refused", "missing")
    assert studio.look()["parts"] == [] and studio.text == PLAIN and studio.project["undo"] is None
