"""The catalogues of po/ are whole and right, and the command line follows the user's locale."""
import ast
import json
import re
import subprocess
import sys

import art
import pytest
from project import REPOSITORY

CATALOGUES = sorted(REPOSITORY.glob("po/*.po"))
NO_LOCALE = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"], "")
CHINESE = {**NO_LOCALE, "LANG": "zh_CN.UTF-8"}


def entries(text):
    """Each translation by its context and msgid. A fuzzy one counts as missing."""
    found = {}
    for block in text.split("\n\n")[1:]:
        parts = {name: "".join(map(ast.literal_eval, re.findall('".*"', strings)))
                 for name, strings in re.findall(r'(?m)^(msg\w+) ((?:".*"\n?)+)', block)}
        found[parts.get("msgctxt"), parts.get("msgid")] = "" if ", fuzzy" in block else parts.get("msgstr")
    return found


def english_in(text):
    """Three words in a row, outside code, commands and lists of keys."""
    prose = re.sub(r"`[^`]*`|/lp .*|(packgen |/)[A-Za-z ]+|\d+ \| .*|(?m:^ .{8,19} [a-z_ ]+$)", "|", text)
    return re.findall(r"[A-Za-z]+ [a-z]+ [a-z]+\b", prose)


@pytest.fixture(scope="module")
def template():
    result = subprocess.run([sys.executable, REPOSITORY / "scripts/extract_messages.py"], capture_output=True,
                            encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return entries(result.stdout)


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_has_all_that_is_said_and_no_more(path, template):
    catalogue = entries(path.read_text(encoding="utf-8"))
    assert len(template) > 1000
    assert [key for key in template if not catalogue.get(key)] == [], "run `make messages`, and translate these"
    assert [key for key in catalogue if key not in template] == [], "run `make messages` to remove these"


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_translation_keeps_placeholders_options_and_keys(path):
    result = subprocess.run(["msgfmt", "--check-format", "--output-file=-", path], capture_output=True)
    assert result.returncode == 0, result.stderr.decode()

    def names(text):
        return set(re.findall(r"(?<![\w-])--[a-z-]+[a-z]|(?<=`)[a-z_]+(?=[`:])", text))
    assert [(english, words) for (_, english), words in entries(path.read_text(encoding="utf-8")).items()
            if words and (names(english) - names(words) or words.count("`") % 2)] == []


@pytest.mark.parametrize("locale, is_chinese", [
    ({}, False),
    ({"LANG": "zh_CN.UTF-8"}, True),
    ({"LANG": "zh_SG.utf8"}, True),
    ({"LANG": "zh_CN.GBK"}, False),
    ({"LANG": "zu_ZA.UTF-8"}, False),
    ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_GB.UTF-8"}, False),
    ({"LC_MESSAGES": "en_GB.UTF-8", "LC_ALL": "zh_CN"}, True),
    ({"LANG": "en_US.UTF-8", "LANGUAGE": "zu:zh:en"}, True),
    ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "en_US:zh_CN"}, False),
    ({"LANGUAGE": "zh_CN"}, True),
    ({"LANGUAGE": "zh_CN", "LC_ALL": "C"}, False),
])
def test_the_locale_chooses_the_language(empty, locale, is_chinese):
    said = empty.run("build", "nothing.yml", status=1, env={**NO_LOCALE, **locale}).stderr
    assert said.startswith("nothing.yml: 错误： 清单不存在；" if is_chinese else "nothing.yml: error: the manifest does not")


def test_a_chinese_user_reads_no_english(project):
    project.write("cut.gif", art.gif(6)[:-30])
    project.write("notes.txt", "text")
    project.write("broken.yml", "animations: [")
    project.write("faults.yml", "- {gif: a.gif, height: tall, fit: [1], colour: 3}\n- gif: lost.gif\n- b.gif\n- b.gif")
    project.write("all.yml", "pack: {name: all, plugins: [craftengine, nexo, oraxen, itemsadder, geyser]}\n"
                             "animations: [a.gif, {gif: b.gif, g: 2, keywords: false}, {gif: c.gif, mode: sprite}]")
    commands = re.findall(r"(?m)^  ([a-z]+) ", project.run("help").stdout)
    for status, *words in [(0, "init"), (0, "build", "."), (0, "build", "all.yml"), (0, "verify", "dist/emoji.zip"),
                           (0, "sprite", "a.gif", "s.png"), (0, "verify", "s.png"), (1, "add", ".", "notes.txt"),
                           (1, "build", "broken.yml"), (1, "build", "faults.yml"), (1, "verify", "gone.png"),
                           (1, "build", ".", "-o", "a.gif/dist"), (2, "biuld"), (0, "help"), (0, "help", "keys"),
                           *[(0, "help", command) for command in commands]]:
        result = project.run(*words, status=status, env=CHINESE)
        said = result.stdout + result.stderr
        assert english_in(said) == [] and re.search("[\u4e00-\u9fff]", said) and "\ufffd" not in said, said
    assert len(english_in(project.run("build", "faults.yml", status=1).stderr)) > 5


def test_files_and_json_are_the_same_in_every_language(project):
    project.write("manifest.yml", "- {gif: c.gif, g: 2}")
    project.write("bad.zip", "PK")
    results = []
    for locale in [NO_LOCALE, CHINESE]:
        printed = [project.run("build", ".", "--json", "--no-cache", env=locale).stdout,
                   project.run("verify", "dist/emoji.zip", "--json", env=locale).stdout,
                   project.run("verify", "bad.zip", "--json", status=1, env=locale).stdout]
        project.run("preview", ".", env=locale)
        results.append((printed, project.snapshot()))
    assert results[0] == results[1]
    assert "frames are dropped" in json.loads(printed[0])["animations"][0]["given_up"][0]["message"]
    assert "not a whole zip file" in json.loads(printed[2])["error"]
