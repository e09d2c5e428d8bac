"""The manual as web pages, since Windows has nothing that shows Markdown."""

import html
import re
import shutil
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

_PACKAGES = "python/Lib/site-packages"
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>{head}
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }}
table {{ border-collapse: collapse }} th, td {{ border: 1px solid #bbb; padding: .3em .6em; text-align: left }}
img {{ max-width: 100% }} pre {{ background: #f2f2f2; padding: .6em; overflow: auto }}
@media print {{ nav {{ display: none }} }}
</style>
<nav><a href="index.html">Contents</a></nav>
{body}</html>
"""


def _page(markdown: str, name: str, head: str = "") -> str:
    """Its headings get the anchors that GitHub would give them."""
    parser = MarkdownIt().enable("table")
    tokens = parser.parse(markdown)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
        for link in following.children or ():
            if link.type == "link_open":
                link.attrSet("href", _in_the_zip(str(link.attrGet("href")), name))
    title = html.escape(tokens[1].content)
    return _PAGE.format(title=title, head=head, body=parser.renderer.render(tokens, parser.options, {}))


def _in_the_zip(address: str, page: str) -> str:
    parts = urlsplit(address)
    if parts.scheme:
        return address
    path = re.sub(r"\.md$", ".html", parts.path).replace("../", f"../{_PACKAGES}/") or f"{page}.html"
    return parts._replace(path=path).geturl()


def add_manual(root: Path, top: Path) -> None:
    """The README's table is its contents, and its page on Windows is also the zip's Read me."""
    manual = top / "Manual"
    shutil.copytree(root / "docs", manual, ignore=shutil.ignore_patterns("*.md"))
    pages = {file.stem: file.read_text("utf-8") for file in (root / "docs").glob("*.md")}
    contents = (root / "README.md").read_text("utf-8").partition("## Manual")[2]
    pages["index"] = "# Pegpond's manual" + contents.replace("](docs/", "](")
    for name, markdown in pages.items():
        (manual / f"{name}.html").write_text(_page(markdown, name), "utf-8")
    (top / "Read me.html").write_text(_page(pages["windows"], "windows", '<base href="Manual/">'), "utf-8")
