"""Who may use an emoji or a rank tag, in each plugin, and what players learn of the admin's folders."""
import re

import art
import pytest
from project import Project, unzip
from test_plugins import ALL, CONFIGS

USE = "ia.user.image.use."


def guards(pack, plugin):
    """The permission that the plugin asks of a player who pastes each character."""
    config = pack.config(CONFIGS[plugin])
    if plugin == "itemsadder":
        return {glyph["symbol"]: USE + glyph["permission_suffix"] for glyph in config["font_images"].values()}
    return {glyph["char"]: glyph.get("chat", glyph)["permission"] for glyph in config.values()}


def permissions(pack):
    return {name: animation["permission"] for name, animation in pack.animations.items()}


@pytest.mark.parametrize("manifest, permission", [
    ("[{gif: a.gif, keywords: false}]", "packgen.tag.a"),
    ("{defaults: {permission: false}, animations: [{gif: a.gif, keywords: false}]}", "packgen.tag.a"),
    ("{defaults: {permission: emoji.all, keywords: false}, animations: [a.gif]}", "packgen.tag.a"),
    ("[{gif: 'a*', permission: false}, {gif: a.gif, keywords: false}]", "packgen.tag.a"),
    ("[{gif: 'a*', permission: rank.<name>, keywords: false}, {gif: a.gif, height: 9}]", "rank.a"),
    ("[{gif: a.gif, keywords: false, permission: rank.owner}]", "rank.owner"),
    ("[{gif: a.gif, keywords: false, permission: false}]", None)])
def test_a_rank_tag_is_closed_unless_its_own_entry_says_otherwise(project, manifest, permission):
    assert permissions(project.build(manifest)) == {"a": permission}


@pytest.mark.parametrize("plugin", ALL[1:])
def test_every_character_that_shows_a_rank_tag_is_guarded(project, plugin):
    def build(**keys):
        return project.build({"pack": {"plugins": [plugin]}, "defaults": {"permission": False},
                              "animations": [{"gif": "a.gif", "keywords": False, **keys}]})

    old = build().first["text"]
    pack = build(size=200, pages=4, height=30)
    tag = USE * (plugin == "itemsadder") + "packgen.tag.a"
    pictures = [provider["chars"][0] for provider in pack.json("assets/minecraft/font/default.json")["providers"]
                if provider["type"] == "bitmap"]
    assert old in pictures and guards(pack, plugin) == dict.fromkeys(pictures, tag)


@pytest.mark.parametrize("plugin", ALL[1:])
def test_a_paid_emoji_of_several_pages_cannot_be_pasted(project, plugin):
    entry = {"gif": "a.gif", "permission": "vip"}
    project.build({"pack": {"plugins": [plugin]}, "animations": [entry]})
    pack = project.build({"pack": {"plugins": [plugin]}, "animations": [{**entry, "size": 200, "pages": 4}]})
    assert guards(pack, plugin) == dict.fromkeys({"\ue800", pack.first["text"][0]},
                                                 USE * (plugin == "itemsadder") + "vip")
    assert (pack.folder / CONFIGS[plugin]).read_text().count('":a:"') == (plugin != "itemsadder")


def test_the_studio_keeps_a_rank_tag_closed(start, project):
    studio = start(project, "- {gif: '*.gif', permission: false}\n")
    studio.edit("a", keywords="false")
    assert "permission" not in studio["a"]["settings"]
    assert "permission" not in studio.get(f"/api/yaml/{studio['a']['id']}")["yaml"]
    studio.edit("a", name="owner")
    assert studio.shown("permission") == {"owner": "packgen.tag.owner", "b": None, "c": None}


def test_itemsadder_gets_each_permission_and_no_advice_grants_more(project):
    project.write("d.gif", art.gif())
    pack = project.build({"pack": {"plugins": ["itemsadder"]}, "animations": [
        {"gif": "a.gif", "permission": False}, {"gif": "b.gif", "permission": "emoji.vip"}, "c.gif",
        {"gif": "d.gif", "keywords": False}]}, "--strict")
    assert list(guards(pack, "itemsadder").values()) == [
        USE + suffix for suffix in ("packgen.open", "emoji.vip", "c", "packgen.tag.d")]
    assert re.findall(r"/lp group (\w+) permission set (\S+) true", pack.out) == [
        ("default", "ia.user.image.chat"), ("default", f"{USE}packgen.open"), ("GROUP", f"{USE}emoji.vip"),
        ("GROUP", f"{USE}c")]


def test_no_advised_wildcard_grants_a_rank_tag(project):
    emoji = ["a.gif", "b.gif"]
    assert "permission set emoji.gif.* true" in project.build([*emoji, {"gif": "c.gif", "keywords": False}]).out
    assert "*" not in project.build([*emoji, {"gif": "c.gif", "keywords": False, "permission": True}]).out


def test_folders_of_one_name_have_permissions_of_their_own(empty):
    for name in "VIP/Big Cats/a.gif", "free/Big Cats/b.gif":
        empty.write(name, art.gif())
    for pattern in "**/*.gif", f"{empty.folder}/**/*.gif", "../project/**/*.gif":
        pack = empty.build([{"gif": pattern, "permission": "emoji.<category>", "keywords": ":<category>_<name>:"}])
        assert {name: (one["category"], one["permission"], *one["keywords"])
                for name, one in pack.animations.items()} == {
            "a": ("VIP/Big Cats", "emoji.vip.big_cats", ":vip_big_cats_a:"),
            "b": ("free/Big Cats", "emoji.free.big_cats", ":free_big_cats_b:")}


@pytest.mark.parametrize("absolute", [False, True])
def test_a_folder_outside_the_project_is_not_published(empty, absolute):
    path = empty.write("../Private Stuff/a.gif", art.gif())
    pack = empty.build([str(path.resolve()) if absolute else "../Private Stuff/a.gif"])
    published = [*pack.files.values(), *unzip(pack.folder / "emoji_datapack.zip").values()]
    assert pack.first["category"] is None and not any(b"private" in data.lower() for data in published)


def test_folders_outside_the_project_can_still_give_permissions(start, empty, tmp_path):
    for name in "../vip/cats/a.gif", "../free/cats/b.gif":
        empty.write(name, art.gif())
    pack = empty.build({"defaults": {"permission": "emoji.<category>"},
                        "animations": ["../vip/cats/*.gif", "../free/cats/*.gif"]})
    assert permissions(pack) == {"a": "emoji.vip.cats", "b": "emoji.free.cats"}
    copy = Project(tmp_path / "copy")
    for name, data in start(empty).unzip("project").items():
        copy.write(name, data)
    assert copy.build().sha1 == pack.sha1


@pytest.mark.parametrize("typed, permission, warns", [
    ('"yes"', "yes", False), ("'on'", "on", False), ("yes", "emoji.gif.a", False), ('"false"', None, False),
    ('"none"', "none", True), ("'no'", "no", True), ("sale", "sale", False), ("falls", "falls", False),
    ("fasle", "fasle", True), ('"NULL"', "NULL", False), ("|\n    vip", "vip", False)])
def test_spellings_of_a_permission(project, typed, permission, warns):
    pack = project.build(f"- gif: a.gif\n  permission: {typed}\n")
    assert (pack.first["permission"], "read as a permission" in pack.err) == (permission, warns)


@pytest.mark.parametrize("null", ["null", "Null", "NULL", "~"])
def test_no_spelling_of_null_is_a_permission(project, null):
    assert "`permission` has no value" in project.refuse(f"- {{gif: a.gif, permission: {null}}}")
