"""The man page and bash completion agree with the help texts."""

import re

import pytest
from shell import PACKGEN, ROOT, VERSION, run

HELP = {path.stem: path.read_text() for path in sorted(ROOT.glob("templates/help/*.txt"))}
COMMANDS = sorted(set(HELP) - {"packgen"})
COMPLETE = """
source "$1"; shift
COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
"$(complete -p packgen | cut -d' ' -f3)" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""


def options_in(text):
    usage = text.partition("\n\n")[0]
    terms = re.findall(r"^ {2,6}(-\S+(?: \S+)*)", text, re.MULTILINE)
    return set(re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", " ".join([usage, *terms])))


def complete(*words, cwd=None):
    result = run("bash", "-c", COMPLETE, "bash", ROOT / "packaging/completion.bash", PACKGEN, *words, cwd=cwd)
    assert result.stderr == ""
    return set(result.stdout.splitlines()) - {""}


@pytest.fixture(scope="module")
def man_page():
    result = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=2000n", PACKGEN.with_name("packgen.1"))
    assert result.stderr == ""
    return result.stdout


@pytest.mark.parametrize("topic", HELP)
def test_the_man_page_has_every_word_of_the_help(man_page, topic):
    assert " ".join(HELP[topic].removeprefix("Usage: ").split()) in " ".join(man_page.split())


def test_the_man_page_is_filled_in(man_page):
    assert f"packgen {VERSION}" in man_page
    assert not re.search("@[A-Z]+@", man_page)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_completed(command):
    assert complete(command, "-") == options_in(HELP[command]) | {"--help"}


def test_commands_are_completed():
    assert complete("") >= set(COMMANDS)
    assert complete("bu") == complete("help", "bu") == {"build"}
    assert complete("-") == {"-h", "--help", "-V", "--version"}
    assert complete("build", "--lo") == {"--locked"}
    assert complete("nonsense", "-") == set()


def test_values_are_completed_by_their_kind(tmp_path):
    (tmp_path / "my folder").mkdir()
    (tmp_path / "my pack.yml").touch()
    assert complete("build", "my", cwd=tmp_path) == {"my folder", "my pack.yml"}
    assert complete("build", "--locked", "my", cwd=tmp_path) == {"my folder", "my pack.yml"}
    for option in (["-o"], ["--output"], ["--output", "="]):
        assert complete("build", *option, "my", cwd=tmp_path) == {"my folder"}
    assert complete("build", "--jobs", "", cwd=tmp_path) == set()
