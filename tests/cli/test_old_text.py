"""Signs and books keep the string that an emoji had. Whatever changes, that string still plays the emoji."""
import random
import shutil

import art
import pen
import pytest
import sheets

FONT = "minecraft:default"
FRAMES = list(range(8))
ONE = {"colors": "lossless"}
EIGHT = art.HEAVY
TWO = {**EIGHT, "size": 100}
TALLER = {**EIGHT, "height": 30}
OTHER_FONT = {**EIGHT, "font": "srv:chat"}


@pytest.fixture
def build(empty):
    empty.write("a.gif", art.heavy_gif(FRAMES))
    return lambda keys, *flags: empty.build([{"gif": "a.gif", **keys}], *flags)


def handed_out(pack):
    return pack.first, pen.craftengine_sign(pack, pack.first["id"])


def assert_plays(pack, animation, sign):
    width = pen.write(pack, pack.first).x
    for line in pen.write(pack, animation), pen.write_sign(pack, sign):
        assert line.played() == FRAMES
        assert abs(line.x - width) <= 1


@pytest.mark.parametrize("before, after, pages", [
    (ONE, EIGHT, (1, 8)), (EIGHT, ONE, (8, 1)), (EIGHT, TWO, (8, 2)), (TWO, EIGHT, (2, 8)), (EIGHT, TALLER, (8, 8)),
    (EIGHT, OTHER_FONT, (8, 8)), (OTHER_FONT, ONE, (8, 1)),
    ({**ONE, "char": "U+E900"}, {**EIGHT, "char": "U+E900"}, (1, 8))])
def test_one_change(build, before, after, pages):
    old = build(before)
    kept = handed_out(old)
    new = build(after)
    assert (len(old.pages()), len(new.pages()), new.err) == (*pages, "")
    assert_plays(new, *kept)
    assert_plays(new, *handed_out(new))
    assert build(after, "--locked").sha1 == new.sha1


@pytest.mark.parametrize("seed", range(3))
def test_any_series_of_changes(build, seed):
    choose, name, texts = random.Random(seed).choice, "a", []
    for step in range(7):
        was, name = name, choose([name, f"name{step}"])
        keys = {**choose([ONE, EIGHT, TWO, {**EIGHT, "size": 120}]), "height": choose([11, 20]), "name": name,
                "font": choose(["minecraft:default", "srv:chat"]), **({"was": was} if was != name else {})}
        pack = build(keys)
        texts.append(handed_out(pack))
    for text in texts:
        assert_plays(pack, *text)


def test_going_back_takes_no_new_characters(build):
    one, eight = build(ONE).first["text"], build(EIGHT).first["text"]
    assert [build(keys).first["text"] for keys in (ONE, EIGHT)] == [one, eight]


@pytest.mark.parametrize("keys", [ONE, TWO, EIGHT])
def test_another_height_takes_no_new_character(empty, build, keys):
    kept, lock = handed_out(build(keys)), (empty / "manifest.lock").read_bytes()
    for height in 3, 12, 19:
        pack = build({"size": 44, **keys, "height": height}, "--locked")
        assert pack.first["text"] == kept[0]["text"]
        assert_plays(pack, *kept)
    assert (empty / "manifest.lock").read_bytes() == lock


def old_lock(shifts):
    """As 4945ab2 wrote it for three glyphs, and the same text as a font and as CraftEngine hold it."""
    spaces = ["\ue803", "\ue803" if shifts[0] == shifts[1] else "\ue804"]
    entry = dict(pages=["U+E800", "U+E801", "U+E802"], spaces=[f"U+{ord(space):X}" for space in spaces],
                 shifts=shifts, font=FONT)
    return ({"format": 2, "retired": [], "animations": {"a": entry}},
            dict(font=FONT, text=f"\ue800{spaces[0]}\ue801{spaces[1]}\ue802"),
            [(FONT, "\ue800"), shifts[0], (FONT, "\ue801"), shifts[1], (FONT, "\ue802")])


@pytest.mark.parametrize("shifts", [[-12, -12], [-1, -1], [-7, -1], [-1, -5]])
@pytest.mark.parametrize("keys, length", [(ONE, 1), (TWO, 3), ({**EIGHT, "size": 140}, 5)])
def test_stacked_pages_and_tiles_of_timeline_format_1_play(empty, build, shifts, keys, length):
    lock, *old = old_lock(shifts)
    before = empty.write("manifest.lock", lock).read_bytes()
    for _ in range(2):
        pack = build(keys, "--locked")
        assert pack.first["text"] == old[0]["text"][:length] and (empty / "manifest.lock").read_bytes() == before
        assert_plays(pack, *old)
        assert_plays(pack, *handed_out(pack))
    assert pen.write(pack, old[0]).x == pen.write_sign(pack, old[1]).x == 12
    assert "error" not in empty.run("verify", "dist/emoji.zip").stderr


@pytest.mark.parametrize("flags, keeps_outputs", [([], False), (["--locked"], True)])
def test_the_first_character_of_an_old_string_plays_alone_for_good(empty, build, flags, keeps_outputs):
    lock, *old = old_lock([-12, -12])
    empty.write("manifest.lock", lock)
    alone = handed_out(build(ONE, *flags))
    if not keeps_outputs:
        shutil.rmtree(empty / "dist")
    pack = build(TWO)
    for text in old, alone, handed_out(pack):
        assert_plays(pack, *text)


@pytest.mark.parametrize("lock_format, entry", [(1, {}), (2, {"font": FONT})])
def test_an_update_alone_moves_no_emoji_to_more_pages(empty, lock_format, entry):
    empty.write("a.gif", art.heavy_gif(80, (44, 44)))
    empty.write("manifest.lock", {"format": lock_format, "retired": [],
                                  "animations": {"a": {"pages": ["U+E800"], **entry}}})
    for flags in ["--locked"], [], [], ["--locked"]:
        shown = empty.build([{"gif": "a.gif", **ONE}], "--strict", *flags).first
        assert (shown["text"], shown["frames"], shown["given_up"][0]["advice"]) == ("\ue800", 80, {"pages": "auto"})
    for keys in {"pages": "auto"}, {}:
        pack = empty.build([{"gif": "a.gif", **ONE, **keys}])
        assert (len(pack.pages()), pack.first["given_up"]) == (3, [])


def test_an_old_emoji_that_fits_one_page_may_grow(empty, build):
    empty.write("manifest.lock", {"format": 2, "retired": [], "animations": {"a": {"pages": ["U+E800"], "font": FONT}}})
    assert [len(build(keys).pages()) for keys in (ONE, EIGHT)] == [1, 8]


def test_the_build_names_pasted_text_that_must_be_replaced(empty, build):
    empty.write("manifest.lock", old_lock([-12, -12])[0])
    manifest = {"pack": {"plugins": ["nexo"]}, "animations": [{"gif": "a.gif", "keywords": False}]}
    assert "Paste the new text for a " in empty.build(manifest, "--locked", "--strict").out
    assert "Paste the new text" not in empty.build(manifest).out


def test_what_was_written_before_a_late_was_plays_too(build):
    texts = [handed_out(build(keys)) for keys in (EIGHT, {**EIGHT, "name": "new"})]
    pack = build({**EIGHT, "name": "new", "was": "a"})
    assert pack.first["text"] == texts[0][0]["text"] != texts[1][0]["text"]
    for text in texts:
        assert_plays(pack, *text)


@pytest.mark.parametrize("after", [ONE, TWO, {**TWO, "height": 30}, {**TWO, "font": "srv:chat"}, EIGHT])
def test_the_last_report_tells_what_format_1_does_not(empty, build, after):
    lock, *old = old_lock([-12, -12])
    report = build(ONE).report
    report["animations"][0].update(old[0])
    empty.write("dist/emoji.json", report)
    empty.write("manifest.lock", {"format": 1, "retired": [],
                                  "animations": {"a": {"pages": lock["animations"]["a"]["pages"], "space": "U+E803"}}})
    for _ in range(2):
        assert_plays(build(after), *old)


def test_after_a_change_to_a_sprite_it_shows_the_first_frame(build):
    old = build(EIGHT).first
    [(place, image)] = pen.write(build({"mode": "sprite"}), old).glyphs
    assert (place, sheets.numbers([image])) == (0, [0])


@pytest.mark.parametrize("font, clashes", [("default", True), ("other", False)])
def test_a_base_that_has_one_of_its_characters(empty, build, font, clashes):
    old = build(ONE).first
    build(EIGHT)
    empty.write("base/pack.mcmeta", {"pack": {"pack_format": 34, "description": ""}})
    empty.write(f"base/assets/minecraft/font/{font}.json",
                {"providers": [{"type": "space", "advances": {old["text"]: 3}}]})
    pack = empty.build({"pack": {"base": "base"}, "animations": [{"gif": "a.gif", **EIGHT}]})
    assert ('draws U+E800 too, which older signs and books hold for "a"' in pack.err) == clashes
    assert clashes or pen.write(pack, old).played() == FRAMES


def test_a_picture_wins_over_a_blank(empty, build):
    def string(*pages):
        return dict(pages=pages, spaces=["U+E900"][:len(pages) - 1], shifts=[-12][:len(pages) - 1], shown=1)

    empty.write("manifest.lock", {"format": 2, "retired": [], "animations": {
        "a": {**string("U+E800", "U+E801"), "font": "minecraft:default", "earlier": [string("U+E801")]}}})
    assert pen.write(build(ONE), dict(font="minecraft:default", text="\ue801")).played() == FRAMES


def test_old_text_does_not_hide_a_letter(build):
    build({"char": "A"})
    pack = build({"char": "A", "font": "srv:chat"})
    assert [path for path in pack.files if "/font/" in path and path.endswith(".json")] == ["assets/srv/font/chat.json"]
