"""`packgen deploy` into a server's folder."""
import os
import stat

import pytest

HOMES = {"craftengine": "CraftEngine/resources", "nexo": "Nexo", "oraxen": "Oraxen", "itemsadder": "ItemsAdder"}


def install(project, *plugins):
    for plugin in plugins:
        project.write(f"server/plugins/{HOMES[plugin].split('/')[0]}/config.yml", "theirs")


def deploy(project, manifest, *flags, **options):
    project.write("manifest.yml", manifest)
    return project.run("deploy", "manifest.yml", "server", *flags, **options)


def below(project, folder):
    return {path.removeprefix(folder + "/"): data for path, data in project.snapshot(folder).items()
            if not path.endswith("/config.yml")}


def test_every_plugin_that_is_there_gets_its_files(project):
    install(project, *HOMES)
    project.write("server/world/level.dat", "")
    result = deploy(project, "[a.gif, b.gif]")
    for plugin, home in HOMES.items():
        assert below(project, f"server/plugins/{home}") == below(project, f"dist/{plugin}") != {}
    assert "/nexo reload" in result.stdout and "/ce reload all" in result.stdout and "copy" not in result.stdout
    assert "Wrote 0 files" in deploy(project, "[a.gif, b.gif]").stdout


@pytest.mark.parametrize("plugin", HOMES)
def test_a_removed_emoji_goes_and_nothing_else(project, plugin):
    install(project, plugin)
    deploy(project, "[a.gif]")
    with_a = set(project.snapshot("server"))
    deploy(project, "[a.gif, b.gif]")
    beside = [project.write(path + ".mine", "mine") for path in project.snapshot("server")]
    deploy(project, "[a.gif]")
    assert {path for path in project.snapshot("server") if not path.endswith(".mine")} == with_a
    assert all(path.exists() for path in beside)
    assert not any(b"b_gif" in data for data in project.snapshot("server").values())
    assert len(list((project / "server/plugins").iterdir())) == 1


def test_an_edited_file_is_never_lost(project):
    install(project, "nexo")
    deploy(project, "[a.gif, b.gif]")
    sheet = next((project / "server").rglob("b_gif.png"))
    sheet.write_text("repainted")
    project.write("server/plugins/Nexo/glyphs/packgen_emoji.yml", "edited")
    assert "not as packgen left it" in deploy(project, "[a.gif]").stderr
    assert sheet.read_text() == "repainted"
    assert [path.read_text() for path in (project / "server/.packgen/replaced").iterdir()] == ["edited"]


def test_the_manifest_may_choose_among_the_plugins(project):
    install(project, "nexo", "oraxen")
    deploy(project, "[a.gif]")
    result = deploy(project, "pack: {plugins: [oraxen, itemsadder]}\nanimations: [a.gif]")
    assert "Nexo is here too, and gets nothing" in result.stderr and "ItemsAdder gets nothing" in result.stderr
    assert below(project, "server/plugins/Nexo") == {} != below(project, "server/plugins/Oraxen")
    assert (project / "server/plugins/Nexo/glyphs").is_dir()


@pytest.mark.parametrize("plugins", ["[]", "[nexo]"])
def test_a_plugin_that_the_manifest_does_not_name_gets_nothing(project, plugins):
    install(project, "craftengine")
    deploy(project, "[a.gif]")
    before = project.snapshot("server")
    result = deploy(project, f"pack: {{plugins: {plugins}}}\nanimations: [a.gif, b.gif]", status=1)
    assert "it has no plugin that `plugins` in the manifest names" in result.stderr
    assert project.snapshot("server") == before


def test_a_plugin_that_was_found_has_its_checks(project):
    install(project, "oraxen")
    result = deploy(project, "[{gif: a.gif, keywords: +wave}, {gif: b.gif, keywords: +waveback}]")
    assert "+waveback starts with +wave," in result.stderr


def test_a_replaced_file_keeps_its_mode(project):
    install(project, "nexo")
    deploy(project, "[a.gif]")
    config = project / "server/plugins/Nexo/glyphs/packgen_emoji.yml"
    config.chmod(0o664)
    deploy(project, "[a.gif, b.gif]", umask=0o077)
    assert ":b:" in config.read_text() and stat.S_IMODE(config.stat().st_mode) == 0o664


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_leaves_every_file_to_the_user_of_its_folder(project):
    def everything():
        return [project.folder, *project.folder.rglob("*")]

    install(project, "nexo", "craftengine")
    project.write("server/world/level.dat", "")
    project.write("manifest.yml", "")
    for path in everything():
        os.chown(path, 1234, 4321)
        path.chmod(0o755 if path.is_dir() else 0o644)
    for manifest in "[a.gif]", "[a.gif, b.gif]":
        deploy(project, manifest, umask=0o077)
        assert {(path.stat().st_uid, path.stat().st_gid, stat.S_IMODE(path.stat().st_mode), path.is_dir())
                for path in everything()} == {(1234, 4321, 0o755, True), (1234, 4321, 0o644, False)}


def test_two_packs_on_one_server(project):
    install(project, "nexo")
    deploy(project, "[a.gif]")
    first = project.snapshot("server")
    deploy(project, "pack: {name: other}\nanimations: [b.gif]")
    assert first.items() < project.snapshot("server").items()


@pytest.mark.parametrize("make, manifest, flags, cause", [
    ("elsewhere/x", "[a.gif]", [], "there is no such folder"),
    ("server/plugins/Nexo.jar", "[a.gif]", [], "start the server once"),
    ("server/plugins/Nexo/x", "[missing.gif]", [], "does not exist"),
    ("server/plugins/Nexo/x", "pack: {plugins: [nexo, oraxen]}\nanimations: [a.gif]", ["--strict"], "--strict"),
])
def test_a_failure_leaves_the_server_alone(project, make, manifest, flags, cause):
    project.write(make, "")
    before = sorted(project.folder.glob("server/**/*"))
    assert cause in deploy(project, manifest, *flags, status=1).stderr
    assert sorted(project.folder.glob("server/**/*")) == before


@pytest.mark.parametrize("properties, world, placed", [
    ("motd=x\n", "world", True), ("#level-name=old\r\nlevel-name = My World\r\n", "My World", True),
    ("level-name=\\u4E16\\u754C\n", "世界", True), ("level-name=other\n", "world", False),
    ("level-name=../outside\n", "../outside", False)])
def test_the_data_pack_goes_into_the_world_that_the_server_runs(project, properties, world, placed):
    install(project, "nexo")
    project.write("server/server.properties", properties)
    project.write(f"server/{world}/level.dat", "")
    steps = deploy(project, "[a.gif]").stdout
    assert [path.parent for path in project.folder.rglob("datapacks/emoji_datapack.zip")] == [
        project / f"server/{world}/datapacks"] * placed
    assert "/trigger emoji" in steps and ("into the world's datapacks/" in steps) != placed


def test_geyser_gets_its_pack(project):
    project.write("server/config/Geyser-Fabric/config.yml", "theirs")
    deploy(project, "[a.gif]")
    assert list(below(project, "server/config/Geyser-Fabric")) == ["packs/emoji.mcpack"]
