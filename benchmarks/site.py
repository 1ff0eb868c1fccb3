"""Times the built site in Chromium, against its targets. Build it first: make web."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

DIST = Path(__file__).parent.parent / "web/dist"
TARGETS = {
    "the first table shows": 0.5,
    "the first answer, from a cold load": 4,
    "a changed control, Soleil Noir": 0.15,
    "a changed control, a deck": 0.15,
}

# Each resolves, in milliseconds, once the frame that shows the result has been drawn.
_SHOWN = """async () => {
  while (!document.querySelector('[data-state=done] td')) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now();
}"""
_CHANGED = f"""async (input, text) => {{
  const start = performance.now();
  input.value = text;
  input.dispatchEvent(new Event('input'));
  await new Promise((resolve) => setTimeout(resolve));
  const shown = await ({_SHOWN})();
  return [shown, shown - start];
}}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object, **__: object) -> None:
        pass


def _changes(page: Page, label: str, texts: list[str]) -> float:
    page.wait_for_timeout(4_000)  # The spare worker starts meanwhile.
    field, times = page.get_by_label(label, exact=True), list[float]()
    for text in texts:
        times.append(field.evaluate(_CHANGED, text)[1])
        page.wait_for_timeout(300)
    return median(times)


def one_visit(browser: Browser, address: str) -> list[float]:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address, wait_until="commit")
        first = page.evaluate(_SHOWN)
        answered = page.get_by_label("Cards drawn").evaluate(_CHANGED, "1..9")[0]
        draws = _changes(page, "Cards drawn", [f"1..{n}" for n in range(11, 16)])
        page.get_by_role("link", name="Decks").click()
        return [first, answered, draws, _changes(page, "Cards in the hand", list("89456"))]


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(DIST)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        offline = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)
        visits = [one_visit(browser, f"http://127.0.0.1:{server.server_port}/") for _ in range(3)]
    print("| In the browser | Seconds | Target |\n| --- | ---: | --- |")
    for (name, target), times in zip(TARGETS.items(), zip(*visits, strict=True), strict=True):
        seconds = median(times) / 1000
        print(f"| {name} | {seconds:.3f} | {target}{'' if seconds <= target else ' MISSED'} |")


if __name__ == "__main__":
    main()
