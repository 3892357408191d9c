"""Prints, as a gettext template, all that the program and its pages can say. Fails on English in the C sources that is
in no message. xgettext will not do, as it takes only the first format of `condition ? "one" : "other"`."""
import ast
import json
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("src/*/*/*.[ch]"))}

# Every other function that is PRINTF_LIKE makes a message.
PLAIN_FORMATTERS = {"mem_format", "arena_format", "buffer_format", "fileset_put", "diag_advise"}

# What a data pack or a script holds is part of the build, which is the same in every language.
BUILT_TEXT = ["src/pack/output/datapack*", "src/pack/output/skript.c"]

STRING = r'"(?:[^"\\]|\\.)*"'
TOKEN = re.compile(rf"""/\*.*?\*/ | '(?:\\.|[^'])+' | (?P<string>{STRING}(?:[\s\\]*(?:{STRING}|[A-Z_]{{4,}}\b))*)
                        | (?P<call>\w*)[({{] | [,)}}]""", re.DOTALL | re.VERBOSE)
PROSE = re.compile(r"(?i)(?=.*\w \S+ \w)(^|.* )(an?|the|is|are|not?|it|its|to|of|and|or|with|for|in|has|have) ")


def strings_in(source: str) -> Iterator[tuple[str, str, int]]:
    """Each string literal, with the function that it is an argument of, and the number of that argument."""
    calls = [("", 0)]
    for token in TOKEN.finditer(source):
        if token["string"]:
            yield token["string"], *calls[-1]
        elif token["call"] is not None:
            calls.append((token["call"], 1))
        elif token[0] == ",":
            calls[-1] = calls[-1][0], calls[-1][1] + 1
        elif token[0] in ")}":
            calls.pop()


def c_messages() -> Iterator[str]:
    code = "".join(SOURCES.values())
    makers = {name: int(place) for name, place in re.findall(r"(\w+)\([^()]*\.\.\.\)\s+PRINTF_LIKE\((\d)", code)}
    makers.update({name: int(place) for place, name in re.findall(r"PRINTF_LIKE\((\d)\)\s+(\w+)\(", code)}, MESSAGE=1)
    faults = []
    for path, source in SOURCES.items():
        for literal, function, place in strings_in(source):
            text = "".join(ast.literal_eval(part) for part in re.findall(STRING, literal.replace("\\?", "?")))
            if makers.get(function) == place and function not in PLAIN_FORMATTERS:
                yield text
                if re.search(r"\w", re.sub(STRING, "", literal)):
                    faults.append(f"{path}: a macro cannot be part of a message; make it an argument: {text}")
            elif PROSE.match(text) and function != "_Static_assert" and not any(map(path.match, BUILT_TEXT)):
                faults.append(f"{path}: this cannot be translated; make it a message: {text}")
    if faults:
        sys.exit("\n".join(faults))


def print_entry(text: str, context: str = "", flag: str = "c-format") -> None:
    context = f'msgctxt "{context}"\n' if context else ""
    print(f'\n#, {flag}\n{context}msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""')


def read_all(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8").rstrip("\n") for path in ROOT.glob(pattern)]


def main() -> None:
    print('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"')
    for text in {*c_messages()} - {"%s"}:
        print_entry(text)
    for paragraph in {paragraph for text in read_all("templates/help/*.txt") for paragraph in text.split("\n\n")}:
        print_entry(paragraph, flag="no-c-format")
    for name, literal in re.findall(rf"(?m)^  (\w+):\s+({STRING})", read_all("src/web/common/words.js")[0]):
        print_entry(json.loads(literal), name)


if __name__ == "__main__":
    main()
