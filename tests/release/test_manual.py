"""Each download carries the whole manual, and its links lead to places in that download."""

import html
import re
import sys
import tarfile
import zipfile

from shell import ROOT, run

PAGES = [*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]


def test_the_programs_come_with_a_manual_that_needs_no_other_file(tmp_path):
    # Packing does not look into the programs, which take minutes to build.
    for name in "packgen.html", "windows/packgen.exe", "windows/licences.txt", "static/packgen", "static/licences.txt":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    run(ROOT / "packaging/portable/downloads.sh", tmp_path, PYTHON=sys.executable)
    with zipfile.ZipFile(tmp_path / "downloads/packgen-windows.zip") as windows:
        manual = windows.read("manual.html").decode()
    with tarfile.open(tmp_path / "downloads/packgen-linux.tar.gz") as linux:
        assert linux.extractfile("manual.html").read().decode() == manual

    titles = [page.read_text().splitlines()[0].removeprefix("# ") for page in PAGES]
    assert sorted(map(html.unescape, re.findall(r"<h1.*?>(.*?)</h1>", manual))) == sorted([*titles, "release.yml"])
    places = re.findall(r' id="(.*?)"', manual)
    links = [link for link in re.findall(r' href="(.*?)"', manual) if not link.startswith("https://")]
    assert len(links) > 100
    assert [link for link in links if link[0] != "#" or places.count(link[1:]) != 1] == []
    assert set(re.findall(r' src="(.*?)[;"]', manual)) == {"data:image/gif", "data:image/png"}
    assert "<code>&lt;global:gif_banner&gt;</code>" in manual
