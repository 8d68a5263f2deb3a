"""The built site, on a plain host under a sub-path, and Chromium with a watch on its faults."""

import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SUB_PATH = "/some/course/"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
PATIENCE = 90_000  # milliseconds

expect.set_options(timeout=PATIENCE)


class Host(SimpleHTTPRequestHandler):
    """It knows only the commonest types of file, and has nothing outside the sub-path."""

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH)) if inside else ""

    def guess_type(self, path):
        return TYPES.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if built := os.environ.get("TEXTABS_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "docs.site", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def faults():
    """Whatever is in this list at the end fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, address, faults):
    """Opens a page in a new profile. The options are those of Playwright's contexts."""

    def requested(request):
        if not request.url.startswith((address, "data:")):
            faults.append(f"left the site: {request.url}")

    def opened(path, **options):
        context = browser.new_context(base_url=address, **options)
        context.set_default_timeout(PATIENCE)
        context.on("request", requested)
        context.on("response", lambda r: r.status >= 400 and faults.append(f"{r.status}: {r.url}"))
        context.on("console", lambda m: m.type == "error" and faults.append(m.text))
        context.on("weberror", lambda e: faults.append(str(e.error)))
        page = context.new_page()
        page.goto(path)
        return page

    yield opened
    for context in browser.contexts:
        context.close()
