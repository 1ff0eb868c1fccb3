import json
import signal
from dataclasses import dataclass

import pytest
from hypothesis import settings

from tabletop_calc import _cli as cli
from tabletop_calc._games.deck.language.overlaps import Overlaps
from tests.caches import with_kept_kernels

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")
# A job in the background ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CALC_CACHE", with_kept_kernels(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("CALC_CARDS", raising=False)
    monkeypatch.setenv("CALC_SCRYFALL", "nowhere")  # No test may reach the real one.
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.setenv("CALC_DEBUG", "1")


@pytest.fixture(scope="module")
def overlaps_allowed():
    """For random scenarios, whose counts may share cards in ways that a user is stopped from."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Overlaps, "add", lambda *_: None)
        yield


@pytest.fixture
def calc(capsys):
    """Runs a command line in this process."""

    def run(line, *more):
        code = cli.run([*line.split(), *map(str, more)])
        return Done(code, *capsys.readouterr())

    return run
