"""build/packgen.exe, under Wine."""
import contextlib
import json
import re
import shutil
import signal
import subprocess
import threading
import time
import urllib.request

import art
import pytest
import test_import
import wine
from project import PACKGEN, Project, unzip
from studio import Studio
from wine import HANG_SECONDS

WINDOWS_LIBRARIES = {"advapi32.dll", "bcrypt.dll", "kernel32.dll", "msvcrt.dll", "shell32.dll", "ws2_32.dll"}


@pytest.fixture(scope="module", autouse=True)
def running_wine():
    wine.PREFIX.mkdir(exist_ok=True)
    wine.control("wineserver", "--persistent")
    try:
        wine.control("wineboot")
        yield
    finally:
        wine.control("wineserver", "--kill")


@pytest.fixture
def small(tmp_path):
    project = Project(tmp_path / "小 项目")
    project.write("图/猫.gif", art.gif(2))
    project.write("manifest.yml", "- gif: 图/*.gif\n")
    return project


@contextlib.contextmanager
def mounted(name, folder):
    link = wine.PREFIX / "dosdevices" / name
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(folder)
    yield
    link.unlink()


def steps(folder):
    return {item["name"]: item["steps"] for item in json.loads((folder / "emoji.json").read_bytes())["animations"]}


def test_it_needs_only_libraries_of_windows():
    listing = subprocess.check_output(["objdump", "-p", wine.EXE], text=True)
    assert {"kernel32.dll"} <= set(re.findall(r"dll name: (\S+)", listing.lower())) <= WINDOWS_LIBRARIES


def test_it_has_the_avx2_routines():
    assert "ymm" in subprocess.check_output(["objdump", "-d", wine.EXE], text=True)


@pytest.mark.parametrize("threads", [1, 4])
def test_it_writes_the_same_files(chinese, linux_files, threads):
    for _ in ["converted", "from the cache"]:
        wine.run(chinese, "build", wine.path_of(chinese / "manifest.yml"), "-j", threads)
        assert chinese.snapshot() == linux_files


def test_it_reads_what_notepad_saves(chinese, linux_files):
    text = (chinese / "manifest.yml").read_text().replace("\n", "\r\n")
    for encoding in ["utf-8", "utf-16-le", "utf-16-be"]:
        chinese.write("manifest.yml", ("\ufeff" + text).encode(encoding))
        wine.run(chinese, "build", ".")
        assert (chinese / "dist/emoji.zip").read_bytes() == linux_files["dist/emoji.zip"]


def test_each_command_does_as_on_linux(tmp_path):
    def use(name, run):
        project = Project(tmp_path / name / "项 目")
        project.write("图/猫.gif", art.gif(2))
        project.write("../别的/狗 狗.gif", art.gif(3))
        project.write("../服务器/plugins/CraftEngine/config.yml", "")
        old = "../旧的/plugins/CraftEngine/resources/gifs"
        project.write(f"{old}/configuration/a.yml", test_import.classic("wizard", "wizard_gif", "#fd1400"))
        project.write(f"{old}/resourcepack/assets/minecraft/textures/font/anim/wizard_gif.png",
                      test_import.grid_sheet())
        for words in ["init .", "add manifest.yml ../别的/狗_狗.gif", "build manifest.yml", "verify dist/emoji.zip",
                      "sprite 图/猫.gif ../猫.png", "preview manifest.yml -o 预览.html",
                      "deploy manifest.yml ../服务器", "import ../旧的 -o ../导入"]:
            run(project, *(word.replace("_", " ") for word in words.split()))
        return Project(tmp_path / name).snapshot()

    assert use("windows", wine.run) == use("linux", Project.run)
    assert wine.run(Project(tmp_path), "--help").stdout == subprocess.check_output([PACKGEN, "--help"], text=True)


def test_paths_as_windows_spells_them(small, tmp_path):
    elsewhere = Project(tmp_path / "elsewhere")
    with mounted("q:", tmp_path), mounted("unc/nas/共 享", tmp_path):
        for number, folder in enumerate(["Q:\\小 项目", "q:/小 项目/", "..\\小 项目\\", "\\\\nas\\共 享\\小 项目",
                                         "\\\\?\\Q:\\小 项目"]):
            wine.run(elsewhere, "build", folder, "-o", f"{folder}\\出 {number}")
            assert steps(small / f"出 {number}") == {"猫": 2}, folder
        elsewhere.write("manifest.yml", "- {name: a, gif: 'Q:\\小 项目\\图\\猫.gif'}\n"
                                        "- {name: b, gif: '\\\\nas\\共 享\\小 项目\\图\\猫.gif'}\n"
                                        "- gif: 'Q:\\小 项目\\**\\*.GIF'\n")
        wine.run(elsewhere, "build", ".", "-o", "\\\\nas\\共 享\\新\\出")
        assert steps(tmp_path / "新/出") == {"a": 2, "b": 2, "猫": 2}


def test_a_file_on_another_drive_can_be_added(small, tmp_path):
    Project(tmp_path / "drive").write("狗.gif", art.gif(3))
    with mounted("q:", tmp_path / "drive"):
        wine.run(small, "add", "manifest.yml", "Q:\\*.gif")
        wine.run(small, "build", ".")
    assert steps(small / "dist") == {"猫": 2, "狗": 3}


def test_a_path_may_pass_260_characters(small):
    deep = "\\".join(["很长的名字" * 10] * 6)
    wine.run(small, "build", ".", "-o", deep)
    assert steps(small / deep.replace("\\", "/")) == {"猫": 2}


@pytest.mark.parametrize("folder, cause", [("R:\\out", "cannot be reached"), ("a|b", "Windows does not allow"),
                                           ("NUL", "Windows does not allow")])
def test_a_folder_that_cannot_be_is_named(small, folder, cause):
    assert cause in wine.run(small, "build", ".", "-o", folder, status=1).stderr


def test_a_zip_that_the_server_holds_open(small, tmp_path):
    wine.run(small, "build", ".")
    before = small.snapshot("dist")
    small.write("图/狗.gif", art.gif(3))
    holder = wine.compile_helper("windows_holder.c", tmp_path / "holder.exe")
    with wine.start(small.folder, holder, "dist\\emoji.zip", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout.readline() == "holding\n"
        message = wine.run(small, "build", ".", status=1).stderr
        assert "emoji.zip: error: cannot write here: another program, such as a running server, holds it" in message
        assert small.snapshot("dist") == before
    wine.run(small, "build", ".")
    assert steps(small / "dist") == {"猫": 2, "狗": 3}


def test_a_build_outwaits_a_virus_scanner(small, tmp_path):
    wine.run(small, "build", ".")
    small.write("图/狗.gif", art.gif(3))
    holder = wine.compile_helper("windows_holder.c", tmp_path / "holder.exe")
    with wine.start(small.folder, holder, "dist\\emoji.zip", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as scanner:
        assert scanner.stdout.readline() == "holding\n"
        build = wine.start(small.folder, wine.EXE, "build", ".", "--quiet")
        # The drafts appear just before the build looks at the zip.
        while build.poll() is None and not (small / "dist/.packgen/drafts").exists():
            time.sleep(0.01)
        time.sleep(2.5)
    assert build.wait(HANG_SECONDS) == 0 and steps(small / "dist") == {"猫": 2, "狗": 3}


def test_a_read_only_output_is_replaced(small):
    wine.run(small, "build", ".")
    (small / "dist/emoji.json").chmod(0o444)
    small.write("图/狗.gif", art.gif(3))
    wine.run(small, "build", ".")
    assert steps(small / "dist") == {"猫": 2, "狗": 3} and not (small / "dist/emoji.json").stat().st_mode & 0o222


def test_builds_at_once_take_turns(small):
    builds = [wine.start(small.folder, wine.EXE, "build", ".", "--quiet") for _ in range(3)]
    assert [build.wait(HANG_SECONDS) for build in builds] == [0, 0, 0]
    assert "pack.mcmeta" in unzip(small / "dist/emoji.zip") and not list(small.folder.rglob("*.tmp"))


def test_watch(small):
    with wine.start(small.folder, wine.EXE, "build", ".", "--watch", stdout=subprocess.PIPE) as watcher:
        guard = threading.Timer(HANG_SECONDS, watcher.kill)
        guard.start()

        def built():
            assert any("Watching" in line for line in watcher.stdout)
            return steps(small / "dist")

        try:
            assert built() == {"猫": 2}
            small.write("draft", art.gif(5)).rename(small / "图/猫.gif")
            assert built() == {"猫": 5}
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait() == 0
        finally:
            guard.cancel()
            watcher.kill()


def test_it_follows_the_users_language(small):
    assert "清单不存在" in wine.run(small, "build", "no.yml", status=1, LANGUAGE="zh_CN").stderr


def test_the_console_shows_chinese(small):
    small.write("manifest.yml", "- gif: 没有的.gif")
    with wine.Console(small.folder, "build", ".") as console:
        console.wait_for("没有的.gif does not exist")
        assert console.process.wait(HANG_SECONDS) == 1


def test_a_video_goes_through_ffmpeg(small, tmp_path):
    frames = art.animate([art.flat(number) for number in range(3)], "PNG")
    small.write("视 频.mp4", b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom\n" + frames)
    ffmpeg = wine.compile_helper("windows_ffmpeg.c", tmp_path / "工 具/ffmpeg.exe")
    # One among the pictures may be anyone's, and is not run.
    shutil.copy(ffmpeg, small.folder)
    assert "needs ffmpeg" in wine.run(small, "add", "manifest.yml", "视 频.mp4", status=1).stderr
    wine.run(small, "add", "manifest.yml", "视 频.mp4", WINEPATH=wine.path_of(ffmpeg.parent))
    wine.run(small, "build", ".")
    assert steps(small / "dist") == {"猫": 2, "视 频": 3}


def test_its_studio_keeps_saves_and_builds(chinese, linux_files, tmp_path):
    def start():
        return Studio(tmp_path, wine.path_of(chinese.folder), program=["wine", wine.EXE], env=wine.VARIABLES)

    studio = start()
    try:
        studio.look()
        assert studio.download("pack") == linux_files["dist/emoji.zip"]
        studio.edit("pack", description="新的")
        studio.drop({"新 的/狗.gif": art.gif(3)})
        assert "unsaved changes are kept" in studio.stop()
        studio = start()
        assert studio.look()["project"]["recovered"]
        studio.do("build")
    finally:
        studio.stop()
    assert studio.process.returncode == 0
    assert "新的" in (chinese / "manifest.yml").read_text()
    built = (chinese / "dist/emoji.zip").read_bytes()
    assert "狗" in chinese.build(None, "--locked").animations and (chinese / "dist/emoji.zip").read_bytes() == built


def state_at(address):
    root, key = address.split("?key=")
    request = urllib.request.Request(root + "api/state", headers={"X-Packgen-Key": key})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def test_a_studio_in_a_temporary_folder_offers_documents(tmp_path):
    def offered(folder):
        studio = Studio(tmp_path, program=["wine", wine.EXE], env=wine.VARIABLES, cwd=folder)
        try:
            return studio.look()["project"]["suggested_folder"]
        finally:
            studio.stop()

    assert offered(tmp_path).endswith(f"{tmp_path.name}/emoji")
    temporary = Project(tmp_path).run("cmd", "/c", "echo", "%TEMP%", program="wine", env=wine.VARIABLES).stdout.strip()
    unpacked = wine.PREFIX / "drive_c" / temporary[3:].replace("\\", "/") / "Temp1_packgen.zip"
    unpacked.mkdir(exist_ok=True)
    assert offered(unpacked).endswith("/Documents/emoji")


def test_cmd_can_run_the_next_step(tmp_path):
    folder = Project(tmp_path)
    folder.write("my gifs & more/a.gif", art.gif(3))
    [hint] = re.findall("Next: packgen (.*)", wine.run(folder, "init", "my gifs & more").stdout)
    folder.write("next.bat", f"@{wine.path_of(wine.EXE)} {hint}\r\n")
    folder.run("cmd", "/c", "next.bat", program="wine", env=wine.VARIABLES)
    assert steps(folder / "my gifs & more/dist") == {"a": 3}


@pytest.mark.parametrize("dropped", [None, ".", "manifest.yml"])
def test_a_double_click_or_a_drop_opens_the_studio(small, tmp_path, dropped):
    """Wine hands addresses to xdg-open."""
    tools = Project(tmp_path / "tools")
    script = f'#!/bin/sh\necho "$1" >{tmp_path}/draft; mv {tmp_path}/draft {tmp_path}/opened\n'
    tools.write("xdg-open", script).chmod(0o755)
    words = [wine.path_of(small / dropped)] if dropped else []
    with wine.Console(tools.folder, *words, PATH=f"{tools.folder}:/usr/bin:/bin") as console:
        address = console.wait_for(r"http://127.0.0.1:(\d+)/\?key=\w{32}")
        deadline = time.monotonic() + HANG_SECONDS
        while not (tmp_path / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert (tmp_path / "opened").read_text() == address[0] + "\n"
        names = [part["name"] for part in state_at(address[0])["parts"] if part["kind"] == "emoji"]
        assert names == (["猫"] if dropped else [])
        assert console.stop() == 0
