"""The outputs of a build, and the command line around it."""
import hashlib
import json
import os
import shutil
import subprocess
import zipfile

import art
import pytest
from project import PACKGEN, REPOSITORY, SHEETS, Project, environment, picture

WIZARD = "animations:\n  - {name: wizard, g: 20, gif: gifs/wizard.gif, speed: 8, tier: 3}\n"
CONTENT = "<!shadow><color:#fd1400><image:minecraft:wizard_gif></color></!shadow>"


@pytest.fixture
def wizard(empty):
    empty.write("gifs/wizard.gif", art.gif(24))
    return empty.build(WIZARD)


def test_wizard_config(wizard):
    config = wizard.config()
    assert config["images"] == {"minecraft:wizard_gif": dict(
        height=48, ascent=42, font="minecraft:default", file="minecraft:font/anim/wizard_gif.png", char="\ue800")}
    assert config["templates"] == {"minecraft:anim_emoji/wizard": {"content": CONTENT}}
    upright = f"<!b><!i>{CONTENT}</!i></!b>"
    hovering = f"<hover:show_text:':wizard:'>{upright}</hover>"
    overrides = dict(chat=hovering, book=hovering, sign=upright, anvil=f"<!i>{CONTENT}</!i>")
    assert config["emoji"] == {"minecraft:gif_wizard": dict(
        content=CONTENT, content_overrides=overrides, image="minecraft:wizard_gif",
        permission="emoji.gif.wizard", keywords=[":wizard:"])}
    assert config["global_variables"] == {"gif_wizard": CONTENT}
    assert config["skip_optimization"] == {"texture": [f"{SHEETS}/"]}


def test_wizard_report_and_sheet(wizard):
    wanted = dict(name="wizard", source="gifs/wizard.gif", edited=False, mode="grid", g=20, color="#fd1400",
                  font="minecraft:default", text="\ue800", height=48, ascent=42, keywords=[":wizard:"],
                  source_frames=24, frames=16, dropped_frames=8, frame_width=64, frame_height=64, loop_ms=2400,
                  textures=[f"{SHEETS}/wizard_gif.png"])
    assert {key: wizard.first[key] for key in wanted} == wanted
    assert wizard.pages()[0].size == (256, 256)
    assert wizard.pages()[0].getpixel((0, 0)) == (8, 64, 64, 3)
    command, _, component = wizard.first["tellraw"].partition("{")
    assert command == "/tellraw @a "
    assert json.loads("{" + component) == dict(
        text="\ue800", font="minecraft:default", color="#fd1400", shadow_color=0)
    # Servers before 1.21.4 would print <!shadow> as text.
    plain = "<color:#fd1400><font:minecraft:default>\ue800</font></color>"
    assert (wizard.first["minimessage"], wizard.first["minimessage_no_shadow"]) == (
        plain, f"<!shadow>{plain}</!shadow>")


def test_outputs(wizard):
    data = (wizard.folder / "emoji.zip").read_bytes()
    sha1 = hashlib.sha1(data).hexdigest()
    assert (wizard.report["format"], wizard.sha1, wizard.report["bytes"]) == (1, sha1, len(data))
    assert (wizard.folder / "emoji.zip.sha1").read_text() == f"{sha1}  emoji.zip\n"
    shaders = {f"assets/minecraft/shaders/core/rendertype_text.{ending}" for ending in ("vsh", "fsh", "json")}
    assert shaders | {"pack.mcmeta", "animated_images.yml"} <= set(wizard.files)
    provider = dict(type="bitmap", file="minecraft:font/anim/wizard_gif.png", height=48, ascent=42, chars=["\ue800"])
    for font in "default", "uniform":
        assert wizard.json(f"assets/minecraft/font/{font}.json") == {"providers": [provider]}


def test_summary_gives_the_next_step(wizard):
    for text in (wizard.sha1, "dist/craftengine/emoji", "plugins/CraftEngine/resources/", "/ce reload all",
                 "emoji.gif.wizard", "8 of 24 frames are dropped", "`mode: timeline`"):
        assert text in wizard.out
    assert wizard.err == ""


def test_summary_names_the_largest(project):
    project.write("big.gif", art.noisy_gif(8))
    project.write("next.gif", art.noisy_gif(2))
    pack = project.build("[a.gif, next.gif, b.gif, big.gif, c.gif]")
    sizes = {name: -(-animation["bytes"] // 1024) for name, animation in pack.animations.items()}
    assert f"\nLargest: big ({sizes['big']} KiB), next ({sizes['next']} KiB), " in pack.out
    assert pack.animations["big"]["bytes"] == sum(len(data) for path, data in pack.files.items() if "/big_gif" in path)


def test_summary_is_short_when_many_give_something_up(project):
    project.write("long.gif", art.gif(20))
    out = project.build([{"gif": "long.gif", "name": f"n{number}", "g": 20} for number in range(200)]).out
    assert len(out.splitlines()) <= 18 and "198 more gave up frames; see given_up in dist/emoji.json" in out
    assert "And 199 more; add --steps" in out and "permission set emoji.gif.* true" in out


def test_categories_and_their_permissions(empty):
    for path in "cats/a.gif", "cats/b.gif", "Big Dogs/c.gif", "d.gif":
        empty.write(path, art.gif())
    pack = empty.build("defaults: {permission: emoji.<category>}\nanimations: ['**/*.gif']")
    assert {name: one["category"] for name, one in pack.animations.items()} == dict(
        a="cats", b="cats", c="Big Dogs", d=None)
    assert sorted(pack.report["permissions"]) == ["emoji", "emoji.big_dogs", "emoji.cats"]
    assert all(f"/lp group GROUP permission set {name} true" in pack.out for name in pack.report["permissions"])
    assert "Every player can then type :d: in chat" in empty.build("[{gif: d.gif, permission: false}]").out


def test_json_quiet_and_output_folder(project):
    project.write("manifest.yml", "- gif: a.gif")
    printed = project.run("build", ".", "--json", "--output=some where").stdout
    assert printed == (project / "some where/emoji.json").read_text()
    assert project.run("build", "-q", "-oelse", "--", "manifest.yml").stdout == ""
    assert (project / "else/emoji.zip").exists() and not (project / "dist").exists()


def test_a_report_that_cannot_be_printed_is_a_failure(project):
    project.write("manifest.yml", "[a.gif]")
    result = project.run("-c", '"$0" build . --json >/dev/full', PACKGEN, program="sh", status=1)
    assert "cannot write to standard output" in result.stderr


def test_pack_keys(project):
    project.write("icon.jpg", art.encode(art.flat(1, (16, 16)).convert("RGB"), "JPEG"))
    pack = project.build("pack: {name: My Pack, description: Hi, icon: icon.jpg, namespace: srv}\n"
                         "animations: [{gif: a.gif, font: 'srv:chat/big', char: U+E900, height: 22}]", name="My Pack")
    assert pack.json("pack.mcmeta")["pack"]["description"] == "Hi"
    assert pack.files["pack.png"].startswith(b"\x89PNG") and picture(pack.files["pack.png"]).size == (16, 16)
    assert pack.json("assets/srv/font/chat/big.json")["providers"] == [
        dict(type="bitmap", file="srv:font/anim/a_gif.png", height=23, ascent=18, chars=["\ue900"])]
    assert list(pack.config()["emoji"]) == ["srv:gif_a"]


@pytest.fixture
def turkish(tmp_path):
    """The environment of a locale with a decimal comma, a dotless small I and its own order of letters. A machine
    passes over a locale that it lacks, so this one is compiled here and tried on other programs."""
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr_TR"], check=True)
    env = dict(LOCPATH=str(tmp_path), LC_ALL="tr_TR")
    tried = subprocess.check_output(["sh", "-c", r"env printf '%.1f ' 1; echo I | tr '[:upper:]' '[:lower:]'"],
                                    env=environment(**env))
    assert tried.decode("iso-8859-9") == "1,0 \u0131\n"
    return env


def test_zip_is_the_same_everywhere(tmp_path, turkish):
    def build(folder, umask, threads, when, **env):
        project = Project(tmp_path / folder)
        for number, name in enumerate(["IRIS.GIF", "apple.gif", "Zebra.gif", "çay.gif"]):
            os.utime(project.write(f"in/{name}", art.noisy_gif(seed=number)), (when, when))
        project.write("in/frames/1.png", art.flat(1))
        pack = project.build("pack: {plugins: [ORAXEN]}\nanimations: [{gif: in/*.gif, fps: 12.5, mode: TIMELINE},"
                             " {frames: in/frames, g: 2}]", "-j", threads, env=env, umask=umask)
        assert (pack.animations["IRIS"]["id"], pack.animations["IRIS"]["loop_ms"]) == ("iris", 320)
        with zipfile.ZipFile(pack.folder / "emoji.zip") as archive:
            assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        return project.snapshot("dist")

    first = build("one", 0o022, 1, 10 ** 9, TZ="UTC", LC_ALL="C")
    assert build("two/deep er", 0o077, 8, 2 * 10 ** 9, TZ="Pacific/Chatham", LC_ALL="C.UTF-8") == first
    assert build("三", 0, 3, 0, TZ="America/St_Johns", **turkish) == first


@pytest.mark.parametrize("example", sorted(path.parent.name for path in REPOSITORY.glob("packs/*/manifest.yml")))
def test_example_packs(empty, example):
    shutil.copytree(REPOSITORY / "assets", empty / "assets")
    shutil.copytree(REPOSITORY / "packs", empty / "packs", ignore=shutil.ignore_patterns("dist"))
    result = empty.run("build", f"packs/{example}", "--locked", "--json")
    assert result.stderr == ""
    verdict = empty.run("verify", f"packs/{example}/dist/{json.loads(result.stdout)['zip']}").stdout
    assert verdict.count(" will play") == 16


@pytest.mark.parametrize("command", ["build", "init", "add", "sprite", "verify", "preview", "studio"])
def test_help(empty, command):
    text = empty.run(command, "--help").stdout
    assert text.startswith(f"Usage: packgen {command}")
    assert empty.run("help", command).stdout == text
    assert f"\n  {command} " in empty.run("--help").stdout


def test_version(empty):
    assert empty.run("--version").stdout == "packgen " + (REPOSITORY / "VERSION").read_text()


@pytest.mark.parametrize("words, message", [
    ("", "Usage: packgen"),
    ("biuld", "did you mean `packgen build`"),
    ("manifest.yml", "did you mean `packgen build`"),
    ("frobnicate", "unknown command frobnicate"),
    ("build", "needs a file"),
    ("build a b", "one argument too many"),
    ("build a --wacth", "did you mean --watch"),
    ("build a --zzzzzz", "unknown option --zzzzzz"),
    ("build a -o", "-o needs a value"),
    ("build a --json=1", "takes no value"),
    ("build a -j 0", "from 1 to 1024"),
    ("add a", "needs two files"),
    ("add a b --g 51", "from 1 to 50"),
    ("sprite a.gif b.gif", "the .png to write"),
    ("sprite a.gif b.png --tier 4", "from 1 to 3"),
    ("sprite --verify", "needs one sheet"),
])
def test_wrong_usage(empty, words, message):
    result = empty.run(*words.split(), status=2)
    assert message in result.stderr and result.stdout == ""
