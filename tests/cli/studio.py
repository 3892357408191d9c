"""Drives `packgen studio` as its page does."""
import http.client
import io
import json
import re
import signal
import subprocess
import zipfile
from urllib.parse import parse_qs, quote, urlsplit

from project import PACKGEN, environment


def in_english(value):
    """For json.loads: a message gives its words."""
    if set(value) != {"kind", "arguments"}:
        return value
    rest, taken = iter(value["arguments"]), []

    def fill(found):
        if found[1]:
            return found[1] if [one for one in taken if isinstance(one, int)][-1] == 1 else found[2]
        taken.append("%" if found[0] == "%%" else next(rest))
        return str(taken[-1])
    return re.sub(r"%[\d.*lz]*[%a-zA-Z]|\{([^{|}]+)\|([^}]+)\}", fill, value["kind"])


class Studio:
    def __init__(self, home, *words, program=(PACKGEN,), port=("--port", "0"), env=None, **options):
        self.process = subprocess.Popen(
            [*program, "studio", *map(str, words), *port], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            text=True, env=environment(XDG_STATE_HOME=str(home), **(env or {})), **options)
        line = self.process.stdout.readline()
        assert line, self.process.communicate()[1]
        address = urlsplit(line.strip())
        self.port, self.key = address.port, parse_qs(address.query)["key"][0]
        self.parts, self.revision = {}, None

    def ask(self, path, body=None, headers=None):
        """Sends the key, unless `headers` are given."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        connection.request("GET" if body is None else "POST", quote(path),
                           json.dumps(body) if isinstance(body, dict) else body,
                           {"X-Packgen-Key": self.key} if headers is None else headers)
        response = connection.getresponse()
        contents = response.read()
        connection.close()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(contents, object_hook=in_english) if is_json else contents

    def get(self, path, body=None):
        status, answer = self.ask(path, body)
        assert status == 200, answer
        return answer

    def take(self, state):
        """Keeps the parts up to date from what changed, as the page does."""
        self.parts.update({part["id"]: part for part in state["parts"]})
        self.parts = {key: self.parts[key] for key in state.get("order", self.parts)}
        self.revision, self.project = state["revision"], state["project"]
        return state

    def look(self):
        return self.take(self.get(f"/api/state/{self.revision}" if self.revision else "/api/state"))

    def do(self, action, **body):
        return self.take(self.get(f"/api/{action}", {"revision": self.revision, **body}))

    def refusal(self, action, **body):
        status, answer = self.ask(f"/api/{action}", {"revision": self.revision, **body})
        assert status != 200, answer
        return answer

    def __getitem__(self, name):
        """The one part with this name."""
        [part] = [part for part in self.parts.values() if name == (part["name"] if part["id"] != "pack" else "pack")]
        return part

    def ids(self, names):
        return [self[name]["id"] for name in names.split()]

    def edit(self, names, **changes):
        return self.do("edit", ids=self.ids(names), changes=changes)

    def upload(self, files):
        return [self.get(f"/api/upload/{path}", data.encode() if isinstance(data, str) else data)
                for path, data in files.items()]

    def drop(self, files, reading=None, **more):
        self.upload(files)
        return self.do("add", files=list(files), **({"as": reading} if reading else {}), **more)

    def download(self, what):
        return self.get(f"/api/download/{what}", {"revision": self.revision})

    def unzip(self, what):
        archive = zipfile.ZipFile(io.BytesIO(self.download(what)))
        return {name: archive.read(name) for name in archive.namelist()}

    @property
    def text(self):
        return self.get("/api/manifest")["text"]

    @property
    def emoji(self):
        return [part["name"] for part in self.parts.values() if part["kind"] == "emoji"]

    @property
    def errors(self):
        return [(part["name"], problem["key"]) for part in self.parts.values() for problem in part["problems"]
                if problem["error"]]

    def shown(self, field):
        """That field of each emoji that builds."""
        return {part["name"]: part["animation"][field] for part in self.parts.values() if part["animation"]}

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.communicate(timeout=300)[1]
