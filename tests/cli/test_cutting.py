"""Sheets with gaps, margins and empty cells, sheets of other makers, and cuts that would lose frames."""
import art
import pytest
from PIL import Image

BLACK = (0, 0, 0, 255)


def spaced(columns, rows, gap, margin=0, after=0, color=art.CLEAR, side=8):
    pitch, extra = side + gap, 2 * margin - gap + after
    sheet = Image.new("RGBA", (columns * pitch + extra, rows * pitch + extra), color)
    for number in range(columns * rows):
        sheet.paste(art.flat(number, (side, side)),
                    (margin + number % columns * pitch, margin + number // columns * pitch))
    return sheet


def assert_whole_frames(pack, numbers):
    assert [step.getcolors() for step in pack.steps()] == [[(64, art.color(number))] for number in numbers]


@pytest.mark.parametrize("sheet, keys, numbers", [
    (spaced(4, 1, 4), "cut: 4x1, gap: 4", range(4)),
    (spaced(4, 1, 4), "gap: 4", range(4)),
    (spaced(1, 3, 1, 2), "gap: 1, margin: 2", range(3)),
    (spaced(3, 2, 0, 5), "cut: 3x2, margin: 5", range(6)),
    (spaced(3, 2, 2, 1, color=BLACK), "cell: 8x8, gap: 2, margin: 1, row: 1", [3, 4, 5]),
    (spaced(3, 2, 2, after=2), "cell: 8x8, gap: 2", range(6)),
])
def test_gaps_and_margins_are_left_out(empty, sheet, keys, numbers):
    empty.write("s.png", sheet)
    pack = empty.build(f"- {{sheet: s.png, {keys}}}")
    assert_whole_frames(pack, numbers)
    assert pack.err == ""


@pytest.mark.parametrize("sheet, keys, status, advice", [
    (spaced(4, 1, 4), "cut: 4x1", 0, "add `gap: 4`\n"),
    (spaced(4, 1, 4), "cell: 8x8", 0, "add `gap: 4`\n"),
    (spaced(4, 1, 4), "", 1, "add `gap: 4`\n"),
    (spaced(3, 3, 1, 1, color=BLACK), "cut: 3x3", 1, "add `gap: 1` and `margin: 1`\n"),
    (spaced(2, 2, 0, 3), "cut: 2x2", 0, "`margin: 3`\n"),
    (spaced(4, 1, 4), "cut: 4x1, gap: 3", 1, "correct `cut`, `gap` or `margin`"),
    (spaced(4, 1, 4), "cell: 8x8, margin: 65535", 1, "correct `cell` or `margin`"),
])
def test_spacing_that_the_entry_misses_is_named(empty, sheet, keys, status, advice):
    empty.write("s.png", sheet)
    empty.write("manifest.yml", f"- {{sheet: s.png, {keys}}}")
    assert advice in empty.run("build", "manifest.yml", status=status).stderr


def test_padding_in_each_cell_is_no_gap(empty):
    empty.write("s.png", spaced(4, 2, 4, 2))
    assert empty.build("- {sheet: s.png, cut: 4x2}").err == ""


@pytest.mark.parametrize("keys, steps, advice", [
    ("", 6, "of its 6 cells, the last 2 are empty, so the emoji will blink; add `count: 4`"),
    ("row: 1", 3, "add `count: 1`"),
    ("row: 0", 3, None), ("count: 4", 4, None), ("count: 6", 6, None), ("order: 0-3", 4, None)])
def test_empty_cells_at_the_end_are_named(empty, keys, steps, advice):
    sheet = art.grid(3, 2, (8, 8))
    sheet.paste(art.CLEAR, (8, 8, 24, 16))
    empty.write("s.png", sheet)
    pack = empty.build(f"- {{sheet: s.png, cut: 3x2, {keys}}}")
    assert pack.first["steps"] == steps
    assert advice in pack.err if advice else pack.err == ""


def test_a_count_that_leaves_its_row_is_named(empty):
    empty.write("s.png", art.grid(4, 3, (8, 8)))
    pack = empty.build("- {sheet: s.png, cut: 4x3, row: 1, count: 6}")
    assert "a row has 4 cells, so it runs into the next row" in pack.err and "`order: 4-9`" in pack.err
    advised = empty.build("- {sheet: s.png, cut: 4x3, order: 4-9}")
    assert (pack.played(), advised.played(), advised.err) == ([4, 5, 6, 7, 8, 9], [4, 5, 6, 7, 8, 9], "")


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_under_sheet_is_named_for_each_state(empty, kind):
    empty.write("s.png", art.animate([art.flat(number, (16, 8)) for number in range(3)], kind))
    messages = empty.build("- {sheet: s.png, states: {a: {order: 0}, b: {order: 1}}}").err
    assert "an animation of 3 frames, and `sheet` cuts up only the first; name it with `gif`" in messages


def test_a_cut_that_overrules_the_mcmeta_is_named(empty):
    empty.write("s.png", art.grid(1, 3, (8, 8)))
    empty.write("s.png.mcmeta", {"animation": {"frames": [2, 0]}})
    assert "times in its .mcmeta are not used" in empty.build("- {sheet: s.png, cut: 1x3}").err


@pytest.mark.parametrize("mcmeta, played, loop_ms, warns", [
    ('{"animation": {"frametime": 2, "frames": [0, 1, 2, 3]}}', [0, 1, 2], 300, True),
    ('{"animation": {"frames": [-1, 2, {"index": 9, "time": 5}, 0]}}', [2, 0], 100, True),
    ('{"animation": {"frames": [7]}}', [0], 50, True),
    ('{"animation": {"frametime": 3.9, "interpolate": False, "frames": []}} and more', [0, 1, 2], 450, False),
    (b'{"by": "Ren\xe9\nand \\ud83d", "animation": {"frametime": 2}}', [0, 1, 2], 300, False),
])
def test_an_mcmeta_is_read_as_the_client_reads_it(empty, mcmeta, played, loop_ms, warns):
    empty.write("s.png", art.grid(1, 3, (8, 8)))
    empty.write("s.png.mcmeta", mcmeta)
    pack = empty.build("- sheet: s.png")
    assert (pack.played(), pack.first["source_loop_ms"]) == (played, loop_ms)
    assert "skipped as in the game" in pack.err if warns else pack.err == ""


@pytest.mark.parametrize("count, seconds, parts, loop_ms", [(4, 2, 0, 2000), (3, 1, 51, 1200)])
def test_a_jnngl_sheet_keeps_its_frames_and_time(empty, count, seconds, parts, loop_ms):
    sheet = spaced(2, 2, 0, 1)
    for x, (red, green) in enumerate([(149, 213), (18, 18), (8, count), (seconds, parts)]):
        sheet.putpixel((x, 0), (red, green, 75, 1))
    empty.write("s.png", sheet)
    pack = empty.build("- sheet: s.png")
    assert_whole_frames(pack, range(count))
    assert (pack.first["source_loop_ms"], pack.err) == (loop_ms, "")
    assert "name it with `sheet`" in empty.build("- gif: s.png").err


def test_entries_of_one_sheet_do_not_change_each_other(empty):
    classic = art.noise(1, (256, 256))
    classic.putpixel((0, 0), (12, 64, 128, 2))
    empty.write("s.png", classic)
    pack = empty.build("[{name: a, sheet: s.png, g: 9}, {name: b, sheet: s.png, g: 9}]")
    assert pack.pages("a") == pack.pages("b")


@pytest.mark.parametrize("mcmeta, cause", [
    ("[]", "does not have the form"), ("5", "does not have the form"), ('{"animation": [2]}', "does not have the form"),
    ('{"animation": {"frames": 3}}', "`frames` is not a list"), ('{"animation": {"width": "x"}}', "not a number")])
def test_a_mcmeta_of_another_shape_is_not_ignored(empty, mcmeta, cause):
    empty.write("strip.png", art.grid(1, 4, (8, 8)))
    empty.write("strip.png.mcmeta", mcmeta)
    assert cause in empty.refuse("- sheet: strip.png")
