"""The manual's links lead somewhere, and everything in docs/ can be reached."""

from urllib.parse import unquote, urlsplit

import pytest
from fleet import ROOT
from pages import DOCS, PAGES, README, Page


def targets(page):
    """The file and the anchor of each link within the project."""
    for link in map(urlsplit, page.links()):
        if not link.scheme:
            file = page.path.parent / unquote(link.path) if link.path else page.path
            yield file.resolve(), unquote(link.fragment)


def broken_links(page):
    parsed = {known.path: known for known in [*PAGES, page]}
    return [
        f"{file.name}#{anchor}"
        for file, anchor in targets(page)
        if not file.exists() or (anchor and anchor not in parsed[file].anchors())
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path.resolve() / "page.md"
    page.write_text("# A `b.c`\n## A b.c\n[1](#a-bc) [2](page.md#a-bc-1) [3](#a) ![4](lost.png)")
    assert broken_links(Page(page)) == ["page.md#a", "lost.png#"]


def test_the_readme_has_a_row_for_every_page():
    rows = [line for line in README.path.read_text().splitlines() if line.startswith("| [")]
    assert [page.name for page in DOCS if not any(f"(docs/{page.name})" in r for r in rows)] == []


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in targets(page)}
    assert set(ROOT.glob("docs/images/*")) - shown == set()
