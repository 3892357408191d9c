"""From a folder of GIFs to a complete server, by doing what packgen prints; and server.properties."""
import json
import random
import re

import pytest
import yaml
from project import unzip
from skript_model import Script

URL = "https://packs.example/<sha1>.zip"
PROPERTIES = "#Minecraft server properties\nlevel-name=world\nresource-pack=\nresource-pack-id=\nresource-pack-sha1=\n"
BUILTIN = "$emojibase:builtin:joypixels"
STYLED_CHAT = {"auto_completion": {"emoticons": False}, "default": {"emoticons": {BUILTIN: "${emoji}"}}, "styles": []}


@pytest.fixture
def server(project):
    project.write("../server/server.properties", PROPERTIES)
    project.write("../server/world/level.dat", "")
    return project.folder.parent / "server"


def deploy(project, manifest=None, *flags, **options):
    if manifest is not None:
        project.write("manifest.yml", manifest)
    return project.run("deploy", ".", "../server", *flags, **options)


def hosted(entries=("a.gif",), url=URL, **keys):
    return {"pack": {"url": url, **keys}, "animations": list(entries)}


def report(project):
    return json.loads((project / "dist/emoji.json").read_text())


def start_and_host(project, server):
    """`init` and `deploy`, then what the warning asks for. Returns all that was printed, and each emoji's text."""
    project.write("vip/crown.gif", (project / "a.gif").read_bytes())
    project.run("init")
    manifest = yaml.safe_load((project / "manifest.yml").read_text())
    manifest["animations"].append({"gif": "vip/*.gif", "permission": "emoji.vip"})
    first = deploy(project, manifest)
    zip_path = re.search(r"get no pack.*; upload (\S+),.*`url` under `pack`, and deploy again", first.stderr)[1]
    manifest["pack"]["url"] = URL
    second = deploy(project, manifest)
    sha1 = report(project)["sha1"]
    assert second.stderr == "" and f"Upload {zip_path} to https://packs.example/{sha1}.zip and restart" in second.stdout
    assert (server / "server.properties").read_text() == PROPERTIES.replace(
        "pack=", f"pack=https://packs.example/{sha1}.zip").replace("sha1=", f"sha1={sha1}")
    texts = {animation["name"]: animation["text"] for animation in report(project)["animations"]}
    font = json.loads(unzip(project / zip_path)["assets/minecraft/font/default.json"])
    assert set(texts.values()) <= {provider["chars"][0] for provider in font["providers"] if "chars" in provider}
    assert "CraftEngine" not in first.stdout + second.stdout
    return first.stdout + second.stdout, texts


def assert_done(project):
    again = deploy(project)
    assert again.stdout.endswith("\n\nNothing needs a reload or a restart.\n") and again.stderr == ""


def list_in_chat(server):
    return b"".join(unzip(server / "world/datapacks/emoji_datapack.zip").values()).decode()


def test_a_paper_server(project, server):
    project.write("../server/plugins/Skript/config.sk", "language: english\nversion: 2.16.1\n")
    printed, texts = start_and_host(project, server)
    name = re.search(r"/sk reload (\w+)", printed)[1]
    script = Script((server / f"plugins/Skript/scripts/{name}.sk").read_text(encoding="utf-8"))
    granted = re.findall(r"/lp group GROUP permission set (\S+) true", printed)
    assert script.chat(":a::crown:") == texts["a"] + ":crown:" and script.chat(":crown:", *granted) == texts["crown"]
    assert "Click an emoji to type it" in list_in_chat(server)
    assert_done(project)


def test_a_fabric_server(project, server):
    config = json.loads(project.write("../server/config/styled-chat.json", STYLED_CHAT).read_text())
    printed, texts = start_and_host(project, server)
    assert json.loads((server / "config/styled-chat.json").read_text()) == STYLED_CHAT
    section, key = re.search(r"change (\w+)\.(\w+) from false to true", printed).groups()
    config[section][key] = True
    config["default"]["emoticons"] |= json.loads("{%s}" % re.search(r"line of default.emoticons: (.*)", printed)[1])
    del config["default"]["emoticons"][re.search(r"remove the line with (\S+)", printed)[1]]
    config["styles"] = [json.loads(re.search(rf"{words}: (.*)", printed)[1]) for words in ("`styles`", "`styles` with")]
    project.write("../server/config/styled-chat.json", config)

    def names(*permissions):
        """As the mod gathers them: the first to have a name keeps it."""
        found = {}
        for style in [config["default"], *config["styles"]]:
            if style.get("require", {}).get("permission") in (None, *permissions):
                for source in style["emoticons"]:
                    found = ({"crown": "👑"} if source == BUILTIN else json.loads(
                        (server / "config" / source.removeprefix("$default:from_file:")).read_text())) | found
        return {name: re.sub("<[^>]*>", "", value) for name, value in found.items()}

    assert names() == texts | {"crown": "👑"} and names("emoji.vip") == texts
    assert printed.index("last line of") < printed.index("/styledchat reload")
    assert_done(project)


def test_a_plain_server(project, server):
    printed, texts = start_and_host(project, server)
    assert json.loads(re.search(r"/tellraw @a (.*)", printed)[1])["text"] == texts["a"]
    assert "/lp" not in printed and not re.search("to type|suggest_command", list_in_chat(server))
    assert_done(project)


@pytest.mark.parametrize("path, contents", [("config/paper-global.yml", "threaded-regions:\n  threads: -1\n"),
                                            ("Folia-1.21.4.jar", "")])
def test_folia_gets_no_data_pack(project, server, path, contents):
    deploy(project, hosted())
    project.write(f"../server/{path}", contents)
    assert f"{path} shows that this is Folia" in deploy(project, hosted(["a.gif", "b.gif"])).stdout
    assert list(server.glob("world/datapacks/*")) == []


def test_skript_is_passed_over_beside_a_plugin_that_types(project, server):
    for path in "Nexo/settings.yml", "Skript/config.sk", "DiscordSRV/config.yml":
        project.write(f"../server/plugins/{path}", "")
    for manifest in "[a.gif]", "pack: {plugins: [nexo]}\nanimations: [a.gif]":
        assert deploy(project, manifest, "--strict").stderr == ""
        assert not list(server.rglob("packgen*.sk")) + list(server.rglob("filters.yml"))


def test_a_build_prints_the_lines(project):
    pack = project.build(hosted(url=" https://example.com/包.zip?v=<SHA1> ", plugins=[]))
    assert f"  resource-pack=https://example.com/\\u5305.zip?v={pack.sha1}\n" in pack.out
    assert f"  resource-pack-sha1={pack.sha1}\n" in pack.out
    assert "Java players get no pack" in project.build({"pack": {"plugins": ["geyser"]}, "animations": ["a.gif"]}).out


@pytest.mark.parametrize("url, cause", [
    ("example.com/a.zip", "not a web address"), ("https://", "not a web address"), ("https://a/b c.zip", "a space"),
    ("https://a/b\nop=me", "a space"), ("https://a/<hash>.zip", "no slot but"),
    ("https://www.dropbox.com/s/x/emoji.zip?dl=0", "dl=1"),
    ("https://github.com/a/b/blob/main/a.zip", "GitHub's page")])
def test_a_link_that_cannot_work(project, url, cause):
    assert cause in project.refuse(hosted(url=url))


@pytest.mark.parametrize("before, after", [
    (b"motd=a\r\nresource-pack :\r\n#resource-pack=x", b"motd=a\r\nLINK\r\n#resource-pack=x\r\nSHA1\r\n"),
    (b"resource-pack=x\nresource-pack-sha1=\\\n  00\n  resource\\-pack\nresource-pack-prompt=caf\xe9\n",
     b"resource-pack=x\nSHA1\n  LINK\nresource-pack-prompt=caf\xe9\n"),
    (b"motd=a\\\nresource-pack=b\\", b"motd=a\\\nresource-pack=b\\\n\nLINK\nSHA1\n"),
    (b"motd=a\\\r", b"motd=a\\\r\r\nLINK\r\nSHA1\r\n"),
    (b"#a\\\nresource-pack=\rmotd=a\\\\\nresource-pack-sha1=", b"#a\\\nLINK\rmotd=a\\\\\nSHA1"),
    (b"\xef\xbb\xbfresource-pack=\n", b"\xef\xbb\xbfresource-pack=\nLINK\nSHA1\n"),
    (b"resource-pack=https\\://a/b.zip\n", b"resource-pack=https\\://a/b.zip\nSHA1\n"), (b"", b"LINK\nSHA1\n")])
def test_only_the_packs_lines_change(project, server, before, after):
    (server / "server.properties").write_bytes(before)
    assert deploy(project, hosted(url="https://a/b.zip")).stderr == ""
    after = after.replace(b"LINK", b"resource-pack=https://a/b.zip")
    assert (server / "server.properties").read_bytes() == after.replace(
        b"SHA1", b"resource-pack-sha1=" + report(project)["sha1"].encode())
    assert_done(project)


def test_a_world_is_found_however_java_may_spell_it(project, server):
    generator = random.Random(1)
    for _ in range(12):
        name = "w" + "".join(generator.choices('ab :=#!"é世😀', k=5)) + generator.choice(["", " ", "x"])
        units = ["".join(f"\\u{unit}" for unit in re.findall("....", letter.encode("utf-16-be").hex()))
                 for letter in name]
        spelled = "".join(generator.choice([letter, "\\" + letter, escaped, "\\\r\n \t" + escaped])
                          for letter, escaped in zip(name, units))
        text = f"level-name=old\nlevel-name{generator.choice(['=', ':', ' ', ' = '])}{spelled}\nlevel-name-2=world\n"
        project.write("../server/server.properties", text.encode("latin-1" if max(text) <= "ÿ" else "utf-8"))
        project.write(f"../server/{name}/level.dat", "")
        deploy(project, "[a.gif]")
        assert [path.parts[-3] for path in server.glob("*/datapacks/*")] == [name], text


@pytest.mark.parametrize("line, manifest, words", [
    ("resource-pack=https://a/mine.zip", hosted(), "players no longer get https://a/mine.zip"),
    ("resource-pack=https://a/mine.zip", "[a.gif]", "does not show that it is this build"),
    ("resource-pack-id=emoji", hosted(), 'resource-pack-id is "emoji" and not a UUID')])
def test_it_says_when_players_lose_a_pack_or_get_none(project, server, line, manifest, words):
    project.write("../server/server.properties", line)
    assert words in deploy(project, manifest, "-q").stderr


def test_a_new_build_replaces_its_own_link_quietly(project, server):
    deploy(project, hosted())
    assert deploy(project, hosted(["a.gif", "b.gif"])).stderr == ""
    assert (server / "server.properties").read_text().count(report(project)["sha1"]) == 2


def test_deploy_can_print_every_step_again(project, server):
    project.write("../server/config/styled-chat.json", STYLED_CHAT)
    brief = deploy(project, hosted({"gif": "a.gif", "name": f"e{number}"} for number in range(9))).stdout
    whole = deploy(project, None, "--steps").stdout
    assert brief.count("And 8 more; add --steps") == 2
    assert whole.count("to the list `styles`") == whole.count("permission set emoji.gif.e") == 9


def test_a_dry_run_leaves_the_properties(project, server):
    assert "server.properties" in deploy(project, hosted(), "--dry-run").stdout
    assert (server / "server.properties").read_text() == PROPERTIES
