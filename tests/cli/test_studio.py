"""`packgen studio` as an HTTP server, and the file that `packgen preview` writes. tests/web has the pages."""
import hashlib
import http.client
import io
import json
import os
import re
import signal
import socket
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image
from project import PACKGEN, REPOSITORY

EXAMPLES = sorted(REPOSITORY.glob("packs/*/manifest.yml"))
UPLOAD_LIMIT = 64 << 20


def picture(kind, *colors, size=(16, 16)):
    first, *rest = [Image.new("RGB", size, color) for color in colors]
    out = io.BytesIO()
    first.save(out, kind, **({"save_all": True, "append_images": rest, "duration": 200} if rest else {}))
    return out.getvalue()


GIF = picture("GIF", "red", "lime", "blue")


def run(*words, **options):
    return subprocess.run([PACKGEN, *map(str, words)], capture_output=True, text=True, timeout=300, **options)


def build(manifest, out, *words):
    done = run("build", manifest, "-o", out, "--json", *words)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def write(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder / "manifest.yml"


def snapshot(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


class Studio:
    def __init__(self, home, words):
        self.home = home
        self.process = subprocess.Popen([PACKGEN, "studio", *map(str, words)], stdout=subprocess.PIPE,
                                        text=True, env={**os.environ, "TMPDIR": str(home)})
        self.port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\n", self.process.stdout.readline())[1])

    def ask(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        connection.request(method, path, json.dumps(body) if isinstance(body, (dict, list)) else body,
                           headers or {})
        response = connection.getresponse()
        contents = response.read()
        connection.close()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(contents) if is_json else contents

    def ok(self, method, path, body=None):
        status, answer = self.ask(method, path, body)
        assert status == 200, answer
        return answer

    def upload(self, name, contents=GIF):
        return self.ok("POST", "/files/" + quote(name, safe=""), contents)["path"]

    def add(self, *names):
        entries = [{"name": name, "gif": self.upload("a.gif")} for name in names]
        return self.ok("POST", "/api/entries", entries)

    def send_part(self, headers, body=b""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=300)
        connection.sendall(f"POST /files/a.gif HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n{headers}\r\n\r\n"
                           .encode() + body)
        return connection

    def rebuild(self, folder):
        """Builds the downloaded project, checks it against the downloaded pack, and gives its report."""
        zipfile.ZipFile(io.BytesIO(self.ok("GET", "/project.zip"))).extractall(folder)
        report = build(folder, folder / "dist", "--locked")
        assert report["sha1"] == hashlib.sha1(self.ok("GET", "/pack.zip")).hexdigest()
        return report


@pytest.fixture
def start(tmp_path_factory):
    """Every studio must stop cleanly on Ctrl-C and leave nothing behind."""
    started = []

    def start_one(*words, port=("--port", 0)):
        started.append(Studio(tmp_path_factory.mktemp("home"), [*words, *port]))
        return started[-1]

    yield start_one
    for studio in started:
        studio.process.send_signal(signal.SIGINT)
    for studio in started:
        studio.process.communicate(timeout=300)
        assert (studio.process.returncode, list(studio.home.iterdir())) == (0, [])


@pytest.fixture
def studio(start):
    return start()


@pytest.fixture
def rich(tmp_path):
    """A manifest that uses every key, and whose lock file is not in the order of its entries."""
    strip = io.BytesIO()
    Image.radial_gradient("L").resize((16, 64)).save(strip, "PNG")
    manifest = write(tmp_path / "mine", {
        "a/same.gif": GIF, "b/Same.gif": picture("GIF", "blue", "white"),
        "all/x.gif": GIF, "all/巫 [1].gif": GIF,
        "run/2.png": picture("PNG", "red"), "run/10.png": picture("PNG", "blue"),
        "icon.jpg": picture("JPEG", "teal"), "strip.png": strip.getvalue(),
        "strip.png.mcmeta": '{"animation": {"frametime": 7, "frames": [3, 1, 0]}}',
        "old/pack.mcmeta": '{"pack": {"pack_format": 34, "description": "old"}}', "old/assets/a/b": "kept",
        "manifest.lock": '{"format": 1, "animations": {"x": {"pages": ["U+E900"]}},'
                         '"retired": ["U+E800"]}',
        "manifest.yml": """
pack: {name: Mine, description: "a: \\"b\\"", icon: icon.jpg, namespace: mine, newer_clients: animate,
       plugins: [nexo, oraxen], base: old}
defaults: {permission: false, height: 14, fps: 12}
animations:
  - gif: all/*.gif
  - {name: one, gif: a/same.gif, g: 9, speed: auto, size: 32, fit: cover, filter: lanczos, char: U+E950}
  - {name: "null", gif: b/Same.gif, speed: 3, tier: 2, colors: 32, font: "mine:big", ascent: -2}
  - {frames: run, delay: [33.5, 70], play: pingpong, keywords: ["<name>!", "1"], permission: use.<name>}
  - {name: timed, sheet: strip.png, g: 3, colors: lossless}
  - {name: listed, sheet: strip.png}
  - name: hero
    sheet: strip.png
    cut: 1x4
    states:
      a: {row: 1, count: 2, flip: both, size: 200, pages: 2}
      b: {cell: 8x8, order: [3, 0], fps: 0.7}
      c: {fps: 0}
"""})
    return manifest


@pytest.mark.parametrize("manifest", EXAMPLES, ids=lambda path: path.parent.name)
def test_an_untouched_example_gives_the_pack_of_build(start, manifest, tmp_path):
    report = start(manifest).rebuild(tmp_path / "project")
    assert report["sha1"] == build(manifest, tmp_path, "--locked")["sha1"]


@pytest.mark.parametrize("base", ["old", "old.zip"])
def test_every_setting_is_kept_and_no_file_of_the_user_changes(start, rich, tmp_path, base):
    with zipfile.ZipFile(rich.parent / "old.zip", "w") as archive:
        archive.write(rich.parent / "old/pack.mcmeta", "pack.mcmeta")
    rich.write_text(rich.read_text().replace("base: old", f"base: {base}"))
    before = snapshot(rich.parent)
    studio = start(rich.parent)
    report = studio.rebuild(tmp_path / "project")
    unzipped = set(os.listdir(tmp_path / "project"))
    assert {"manifest.yml", "manifest.lock", "sources", "nexo", "oraxen"} <= unzipped
    assert studio.add("new")["entries"][-1]["animation"]["permission"] is None
    studio.ok("DELETE", "/api/entries/1")
    studio.ok("GET", "/pack.zip")
    assert snapshot(rich.parent) == before
    assert report["sha1"] == build(rich, tmp_path / "dist")["sha1"]


def test_links_in_a_base_folder_are_left_out(start, rich, tmp_path):
    (rich.parent / "old/leak.gif").symlink_to(rich.parent / "a/same.gif")
    studio = start(rich)
    for download in "/pack.zip", "/project.zip":
        assert not [name for name in zipfile.ZipFile(io.BytesIO(studio.ok("GET", download))).namelist()
                    if "leak" in name]
    assert studio.rebuild(tmp_path / "project")["sha1"] == build(rich, tmp_path / "dist")["sha1"]


def test_a_faulty_entry_is_blamed_at_its_key_and_the_others_still_build(studio):
    studio.add("a", "b", "c", "d")
    studio.ok("PATCH", "/api/entries/1", {"height": "tall"})
    studio.ok("PATCH", "/api/entries/3", {"order": ["7"]})
    studio.ok("PATCH", "/api/entries/4", {"name": None, "gif": None})
    state = studio.ok("PATCH", "/api/pack", {"namespace": "No Good"})
    parts = [state["pack"], *state["entries"]]
    assert [[problem["key"] for problem in part["problems"]] for part in parts] == [
        ["namespace"], ["height"], [], ["order"], [None]]
    assert [bool(entry["animation"]) for entry in state["entries"]] == [False, True, False, False]
    assert str(studio.home) not in json.dumps(state)
    assert studio.ok("GET", state["entries"][1]["animation"]["pages"][0]).startswith(b"\x89PNG")
    assert state["download"] is None
    assert [studio.ask("GET", path)[0] for path in ("/pack.zip", "/project.zip")] == [409, 409]


def test_a_warning_shows_once_and_does_not_stop_the_download(studio):
    state = studio.ok("POST", "/api/entries", [{"sheet": studio.upload("a.png", picture("PNG", "red"))}])
    entry, = state["entries"]
    assert [problem["error"] for problem in entry["problems"]] == [False]
    assert "square sheet" in entry["animation"]["warnings"][0]
    assert state["download"]


def test_characters_are_kept_once_downloaded(studio):
    second = studio.add("a", "b")["entries"][1]["animation"]["text"]
    studio.ok("GET", "/pack.zip")
    assert studio.ok("DELETE", "/api/entries/1")["entries"][0]["animation"]["text"] == second


def test_names_stay_text_and_a_taken_one_is_numbered(studio, tmp_path):
    names = ['a"\n    gif: ../x.gif', "b\\new.png", "{c}: #", "巫师", "null", "1e3", "x", "X"]
    studio.add(*names)
    assert [one["name"] for one in studio.rebuild(tmp_path)["animations"]] == names[:-1] + ["X_2"]


def test_thumbnails_hold_the_frames_in_rows(studio):
    studio.add("a")
    sheet = Image.open(io.BytesIO(studio.ok("GET", "/thumbnails/1"))).convert("RGBA").resize((2, 2), 0)
    assert sheet.tobytes().hex(" ", 4) == "ff0000ff 00ff00ff 0000ffff 00000000"
    assert studio.ask("GET", "/thumbnails/2")[0] == 404


def test_the_page_and_all_that_it_links_are_served(studio):
    links = re.findall(r'(?:href|src)="([^"]+)"', studio.ok("GET", "/").decode())
    assert links and all(studio.ok("GET", link) for link in links)
    setup = studio.ok("GET", "/api/setup")
    assert setup["entry_keys"]["speed"]["modes"] == ["grid"]
    studio.add("a")
    pack = zipfile.ZipFile(io.BytesIO(studio.ok("GET", "/pack.zip")))
    shipped = next(name for name in pack.namelist() if name.endswith("packgen.glsl"))
    assert setup["shaders"]["library"] == pack.read(shipped).decode()


def test_it_listens_on_loopback_only(studio):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in rows if row[1].endswith(f":{studio.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{studio.port:04X}"]


def test_a_foreign_host_or_origin_is_refused(studio):
    own, other = f"localhost:{studio.port}", f"localhost:{studio.port + 1}"
    hosts = [f"example.test:{studio.port}", f"localhost.example.test:{studio.port}", other, "localhost"]
    for headers in [*({"Host": host} for host in hosts), *({"Origin": f"http://{host}"} for host in hosts),
                    {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]:
        assert studio.ask("GET", "/api/state", headers=headers)[0] == 403, headers
        assert studio.ask("PATCH", "/api/pack", headers=headers)[0] == 403, headers
    assert studio.ask("GET", "/api/state", headers={"Host": own, "Origin": f"http://{own}"})[0] == 200
    assert studio.ask("GET", "/", headers={"Sec-Fetch-Site": "cross-site"})[0] == 200


def test_nothing_outside_the_project_can_be_read_or_named(studio):
    outside = studio.home / "outside.gif"
    outside.write_bytes(GIF)
    own = studio.add("a")["entries"][0]["settings"]["gif"]
    assert studio.ok("GET", f"/files/{own}") == GIF
    for path in ["../outside.gif", "%2e%2e%2foutside.gif", "sources/../../outside.gif", outside,
                 "manifest.yml"]:
        for route in ["/", "/files/", "/web/", "/sheets/"]:
            assert studio.ask("GET", f"{route}{path}")[0] == 404
    for path in ["../outside.gif", str(outside), "../*.gif", "sources", f"{own}\0"]:
        for changes in [{"gif": path}, {"file": path}, {"GIF": path}, {"sheet": path},
                        {"frames": [own, path]}, {"states": {"a": {"gif": path}}}, {"<<": {"gif": path}}]:
            assert studio.ask("PATCH", "/api/entries/1", changes)[0] == 400, changes
            assert studio.ask("POST", "/api/entries", [changes])[0] == 400, changes
        for key in ["icon", "base"]:
            assert studio.ask("PATCH", "/api/pack", {key: path})[0] == 400
    outside.unlink()


def test_an_upload_gets_a_safe_name_of_its_own(studio):
    names = ["../../up.gif", "..", "", "a\\..\\b.gif", "*.gif", "x" * 999, "a.gif", "A.GIF", "a.gif.mcmeta"]
    paths = [studio.upload(name) for name in names]
    assert all(re.fullmatch(r"sources/[\w-]{1,110}(\.\w{1,4})?", path) for path in paths), paths
    project, = studio.home.iterdir()
    assert project.stat().st_mode & 0o777 == 0o700
    assert len({path.name.lower() for path in (project / "sources").iterdir()}) == len(names)


def test_uploads_are_capped_with_or_without_a_length(studio):
    with studio.send_part(f"Content-Length: {UPLOAD_LIMIT + 1}") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    status, answer = studio.ask("POST", "/files/a.gif", iter([GIF, bytes(UPLOAD_LIMIT)]))
    assert status == 413 and "64 MiB" in answer["error"]
    assert studio.add("a")["download"]


def test_bad_files_and_bad_requests_are_refused_with_a_cause(studio):
    studio.add("a")
    for contents in [b"", b"words", GIF[:12], picture("PNG", "red")[:40], b"GIF89a\xff\xff\xff\xff\0\0\0;"]:
        status, answer = studio.ask("POST", "/files/a.gif", contents)
        assert status == 400 and "; " in answer["error"]
    for body in [b"", b"{", b"7", [], [7], {"name": 7}, {"name": [[]]}, {"bogus": "1"}]:
        assert studio.ask("POST", "/api/entries", body)[0] == studio.ask("PATCH", "/api/pack", body)[0] == 400
    for method, path in [("PATCH", "/api/entries/9"), ("DELETE", "/api/entries/x"), ("PUT", "/api/state")]:
        assert studio.ask(method, path, {})[0] == 404
    assert len(studio.ok("GET", "/api/state")["entries"]) == 1


def test_dropped_and_stalled_connections_hold_nothing_up(studio):
    with studio.send_part("Content-Length: 9999", GIF):
        for _ in range(200):
            studio.send_part("Content-Length: 9999", GIF).close()
        assert studio.upload("a.gif") == "sources/a.gif"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_cleans_up_even_in_the_middle_of_an_upload(studio, stop):
    with studio.send_part("Content-Length: 9999", GIF):
        studio.add("a")
        assert list(studio.home.iterdir())
        studio.process.send_signal(stop)
        assert studio.process.wait(300) == 0
    assert not list(studio.home.iterdir())


def test_a_port_in_use_is_an_error_only_if_it_was_asked_for(start, tmp_path):
    first, second = start(port=()), start(port=())
    assert first.port != second.port
    done = run("studio", "--port", first.port, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert (done.returncode, done.stdout) == (1, "") and "it is in use" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("files, cause", [
    ({}, "does not exist"),
    ({"manifest.yml": "- {gif: a.gif, sped: 3}"}, "manifest.yml:1:16: error"),
    ({"manifest.yml": "- a.gif", "manifest.lock": "{"}, "lock file is damaged"),
])
@pytest.mark.parametrize("command", ["studio", "preview"])
def test_a_faulty_manifest_is_reported_and_nothing_is_left(tmp_path, command, files, cause):
    manifest = write(tmp_path, {"a.gif": GIF, **files})
    done = run(command, manifest, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert done.returncode == 1 and cause in done.stderr
    assert set(os.listdir(tmp_path)) == {"a.gif", *files}


def test_wrong_usage_and_a_missing_temporary_folder(tmp_path):
    for words in [["studio", "--port", "65536"], ["studio", "a", "b"], ["preview"]]:
        assert run(*words).returncode == 2
    done = run("studio", env={**os.environ, "TMPDIR": str(tmp_path / "absent")})
    assert done.returncode == 1 and "TMPDIR" in done.stderr


def test_preview_writes_one_file_whose_yaml_rebuilds_the_pack(rich, tmp_path):
    before = snapshot(rich.parent)
    assert run("preview", rich).returncode == 0
    after = snapshot(rich.parent)
    page = after.pop(rich.parent / "dist/preview.html")[0].decode()
    assert after == before and not re.search("https?:", page)

    data = json.loads(re.search(r'type="application/json">([^<]*)</script>', page)[1])
    sha1 = build(rich, tmp_path / "first")["sha1"]
    entries = "".join(animation["yaml"] for animation in data["animations"])
    rich.write_text(rich.read_text().split("defaults:")[0] + "animations:\n" + entries)
    assert build(rich, tmp_path / "second")["sha1"] == sha1


def test_preview_reports_a_folder_that_it_cannot_write(rich):
    done = run("preview", rich, "-o", rich)
    assert done.returncode == 1 and "cannot write the preview" in done.stderr
