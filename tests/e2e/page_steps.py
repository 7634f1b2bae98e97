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


def play(page, fleet, **options):
    episode = fleet.wire().ok("reset", run="web", agent="human", **options)["episode_id"]
    page.goto(f"{fleet.url}/web/#/play/{episode}")
    await_step(page, 0)
    return episode
