"""One browser for all the page's tests. With EVENTLIGHT_TEST_FIREFOX=1 it is Firefox, and otherwise Chromium."""

import os
import re
import shutil
from itertools import count

import pytest
from playwright.sync_api import sync_playwright

import eventlight

FIREFOX = bool(os.environ.get("EVENTLIGHT_TEST_FIREFOX"))
NO_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    # Chromium's headless shell draws the same pages with a third less work.
    names = ("firefox", "firefox-esr") if FIREFOX else ("chromium-headless-shell", "chromium", "chromium-browser")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"needs {' or '.join(names)} on the PATH")
    with sync_playwright() as playwright:
        if FIREFOX:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            flags = [*NO_NETWORK, "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
            yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="package")
def window(browser):
    """A tab, and the list of what went wrong in it."""
    # A stock Firefox cannot emulate these.
    own_settings = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
    tab, trouble = browser.new_page(**own_settings), []
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("dialog", lambda dialog: trouble.append(dialog))

    def check(request):
        """A file may fetch nothing, and a served page only from its own server."""
        own = ("file:", "about:", "blob:", *re.findall(r"^http://127\.0\.0\.1:\d+/", tab.url))
        if not request.url.startswith(own) and not request.is_navigation_request():
            trouble.append(request)

    tab.on("request", check)
    return tab, trouble


@pytest.fixture
def show(window, tmp_path):
    """Opens documents, a page or HTML from a file, or a server's address, as a user would. No script may fail."""
    (tab, trouble), numbers = window, count()
    trouble.clear()

    def load(content, address="", width=1400, theme="light", height=800):
        if not isinstance(content, str):
            content = (content if hasattr(content, "html") else eventlight.view(content)).html
        if not FIREFOX:
            tab.emulate_media(color_scheme=theme)
        elif theme != "light":
            pytest.skip("Firefox cannot be told the system's theme")
        if content.startswith("http://"):
            # Going to the same page again would only change its address.
            tab.goto("about:blank")
        else:
            (file := tmp_path / f"{next(numbers)}.html").write_text(content, encoding="utf-8")
            content = file.as_uri()
        tab.set_viewport_size({"width": width, "height": height})
        tab.goto(content + address)
        return tab

    yield load
    assert trouble == []
