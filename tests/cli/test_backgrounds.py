"""What `background` does to line drawings, captions and pictures that touch their border."""
import art
import pytest
from PIL import Image, ImageDraw

WHOLE = "height: 16"


def drawing(box=(12, 8, 52, 56), opening=0, fill=None):
    """A white egg with a black outline, which may be open on its right."""
    picture = Image.new("RGB", (64, 64), "white")
    draw = ImageDraw.Draw(picture)
    draw.ellipse(box, fill, None if fill else "black", 2)
    if opening:
        draw.rectangle((44, 32 - opening // 2, 63, 31 + opening // 2), "white")
    return picture


def alphas(pack, *points):
    return [[step.getpixel(point)[3] for point in points] for step in pack.steps()]


@pytest.mark.parametrize("frames, setting", [
    ([drawing(), drawing((12, 24, 52, 72))], "'#ffffff'"),
    ([drawing(), drawing(opening=2)], "auto"),
    ([drawing(opening=2), drawing(opening=4)], "auto"),
], ids=["cut off by the border", "open in one frame", "always open"])
def test_a_white_body_stays_in_every_frame(empty, frames, setting):
    empty.write("a.gif", art.animate(frames))
    pack = empty.build(f"- {{gif: a.gif, background: {setting}, {WHOLE}}}")
    assert pack.err == "" and alphas(pack, (32, 40), (3, 3), (61, 32), (13, 9)) == [[255, 0, 0, 0]] * 2


def test_a_wide_opening_leaves_all_that_any_frame_needs(empty):
    empty.write("a.gif", art.animate([drawing(), drawing(opening=16)]))
    pack = empty.build(f"- {{gif: a.gif, background: auto, {WHOLE}}}")
    assert "open in some frames" in pack.err and alphas(pack, (32, 40), (3, 3)) == [[255, 0]] * 2


def test_the_space_between_two_legs_is_cleared(empty):
    picture = drawing((8, 8, 56, 90), fill="red")
    ImageDraw.Draw(picture).rectangle((28, 50, 36, 63), "white")
    empty.write("a.png", picture)
    assert alphas(empty.build(f"- {{gif: a.png, background: '#ffffff', {WHOLE}}}"), (32, 58), (32, 30)) == [[0, 255]]


def test_black_letters_keep_a_light_rim(empty):
    picture = drawing((18, 4, 46, 32), fill="orange")
    ImageDraw.Draw(picture).rectangle((20, 44, 22, 54), "black")
    empty.write("a.png", picture)
    [shown] = empty.build(f"- {{gif: a.png, background: auto, {WHOLE}}}").steps()
    assert [shown.getpixel((x, 50)) for x in (19, 21, 23)] == [(255,) * 4, (0, 0, 0, 255), (255,) * 4]
    assert shown.getpixel((30, 50))[3] == shown.getpixel((32, 3))[3] == 0


def test_pictures_that_touch_their_border_get_one_warning_and_only_safe_advice(empty):
    for number, color in enumerate(("red", "green", "blue")):
        empty.write(f"ball{number}.png", drawing((12, 24, 52, 66), fill=color))
        empty.write(f"egg{number}.png", drawing((12, 24 + number, 52, 72)))
    [advice] = [line for line in empty.run("init").stdout.splitlines() if "background" in line]
    assert '"#ffffff"' in advice and advice.endswith(": ball0.png, ball1.png, ball2.png")
    manifest = (empty / "manifest.yml").read_text().replace("# background: auto", "background: auto")
    for _ in "built", "from the cache":
        safe, unsafe = [line for line in empty.build(manifest).err.splitlines() if "warning" in line]
        assert '"#ffffff"' in safe and safe.endswith(": ball0.png, ball1.png, ball2.png")
        assert "#ffffff" not in unsafe and unsafe.endswith(": egg0.png, egg1.png, egg2.png")
