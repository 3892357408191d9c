"""A later, narrower pattern takes its files from an earlier one, and inherits its keys."""
import art
import pytest

ALL = {"gif": "**/*.gif", "permission": False, "height": 20}
VIP = {"gif": "vip/**/*.gif", "permission": "emoji.vip"}


@pytest.fixture
def folders(empty):
    for name in "a", "z_big", "vip/b", "vip/c_big", "vip/gold/d":
        empty.write(f"{name}.gif", art.gif(2))
    return empty


def shown(pack, *fields):
    return {name: tuple(animation[field] for field in fields) for name, animation in pack.animations.items()}


def test_each_file_inherits_along_its_own_chain(folders):
    pack = folders.build([ALL, VIP, {"gif": "vip/gold/*.gif", "ascent": 18}, {"gif": "**/*_big.gif", "height": 30},
                          {"gif": "vip/b.gif", "height": 12}])
    assert shown(pack, "permission", "height") == {
        "a": (None, 20), "z_big": (None, 30), "b": ("emoji.vip", 12), "c_big": ("emoji.vip", 30),
        "d": ("emoji.vip", 20)}
    assert pack.animations["d"]["ascent"] == 18


def test_adding_one_changes_no_character(folders):
    before = shown(folders.build([ALL]), "text")
    assert shown(folders.build([ALL, VIP], "--locked"), "text") == before


def test_a_folder_that_holds_every_picture(empty):
    empty.write("vip/b.gif", art.gif(2))
    assert shown(empty.build([ALL, VIP]), "permission", "height") == {"b": ("emoji.vip", 20)}
    assert "duplicate id `b`" in empty.refuse([VIP, ALL])


@pytest.mark.parametrize("entries", [[VIP, ALL], [ALL, ALL]])
def test_a_later_pattern_that_is_not_narrower_takes_nothing(folders, entries):
    assert "duplicate id" in folders.refuse(entries)


def test_exclusions(folders):
    pack = folders.build([{**ALL, "exclude": "*_big.gif"}, {**VIP, "exclude": "gold"}])
    assert shown(pack, "permission") == {"a": (None,), "b": ("emoji.vip",), "d": (None,)}
    assert shown(folders.build([{**ALL, "exclude": "vip"}, VIP]), "height")["b"] == (11,)


def test_another_name_is_another_emoji(folders):
    assert {"d", "big_d"} < set(folders.build([ALL, {"gif": "vip/gold/*.gif", "name": "big_<name>"}]).animations)


def test_a_folder_of_rank_tags_stays_closed(folders):
    pack = folders.build([ALL, {"gif": "vip/*.gif", "keywords": False}, {"gif": "vip/b.gif", "height": 8}])
    assert [pack.animations[name]["permission"] for name in ("b", "c_big")] == ["packgen.tag.b", "packgen.tag.c_big"]


def test_the_studio_shows_what_is_inherited_and_keeps_it(folders, start):
    studio = start(folders, [ALL, VIP])
    assert studio["b"]["settings"]["height"]["text"] == "20" and studio["b"]["parent"] == studio["vip/**/*.gif"]["id"]
    studio.edit("b", name="renamed")
    studio.do("remove", ids=studio.ids("d"))
    assert studio.shown("permission") == {"a": None, "z_big": None, "renamed": "emoji.vip", "c_big": "emoji.vip"}
    assert set(studio.shown("height").values()) == {20}
    studio.do("remove", ids=studio.ids("vip/**/*.gif"))
    assert sorted(studio.emoji) == ["a", "renamed", "z_big"]
