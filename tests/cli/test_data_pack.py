"""The data pack, loaded and played in a model of each release's server."""
import art
import pytest
from project import unzip
from server_model import FORMATS, NBT_TEXT, SIGN, SPRITES, Server

EVERY_KIND = """
- {name: old, gif: a.gif, g: 1}
- {name: cells, gif: a.gif, g: 20}
- {name: still, gif: a.gif, order: 0}
- {name: plain, gif: b.gif, permission: false}
- {name: long, gif: long.gif, size: 200, colors: lossless}
- {name: banner, gif: banner.gif, size: 128, height: 16, keywords: false}
- {name: flat, gif: c.gif, mode: sprite}
"""


@pytest.fixture
def kinds(project):
    project.write("long.gif", art.heavy_gif(3))
    project.write("banner.gif", art.gif(2, (512, 128)))
    return project.build(EVERY_KIND)


def start(pack, version=FORMATS[-1], name="emoji"):
    return Server(unzip(pack.folder / f"{name}_datapack.zip"), version).start()


def texts(chat):
    return ["".join(span["text"] for span in line) for line in chat]


def pictures(chat):
    return [span for line in chat for span in line if "font" in span or "sprite" in span]


def drawn(span):
    return span.get("sprite") or (span["text"], span["font"], span["color"])


def meant(animation, version):
    if animation["mode"] == "sprite" and version >= SPRITES:
        return f"minecraft:anim/{animation['id']}_gif"
    return animation["text"], animation["font"], animation["color"] or "white"


def link(chat, text):
    [command] = [span["run_command"] for line in chat for span in line if span["text"].strip() == text]
    return command


def all_pages(server):
    pages = [server.type("/trigger emoji")]
    while "[>]" in texts(pages[-1])[-1] and link(pages[-1], "[>]") != "/trigger emoji set 1":
        pages.append(server.type(link(pages[-1], "[>]")))
    return pages


def test_every_release_lists_every_emoji_and_a_click_types_it(kinds):
    for version in FORMATS:
        server = start(kinds, version)
        pages = all_pages(server)
        assert server.type("/function emoji:list") == pages[0]
        assert [(drawn(span), span.get("suggest_command")) for page in pages for span in pictures(page)] == [
            (meant(animation, version), animation["keywords"][0])
            for animation in kinds.animations.values() if animation["keywords"]]
        hovers = [span["show_text"] for page in pages for span in pictures(page)]
        assert hovers[2:5] == [":still: (needs emoji.gif.still)", ":plain:", ":long: (needs emoji.gif.long)"]
        assert "banner" not in str(pages)


def test_a_pack_of_rank_tags_has_an_empty_list(project):
    server = start(project.build("[{gif: a.gif, keywords: false}]"))
    assert texts(server.type("/trigger emoji")) == ["This pack has no emoji to list."]


def test_a_large_pack_has_an_index_and_pages_that_fit_open_chat(project):
    sizes = {"": 2, "cats": 70, **{f"set {number}": 1 for number in range(1, 22)}}
    entries = [dict(gif="a.gif", name=f"e{n}_{len(category)}{category[4:]}",
                    **{"category": category} if category else {})
               for category, count in reversed(sizes.items()) for n in range(count)]
    pack = project.build(entries)
    server = start(pack)
    pages = all_pages(server)
    assert texts(pages[0])[:4] == ["emoji (2)", "cats (70)", "set 1 (1)", "set 2 (1)"]
    assert max(map(len, pages)) == 20
    assert [span["text"] for page in pages for span in pictures(page)] == [
        animation["text"] for category in sizes for animation in pack.animations.values()
        if (animation["category"] or "") == category]
    for index, category in (0, "cats"), (1, "set 21"):
        page = server.type(link(pages[index], category))
        assert category in texts(page) and server.type(link(page, "[Categories]")) == pages[0]
    assert [texts(page)[0] for page in pages[3:5]] == ["cats", "cats"]
    assert server.type(link(pages[0], "[<]")) == pages[-1]
    assert server.type("/trigger emoji set 999") == server.type("/trigger emoji set -1") == pages[0]


@pytest.mark.parametrize("keys, above, below", [
    ("height: 8, ascent: 7", 0, 0), ("height: 11", 1, 0), ("height: 48, ascent: 25", 2, 3),
    ("height: 300, ascent: -9000", 0, 45)])
def test_blank_lines_make_room_for_a_tall_emoji(project, keys, above, below):
    chat = start(project.build(f"- {{gif: a.gif, {keys}}}")).type("/trigger emoji")
    assert [bool(line.strip()) for line in texts(chat)[1:-1]] == [False] * above + [True] + [False] * below


def test_a_banner_that_chat_would_break_is_listed_by_name(empty):
    empty.write("wide.gif", art.gif(2, (200, 10)))
    chat = start(empty.build("- {gif: wide.gif, height: 20}")).type("/trigger emoji")
    assert pictures(chat) == [] and "too wide for chat" in chat[1][-1]["show_text"]


def test_a_users_text_stays_text(project):
    odd = ['"}]\\', "it's", "§cred", "{{id}}", "猫😀", "x" * 60]
    pack = project.build({"pack": {"name": "My Pack"}, "animations": [
        dict(gif="a.gif", name=f"{text}{n}", category=text, keywords=[text], permission=f"p.{n}", char=char)
        for n, (text, char) in enumerate(zip(odd, ["'", '"', "\\", "U+F0000", "U+E900", "U+E901"]))]}, name="My Pack")
    for version in FORMATS:
        server = start(pack, version, "My Pack")
        chat = [line for number in (2, 3) for line in server.type(f"/trigger my_pack set {number}")]
        assert {span["text"]: span.get("suggest_command") for span in pictures(chat)} == {
            animation["text"]: None if "§" in text else text for animation, text in zip(pack.animations.values(), odd)}
        assert {'"}]\\', "it's", "&cred", "{{id}}", "猫😀", "x" * 32 + "..."} <= set(texts(chat))
        server.type("/function my_pack:check")
        assert [entity["name"][0]["text"] for entity in server.entities if entity["name"]] == ["'"]


def test_another_objective_of_that_name_is_left_alone(project):
    server = Server(unzip(project.build("[a.gif]").folder / "emoji_datapack.zip"), NBT_TEXT)
    server.objectives["emoji"], server.scores["emoji"] = "dummy", 7
    server.start().run_tag("tick")
    assert (server.scores["emoji"], server.chat) == (7, [])


def test_the_check_shows_each_kind_in_three_places_and_goes_again(kinds):
    samples = dict(legacy="old", grid="cells", timeline="plain", pages="long", sprite="flat")
    for version, (yaw, rotation) in zip(FORMATS, [(0, 8), (80, 12), (-170, 0), (-50, 4)] * 4):
        server = start(kinds, version)
        server.yaw = yaw
        server.type("/function emoji:check")
        chat = server.type("/function emoji:check")
        wanted = [meant(kinds.animations[name], version) for name in samples.values()]
        assert [drawn(span) for span in pictures(chat) if span["color"] != "#f80000"] == wanted
        assert sum(span["color"] == "#f80000" for span in pictures(chat)) == 4 and len(chat) < 100
        assert "timeline plain: one picture that repeats every 0.5 s, and one that stands still." in texts(chat)
        assert any("sprites play from 1.21.9" in line for line in texts(chat)) == (version < SPRITES)
        assert [(sign["kind"], sign["rotation"], drawn(sign["lines"][2][0]), sign["lines"][3][0]["text"])
                for sign in server.blocks.values()] == [(SIGN, rotation, *pair) for pair in zip(wanted, samples)]
        assert [drawn(entity["name"][0]) for entity in server.entities if entity["name"]] == wanted
        server.type(link(chat, "[Remove them]"))
        assert (server.blocks, server.entities) == ({}, [])


def test_the_check_changes_no_block_but_its_own(project):
    server = start(project.build("[a.gif, {gif: b.gif, g: 20}]"))
    server.blocks = {(1, 65, 4): {"kind": SIGN, "lines": "mine"}}
    assert "There is no room for the timeline sign; face open ground." in texts(server.type("/function emoji:check"))
    server.blocks[-1, 65, 4]["kind"] = "minecraft:chest"
    server.type("/function emoji:check_remove")
    assert server.blocks[1, 65, 4] == {"kind": SIGN, "lines": "mine"} and len(server.blocks) == 2
