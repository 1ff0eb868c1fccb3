import os
from pathlib import Path

import pytest

from tabletop_calc._inputs.errors import OutputError
from tabletop_calc._results.files import check_writable, safe_names, write_whole


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(monkeypatch):
    write_whole(Path("a.csv"), "old")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(Path("a.csv"), "new")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.csv": "old"}


def test_a_link_and_the_files_permissions_are_kept():
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    write_whole(Path("link.csv"), "new")
    assert (Path("real.csv").read_text(), Path("real.csv").stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("target", [".", "absent/a.csv", "file/a.csv", "x" * 300, os.devnull])
def test_a_bad_target_is_reported(target):
    Path("file").touch()
    with pytest.raises(OutputError, match="cannot write"):
        check_writable(Path(target))


def test_checking_makes_no_folder():
    check_writable(Path("new/deep/a.csv"), make_folders=True)
    assert not list(Path().iterdir())


def test_safe_names_are_no_paths_and_never_clash():
    names = safe_names(["A | B", "a & b", "A_B-2", "../x", "???", "é" * 200])
    assert names == ["A_B", "a_b-2", "A_B-2-2", "x", "unnamed", "é" * 40]
