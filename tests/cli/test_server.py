"""The studio's HTTP server: whom it answers, and what it withstands."""
import re
import signal
import socket
from pathlib import Path

import art
import pytest

UPLOAD_LIMIT = 64 << 20


@pytest.fixture
def server(start, project):
    return start(project, "- a.gif\n")


def start_upload(server, length, body=b""):
    """A connection that has sent only `body`."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=300)
    connection.sendall(f"POST /api/upload/a.gif HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
                       f"X-Packgen-Key: {server.key}\r\nContent-Length: {length}\r\n\r\n".encode() + body)
    return connection


def test_it_listens_on_loopback_only(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in rows if row[1].endswith(f":{server.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_a_change_needs_the_key_of_this_run(start, project):
    earlier = start(project, "- a.gif\n")
    earlier.stop()
    server = start(project)
    before = server.get("/api/state")
    edit = {"revision": before["revision"], "ids": ["pack"], "changes": {"name": "other"}}
    last_wrong = server.key[:-1] + ("1" if server.key[-1] == "0" else "0")
    for key in [None, "", earlier.key, server.key[:-1], server.key + "0", last_wrong]:
        for path in ["/api/edit", "/api/save", "/api/build", "/api/upload/a.gif"]:
            status, answer = server.ask(path, edit, {} if key is None else {"X-Packgen-Key": key})
            assert status == 403 and "open the whole address" in answer["error"]
    assert server.get("/api/state") == before and not (project / "dist").exists()
    assert server.ask("/api/edit", edit)[1]["project"]["unsaved"]


def test_a_read_needs_the_key_too(server):
    part = server["a"]
    source = server.get(f"/api/source/{part['id']}")
    pictures = re.findall(r"/?(?:sheets|frames|files)/[^']*\.png", str([part, source]))
    assert len(pictures) > 1
    for path in ["/api/setup", "/api/state", "/api/manifest", f"/api/yaml/{part['id']}", f"/api/source/{part['id']}",
                 *("/" + path.lstrip("/") for path in pictures)]:
        assert (server.ask(path, headers={})[0], server.ask(path)[0]) == (403, 200), path
    assert [server.ask(path, headers={})[0] for path in ("/", "/web/studio/main.js")] == [200, 200]


def test_no_reply_gives_the_key_away(server):
    for path in ["/", "/api/setup", "/api/state", "/api/manifest", "/missing"]:
        assert server.key not in str(server.ask(path, headers={}))


def test_a_foreign_host_or_origin_is_refused(server):
    own, key = f"localhost:{server.port}", {"X-Packgen-Key": server.key}
    hosts = [f"example.test:{server.port}", f"localhost.example.test:{server.port}", f"{own}0", "localhost"]
    for headers in [*({"Host": host} for host in hosts), *({"Origin": f"http://{host}"} for host in hosts),
                    {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]:
        assert server.ask("/api/state", headers={**headers, **key})[0] == 403, headers
        assert server.ask("/api/upload/a.gif", b"", {**headers, **key})[0] == 403, headers
    assert server.ask("/api/state", headers={"Host": own, "Origin": f"http://{own}", **key})[0] == 200
    assert server.ask("/", headers={"Sec-Fetch-Site": "cross-site"})[0] == 200


def test_uploads_are_capped_with_or_without_a_length(server):
    with start_upload(server, UPLOAD_LIMIT + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    status, answer = server.ask("/api/upload/a.gif", iter([art.gif(), bytes(UPLOAD_LIMIT)]))
    assert status == 413 and "64 MiB" in answer["error"]
    assert server.ask("/api/upload/a.gif", art.gif())[0] == 200


def test_dropped_and_stalled_connections_hold_nothing_up(server):
    with start_upload(server, 9999, art.gif()):
        for _ in range(200):
            start_upload(server, 9999, art.gif()).close()
        assert server.ask("/api/upload/a.gif", art.gif())[0] == 200


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_stops_in_the_middle_of_an_upload(server, stop):
    with start_upload(server, 9999, art.gif()):
        assert server.get("/api/state")["parts"]
        server.stop(stop)
        assert server.process.returncode == 0


def test_a_port_in_use_is_an_error_only_if_it_was_asked_for(start, project, tmp_path):
    first, second = start(port=()), start(port=())
    assert first.port != second.port
    done = project.run("studio", "--port", first.port, status=1, env={"XDG_STATE_HOME": str(tmp_path / "other")})
    assert done.stdout == "" and "it is in use" in done.stderr
