"""Fixtures for tests in a real browser: the system's Chromium, driven by Playwright."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from fleet import PATIENCE

LAPTOP = {"width": 1366, "height": 860}
PHONE = {"width": 390, "height": 844}


def origin_of(url):
    """All files are of one origin here."""
    parts = urlsplit(url.removeprefix("blob:"))
    return parts.scheme, parts.netloc


class Complaints(list):
    """A page's console errors, uncaught exceptions, dialogs and requests to other origins."""

    def __init__(self, page):
        self.origin = None  # The first request sets this.
        self.excused = []
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.append(f"uncaught: {error}"))
        page.on("dialog", self._opened)
        page.on("request", self._requested)

    def excuse(self, text):
        """Drops complaints with the text, later ones too, such as of a provoked status."""
        self.excused.append(text)
        self[:] = [complaint for complaint in self if text not in complaint]

    def append(self, complaint):
        if not any(text in complaint for text in self.excused):
            super().append(complaint)

    def _logged(self, message):
        if message.type == "error":
            self.append(f"console: {message.text}")

    def _opened(self, dialog):
        self.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    def _requested(self, request):
        if request.url.startswith("data:"):
            return
        self.origin = self.origin or origin_of(request.url)
        if origin_of(request.url) != self.origin:
            self.append(f"request to another origin: {request.url}")


@pytest.fixture(scope="module")
def chromium():
    """For one module, since Playwright's event loop keeps `asyncio.run` from working meanwhile."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    playwright.expect.set_options(timeout=PATIENCE * 1000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium, request):
    """A blank page of a laptop's size. Its test fails if `page.complaints` is not empty at last.

    Name it after the fixtures that serve it, so that it closes before they do. An indirect
    parameter gives its context further options.
    """
    options = {"viewport": LAPTOP, "reduced_motion": "reduce", **getattr(request, "param", {})}
    with chromium.new_context(**options) as context:
        context.set_default_timeout(PATIENCE * 1000)
        # When any container starts or stops, Chromium fails the requests that wait for a connection
        # (ERR_NETWORK_CHANGED). A page's many files do wait, so Playwright fetches those for it.
        files = re.compile(r"^http:.*\.(js|css|svg)$")
        context.route(files, lambda route: route.fulfill(response=route.fetch()))
        opened = context.new_page()
        opened.complaints = Complaints(opened)
        yield opened
        context.unroute_all(behavior="ignoreErrors")
    assert not opened.complaints, "\n".join(opened.complaints)
