"""`effect`: loops made of a text or a still."""
import art
import pytest
import sheets
import typefaces
from PIL import Image, ImageChops, ImageDraw, ImageStat
from project import Project

EFFECTS = ["shine", "rainbow", "pulse", "bounce", "shake", "spin"]
FIGURES = {
    "tag": dict(text="OWNER", plate="#aa0000"), "bare": dict(text="Vip+", plate=False),
    "tail": dict(text="Player", plate="white"), "curved": dict(text="Админ", typeface=str(typefaces.CURVED_TTF)),
    "disc": dict(gif="disc.png"), "square": dict(gif="square.png"), "banner": dict(gif="banner.png", height="source"),
}


def disc(size):
    picture = Image.new("RGBA", size)
    ImageDraw.Draw(picture).ellipse((0, 0, size[0] - 1, size[1] - 1), "#2060c0")
    ImageDraw.Draw(picture).rectangle((size[0] // 2, size[1] // 4, size[0] * 2 // 3, size[1] // 2), "white")
    return picture


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("effects"))
    project.write("disc.png", disc((200, 200)))
    project.write("square.png", disc((40, 40)).crop((12, 8, 28, 24)))
    project.write("banner.png", disc((30, 8)))
    effects = {"none": "none", "all": EFFECTS, **{effect: effect for effect in EFFECTS}}
    built = project.build([dict(name=f"{name} {label}", effect=effect, **figure)
                           for name, figure in FIGURES.items() for label, effect in effects.items()])
    assert built.err == ""
    return built


def difference(a, b):
    return sum(ImageStat.Stat(ImageChops.difference(a.convert("RGBa"), b.convert("RGBa"))).mean) / 4


def cover(picture):
    return ImageStat.Stat(picture.getchannel("A")).sum[0] / 255


def inked(picture):
    return picture.crop(picture.getchannel("A").point(lambda alpha: alpha > 25 and 255).getbbox())


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("effect", [*EFFECTS, "all"])
def test_it_moves_and_loops_without_a_jump(pack, figure, effect):
    animation, steps = pack.animations[f"{figure} {effect}"], pack.steps(f"{figure} {effect}")
    moves = [difference(a, b) for a, b in zip(steps, steps[1:])]
    assert len(animation["text"]) == 1 and animation["dropped_frames"] == 0 and 6000 % animation["loop_ms"] == 0
    assert max(difference(steps[0], step) for step in steps) > 2
    assert difference(steps[-1], steps[0]) <= 1.05 * max(moves)


@pytest.mark.parametrize("figure", ["tag", "bare", "tail", "banner"])
@pytest.mark.parametrize("effect", EFFECTS)
def test_the_still_is_the_clean_tag(pack, figure, effect):
    name = f"{figure} {effect}"
    animation, clean = pack.animations[name], inked(pack.pages(f"{figure} none")[0])
    assert animation["frame_height"] == animation["height"] <= (9 if figure == "banner" else 8)
    first, still = pack.steps(name)[0], sheets.still_of(pack.pages(name)[-1])
    assert inked(first).size == clean.size and difference(inked(first), clean) < 1
    assert difference(inked(still).resize(clean.size, Image.NEAREST), clean) < 1


@pytest.mark.parametrize("figure", ["disc", "square", "bare", "banner"])
@pytest.mark.parametrize("effect", ["bounce", "shake"])
def test_nothing_leaves_the_picture(pack, figure, effect):
    covers = [cover(step) for step in pack.steps(f"{figure} {effect}")]
    # A picture squats before it jumps.
    covers = covers[6:] if effect == "bounce" and figure in ("disc", "square") else covers
    assert min(covers) > 0.98 * max(covers)


def test_a_picture_shrinks_only_as_far_as_its_spin_needs(pack):
    round_one, square = ([cover(step) / step.width / step.height for step in pack.steps(f"{name} spin")]
                         for name in ("disc", "square"))
    assert min(round_one) > 0.72 and 0.46 < min(square) < max(square) < 0.52


def test_timing_sets_the_pace_and_order_picks_the_still(project):
    pack = project.build("""[{name: usual, text: A, effect: pulse}, {name: fast, text: A, effect: pulse, fps: 40},
                             {gif: a.gif, order: 2, effect: shake}, {gif: b.gif, delay: 0, effect: shake},
                             {name: third, gif: a.gif, order: 2}]""")
    assert pack.err == "" and [one["loop_ms"] for one in pack.animations.values()][:4] == [1500, 750, 1500, 1500]
    moved, plain = pack.steps("a")[0], pack.steps("third")[0]
    assert moved.resize((1, 1), Image.NEAREST) == plain.resize((1, 1), Image.NEAREST)


def test_an_animation_says_that_it_takes_no_effect(project):
    project.write("still.png", art.flat(1))
    pack = project.build("[{gif: '{a.gif,still.png}', effect: bounce}]")
    assert pack.err.count("`effect` moves only a text or a still") == 1 and "a.gif" in pack.err
    assert [one["steps"] for one in pack.animations.values()] == [4, 20]


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000), (1500, 1500)])
def test_any_still_will_do(empty, size):
    empty.write("odd.png", Image.new("RGBA", size, "red"))
    empty.write("unseen.png", Image.new("RGBA", (9, 9)))
    pack = empty.build([dict(gif="*.png", effect=["shine", "spin", "pulse"])])
    assert pack.animations["odd"]["frames"] > 1
