"""Patching another pack's text shader: what is written and said. tests/client draws the results."""
import json

import pytest
from project import REPOSITORY, unzip, zip_bytes

CORE = "assets/minecraft/shaders/core"
VERTEX, FRAGMENT = f"{CORE}/rendertype_text.vsh", f"{CORE}/rendertype_text.fsh"
STOCK = REPOSITORY / "tests/client/stock/1.20.1/core"
INCLUDE = "assets/minecraft/shaders/include/packgen.glsl"
SAVED = REPOSITORY / "tests/released/4945ab2"
META = {"pack.mcmeta": {"pack": {"pack_format": 15, "description": "theirs"}}}
MANIFEST = "pack: {base: host.zip}\nanimations: [a.gif]"
EFFECT = "0.8125"


def host(old="", new=""):
    """A pack for 1.20.1 that dims all text."""
    text = (STOCK / "rendertype_text.vsh").read_text().replace("light * Color", f"light * Color * {EFFECT}")
    assert old in text
    return {**META, VERTEX: text.replace(old, new) if old else text}


def verdicts(project, path):
    """The file of the text shader that each release uses, which must call packgen."""
    releases = json.loads(project.run("verify", "--json", path).stdout)["releases"]
    assert len(releases) == 16 and all("packgen" in release["shader"] for release in releases)
    return {release["name"]: release["shader"].split()[-1].strip("()") for release in releases}


def with_effect(project, path):
    files = unzip(project / path)
    return [name for name, shader in verdicts(project, path).items() if EFFECT.encode() in files[shader]]


@pytest.mark.parametrize("choice", ["", "shaders: patch, "])
def test_a_base_with_a_shader_is_patched_where_it_loads(project, choice):
    project.write("host.zip", zip_bytes(host()))
    pack = project.build(MANIFEST.replace("base:", choice + "base:"))
    assert with_effect(project, "dist/emoji.zip") == ["1.20.1", "1.20.2", "1.20.3, 1.20.4"]
    assert "patched to play emoji on 1.20.1 to 1.20.4" in pack.out
    assert "no text shader for 26.2 to 26.4, so packgen's own is used" in pack.out
    assert f"on 1.20.5 to 26.1, {VERTEX} cannot load" in pack.err and f"{VERTEX}:20: it calls the fog_" in pack.err


def test_replace_turns_the_effects_off_and_says_so(project):
    project.write("host.zip", zip_bytes(host()))
    pack = project.build(MANIFEST.replace("base:", "shaders: replace, base:"))
    assert with_effect(project, "dist/emoji.zip") == [] and "its text effects are off" in pack.err


def test_include_says_that_both_stages_need_their_lines(project):
    assert "both its .vsh and its .fsh" in project.build("pack: {shaders: include}\nanimations: [a.gif]").out
    assert ".fsh" not in project.build("[a.gif]").out


def test_a_fragment_stage_that_needs_more_never_meets_our_vertex_stage(project):
    theirs = (STOCK / "rendertype_text.fsh").read_text().replace("void main() {", "in vec4 fx;\nvoid main() {fx.r;")
    project.write("host.zip", zip_bytes({**META, FRAGMENT: theirs}))
    pack = project.build(MANIFEST)
    assert b"fx" not in pack.files[FRAGMENT] and "cannot load" in pack.err and "fx" in pack.err


def test_a_shader_in_a_folder_that_no_overlay_lists_plays_no_part(project):
    project.write("host.zip", zip_bytes({**META, f"spare/{VERTEX}": "broken"}))
    pack = project.build(MANIFEST)
    assert pack.err == "" and f"spare/{VERTEX}" not in pack.files and "no text shader of its own" in pack.out


@pytest.mark.parametrize("old, new, line, cause", [
    ("#version 150", "#version 140", 1, "its #version is below 150"),
    ("in vec4 Color;", "in vec3 Color;", 11, "it has no input `in vec4 Color`"),
    ("void main() {", "#define GLUE(a, b) a ## b\nvoid main() { GLUE(Co, lor).r;", 17, "hides what Color stands for"),
    ("void main() {", "uniform float floor;\nvoid main() {", 16, "its uniform hides GLSL's floor()"),
], ids=["version", "input", "macro", "uniform"])
def test_an_unsafe_shader_is_refused_with_its_line(project, old, new, line, cause):
    project.build("[a.gif]")
    project.write("host.zip", zip_bytes(host(old, new)))
    before = project.snapshot("dist")
    for message in project.refuse(MANIFEST), project.run("patch", "host.zip", status=1).stderr:
        assert f"{VERTEX}:{line}: this text shader cannot be patched safely" in message
        assert cause in message and "`shaders: replace`" in message
    assert project.snapshot("dist") == before and not (project / "host_patched.zip").exists()


def test_patching_twice_changes_nothing(empty):
    original = empty.write("host.zip", zip_bytes({**host(), "assets/a/b.json": "kept"})).read_bytes()
    empty.run("patch", "host.zip")
    assert with_effect(empty, "host_patched.zip") == ["1.20.1", "1.20.2", "1.20.3, 1.20.4"]
    once = (empty / "host_patched.zip").read_bytes()
    assert unzip(empty / "host_patched.zip")["assets/a/b.json"] == b"kept"
    assert (empty / "host.zip").read_bytes() == original
    result = empty.run("patch", "host_patched.zip", "-o", "host_patched.zip")
    assert (empty / "host_patched.zip").read_bytes() == once and result.stderr == ""


@pytest.mark.parametrize("base", [True, False])
def test_a_built_pack_needs_no_patch(project, base):
    project.write("host.zip", zip_bytes(host()))
    pack = project.build(MANIFEST if base else "[a.gif]")
    project.run("patch", "dist/emoji.zip", "-o", "again.zip")
    assert unzip(project / "again.zip") == pack.files


def faults(project, files):
    project.write("merged.zip", zip_bytes({name: data for name, data in files.items() if data is not None}))
    return project.run("verify", "merged.zip", status=1).stderr


def patched(project, path):
    """The result must play everywhere, and a second patch must leave it alone."""
    result = project.run("patch", path, "-o", "once.zip")
    project.run("verify", "once.zip")
    project.run("patch", "once.zip", "-o", "twice.zip")
    assert unzip(project / "twice.zip") == unzip(project / "once.zip")
    return result


@pytest.mark.parametrize("path, contents, fault", [
    (FRAGMENT, (STOCK / "rendertype_text.fsh").read_text(),
     f"on 1.20.1 to 1.21.5, timelines will show only a still in chat, as {FRAGMENT} does not call packgen_texture()"),
    (f"packgen_26_4/{CORE}/text.fsh", None,
     "on 26.4, timelines will show only a still in chat, as the pack has no text.fsh"),
    (INCLUDE, unzip(SAVED / "chat.zip")[INCLUDE], "the packgen.glsl of an older version"),
], ids=["another", "none", "old include"])
def test_a_fragment_stage_that_shows_only_stills_is_named_and_patched(project, path, contents, fault):
    assert fault in faults(project, {**project.build("[a.gif]").files, path: contents})
    patched(project, "merged.zip")


def test_grids_need_no_fragment_stage(project):
    files = project.build("[{gif: a.gif, g: 20}]").files
    project.write("merged.zip", zip_bytes({name: data for name, data in files.items() if not name.endswith(".fsh")}))
    assert project.run("verify", "merged.zip").stderr == ""


def test_a_pack_without_the_include_is_not_blamed_for_our_stand_ins(empty):
    theirs = {FRAGMENT: (STOCK / "rendertype_text.fsh").read_text()}
    empty.write("host.zip", zip_bytes({**META, **theirs}))
    assert "packgen.glsl" not in empty.run("verify", "host.zip", status=1).stderr


def test_a_pack_that_4945ab2_built_gets_todays_shaders(project):
    result = patched(project, SAVED / "chat.zip")
    assert result.stderr == "" and "no text shader of its own" in result.stdout
    ours, theirs = project.build("[a.gif]").files, unzip(project / "once.zip")
    assert theirs[FRAGMENT] == ours[FRAGMENT] and theirs[INCLUDE] == ours[INCLUDE]


def test_a_pack_that_4945ab2_patched_is_brought_up_to_date(project):
    emoji = {name: data for name, data in project.build("[a.gif]").files.items() if "/font/" in name}
    assert "timelines will show only a still" in faults(project, {**unzip(SAVED / "patched.zip"), **emoji})
    result = patched(project, "merged.zip")
    assert result.stderr == "" and "patched to play emoji on 1.20.1 to 26.4" in result.stdout
    assert unzip(project / "once.zip")[VERTEX].count(b"void main(") == 1


def test_a_pasted_copy_of_the_include_gives_way_to_an_import(empty):
    """That is how 4945ab2 wrote a patched base into a plugin's folder."""
    files = unzip(SAVED / "patched.zip")
    files[VERTEX] = files[VERTEX].replace(b"#moj_import <packgen.glsl>", files[INCLUDE])
    empty.write("host.zip", zip_bytes(files))
    patched(empty, "host.zip")
    vertex = unzip(empty / "once.zip")[VERTEX]
    assert b"PACKGEN_GLSL" not in vertex and b"#moj_import <packgen.glsl>" in vertex


def test_a_shader_edited_by_hand_gets_the_fragment_stage_that_it_lacks(project):
    files = project.build("[a.gif]").files
    theirs = files[VERTEX].replace(b"glyph.color *", f"{EFFECT} * glyph.color *".encode())
    project.write("host.zip", zip_bytes({**META, VERTEX: theirs}))
    pack = project.build(MANIFEST)
    assert pack.files[VERTEX] == theirs and pack.files[FRAGMENT] == files[FRAGMENT]
    assert "patched to play emoji on 1.20.1 to 1.20.4" in pack.out


@pytest.mark.parametrize("old, new, line, cause", [
    ("150\n#moj_import <fog.glsl>", "120\nvec4 linear_fog(vec4 a, float b, float c, float d, vec4 e);",
     1, "its #version is below 130"),
    ("void main() {", "uniform float floor;\nvoid main() {", 12, "its uniform hides GLSL's floor()"),
], ids=["version", "uniform"])
def test_an_unsafe_fragment_shader_is_refused_with_its_line(project, old, new, line, cause):
    theirs = (STOCK / "rendertype_text.fsh").read_text().replace(old, new)
    project.write("host.zip", zip_bytes({**META, FRAGMENT: theirs}))
    message = project.refuse(MANIFEST)
    assert f"{FRAGMENT}:{line}: this text shader cannot be patched safely" in message and cause in message


@pytest.mark.parametrize("save", [
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("    ", "\t").rstrip().encode(),
    lambda text: text.replace("void main() {", "// größer\nvoid\nmain ( void )\n{").encode("latin-1"),
    lambda text: text.replace("void main() {", "#if 0\n\\ \n#endif\nvoid main() {").encode(),
    lambda text: text.replace("#moj_import", "#/* a */if 0\n#error\n#endif\n#moj_import").encode(),
], ids=["CRLF", "tabs", "Latin-1", "stray backslash", "comment in a directive"])
def test_a_shader_as_editors_save_it(empty, save):
    empty.write("host/pack.mcmeta", META["pack.mcmeta"])
    empty.write(f"host/{VERTEX}", save(host()[VERTEX]))
    empty.run("patch", "host/")
    assert with_effect(empty, "host_patched.zip") == ["1.20.1", "1.20.2", "1.20.3, 1.20.4"]


@pytest.mark.parametrize("words, status, cause", [
    (["gone.zip"], 1, "does not exist"), (["a.gif"], 1, "not a whole zip"), (["a.gif", "-o", "out"], 2, "a .zip")])
def test_wrong_arguments(project, words, status, cause):
    assert cause in project.run("patch", *words, status=status).stderr


def test_patching_in_place_loses_no_file(empty):
    others = {"LICENSE.txt": b"x", "notes/todo.txt": b"y", "MyPack/source.psd": b"z"}
    empty.write("p.zip", zip_bytes({"MyPack/pack.mcmeta": META["pack.mcmeta"], **others}))
    assert "Left out 2 files that no client reads: source.psd, notes/" in empty.run("patch", "p.zip").stdout
    assert [name for name in unzip(empty / "p_patched.zip") if name.endswith((".txt", ".psd"))] == ["LICENSE.txt"]
    empty.run("patch", "p.zip", "-o", "./p.zip")
    assert {name.removeprefix("MyPack/"): data for name, data in others.items()}.items() < unzip(
        empty / "p.zip").items()


def test_patching_in_place_refuses_two_files_of_one_name(empty):
    files = {"MyPack/pack.mcmeta": META["pack.mcmeta"], "MyPack/README": "inner", "README": "outer"}
    before = empty.write("p.zip", zip_bytes(files)).read_bytes()
    assert "README is both in the pack's folder" in empty.run("patch", "p.zip", "-o", "p.zip", status=1).stderr
    assert (empty / "p.zip").read_bytes() == before
