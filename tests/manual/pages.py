"""The manual's pages, parsed as GitHub shows them."""

import re
from collections import Counter
from dataclasses import dataclass

from fleet import ROOT
from markdown_it import MarkdownIt

MARK = re.compile(r"<!-- (not run:|excerpt of|saved as|printed by) (\S.*?) -->")


@dataclass
class Block:
    """A block of code, and the mark in the comment right above it: see docs/contributing.md."""

    place: str
    language: str
    text: str
    mark: str | None = None
    argument: str = ""


class Page:
    def __init__(self, path):
        self.path = path
        self.name = path.name if path.parent.name == "docs" else str(path).replace(f"{ROOT}/", "")
        self.tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text())

    def blocks(self):
        for before, token in zip([None, *self.tokens], self.tokens, strict=False):
            if token.type in ("fence", "code_block"):
                commented = before and before.type == "html_block"
                mark = MARK.fullmatch(before.content.strip()) if commented else None
                place = f"{self.name}:{token.map[0] + 1}"
                yield Block(place, token.info, token.content, *(mark.groups() if mark else ()))

    def inline(self, *kinds):
        children = (child for token in self.tokens for child in token.children or [])
        return [child for child in children if child.type in kinds]

    def links(self):
        return [x.attrs.get("href", x.attrs.get("src")) for x in self.inline("link_open", "image")]

    def anchors(self):
        seen = Counter()
        for opening, heading in zip(self.tokens, self.tokens[1:], strict=False):
            if opening.type == "heading_open":
                words = "".join(child.content for child in heading.children).lower()
                anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
                yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
                seen[anchor] += 1


README = Page(ROOT / "README.md")
DOCS = [Page(path) for path in sorted(ROOT.glob("docs/*.md"))]
PAGES = [README, *DOCS, *map(Page, sorted(ROOT.glob("clients/*/README.md")))]
