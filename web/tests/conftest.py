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
first_visit = pytest.mark.usefixtures("new_visitor")

_DESKTOP = {"width": 1280, "height": 720}
_LEAVE = """async () => {
  location.hash = "page=none";
  while (document.querySelector(".result")) await new Promise((go) => setTimeout(go, 10));
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    const opening = indexedDB.open(name);
    await new Promise((go) => (opening.onsuccess = go));
    for (const store of opening.result.objectStoreNames) {
      const clearing = opening.result.transaction(store, "readwrite").objectStore(store).clear();
      await new Promise((go) => (clearing.onsuccess = go));
    }
    opening.result.close();
  }
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    def __init__(self, browser, address, downloads):
        self.page = browser.new_context(viewport=_DESKTOP).new_page()
        self.address, self.downloads = address, downloads
        self.mocked, self.errors, self._asked = [], [], []
        self.result = self.page.get_by_label("Result", exact=True)
        self.page.context.on("request", lambda request: self._asked.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def check_conduct(self):
        allowed = (self.address, "blob:", "data:", *self.mocked)
        foreign = [url for url in self._asked if not url.startswith(allowed)]
        errors, self.errors, self.mocked, self._asked = self.errors, [], [], []
        assert (errors, foreign) == ([], [])

    def tidy_up(self):
        """For the next test, which is spared the start of Python."""
        for routed in (self.page, self.page.context):
            routed.unroute_all()
        if self.page.url.startswith(self.address):
            self.page.evaluate(_LEAVE)
        if self.page.viewport_size != _DESKTOP:
            self.page.set_viewport_size(_DESKTOP)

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
        table = self.command_prints("--format", "markdown", "--save", "printed.json")
        rows = json.loads(self.download("JSON").read_bytes())["rows"]
        assert rows == [
            pytest.approx(row, abs=1e-9) if row.get("blows") else row
            for row in json.loads(Path("printed.json").read_bytes())["rows"]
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


@pytest.fixture(scope="session")
def visits(browsers, address, downloads):
    return lambda engine: Site(
        browsers(engine), address, downloads if engine == "firefox" else None
    )


@pytest.fixture(scope="session")
def shared_visit(visits):
    return cache(visits)


@pytest.fixture
def new_visitor(visits, engine):
    """Nothing is loaded yet, so only here do the `requests` show all that a job needs."""
    site = visits(engine)
    site.requests = site._asked
    yield site
    site.page.context.close()


@pytest.fixture
def site(request, shared_visit, engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    is_shared = "new_visitor" not in request.fixturenames
    site = shared_visit(engine) if is_shared else request.getfixturevalue("new_visitor")
    yield site
    if is_shared:
        site.tidy_up()
    site.check_conduct()
