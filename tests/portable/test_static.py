"""build/packgen-linux."""
import subprocess
from pathlib import Path

from project import PACKGEN
from studio import Studio

STATIC = str(Path(PACKGEN).with_name("packgen-linux"))


def test_it_loads_no_library():
    assert "NEEDED" in subprocess.check_output(["objdump", "-p", PACKGEN], text=True)
    assert "NEEDED" not in subprocess.check_output(["objdump", "-p", STATIC], text=True)


def test_it_writes_the_same_files(chinese, linux_files):
    chinese.build(program=STATIC)
    assert chinese.snapshot() == linux_files


def test_it_follows_the_locale(chinese):
    assert "清单不存在" in chinese.run("build", "no.yml", program=STATIC, status=1, env={"LANGUAGE": "zh_CN"}).stderr


def test_it_reads_utf16(chinese, linux_files):
    manifest = (chinese / "manifest.yml").read_text().encode("utf-16")
    chinese.build(manifest, program=STATIC)
    assert (chinese / "dist/emoji.zip").read_bytes() == linux_files["dist/emoji.zip"]


def test_its_studio_gives_the_same_zip(chinese, linux_files, tmp_path):
    studio = Studio(tmp_path, chinese.folder, program=[STATIC])
    try:
        studio.look()
        assert studio.download("pack") == linux_files["dist/emoji.zip"]
    finally:
        studio.stop()
