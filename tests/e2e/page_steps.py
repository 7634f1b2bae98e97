"""What a user does on the page at /web."""

import re
from urllib.parse import unquote

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def await_step(page, step):
    expect(page.get_by_alt_text(f"The layout at step {step}", exact=True)).to_be_visible()


def episode_of(page):
    return unquote(re.search(r"#/\w+/([^?]+)", page.url)[1])


def outline(page, element):
    return page.get_by_role("button", name=f"Element {element}:")


def sentences(page, name):
    return page.get_by_role("list", name=name).get_by_role("button")


def path_of(page, grip, dx, dy):
    """From the middle of a locator, by fractions of the canvas."""
    sheet, box = page.locator(".sheet").bounding_box(), grip.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return (x, y), (x + dx * sheet["width"], y + dy * sheet["height"])


def drag(page, grip, dx, dy, release=True):
    start, end = path_of(page, grip, dx, dy)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + 10, start[1] + 10)  # Less than a few pixels would be a click.
    page.mouse.move(*end)
    if release:
        page.mouse.up()


def drop(page, **files):
    """The last underscore of a name is its dot."""
    listed = [[".".join(name.rsplit("_", 1)), list(content)] for name, content in files.items()]
    page.evaluate(
        """(files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files)
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        listed,
    )


def play(page, fleet, **options):
    episode = fleet.wire().ok("reset", run="web", agent="human", **options)["episode_id"]
    page.goto(f"{fleet.url}/web/#/play/{episode}")
    await_step(page, 0)
    return episode
