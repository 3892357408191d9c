"""Rank tags: `text`, `ink`, `plate` and `typeface`."""
import json
import random
import string
import unicodedata

import pytest
import typefaces
from PIL import Image
from project import REPOSITORY, unzip

RED, WHITE = (0xAA, 0, 0, 255), (255, 255, 255, 255)


def tags(project, *entries, **top):
    """The picture of each entry, built in one go."""
    pack = project.build({**top, "animations": [{"name": f"t{i}", **entry} for i, entry in enumerate(entries)]})
    assert pack.err == ""
    return [pack.pages(f"t{i}")[0] for i in range(len(entries))]


def drawn(picture, ink=WHITE):
    return ["".join("#" if picture.getpixel((x, y)) == ink else "." for x in range(picture.width))
            for y in range(picture.height)]


def contrast(a, b):
    def light(colour):
        return 0.05 + sum(weight * (level / 255 / 12.92 if level < 11 else ((level / 255 + 0.055) / 1.055) ** 2.4)
                          for weight, level in zip((0.2126, 0.7152, 0.0722), colour))
    return max(light(a) / light(b), light(b) / light(a))


def test_one_line_makes_a_tag_that_is_closed_to_players(empty):
    pack = empty.build('- {text: OWNER, plate: "#aa0000", effect: shine}')
    tag = pack.first
    assert (tag["name"], tag["id"], len(tag["text"]), tag["height"], tag["ascent"]) == ("OWNER", "owner", 1, 7, 7)
    assert (tag["keywords"], tag["permission"], tag["edited"], pack.err) == ([], "packgen.tag.owner", True, "")
    assert tag["frame_height"] == 7 and tag["frames"] > 10 and "<global:gif_owner>" in pack.out


def test_the_letters_stand_on_the_plate(empty):
    [tag] = tags(empty, dict(text="HI", plate="#aa0000"))
    assert drawn(tag) == [".............",
                          "..#...#.###..",
                          "..#...#..#...",
                          "..#####..#...",
                          "..#...#..#...",
                          "..#...#.###..",
                          "............."]
    assert (tag.getpixel((0, 3)), tag.getpixel((3, 2)), tag.getpixel((0, 0))[3]) == (RED, (0x66, 0, 0, 255), 0)


def test_each_letter_has_a_picture_of_its_own(empty):
    letters = sorted(set(string.ascii_letters + string.digits + string.punctuation
                         + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ¡¿"
                         + "ĄąĆćĘęŁłŃńŚśŹźŻżČčĎďĚěŇňŘřŠšŤťŮůŽžĽľŐőŰűĞğİıŞşĂăȘșȚțŒœĀāĒēĪīŪūĖėĮįŲųđ★♥€"))
    pictures = tags(empty, *(dict(text=letter, plate="black") for letter in letters))
    assert {picture.height for picture in pictures} == {7, 8}
    shapes = [(picture.size, picture.tobytes()) for picture in pictures]
    assert [letter for letter, shape in zip(letters, shapes) if shapes.count(shape) > 1] == []


def test_the_file_of_letters_is_in_shape():
    text = (REPOSITORY / "assets/letters.txt").read_text()
    for block in text.split("\n\n")[1:]:
        names, *rows = [line.split() for line in block.splitlines() if not line.startswith("//")]
        assert len(rows) == 8 and {len(row) for row in rows} == {len(names)}
        for picture in zip(*rows):
            assert len(set(map(len, picture))) == 1 and len(picture[0]) <= 8 and set("".join(picture)) <= set(".#")


@pytest.mark.parametrize("typed, clean", [
    ("text: 100", "text: '100'"), ("text: YES", "text: 'YES'"), ("text: false", "text: 'false'"),
    ("text: [VIP+]", "text: '[VIP+]'"), ("text: " + unicodedata.normalize("NFD", "Élève"), "text: Élève"),
    ("text: I❤\ufe0fU", "text: I❤U"), ('text: "A\u00a0B"', "text: A B"),
    *((f"text: A, plate: {colour}", "text: A, plate: '#aa0000'")
      for colour in ["aa0000", "'#A00'", "0xAA0000", "dark_red", "Dark Red", "'&4'", "§4", "'&#aa0000'", "[dark_red]"]),
    ("text: A, plate: 005500", "text: A, plate: '#005500'"), ("text: A, plate: none", "text: A, plate: false"),
    ("text: A, ink: 'gold, red'", "text: A, ink: ['#ffaa00', '#ff5555']"),
    ("text: A, effect: 'Shine, bounce'", "text: A, effect: [bounce, shine]"), ("text: A, effect: false", "text: A"),
])
def test_as_people_type_it(empty, typed, clean):
    pack = empty.build(f"- {{name: typed, {typed}}}\n- {{name: clean, {clean}}}")
    assert pack.pages("typed") == pack.pages("clean") and pack.err == ""


@pytest.mark.parametrize("manifest, said", [
    ("- {text: A, plate: #aa0000}", "start of a comment"),
    ("- {text: A, plate: #aa0000, effect: shine}\n- {text: B}", "start of a comment"),
    ("- text: A\n  plate: #aa0000", "start of a comment"),
    ("- text: A\n  plate: [#a00, #00a]", "start of a comment"),
    ("- text: A\n  plate:\n    - red\n    - #00a", "start of a comment"),
    ("- {text: A, ink: reddish}", '`ink` cannot be "reddish"'),
    ("- {text: A, ink: false}", '`ink` cannot be "false"'),
    ("- {text: A, effect: glow}", "give shine, rainbow, pulse, bounce, shake or spin"),
    ("- {text: A, effect: shine, rainbow}", "`effect: [shine, pulse]`"), ("- {text: A, color: red}", "`ink` or"),
    ("- {text: ''}", "`text` has no value"), ("- {text: '  '}", "give some text"),
    ('- {text: "\\u200b"}', "nothing to show"), ('- {text: "A\\nB"}', "one line"),
    ("- {text: %s}" % ("W" * 43), "too wide"), ("- {text: %s}" % ("i" * 4000), "limit of 64 letters"),
    ("- {text: A服}", 'no "服" (U+670D); give `typeface`'), ("- {text: Việt ế}", 'no "ế" (U+1EBF)'),
    ("- {text: AB, typeface: a.ttf}", 'the typeface has no "B" (U+0042)'),
    ("- {text: AC, typeface: a.ttf}", 'the typeface has no "C" (U+0043)'),
    ("- {text: שלום, typeface: a.ttf}", "cannot join and order"),
    ("- {text: A, typeface: a.gif}", "give a TTF, OTF or TTC file"), ("- {text: A, typeface: b.ttf}", "b.ttf"),
    ("- {gif: a.gif, plate: red}", "`plate` is for drawing a `text`"),
    ("- {gif: a.gif, text: A}", "two sources"), ("- {text: A, cut: 2x2}", "`cut` is for cutting"),
    ("- {text: VIP}\n- {text: '[vip]'}", '"[vip]" (text: [vip]) and "VIP" (text: VIP)'),
    ("- {text: VIP}\n- {text: VIP, plate: red}", "give one another `name`"),
], ids=lambda value: value[:40])
def test_errors(project, manifest, said):
    project.write("a.ttf", typefaces.truetype({"A": typefaces.BLOCK, "C": []}))
    assert said in project.refuse(manifest)


@pytest.mark.parametrize("manifest, said", [
    ("- text: Top #1", "start of a comment"), ("- text: '&cOWNER'", "give the colour in `ink`"),
    ("- text: <red>OWNER", "give the colour in `ink`"), ("- text: <VIP>", None),
    ("- {text: A, font: a.ttf}", "write `typeface`"), ("- {text: A, ink: red, plate: red}", "hardly be read"),
    ("- {text: OWNER, mode: sprite}", "too small to read"), ("- text: Top # the best", None),
])
def test_warnings(empty, manifest, said):
    warnings = empty.build(manifest).err
    assert said in warnings if said else warnings == ""


def test_names(empty):
    empty.write("a.ttf", typefaces.truetype(dict.fromkeys("服主", typefaces.BLOCK)))
    pack = empty.build("""[{text: VIP}, {text: VIP+}, {text: "[MVP++]"}, {text: v1.5/2}, {text: 服主, typeface: a.ttf},
                          {text: Mod, name: "rank_<slug>"}, {text: GG, states: {red: {plate: red}, two: {text: HI}}},
                          {name: team, states: {a: {text: A}, b: {text: B}}}]""")
    assert [(one["id"], one["category"]) for one in pack.animations.values()] == [
        (name, None) for name in "vip vip_plus mvp_plus_plus v1_5_2 u670d_u4e3b rank_mod gg_red hi_two team_a team_b"
        .split()]
    assert pack.animations["服主"]["permission"] == "packgen.tag.u670d_u4e3b"
    assert pack.pages("team_a") != pack.pages("team_b")


def test_the_colours_that_packgen_chooses_can_be_read(empty):
    chance = random.Random(1)
    colours = ["#%06x" % chance.getrandbits(24) for _ in range(60)] + ["white", "black", "#777777", "#959595"]
    entries = [dict(text="HHHHHHHH", **{key: colour}) for key in ("plate", "ink") for colour in colours]
    entries += [dict(text="HHHHHHHH", plate=pair) for pair in [["black", "white"], *zip(colours, colours[1:20])]]
    for entry, tag in zip(entries, tags(empty, *entries)):
        assert min(contrast(tag.getpixel((x, 3)), tag.getpixel((x, 0))) for x in range(4, 50, 6)) > 2.95, entry


def test_gradients_and_no_plate(empty):
    plate, bare = tags(empty, dict(text="HH", plate=["#ff0000", "#0000ff"]),
                       dict(text="HH", plate=False, ink=["#ff0000", "#00ff00", "#ffffff"]))
    assert [plate.getpixel((x, 1))[:3] for x in (0, 7, 14)] == [(255, 0, 0), (128, 0, 128), (0, 0, 255)]
    assert [bare.getpixel((x, 3))[:3] for x in (0, 6, 10)] == [(255, 0, 0), (51, 255, 51), (255, 255, 255)]
    assert (bare.size, bare.getpixel((2, 1))[3]) == ((12, 7), 0)


@pytest.mark.parametrize("others", [dict(height=22, ascent=12, fit="cover", fps=2, flip="both"), dict(g=20),
                                    dict(mode="sprite")])
def test_defaults_for_pictures_leave_a_tag_alone(project, others):
    entries = [dict(text="OWNER"), dict(text="GG", keywords=":gg:"), "a.gif"]
    plain = project.build({"animations": [dict(text="OWNER", plate="red", effect="pulse")]})
    pack = project.build({"animations": entries, "defaults": dict(
        keywords=":<slug>:", permission=False, trim="auto", background="auto", plate="red", effect="pulse", **others)})
    assert pack.first == plain.first and pack.pages() == plain.pages()
    assert [(one["keywords"], one["permission"]) for one in pack.animations.values()] == [
        ([], "packgen.tag.owner"), ([":gg:"], None), ([":a:"], None)]


def test_sizes_and_modes(empty):
    pack = empty.build("""[{text: Élite}, {text: Player}, {text: BIG, height: 14}, {text: LOW, ascent: 3},
                          {text: GRID, mode: grid, effect: shine}, {text: A, mode: sprite, effect: shine},
                          {text: OLD, g: 2, effect: pulse}]""")
    assert pack.err == ""
    assert [(one["height"], one["ascent"]) for one in pack.animations.values()] == [
        (8, 8), (8, 8), (14, 10), (7, 3), (25, 16), (8, 8), (20, 13)]


def test_bedrock_players_get_the_tag(empty):
    empty.build({"pack": {"plugins": ["geyser"]}, "animations": [dict(text="HI", plate="dark_red", effect="rainbow")]})
    [path] = (empty / "dist").rglob("*.mcpack")
    [page] = [data for name, data in unzip(path).items() if name.startswith("font/")]
    colours = {colour for _, colour in Image.open(empty.write("page.png", page)).convert("RGBA").getcolors(1 << 16)}
    assert {RED, WHITE} <= colours


def test_a_typeface_is_drawn_with_four_texels_to_a_unit(empty):
    empty.write("a.ttf", typefaces.truetype({"A": [(0, 0, 1000, 1001)], "B": [(0, 0, 501, 700), (250, 0, 1000, 700)]}))
    pack = empty.build("defaults: {typeface: a.ttf, plate: black}\nanimations: [text: A, text: B, text: B B]")
    assert [(one["height"], one["frame_height"]) for one in pack.animations.values()] == [(8, 32), (7, 28), (7, 28)]
    # The size is 29 texels, and 28 for what would be higher. Boxes that overlap leave no hole.
    assert [drawn(pack.pages(name)[0])[16].count("#") for name in "AB"] == [28, 29]


def test_a_typeface_of_pixels_stays_sharp(empty):
    empty.write("a.ttf", typefaces.truetype({"L": [(0, 0, 100, 700), (100, 0, 500, 100)]}, advance=600))
    [tag] = tags(empty, dict(text="LL", typeface="a.ttf", plate="black"))
    assert {colour for _, colour in tag.getcolors() if colour[3]} == {WHITE, (0, 0, 0, 255)}
    assert drawn(tag)[10].strip(".") == "####" + "." * 20 + "####"


def test_a_variable_typeface_is_drawn_bold(empty):
    empty.write("thin.ttf", typefaces.truetype({"I": [(101, 0, 121, 700)]}, widening=180))
    empty.write("bold.ttf", typefaces.truetype({"I": [(101, 0, 301, 700)]}))
    thin, bold = tags(empty, dict(text="I", typeface="thin.ttf"), dict(text="I", typeface="bold.ttf"))
    assert thin == bold


@pytest.mark.parametrize("font", [typefaces.CURVED_TTF, typefaces.CURVED_OTF], ids=["TTF", "OTF"])
def test_curves(empty, font):
    from PIL import ImageDraw, ImageFont
    [tag] = tags(empty, dict(text="Ø", typeface=str(font), plate="black"))
    ours = tag.convert("L")
    ours = ours.crop(ours.point(lambda level: level > 64 and 255).getbbox())
    theirs = Image.new("L", (400, 400))
    ImageDraw.Draw(theirs).text((20, 20), "Ø", 255, ImageFont.truetype(str(font), 290))
    theirs = theirs.crop(theirs.getbbox()).resize(ours.size, Image.BOX)
    assert sum(abs(a - b) for a, b in zip(ours.getdata(), theirs.getdata())) / ours.width / ours.height < 25


def test_a_damaged_typeface_never_crashes(empty):
    chance, whole = random.Random(2), typefaces.truetype({"A": typefaces.BLOCK * 3}, widening=9)
    for number in range(150):
        damaged = bytearray(whole if number % 5 else whole[:chance.randrange(len(whole))] + b"\0")
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.choice([0, 0x7F, 0x80, 0xFF])
        empty.write(f"{number}.ttf", bytes(damaged))
    errors = empty.refuse([dict(name=f"t{i}", text="A A", typeface=f"{i}.ttf", effect="bounce") for i in range(150)])
    assert "the typeface is damaged" in errors


def test_the_cache_follows_the_text_and_the_typeface(empty):
    def built(letter, **more):
        entries = [dict(name="t", text=letter, **more)]
        kept = empty.build(entries).sha1
        assert kept == empty.build(entries, "--no-cache").sha1
        return kept

    results = [built("A"), built("B")]
    for box in (101, 0, 703, 699), (101, 0, 503, 699):
        empty.write("a.ttf", typefaces.truetype({"A": [box]}))
        results.append(built("A", typeface="a.ttf"))
    assert len(set(results)) == 4


def test_a_tag_keeps_its_character(empty):
    def characters(*entries):
        pack = empty.build(list(entries))
        assert pack.err == ""
        return [one["text"] for one in pack.animations.values()]

    first = characters(dict(text="OWNER"), dict(name="staff", text="MOD"), dict(text="VIP"))
    assert characters(dict(text="[Owner]", plate="red", effect=["shine", "bounce"]), dict(name="staff", text="HELPER"),
                      dict(text="ELITE", was="VIP")) == first
    assert characters(dict(text="KING"))[0] not in first
    assert characters(dict(text="[Owner]", plate="blue")) == first[:1]
    assert json.loads((empty / "manifest.lock").read_text())["animations"]["owner"]["source"] == "text: [Owner]"


@pytest.mark.parametrize("plugin, display, prefix, more", [
    ("craftengine", "<global:gif_owner>", "<global:gif_owner>", {}), ("nexo", "<glyph:owner>", "<glyph:owner>", {}),
    ("oraxen", "%oraxen_owner%", "<glyph:owner>", {}), ("itemsadder", "%img_owner%", ":owner:", {}),
    ("styledchat", "<white>\ue800</white>", "<white>\ue800</white>", {}),
    ("skript", "<white>\ue800</white>", "&f\ue800&r", {"decent_holograms": "&f\ue800&r"}),
    ("none", "<white>\ue800</white>", "&f\ue800&r", {"decent_holograms": "&f\ue800&r"}),
])
def test_the_texts_to_paste(empty, plugin, display, prefix, more):
    pack = empty.build({"pack": {"plugins": plugin}, "animations": [dict(text="OWNER", effect="shine")]})
    paste = pack.first["paste"][plugin]
    assert [text for text in paste.values() if text not in pack.out] == []
    if plugin == "none":
        assert paste["prefix"].startswith("/team modify TEAM prefix {")
        paste["prefix"] = paste.pop("luckperms")
    assert paste.pop("prefix") == f'/lp group GROUP meta setprefix "{prefix} "'
    assert paste == dict(tab_list=display, hologram=display, **more)


@pytest.mark.parametrize("length, fits", [(200, True), (201, False)])
def test_a_prefix_that_luckperms_would_refuse_is_not_offered(empty, length, fits):
    font = "f" * (length - len("prefix.100.<white><font:minecraft:>X</font></white> "))
    pack = empty.build({"pack": {"plugins": "skript"}, "animations": [dict(text="A", font=font)]})
    paste = pack.first["paste"]["skript"]
    assert len(f"prefix.100.{paste['tab_list']} ") == length and "decent_holograms" not in paste
    assert ("prefix" in paste, "too long for a prefix" in pack.out) == (fits, not fits)


def test_a_height_of_8_or_16_stays_sharp(empty):
    pack = empty.build([dict(name=str(height), text="VIP", height=height) for height in (7, 8, 14, 16)])
    assert [one["frame_height"] for one in pack.animations.values()] == [7, 8, 7, 8]
