"""Lays out text as the client does, from a pack's fonts or from a plugin's own tags."""
import json
import re

import sheets
from project import picture


class Pen:
    def __init__(self):
        self.x, self.glyphs = 0, []

    def draw(self, png, height):
        image = picture(png)
        self.glyphs.append((self.x, image))
        self.x += int(0.5 + (image.getchannel("A").getbbox() or [0] * 4)[2] * height / image.height) + 1

    def put(self, files, font, text):
        """A character that the font lacks is a box in the game, and an error here."""
        providers = json.loads(files["assets/%s/font/%s.json" % tuple(font.split(":"))])["providers"]
        for character in text:
            [provider] = [one for one in providers if character in one.get("chars", one.get("advances"))]
            if provider["type"] == "space":
                self.x += provider["advances"][character]
            else:
                self.draw(files[texture_path(provider["file"])], provider["height"])
        return self

    @property
    def places(self):
        return [x for x, _ in self.glyphs]

    def played(self):
        """The colour number of each step. The glyphs must be the pages of one timeline, on top of each other."""
        assert set(self.places) == {0}
        return sheets.numbers(sheets.step_pictures([image for _, image in self.glyphs]))


def texture_path(resource):
    return "assets/%s/textures/%s" % tuple(resource.split(":"))


def write(pack, animation):
    """The text of a report's animation, which may come from an earlier build."""
    return Pen().put(pack.files, animation["font"], animation["text"])


def craftengine_files(pack):
    """The resource pack that CraftEngine makes from our folder: our files, and a provider for each image."""
    folder = pack.folder / "craftengine/emoji/resourcepack"
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for image in pack.config()["images"].values():
        path = "assets/%s/font/%s.json" % tuple(image["font"].split(":"))
        font = json.loads(files.get(path, '{"providers": []}'))
        font["providers"].append(dict(type="bitmap", file=image["file"], height=image["height"], chars=[image["char"]]))
        files[path] = json.dumps(font)
    return files


def craftengine_sign(pack, name):
    """What CraftEngine stores for a keyword: a font and a character for each image, a number for each shift."""
    config = pack.config()
    tags = re.findall(r"<(image|shift):([^>]+)>", config["global_variables"][f"gif_{name}"])
    return [int(value) if tag == "shift" else (config["images"][value]["font"], config["images"][value]["char"])
            for tag, value in tags]


def write_sign(pack, sign):
    pen, files = Pen(), craftengine_files(pack)
    for part in sign:
        if isinstance(part, int):
            pen.x += part
        else:
            pen.put(files, *part)
    return pen
