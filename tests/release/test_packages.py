"""Each way of installing gives a program that works with its source gone."""

import re
import shutil
import tarfile

import pytest
from shell import VERSION, assert_builds_a_pack, make, run

MAN_PAGE = "share/man/man1/packgen.1"
OTHER_FILES = {"bin/packgen", "share/bash-completion/completions/packgen", "share/doc/packgen/docs/guide/ci.md"}


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def broken_links(manual):
    links = [(page, target) for page in manual.rglob("*.md")
             for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())]
    assert len(links) > 100
    return [(page.name, target) for page, target in links if not (page.parent / target).is_file()]


def make_deb(source, **variables):
    make(source, "deb", **variables)
    (deb,) = source.glob(f"build/packgen_{VERSION}_*.deb")
    return deb


def field(deb, name):
    return run("dpkg-deb", "--field", deb, name).stdout.strip()


needs_dpkg = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="dpkg-dev is not installed")


def test_installed_from_the_tarball(source, tmp_path):
    prefix = tmp_path / "my programs"
    make(source, "install", f"PREFIX={prefix}")
    shutil.rmtree(source)
    assert files_under(prefix) >= {MAN_PAGE, *OTHER_FILES}
    assert_builds_a_pack(prefix / "bin/packgen", tmp_path / "project")


def test_installed_from_a_clone(clone, tmp_path):
    run("git", "clone", "--quiet", clone, tmp_path / "clone")
    make(tmp_path / "clone", "install", f"DESTDIR={tmp_path}/root")
    assert run("git", "status", "--porcelain", cwd=tmp_path / "clone").stdout == ""
    shutil.rmtree(tmp_path / "clone")
    assert_builds_a_pack(tmp_path / "root/usr/local/bin/packgen", tmp_path / "project")


@needs_dpkg
def test_installed_from_the_deb(source, tmp_path):
    deb = make_deb(source, PREFIX="/elsewhere").rename(tmp_path / "packgen.deb")
    shutil.rmtree(source)
    root = tmp_path / "root"
    run("dpkg-deb", "--raw-extract", deb, root)
    run("md5sum", "--check", "DEBIAN/md5sums", cwd=root)
    assert files_under(root / "usr") >= {MAN_PAGE + ".gz", *OTHER_FILES}
    assert broken_links(root / "usr/share/doc/packgen") == []
    assert_builds_a_pack(root / "usr/bin/packgen", tmp_path / "project")

    listing = run("dpkg-deb", "--contents", deb).stdout.splitlines()
    assert all(re.match(r"(.rwxr-xr-x|-rw-r--r--) root/root ", line) for line in listing), listing
    assert field(deb, "Maintainer") == "Local build <root@localhost>"

    packages = [entry.split()[0] for entry in field(deb, "Depends").split(",")]
    provided = {path.rpartition("/")[2] for path in run("dpkg-query", "-L", *packages).stdout.splitlines()}
    needed = set(re.findall(r"NEEDED +(\S+)", run("objdump", "-p", root / "usr/bin/packgen").stdout))
    assert needed and needed <= provided


@needs_dpkg
def test_the_maintainer_comes_from_the_environment(source):
    deb = make_deb(source, DEBFULLNAME="Build & Test's Team", DEBEMAIL="team@example.org")
    assert field(deb, "Maintainer") == "Build & Test's Team <team@example.org>"


def test_uninstall_leaves_only_what_was_there(source, tmp_path):
    root = tmp_path / "staged root"
    (root / "opt/bin").mkdir(parents=True)
    (root / "opt/bin/other").touch()
    make(source, "install", "PREFIX=/opt", f"DESTDIR={root}")
    assert "opt/bin/packgen" in files_under(root)
    make(source, "uninstall", "PREFIX=/opt", f"DESTDIR={root}")
    assert files_under(root) == {"opt/bin/other"}
    assert not list(root.rglob("*packgen*"))


def test_the_tarball_holds_the_tracked_files_and_is_reproducible(clone, tarball, tmp_path):
    with tarfile.open(tarball) as archive:
        tracked = run("git", "ls-files", "-z", cwd=clone).stdout.split("\0")[:-1]
        assert archive.getnames() == [f"packgen-{VERSION}/{path}" for path in tracked]
        assert len({(member.mtime, member.uid, member.uname) for member in archive}) == 1
    make(clone, "dist", f"BUILD={tmp_path}", TZ="Asia/Tokyo")
    assert (tmp_path / tarball.name).read_bytes() == tarball.read_bytes()


def test_dist_outside_a_clone_says_why_it_cannot(source):
    result = make(source, "dist", check=False)
    assert result.returncode != 0 and "not a git clone" in result.stderr
