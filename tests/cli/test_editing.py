"""order, fps, delay, play, flip and states."""
import art
import pytest
import sheets


@pytest.mark.parametrize("keys, played, loop_ms", [
    ("order: [0, 1, 2, 1]", [0, 1, 2, 1], 900),
    ("order: 2", [2], 400),
    ("fps: 12.5", [0, 1, 2, 3], 320),
    ("fps: 30", [0, 1, 2, 3], 133),
    ("delay: 5", [0, 1, 2, 3], 20),
    ("delay: 150ms", [0, 1, 2, 3], 600),
    ("delay: [10, 20], order: [3, 0]", [3, 0], 30),
    ("delay: 0", [0], 100),
    ("play: reverse", [3, 2, 1, 0], 1500),
    ("play: ping-pong", [0, 1, 2, 3, 2, 1], 2100),
])
def test_order_and_pace(empty, keys, played, loop_ms):
    empty.write("a.gif", art.gif(4, delays=[100, 200, 400, 800]))
    pack = empty.build(f"- {{gif: a.gif, {keys}}}")
    assert (pack.played(), pack.first["source_loop_ms"]) == (played, loop_ms)
    assert pack.first["edited"] and pack.first["dropped_frames"] == 0


@pytest.mark.parametrize("mode, side", [("g: 1", 128), ("g: 20", 64)])
def test_editing_works_in_cells(project, mode, side):
    sheet = project.build(f"- {{gif: c.gif, {mode}, order: [5, 0, 3], play: pingpong}}").pages()[0]
    assert sheets.numbers(sheets.cells(sheet, side))[:4] == [5, 0, 3, 0]


@pytest.mark.parametrize("flip, corner", [("none", 0), ("horizontal", 1), ("vertical", 2), ("both", 3)])
def test_flip(empty, flip, corner):
    empty.write("a.png", art.grid(2, 2, (3, 3)))
    assert empty.build(f"- {{gif: a.png, flip: {flip}}}").steps()[0].getpixel((0, 0)) == art.color(corner)


def test_states(project):
    project.write("hero.png", art.grid(4, 4, (6, 6)))
    pack = project.build("""
defaults: {fps: 1, keywords: [":<name>:", "[<name>]"], permission: "vip.<name>"}
animations:
  - name: Hero
    sheet: hero.png
    cut: 4x4
    delay: 150
    row: 0
    states:
      <<: {walk: {row: 3}, idle: }
      stand: {order: 0}
      walk: {row: 1}
      jump: {row: 2, count: 2, fps: 20}
      big: {row: 3, g: 20}
      cameo: {gif: a.gif}
""")
    found = {name: (a["mode"], a["source_loop_ms"]) for name, a in pack.animations.items()}
    assert found == dict(Hero_idle=("timeline", 600), Hero_stand=("timeline", 150), Hero_walk=("timeline", 600),
                         Hero_jump=("timeline", 100), Hero_big=("grid", 400), Hero_cameo=("timeline", 600))
    assert (pack.played("Hero_walk"), pack.played("Hero_jump")) == ([4, 5, 6, 7], [8, 9])
    walk = pack.animations["Hero_walk"]
    assert (walk["keywords"], walk["permission"]) == ([":Hero_walk:", "[Hero_walk]"], "vip.hero_walk")


def test_inherited_keys_that_do_not_apply_are_ignored(project):
    pack = project.build("""
defaults: {g: 3, speed: 20, fps: 5, pages: 4, cut: 2x2}
animations: [{gif: a.gif}, {gif: b.gif, tier: 1}, {gif: c.gif, mode: timeline}]
""")
    assert [(a["mode"], a["g"], a["speed"], a["source_loop_ms"]) for a in pack.animations.values()] == [
        ("legacy", 3, None, 400), ("grid", 20, 20, 500), ("timeline", None, None, 1200)]
