"""Usage: make_page.py FOLDER PAGE

Joins the studio's page, its worker, the manual, and FOLDER's packgen.wasm and licences.txt into one HTML file."""
import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from make_manual import make_manual

MOST_BYTES = 3_000_000
ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "src/web"
POLICY = ("default-src 'none'; script-src 'sha256-{}' 'wasm-unsafe-eval' blob:; worker-src blob:; "
          "style-src 'unsafe-inline'; img-src blob: data:; media-src blob: data:; connect-src blob: data:; "
          "base-uri 'none'")


def encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def bundle(path: Path, *flags: str) -> str:
    """A script or style sheet with all that it imports. esbuild escapes any closing tag in it."""
    words = ["esbuild", str(path), "--bundle", "--minify", "--charset=utf8", "--loader:.svg=dataurl", *flags]
    text = subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    if "<!--" in text:
        sys.exit(f"make_page.py: {path.name} holds <!--, which would change how the page is parsed")
    return text


def make_page(folder: Path) -> str:
    web = folder / "page"
    shutil.rmtree(web, ignore_errors=True)
    shutil.copytree(WEB, web, ignore=shutil.ignore_patterns("node_modules", "*.json"))
    (web / "studio/transport.js").write_text('export * from "../standalone/transport.js";\n')

    page = (web / "studio/index.html").read_text(encoding="utf-8")
    page = page.replace("</head>", '<link rel="stylesheet" href="/web/standalone/style.css">\n</head>')
    page = re.sub(r'<link rel="stylesheet" href="/web/(.*?)">', lambda at: f"<style>{bundle(web / at[1])}</style>",
                  page)
    page = re.sub(r'"/web/(.*?\.svg)"',
                  lambda at: f'"data:image/svg+xml;base64,{encode((web / at[1]).read_bytes())}"', page)
    page = page.replace('<script type="module" src="/web/studio/main.js"></script>\n', "")
    if missed := re.search(r'(src|href)="/.*?"', page):
        sys.exit(f"make_page.py: the page would ask for {missed[0]}")

    words = [ROOT / "scripts/languages.sh", "json", *sorted(ROOT.glob("po/*.po"))]
    page = page.replace("{{languages}}", subprocess.check_output(list(map(str, words)), encoding="utf-8"))

    script = bundle(web / "studio/main.js", "--format=esm")
    policy = POLICY.format(encode(hashlib.sha256(script.encode()).digest()))
    page = page.replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<title>', 1)
    parts = {
        "worker": bundle(web / "standalone/worker.js"),
        "core": encode(gzip.compress((folder / "packgen.wasm").read_bytes(), mtime=0)),
        "licences": json.dumps((folder / "licences.txt").read_text(encoding="utf-8")).replace("<", "\\u003c"),
        "manual": encode(gzip.compress(make_manual(with_pictures=False).encode(), mtime=0)),
    }
    end = "".join(f'<script type="text/plain" id="packgen-{name}">{text}</script>\n' for name, text in parts.items())
    return page.replace("</body>", f'{end}<script type="module">{script}</script>\n</body>')


def main() -> None:
    page = make_page(Path(sys.argv[1])).encode()
    if len(page) > MOST_BYTES:
        sys.exit(f"make_page.py: the page has {len(page)} bytes, and may have {MOST_BYTES}")
    Path(sys.argv[2]).write_bytes(page)


if __name__ == "__main__":
    main()
