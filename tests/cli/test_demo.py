"""The demo is the first thing that anyone sees, in packs/demo and in the studio."""
import json
import shutil

from project import REPOSITORY


def check(animations):
    first = animations[0]
    assert (first["height"], first["keywords"], first["permission"]) == (11, [":wizard:"], None)
    assert [one["name"] for one in animations if len(one["text"]) > 1 or one["frames"] < 2 or one["given_up"]] == []
    [owner] = [one for one in animations if one["source"] == "text: OWNER"]
    assert (owner["keywords"], owner["permission"]) == ([], "packgen.tag.owner")


def test_it_builds_with_no_warning(empty):
    for folder in "packs/demo", "assets/demo":
        shutil.copytree(REPOSITORY / folder, empty / folder, ignore=shutil.ignore_patterns("dist"))
    result = empty.run("build", "packs/demo", "--strict", "--locked", "--json")
    check(json.loads(result.stdout)["animations"])


def test_the_studio_has_nothing_to_say_of_it_for_any_plugin(start):
    studio = start()
    studio.do("demo")
    for plugin in "craftengine", "nexo", "oraxen", "itemsadder", "skript", "styledchat", "none":
        studio.edit("pack", plugins=plugin)
        animations = [part["animation"] for part in studio.parts.values() if part["kind"] == "emoji"]
        check(animations)
        assert [problem for part in studio.parts.values() for problem in part["problems"]] == [], plugin
        assert [warning for one in animations for warning in one["warnings"]] == [], plugin


def test_it_saves_only_the_pictures_that_it_uses(start, tmp_path):
    studio = start()
    studio.do("demo")
    studio.do("save", folder=str(tmp_path / "demo"))
    assert {path.name for path in (tmp_path / "demo").glob("*.gif")} == {
        source for source in studio.shown("source").values() if source.endswith(".gif")}
