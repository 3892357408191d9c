"""Patterns, `exclude`, the entry that overrides one file, and the names that follow from a file."""
import fnmatch
import os
import random

import art
import pytest
import yaml
from project import PACKGEN

# Root reads every folder, unless it gives that right up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


def fill(project, *names):
    for name in names:
        project.write(name, art.gif(2))


def column(pack, field):
    return [animation[field] for animation in pack.report["animations"]]


@pytest.mark.parametrize("pattern, found", [
    ("?.gif", ["a", "ß", "猫"]), ("кот*", ["Кот2"]), ("[а-я]*", ["Кот2"]), ("[!a-z].GIF", ["ß", "猫"]),
    ("*[[:digit:]].gif", ["Кот2"]), ("{a,猫}.gif", ["a", "猫"]), ("*.{png,webp}", ["b", "c"]), ("{x,y}*", ["{x,y}z"]),
    ("[x]/*", ["d"]), ("**/D.*", ["d"])])
def test_patterns_match_characters(empty, pattern, found):
    fill(empty, "a.gif", "猫.gif", "ß.gif", "Кот2.gif", "b.png", "c.webp", ".e.gif", "{x,y}z.gif", "[x]/d.gif")
    assert list(empty.build([pattern]).animations) == found


def test_many_patterns_in_one_folder_agree_with_fnmatch(empty):
    """Enough of them that the folder is searched through its index."""
    rng = random.Random(5)
    names = sorted({"".join(rng.choices("abc", k=rng.randint(1, 5))) + ".gif" for _ in range(25)})
    fill(empty, *names)
    patterns = ["".join(rng.choices([*"abc?**", "[ab]", "[!a]"], k=rng.randint(1, 4))) + "*gif" for _ in range(90)]
    patterns = [pattern for pattern in patterns if fnmatch.filter(names, pattern)]
    assert len(patterns) > 60
    pack = empty.build([{"gif": pattern, "name": f"{n}-<name>"} for n, pattern in enumerate(patterns)])
    assert list(pack.animations) == [f"{n}-{name[:-4]}" for n, pattern in enumerate(patterns)
                                     for name in fnmatch.filter(names, pattern)]


@pytest.mark.parametrize("pattern", ["**/*.gif", "*/*.gif"])
def test_links_that_lead_nowhere_are_named(empty, pattern):
    fill(empty, "in/a.gif")
    for name in "in/b.gif", "in/notes.txt", "moved":
        (empty / name).symlink_to("gone")
    errors = empty.build([pattern]).err
    assert errors.count("warning") == 2
    assert "in/b.gif is left out, as it is a link that leads nowhere" in errors and "moved is left out" in errors
    assert empty.build([{"gif": pattern, "exclude": ["b.gif", "moved"]}]).err == ""
    assert "leads nowhere" in empty.refuse(["in/b.gif"])
    assert "leads nowhere" in empty.build([{"frames": "in", "order": 0}]).err


def test_a_linked_folder_is_named_unless_it_is_searched_anyway(empty):
    fill(empty, "in/a.gif", "out/b.gif")
    (empty / "in/loop").symlink_to(".")
    (empty / "in/more").symlink_to("../out")
    pack = empty.build(["in/**/*.gif"])
    assert pack.err.count("warning") == 1 and "in/more is left out, as it is a link to a folder" in pack.err


@pytest.mark.parametrize("mode", [0o000, 0o400])
@pytest.mark.parametrize("pattern", ["**/*.gif", "*/*.gif"])
def test_a_folder_that_cannot_be_read_is_named(empty, pattern, mode):
    fill(empty, "open/a.gif", "shut/b.gif")
    (empty / "shut").chmod(mode)
    empty.write("manifest.yml", [pattern])
    program, *words = [*UNPRIVILEGED, PACKGEN, "build", "."]
    errors = empty.run(*words, program=program).stderr
    (empty / "shut").chmod(0o700)
    assert "warning: shut" in errors and "cannot be read" in errors


@pytest.mark.parametrize("exclude, found", [
    ("a.gif", "bcd"), ("./a.gif", "abcd"), ("X", "ad"), ("x/y/", "abd"), ("x\\b.gif", "acd"), ("x/*.gif", "acd"),
    ("**/y/**", "abd"), (["[ab].*", "d.gif"], "c"), ("{a,c}.gif", "bd"), ("[z]", "abc"), ("y/c.gif", "abcd")])
def test_exclude(empty, exclude, found):
    fill(empty, "w/a.gif", "x/b.gif", "x/y/c.gif", "[z]/d.gif")
    assert "".join(sorted(empty.build([{"gif": "**/*.gif", "exclude": exclude}]).animations)) == found


def test_a_pattern_may_have_all_its_files_excluded(project):
    assert list(project.build({"defaults": {"exclude": "*.gif"}, "animations": ["*.gif", "b.gif"]}).animations) == ["b"]


@pytest.mark.parametrize("first", [True, False])
def test_an_entry_takes_the_place_of_a_file_and_inherits(project, first):
    entries = [{"gif": "*.gif", "permission": "vip", "height": 20, "fps": 5}, {"gif": "./b.gif", "height": 30}]
    pack = project.build({"defaults": {"permission": False}, "animations": entries[::1 if first else -1]})
    assert (column(pack, "name"), column(pack, "height")) == (["a", "b", "c"], [20, 30, 20])
    assert set(column(pack, "permission")) == {"vip"}
    entries[1]["g"] = 9
    assert column(project.build(entries), "mode") == ["timeline", "grid", "timeline"]


def test_another_name_is_another_emoji(project):
    pack = project.build([{"gif": "[ab].gif", "permission": "vip"}, {"gif": "a.gif", "name": "big"},
                          {"gif": "b.gif", "states": {"up": {}}}])
    assert dict(zip(column(pack, "name"), column(pack, "permission"))) == {
        "a": "vip", "b": "vip", "big": "emoji.gif.big", "b_up": "emoji.gif.b_up"}


def test_an_override_among_states(project):
    pack = project.build({"defaults": {"states": {"l": {}, "r": {"flip": "horizontal"}}},
                          "animations": [{"gif": "[ab].gif", "name": "x<name>"}, {"gif": "b.gif", "height": 30}]})
    assert dict(zip(column(pack, "name"), column(pack, "height"))) == {"xa_l": 11, "xa_r": 11, "xb_l": 30, "xb_r": 30}


def test_two_entries_cannot_both_override(project):
    assert "duplicate id `a`" in project.refuse(["*.gif", "a.gif", "a.gif"])


def test_slugs(empty):
    slugs = {"Pepe (1)": "pepe_1", "__Кот--Ёж": "кот_ёж", "猫 x": "猫_x", "नमस्ते": "नमस्ते", "+1": "+1", "-1": "-1",
             "❤️": "❤️", "Taken!": "Taken!"}
    fill(empty, *(f"{name}.gif" for name in slugs), "other.png")
    pack = empty.build([{"gif": "*.gif", "keywords": ":<slug>:"}, {"gif": "other.png", "keywords": ":taken:"}])
    assert {name: pack.animations[name]["keywords"] for name in slugs} == {n: [f":{s}:"] for n, s in slugs.items()}


def test_categories_fill_slots(empty):
    fill(empty, "a.gif", "Big Cats/a.gif", "x/dogs/a.gif", "y/b.gif")
    pack = empty.build({"defaults": {"permission": "emoji.<category>", "keywords": ":<slug>_<category>:"},
                        "animations": [{"gif": "**/a.gif", "name": "<category>-<name>"},
                                       {"gif": "y/b.gif", "category": "VIP"},
                                       {"gif": "y/b.gif", "name": "c", "category": False},
                                       {"frames": "x/dogs", "order": 0}]})
    assert column(pack, "name") == ["a", "big_cats-a", "x_dogs-a", "b", "c", "dogs"]
    assert column(pack, "permission") == ["emoji", "emoji.big_cats", "emoji.x.dogs", "emoji.vip", "emoji", "emoji.x"]
    assert [pack.animations[name]["keywords"] for name in "ab"] == [[":a:"], [":b_vip:"]]


def test_a_file_name_is_never_a_slot(empty):
    fill(empty, "x/<category>.gif")
    assert empty.build(["x/*.gif"]).first["keywords"] == [":<category>:"]


def test_padding_is_no_part_of_a_name(empty):
    fill(empty, "a.gif", "b .gif")
    pack = empty.build([{"gif": "a.gif", "name": "wizard ", "permission": " vip "}, "b*",
                        {"gif": "a.gif", "name": "c\u3000"}])
    assert column(pack, "keywords") == [[":wizard:"], [":b:"], [":c:"]]
    assert (column(pack, "id"), pack.first["permission"]) == (["wizard", "b", "c_u3000"], "vip")


@pytest.mark.parametrize("unwanted, wanted", [
    ("cat[1].gif", "cat1.gif"), ("cat?.gif", "cats.gif"), ("c*.gif", "cow.gif"), ("{a,b}.gif", "a.gif"),
    ("[x]/a.gif", "x/a.gif"), ("Cat.gif", "cat.gif")])
def test_excluding_a_file_leaves_out_no_other(empty, unwanted, wanted):
    fill(empty, "dog.gif")
    empty.write(unwanted, art.gif()[:20])
    empty.run("init", ".")
    fill(empty, wanted)
    assert sorted(column(empty.build(None, "--strict"), "source")) == sorted(["dog.gif", wanted])


def test_removing_an_emoji_in_the_studio_removes_no_other(start, empty):
    fill(empty, "cat[1].gif", "cat1.gif")
    studio = start(empty, '- gif: "*.gif"\n')
    studio.do("remove", ids=studio.ids("cat[1]"))
    studio.do("save")
    assert studio.emoji == ["cat1"]
    (empty / "cat[1].gif").unlink()
    assert column(empty.build(), "name") == ["cat1"]


def test_an_earlier_unescaped_exclusion_names_its_file_alone(empty):
    fill(empty, "cat[1].gif", "cat1.gif")
    assert column(empty.build([{"gif": "*.gif", "exclude": "./cat[1].gif"}]), "name") == ["cat1"]


@pytest.mark.parametrize("icon, pattern, names", [
    ("pack.png", None, ["cat"]), ("art/logo.png", None, ["cat"]), ("pack.png", "*.{gif,png}", ["cat"]),
    ("cat.gif", None, ["cat"]), ("art/logo.png", "art/*.png", ["logo"])])
def test_the_icon_is_not_an_emoji(empty, icon, pattern, names):
    fill(empty, "cat.gif")
    empty.run("init", ".")
    fill(empty, icon)
    manifest = yaml.safe_load((empty / "manifest.yml").read_text())
    manifest["pack"]["icon"] = icon
    manifest["animations"] = [pattern] if pattern else manifest["animations"]
    assert column(empty.build(manifest, "--strict"), "name") == names
