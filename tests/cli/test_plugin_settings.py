"""`deploy` names the settings that are wrong, in each layout of each plugin, and changes none."""
import json
import re

import pytest
import yaml

FILES = {"craftengine": "plugins/CraftEngine/config.yml", "nexo": "plugins/Nexo/settings.yml",
         "oraxen": "plugins/Oraxen/settings.yml", "itemsadder": "plugins/ItemsAdder/config.yml"}
WITH_STILLS = "pack: {releases: 1.21.4-26.2}\nanimations: [a.gif, {gif: b.gif, g: 9}]"
ZIP = "resource-pack.zip."
LAYOUTS = [
    ("craftengine", {"resource-pack.supported-version.min": ("server", "1.21.4"), "emoji.contexts.chat": True,
                     "resource-pack.exclude-core-shaders": False, "image.illegal-characters-filter.chat": True,
                     "resource-pack.protection.obfuscation.enable": False}),
    ("craftengine", {"resource-pack.supported-version.min": ("1.21.5", "1.21.4")}),
    ("nexo", {"Pack.obfuscation.type": ("SIMPLE", "NONE"), "Glyphs.generate_gif_shaders": False}),
    ("nexo", {"Pack.obfuscation.type": ("FULL", "NONE"), "Pack.generation.packsquash.enabled": False,
              "Glyphs.unicode_completions": False}),
    ("oraxen", {"TextEffects.enabled": False, "Misc.hide_scoreboard_numbers": False,
                "Glyphs.unicode_completions": False,
                "Pack.import.remove_core_shaders_from_imported_packs": False, "Pack.import.merge_duplicate_fonts": True,
                "Pack.generation.obfuscation.type": ("FULL", "NONE")}),
    ("oraxen", {"utils.hide.scoreboard.numbers": False, "pack.import.exclude.core-shaders": False,
                "pack.import.merge.fonts": True, "pack.protection.obfuscation.type": ("FULL", "NONE"),
                "glyphs.unicode-completions": False}),
    ("itemsadder", {"text_effects.enabled": False, "text_effects.hide_scoreboard_numbers_old_clients": False,
                    "resource-pack.pre_1_21_2_shaders_fix.enabled": False, ZIP + "compress-png-files": False,
                    ZIP + "protect-file-from-unzip.short_texture_references": False,
                    ZIP + "compress-shader-files": False,
                    "font_images.chat.tab_autocompletion_1_19_1_plus": True}),
    ("itemsadder", {"effects.text-effects.enabled": False, "effects.hide-scoreboard-numbers-old-clients": False}),
    ("itemsadder", {"resource_pack.text_effects.enabled": False,
                    "resource_pack.scoreboard.hide_numbers_old_clients": False,
                    "resource_pack.obfuscation.short_texture_references": False, "resource_pack.png.compress": False,
                    "resource_pack.shaders.compress": False, "font_images.chat.tab_autocompletion": True}),
]


def nested(settings):
    root = {}
    for key, value in settings.items():
        *parents, name = key.split(".")
        section = root
        for parent in parents:
            section = section.setdefault(parent, {})
        section[name] = value
    return yaml.safe_dump(root)


def deploy(project, files, manifest=WITH_STILLS):
    for path, contents in files.items():
        project.write(f"server/{path}", contents)
    project.write("manifest.yml", manifest)
    return project.run("deploy", ".", "server").stdout


def changes(printed):
    found = re.findall(r"In (\S+), change (\S+) from (.*) to (.*)\.", printed)
    return {key: (file, old, new) for file, key, old, new in found}


@pytest.mark.parametrize("plugin, wanted", LAYOUTS)
def test_each_wrong_setting_is_named_before_the_reload(project, plugin, wanted):
    pairs = {key: value if isinstance(value, tuple) else (not value, value) for key, value in wanted.items()}
    wrong = ("\ufeff# 注释\n" + nested({key: old for key, (old, _) in pairs.items()})).replace("\n", "\r\n").encode()
    printed = deploy(project, {FILES[plugin]: wrong})
    assert changes(printed) == {key: (FILES[plugin], *(json.dumps(value).strip('"') for value in pair))
                                for key, pair in pairs.items()}
    assert printed.rindex(", change ") < printed.index("Then run /")
    assert (project / "server" / FILES[plugin]).read_bytes() == wrong
    assert "Then run /" in deploy(project, {})
    printed = deploy(project, {FILES[plugin]: nested({key: new for key, (_, new) in pairs.items()})})
    assert printed.endswith("\n\nNothing needs a reload or a restart.\n")


@pytest.mark.parametrize("plugin, settings, manifest", [
    ("nexo", {"Pack.obfuscation.type": "SIMPLE"}, "[a.gif]"),
    ("nexo", {"Pack.obfuscation.type": "none", "Glyphs.generate_gif_shaders": "No"}, WITH_STILLS),
    ("oraxen", {"TextEffects.enabled": True}, "pack: {shaders: include}\nanimations: [a.gif]"),
    ("oraxen", {"Glyphs.unicode_completions": True}, "[{gif: a.gif, completion: false}]"),
    ("itemsadder", {"text_effects.enabled": True}, "[{gif: a.gif, mode: sprite}]"),
    ("craftengine", {"resource-pack.supported-version.min": "server"}, "[a.gif]"),
    ("craftengine", {"resource-pack.supported-version.min": "1.20.1"}, WITH_STILLS),
    ("craftengine", {"resource-pack.protection.obfuscation.enable": True,
                     "resource-pack.protection.obfuscation.bypass-textures": ["minecraft:font/anim/a_gif"]},
     "[a.gif]")])
def test_a_setting_that_does_no_harm_is_not_named(project, plugin, settings, manifest):
    assert changes(deploy(project, {FILES[plugin]: nested(settings)}, manifest)) == {}


def test_glyphs_and_lists_that_bring_or_drop_a_shader(project):
    printed = deploy(project, {
        FILES["oraxen"]: nested({"pack.import.exclude": ["**/*.md", "**/assets/minecraft/shaders/core/**"]}),
        "plugins/Oraxen/glyphs/more/animations.yml": "spinner: {animation: {frames: 4}}\nheart: {texture: a}",
        FILES["nexo"]: nested({"Glyphs.default_gif_type": "SPRITE"}),
        "plugins/Nexo/glyphs/gifs.yml": "tall: {gif: a, height: 9}\nplain: {gif: a}\nset: {gif: a, type: shader}\n"
                                        "sprite: {gif: a, height: 9, type: SPRITE}"})
    assert re.findall(r"In (\S+), (?:remove|give) the glyph (\w+)", printed) == [
        ("plugins/Nexo/glyphs/gifs.yml", "tall"), ("plugins/Nexo/glyphs/gifs.yml", "set"),
        ("plugins/Oraxen/glyphs/more/animations.yml", "spinner")]
    assert "remove **/assets/minecraft/shaders/core/** from the list pack.import.exclude" in printed
    assert "glyph plain" in deploy(project, {FILES["nexo"]: nested({"Glyphs.default_gif_type": "SHADER"})})


@pytest.mark.parametrize("path, contents, words", [
    (FILES["nexo"], "a: 1\nb: [", "could not be checked"), ("config/styled-chat.json", "{", "could not be checked"),
    ("plugins/Skript/config.sk", "# version: 3\r\nversion: 2.9.5\r\n", "has version: 2.9.5. Update Skript to 2.10"),
    ("config/styled-chat.json", '{"default": {"emoticons": {"$default:from_file:packgen_emoji.json": "${emoji}", '
     '"$emojibase:builtin:joypixels": "${emoji}"}}}', "to the end of default.emoticons")])
def test_other_faults(project, path, contents, words):
    assert words in deploy(project, {path: contents})


def test_discordsrv_is_told_to_paste_until_it_has_the_filters(project):
    config = "plugins/DiscordSRV/config.yml"
    files = {FILES["nexo"]: "", config: "DiscordChatChannelGameFilters: {}"}
    printed = deploy(project, files, "[{gif: a.gif, permission: false}]")
    filters = (project / re.search(r"paste the filters of (\S+)", printed)[1]).read_text()
    assert "DiscordSRV" not in deploy(project, {config: filters}, "[{gif: a.gif, permission: false}]")
    assert "DiscordChatChannelGameFilters lacks 1 of" in deploy(project, {}, "[{gif: a.gif, permission: false}, b.gif]")
