"""The studio's download for the server: what it says has changed, what to delete there, and its steps."""
import pytest


@pytest.mark.parametrize("plugin, key, value, words", [
    ("craftengine", "keywords", ":smile:", "CraftEngine's default_assets pack has the keyword :smile: too"),
    ("nexo", "char", "U+F0000", "Nexo cannot hold U+F0000"), ("oraxen", "name", "heart", "Oraxen comes with a glyph"),
    ("itemsadder", "keywords", ":other:", "itemsadder has no keywords"), ("skript", "keywords", "a&b", "for Skript"),
    ("styledchat", "keywords", "<3", "only names between two colons"), ("discordsrv", "font", "a:b", "DiscordSRV"),
    ("geyser", "mode", "sprite", "Geyser turns a sprite into its name")])
def test_a_plugins_warning_stands_at_its_field_before_any_download(project, start, plugin, key, value, words):
    studio = start(project, {"pack": {"plugins": [plugin]}, "defaults": {"permission": False}, "animations": ["a.gif"]})
    [part] = studio.edit("a", **{key: value})["parts"]
    assert [problem["key"] for problem in part["problems"] if words in problem["message"]] == [key]
