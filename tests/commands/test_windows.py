"""What Windows does differently, played on this system."""

import errno
import io
import os
import sys

import pytest

from tabletop_calc import OutputError
from tabletop_calc._commands import console
from tests.support import write


def test_a_name_in_brackets_is_no_pattern_of_files(calc, monkeypatch):
    write("B", "")
    monkeypatch.setattr("typer.core.os", type("os", (), {**vars(os), "name": "nt"}))
    assert "[Bolt]" in calc("deck exact --card Bolt=9 --scenario [Bolt]").out


def test_a_device_that_claims_to_be_a_terminal_is_none(monkeypatch):
    master, device = os.openpty()
    with os.fdopen(device, "w") as stream:
        assert console.is_terminal(stream)
        monkeypatch.setattr(sys, "platform", "win32")
        assert not console.is_terminal(stream)
    os.close(master)


def test_a_closed_pipe_is_an_invalid_argument(monkeypatch):
    class Closed(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    def closed_pipe():
        return console.forgiving(io.TextIOWrapper(Closed(os.devnull, "w")), vital=True)

    with pytest.raises(OutputError):
        closed_pipe().write("text")
    monkeypatch.setattr(sys, "platform", "win32")
    assert closed_pipe().write("text") == 4
