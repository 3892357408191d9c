"""Usage: make_manual.py MANUAL.html

Joins the READMEs, the changes and the pages of docs/ into one HTML file, which needs no viewer for Markdown."""
import base64
import mimetypes
import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]
INDEX = ROOT / "docs/README.md"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def list_pages() -> list[Path]:
    """The front pages, then the others in the order of the index."""
    listed = [(INDEX.parent / target).resolve() for target in re.findall(r"\]\((.*?)\)", INDEX.read_text("utf-8"))]
    return [ROOT / "README.md", *sorted(ROOT.glob("README.*.md")), INDEX, *listed, *sorted(ROOT.glob("docs/*/*.yml"))]


def place(page: Path, heading: str = "") -> str:
    """The id of a page, or of a heading in it."""
    return f"{page.relative_to(ROOT).with_suffix('').as_posix()}/{heading}".rstrip("/")


def adjust_inline(page: Path, tokens: list[Token], with_pictures: bool) -> list[Token]:
    """Points links at places in the one file, and puts pictures into it."""
    kept = []
    for token in tokens:
        if token.type == "image":
            if not with_pictures:
                continue
            picture = page.parent / str(token.attrs["src"])
            data = base64.b64encode(picture.read_bytes()).decode()
            token.attrs["src"] = f"data:{mimetypes.guess_type(picture)[0]};base64,{data}"
        elif token.type == "link_open" and not str(token.attrs["href"]).startswith("https:"):
            name, _, heading = str(token.attrs.pop("href")).partition("#")
            target = (page.parent / name).resolve() if name else page
            # The link to the repository's releases leads out of the tree, and works only on its site.
            if target.is_relative_to(ROOT):
                token.attrs["href"] = "#" + place(target, heading)
        kept.append(token)
    return kept


def render(page: Path, with_pictures: bool) -> str:
    text = page.read_text("utf-8")
    if page.suffix == ".yml":
        text = f"# {page.name}\n\n```yaml\n{text}```\n"
    tokens = MARKDOWN.parse(text)
    for token, following in zip(tokens, tokens[1:]):
        if token.type == "heading_open":
            token.attrs["id"] = place(page, re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
        elif token.children:
            token.children = adjust_inline(page, token.children, with_pictures)
    language = page.stem.partition(".")[2] or "en"
    body = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return f'<article id="{place(page)}" lang="{language}">\n{body}</article>\n'


def make_manual(with_pictures: bool) -> str:
    frame = Path(__file__).with_name("manual.html").read_text("utf-8")
    return frame.replace("{{pages}}", "".join(render(page, with_pictures) for page in list_pages()))


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(make_manual(with_pictures=True), "utf-8")
