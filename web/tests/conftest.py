"""The built site, served under a path of its own: in Chromium, and the main jobs in Firefox."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import own_cache as own_cache

DIST = Path(__file__).parent.parent / "dist"
CALC = str(Path(sys.executable).with_name("calc"))
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=40_000)

in_both_browsers = pytest.mark.parametrize("engine", ["chromium", "firefox"])


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    def __init__(self, page, address, downloads=None):
        self.page, self.address, self.downloads = page, address, downloads
        self.mocked = []
        self.result = page.get_by_label("Result", exact=True)

    def open(self, page, **fields):
        """With no fields, the page's example."""
        version = {"v": 1} if fields else {}
        self.page.goto(f"{self.address}#{urlencode({**version, 'page': page, **fields})}")
        self.page.wait_for_url("**#v=*")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def reaches(self, state):
        expect(self.result).to_have_attribute("data-state", state)

    def download(self, name):
        if self.downloads:
            return self._found_in_downloads(name)
        with self.page.expect_download() as started:
            self.press(name)
        path = Path(started.value.suggested_filename)
        started.value.save_as(path)
        return path

    def _found_in_downloads(self, name):
        """Playwright does not hear of Firefox's downloads, so their folder is watched."""
        self.press(name)
        for _ in range(200):
            self.page.wait_for_timeout(200)
            files = list(self.downloads.iterdir())
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
                return Path(shutil.move(files[0], files[0].name))
        raise AssertionError(f"{name} saved no file")

    def command_prints(self, *more, shown_at="[data-command]"):
        for button in self.page.get_by_role("button", name="Save my-").all():
            self.download(button.inner_text())
        _, *arguments = shlex.split(self.page.locator(shown_at).inner_text())
        return subprocess.run([CALC, *arguments, *more], capture_output=True).stdout.decode()

    def simulation_is_the_commands(self):
        simulation = self.field("Simulation")
        expect(simulation).to_contain_text("AGREE: ")
        printed = self.command_prints(shown_at="[data-simulation]")
        figures = simulation.locator(".scroll td.chance").all_text_contents()
        assert figures
        assert figures == re.findall(r"[<>]?\d+\.\d\d%", printed)[: len(figures)]

    def rows(self):
        """The page's rows, once they are known to be those of the command that it shows."""
        self.reaches("done")
        printed, table = (self.command_prints("--format", name) for name in ("json", "markdown"))
        rows = json.loads(self.download("JSON").read_bytes())["rows"]
        assert rows == [
            pytest.approx(row, abs=1e-9) if row.get("blows") else row
            for row in json.loads(printed)["rows"]
        ]
        figures = self.result.locator(".scroll td.chance").all_text_contents()
        assert figures
        assert [
            figure
            for figure in figures
            if figure not in table.replace("\\", "").replace("&lt;", "<").replace("&gt;", ">")
        ] == []
        return rows


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    assert (DIST / "index.html").exists(), "build the site first: make web"
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(DIST, root / "some/folder")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/folder/"
        server.shutdown()


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH"
    return found


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browsers(downloads):
    """Starts each browser when it is first asked for."""

    def launch(engine):
        if engine == "firefox":  # This channel drives a stock Firefox, through WebDriver BiDi.
            path = program("firefox-esr", "firefox")
            return playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, downloads_path=downloads
            )
        path = program("chromium", "chromium-browser")
        return playwright.chromium.launch(executable_path=path, args=OFFLINE)

    with sync_playwright() as playwright:
        yield cache(launch)


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def site(browsers, engine, downloads, address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    context, requests, errors = browsers(engine).new_context(), [], []
    context.on("request", lambda request: requests.append(request.url))
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    site = Site(page, address, downloads if engine == "firefox" else None)
    site.requests = requests
    yield site
    context.close()
    assert errors == []
    assert [
        url for url in requests if not url.startswith((address, "blob:", "data:", *site.mocked))
    ] == []
