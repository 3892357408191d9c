"""Characters stay with their animations."""
import json
import subprocess

import art
import pytest

FORMAT_1 = {"format": 1, "retired": ["U+E800"], "animations": {
    "gone": {"pages": ["U+E801"]}, "a": {"pages": ["U+E805", "U+F0000"], "space": "U+E803"}}}


@pytest.fixture
def project(project):
    project.write("heavy.gif", art.heavy_gif(2))
    return project


def texts(pack):
    return {name: animation["text"] for name, animation in pack.animations.items()}


def test_edits_never_move_a_character(project):
    assert texts(project.build("[a.gif, b.gif]")) == {"a": "\ue800", "b": "\ue801"}
    assert texts(project.build("[c.gif, b.gif]")) == {"c": "\ue802", "b": "\ue801"}
    assert texts(project.build("[{gif: b.gif, g: 2}, a.gif]")) == {"b": "\ue801", "a": "\ue800"}


def test_pages_and_spaces_are_kept(project):
    paged = "[{gif: heavy.gif, name: a, size: 200, colors: lossless}, b.gif]"
    assert texts(project.build(paged)) == {"a": "\ue800\ue802\ue801", "b": "\ue803"}
    assert texts(project.build("[b.gif, c.gif]"))["c"] == "\ue804"
    assert texts(project.build(paged))["a"] == "\ue800\ue802\ue801"


def test_format_1_opens(project):
    project.write("manifest.lock", "\ufeff" + json.dumps(FORMAT_1, indent=1).replace("\n", "\r\n"))
    before = (project / "manifest.lock").read_bytes()
    pack = project.build("[{gif: heavy.gif, name: a, size: 200, colors: lossless}]", "--locked")
    assert texts(pack) == {"a": "\ue805\ue803\U000f0000"}
    assert (project / "manifest.lock").read_bytes() == before
    assert texts(project.build("[b.gif, c.gif]")) == {"b": "\ue802", "c": "\ue804"}


def test_a_rename_that_joins_entries_of_format_1_keeps_old_text_whole(project):
    project.write("manifest.lock", FORMAT_1)
    manifest = "[{gif: a.gif, was: gone}]"
    project.build(manifest)
    entry = json.loads((project / "manifest.lock").read_text())["animations"]["a"]
    [old] = [string for string in [entry, *entry["earlier"]] if len(string["pages"]) == 2]
    assert old["shifts"] == [-12]
    project.build(manifest, "--locked")


def test_a_character_that_moves_does_not_hide_one_that_is_contested(project):
    def side(**entries):
        entries = {name: {**entry, "font": "minecraft:default"} for name, entry in entries.items()}
        return json.dumps({"format": 2, "animations": entries, "retired": []})

    ours = side(a={"pages": ["U+F001"]}, b={"pages": ["U+F003"]})
    theirs = side(c={"pages": ["U+F001", "U+F003"], "spaces": ["U+F004"], "shifts": [-1]})
    project.write("manifest.lock", f"<<<<<<< ours\n{ours}\n=======\n{theirs}\n>>>>>>> theirs\n")
    assert "both have U+F003" in project.refuse("[{gif: a.gif, char: U+F001}, b.gif, c.gif]")


def test_char_overrules_the_lock_and_retires_the_old_one(project):
    project.build("[a.gif]")
    assert texts(project.build("[b.gif, {gif: a.gif, char: U+E801}]")) == {"b": "\ue802", "a": "\ue801"}
    assert "duplicate character U+E802" in project.refuse("[b.gif, {gif: c.gif, char: U+E802}]")
    assert texts(project.build("[{gif: b.gif, name: renamed, char: U+E802}]")) == {"renamed": "\ue802"}


def test_assignment_goes_on_in_plane_15(project):
    project.write("manifest.lock", {"format": 1, "animations": {},
                                    "retired": [f"U+{code:X}" for code in range(0xE800, 0xF7FF)]})
    pack = project.build("[a.gif, b.gif]")
    assert texts(pack) == {"a": "\uf7ff", "b": "\U000f0000"}
    assert pack.config()["images"]["minecraft:b_gif"]["char"] == "\U000f0000"


def test_a_new_lock_file_is_announced(project):
    assert "Wrote manifest.lock. Keep it" in project.build("[a.gif]").out
    assert "manifest.lock" not in project.build().out


def test_locked(project):
    assert "would be created" in project.refuse("[a.gif]", "--locked")
    project.build()
    before = project.snapshot("dist"), (project / "manifest.lock").read_bytes()
    assert "manifest.lock: error: the lock file would change" in project.refuse("[a.gif, b.gif]", "--locked")
    assert (project.snapshot("dist"), (project / "manifest.lock").read_bytes()) == before


@pytest.mark.parametrize("lock, cause", [
    ("", "damaged"), ("<<<<<<< HEAD\n", "damaged"), ({**FORMAT_1, "format": 4}, "newer packgen"),
    ({"format": 1}, "lacks a valid"), ({**FORMAT_1, "animations": {"a": {"pages": ["U+D800"]}}}, "entry for `a`"),
    ({**FORMAT_1, "format": 2, "animations": {"a": {"pages": ["U+E800"], "font": "../x"}}}, "entry for `a`"),
    ({**FORMAT_1, "format": 2, "animations": {"a": {"pages": ["U+E800"], "shown": 2}}}, "entry for `a`")])
def test_a_damaged_lock_is_left_alone(project, lock, cause):
    before = project.write("manifest.lock", lock).read_bytes()
    message = project.refuse("[a.gif]")
    assert message.startswith("manifest.lock:") and cause in message
    assert (project / "manifest.lock").read_bytes() == before


def test_a_build_brings_format_1_up_to_date_and_loses_nothing(project):
    project.write("manifest.lock", FORMAT_1)
    project.build("[{gif: heavy.gif, name: a, size: 200, colors: lossless}]")
    lock = json.loads((project / "manifest.lock").read_text())
    assert len(lock["animations"]["a"].pop("picture")) == 12
    assert lock == {"format": 3, "retired": ["U+E800"], "animations": {
        "gone": {"pages": ["U+E801"], "removed": True, "origins": ["7cec97b5f720"]},
        "a": {"pages": ["U+E805", "U+F0000"], "spaces": ["U+E803"], "shifts": [-12], "timeline": 2,
              "font": "minecraft:default", "source": "heavy.gif", "origins": ["8b77e4ce57e6"]}}}


def test_format_1_passes_locked_with_pages_to_spare(project):
    before = project.write("manifest.lock", FORMAT_1).read_bytes()
    for _ in "without a report", "with one":
        assert texts(project.build("[a.gif]", "--locked")) == {"a": "\ue805"}
    assert (project / "manifest.lock").read_bytes() == before


@pytest.mark.parametrize("key", [{"char": "U+E800"}, {"was": "Old Name"}, {"was": ["older", "old_name"]}])
def test_a_rename_keeps_every_page(project, key):
    project.write("heavy.gif", art.heavy_gif(4))
    paged = {"gif": "heavy.gif", **art.HEAVY}
    before = project.build([{**paged, "name": "Old Name"}, "b.gif"]).first["text"]
    renamed = project.build(["b.gif", {**paged, "name": "new", **key}])
    assert (len(before), texts(renamed)["new"], renamed.err) == (7, before, "")
    assert "Renamed old_name to new.\n" in renamed.out and "Added" not in renamed.out and "Removed" not in renamed.out
    assert texts(project.build(None, "--locked"))["new"] == before
    assert texts(project.build([{**paged, "name": "new"}]))["new"] == before


def test_a_char_shows_its_own_emoji_and_not_one_that_has_left_the_font(project):
    project.write("heavy.gif", art.heavy_gif(4))
    project.build("[{gif: a.gif, char: U+E900}, {gif: b.gif, char: U+E901}]")
    pack = project.build([{"gif": "a.gif", "char": "U+E900", "font": "other:font"},
                          {"gif": "heavy.gif", "name": "b", "char": "U+E900", **art.HEAVY}])
    providers = pack.json("assets/minecraft/font/default.json")["providers"]
    [file] = [provider["file"] for provider in providers if "\ue900" in "".join(provider.get("chars", []))]
    assert file.startswith("minecraft:font/anim/b_")


def test_two_animations_exchange_names(project):
    project.build("[a.gif, b.gif]")
    for flags in [], ["--locked"]:
        pack = project.build("[{gif: a.gif, name: b, was: a}, {gif: b.gif, name: a, was: b}]", *flags)
        assert (texts(pack), pack.err) == ({"b": "\ue800", "a": "\ue801"}, "")


def test_an_earlier_name_is_free_afterwards(project):
    project.build("[a.gif]")
    project.build("[{gif: a.gif, name: new, was: a}]")
    pack = project.build("[{gif: a.gif, name: new, was: a}, {gif: b.gif, name: a}]")
    assert (texts(pack), pack.err) == ({"new": "\ue800", "a": "\ue801"}, "")


def test_a_doubtful_was_is_pointed_out(project):
    project.build("[a.gif]")
    assert "manifest.lock has no `aa` to take over" in project.refuse("[{gif: b.gif, was: aa}]", "--strict")
    assert texts(project.build("[a.gif]", "--locked")) == {"a": "\ue800"}


def test_a_build_says_what_it_added_and_removed(project):
    assert "Added" not in project.build("[a.gif, b.gif]").out
    out = project.build("[a.gif, c.gif]").out
    assert "Added c.\nRemoved b; old signs" in out and "`was" not in out
    out = project.build().out
    assert "Added" not in out and "Removed" not in out
    assert "Added b.\n" in project.build("[a.gif, b.gif, c.gif]").out
    many = project.build([{"gif": "a.gif", "name": f"n{number}"} for number in range(40)]).out
    assert "Added n0, n1, n2, n3, n4 and 35 more.\nRemoved a, b, c;" in many


@pytest.mark.parametrize("entry, output", [
    ("{gif: a.gif, name: new}", "dist"), ("{gif: a.gif, name: new}", "no_report"), ("new.gif", "dist")])
def test_a_likely_rename_gets_advice_that_works(project, entry, output):
    project.write("new.gif", (project / "a.gif").read_bytes())
    project.build("[a.gif, b.gif]")
    project.write("manifest.yml", f"[{entry}, c.gif]")
    out = project.run("build", ".", "-o", output).stdout
    assert "If new is a renamed, give it `was: a`" in out and out.count("`was") == 1
    assert texts(project.build("[{gif: a.gif, name: new, was: a}]")) == {"new": "\ue800"}


def merge(project, style, ours, theirs):
    """Leaves the lock file as git does after each branch has run its function."""
    lock = project / "manifest.lock"
    base = project.write("base", lock.read_bytes())
    theirs()
    project.write("theirs", lock.read_bytes())
    lock.write_bytes(base.read_bytes())
    ours()
    subprocess.run(["git", "merge-file", *style, lock, base, project / "theirs"])
    assert b"<<<<<<<" in lock.read_bytes()


@pytest.mark.parametrize("style, line_end", [([], b"\n"), (["--diff3"], b"\r\n")])
def test_the_sides_of_a_merge_are_joined(project, style, line_end):
    project.build("[a.gif]")
    merge(project, style, lambda: project.build("[a.gif, b.gif]"),
          lambda: project.build("[a.gif, c.gif, {gif: c.gif, name: d}]"))
    project.write("manifest.lock", (project / "manifest.lock").read_bytes().replace(b"\n", line_end))
    question = project.refuse("[{gif: c.gif, name: d}, c.gif, b.gif, a.gif]")
    assert 'give "b" `char: U+E801`, or "c" `char: U+E801`' in question
    answer = "[{gif: c.gif, name: d}, c.gif, {gif: b.gif, char: U+E801}, a.gif]"
    assert "has a merge conflict" in project.refuse(answer, "--locked")
    pack = project.build()
    assert texts(pack) == {"a": "\ue800", "b": "\ue801", "d": "\ue802", "c": "\ue803"}
    assert '"b" keeps it and "c" moves to U+E803' in pack.err and pack.err.count("warning") == 1
    assert "Joined the two sides" in pack.out
    again = project.build(None, "--locked")
    assert (texts(again), again.err) == (texts(pack), "")


def test_char_chooses_who_stays_after_a_merge(project):
    project.build("[a.gif]")
    merge(project, [], lambda: project.build("[a.gif, b.gif]"), lambda: project.build("[a.gif, c.gif]"))
    pack = project.build("[a.gif, b.gif, {gif: c.gif, char: U+E801}]")
    assert texts(pack) == {"a": "\ue800", "b": "\ue802", "c": "\ue801"} and '"b" moves to U+E802' in pack.err


def test_a_conflict_inside_an_entry_of_format_1(project):
    def save(**pages):
        animations = {name: {"pages": [page]} for name, page in pages.items()}
        project.write("manifest.lock", json.dumps({"format": 1, "animations": animations, "retired": []}, indent=2))

    save(a="U+E800")
    merge(project, [], lambda: save(a="U+E800", b="U+E801"), lambda: save(a="U+E800", c="U+E801"))
    pack = project.build("[a.gif, c.gif, {gif: b.gif, char: U+E801}]")
    assert texts(pack) == {"a": "\ue800", "b": "\ue801", "c": "\ue802"}


def test_two_packs_side_by_side(project):
    project.build("[a.gif]")
    project.write("ranks.yml", "pack: {name: ranks}\nanimations: [b.gif]")
    warning = project.run("build", "ranks.yml").stderr
    assert 'emoji.zip, in the same folder' in warning and 'U+E800 is "b" here and "a" there' in warning
    assert "`first_char: U+EA00`" in warning and "delete its report and lock file (here ranks.lock)" in warning
    project.write("ranks.yml", "pack: {name: ranks, first_char: U+EA00}\nanimations: [b.gif]")
    (project / "ranks.lock").unlink()
    (project / "dist/ranks.json").unlink()
    report = json.loads(project.run("build", "ranks.yml", "--json", "--strict").stdout)
    assert report["animations"][0]["text"] == "\uea00"
    assert project.build().err == ""


@pytest.mark.parametrize("entry", ["{gif: b.gif, font: 'ranks:tags'}", "a.gif"])
def test_another_font_or_the_same_emoji_is_no_clash(project, entry):
    project.build("[a.gif]")
    project.write("ranks.yml", f"pack: {{name: ranks}}\nanimations: [{entry}]")
    assert project.run("build", "ranks.yml").stderr == ""


def test_first_char_moves_no_emoji(project):
    project.build("[a.gif]")
    assert texts(project.build("pack: {first_char: U+F000}\nanimations: [a.gif, b.gif]")) == {
        "a": "\ue800", "b": "\uf000"}


def test_char_picks_among_the_earlier_strings(project):
    project.build("[{gif: heavy.gif, name: a, size: 200, colors: lossless}]")
    project.build("[{gif: a.gif, name: new}]")
    pack = project.build("[{gif: a.gif, name: new, was: a, char: U+E800}]")
    assert (texts(pack), pack.err) == ({"new": "\ue800"}, "")
