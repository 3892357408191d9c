"""What a build shows while it runs: --watch, colour, progress and annotations."""
import fcntl
import json
import os
import pty
import signal
import subprocess
import threading

import art
import pytest
import typefaces
from project import PACKGEN, environment

HANG_SECONDS = 120


def on_terminal(project, *words, **env):
    reader, writer = pty.openpty()
    with subprocess.Popen([PACKGEN, *words], cwd=project.folder, stdout=writer, stderr=writer,
                          env=environment(TERM="xterm", **env)):
        os.close(writer)
        shown = b""
        with open(reader, "rb", buffering=0) as terminal:
            try:
                while chunk := terminal.read(4096):
                    shown += chunk
            except OSError:
                pass  # Linux's way to say that the other side has closed.
    return shown.decode()


def test_colour_only_on_a_terminal(project):
    assert "\x1b" not in project.refuse("- gif: gone.gif")
    assert "\x1b[1;31merror:" in on_terminal(project, "build", ".")
    assert "\x1b" not in on_terminal(project, "build", ".", NO_COLOR="1")


def test_a_long_build_shows_progress_on_a_terminal(project):
    """The build is made long by holding the lock that builds of one manifest share."""
    project.write("manifest.yml", "[a.gif]")

    def held_up(run):
        folder = os.open(project.folder, os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_EX)
        threading.Timer(2, os.close, [folder]).start()
        return run()

    assert "#] 1/1" in held_up(lambda: on_terminal(project, "build", "."))
    assert held_up(project.build).err == ""


def test_file_names_cannot_drive_the_terminal(empty):
    empty.write("\x1b[2J\n::error::x.gif", "")
    message = empty.refuse("- gif: '*.gif'")
    assert "\x1b" not in message and "\n::" not in message


def test_annotations_under_github_actions(project):
    project.write("a,b.yml", "- gif: 100%.gif")
    result = project.run("build", "a,b.yml", status=1, env={"GITHUB_ACTIONS": "true"})
    assert result.stdout.startswith("::error file=a%2Cb.yml,line=1,col=8::100%25.gif does not exist")
    assert "a,b.yml:1:8: error:" in result.stderr
    project.write("a.gif", art.gif()[:-1])
    pack = project.build("[a.gif]", "--json", env={"GITHUB_ACTIONS": "true"})
    assert json.loads(pack.out) == pack.report and "::warning file=manifest.yml" in pack.err


@pytest.mark.parametrize("name", ["::warning::x", " ::warning::x", "\u3000::warning::x", "a ##[warning]x"])
def test_a_name_is_never_a_workflow_command(project, name):
    project.write(f"{name}.gif", art.gif(200, (64, 64)))
    project.write(f"{name}.yml", [{"gif": f"{name}.gif", "keywords": False, "pages": 1}, {"gif": "a.gif", "g": 99}])
    shown = project.run("build", f"{name}.yml", status=1).stderr
    for flags in [], ["--json"]:
        pack = project.build([{"gif": f"{name}.gif", "keywords": False, "pages": 1}, "a.gif"], *flags)
        shown += pack.out + pack.err
    assert json.loads(pack.out) == pack.report and "warning" in shown
    assert [line for line in shown.splitlines() if line.lstrip().startswith("::") or "##[" in line] == []


def test_watch(project):
    project.write("in/a.gif", art.gif(2))
    project.write("manifest.yml", "- gif: in/*.gif")
    with subprocess.Popen([PACKGEN, "build", ".", "--watch"], cwd=project.folder, env=environment(), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as watcher:
        guard = threading.Timer(HANG_SECONDS, watcher.kill)
        guard.start()

        def after(name=None, data=None):
            if name:
                project.write("draft", data).rename(project / name)
            shown = ""
            while "Watching" not in shown:
                line = watcher.stdout.readline()
                assert line, shown
                shown += line
            report = json.loads((project / "dist/emoji.json").read_text())
            return "error" in shown, [animation["steps"] for animation in report["animations"]]

        try:
            assert after() == (False, [2])
            assert after("in/a.gif", art.gif(3)) == (False, [3])
            assert after("in/b.gif", "junk") == (True, [3])
            assert after("in/b.gif", art.gif(7)) == (False, [3, 7])
            assert after("manifest.yml", "- gif: [") == (True, [3, 7])
            assert after("manifest.yml", "- gif: later.gif") == (True, [3, 7])
            assert after("later.gif", art.gif(9)) == (False, [9])
            assert after("manifest.yml", "- {text: A, typeface: a.ttf}") == (True, [9])
            assert after("a.ttf", typefaces.truetype({"A": typefaces.BLOCK})) == (False, [1])
            assert after("a.ttf", typefaces.truetype({"B": typefaces.BLOCK})) == (True, [1])
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait() == 0
        finally:
            guard.cancel()
            watcher.kill()
