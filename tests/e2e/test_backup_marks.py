"""What a backup says of itself, and who may read it."""

import shutil

import pytest
from postgres import open_folder


@pytest.fixture
def store(layoutenv):
    """The folder is one that other users can pass through, unlike pytest's."""
    folder = open_folder()
    for run in ("old", "new"):
        layoutenv("eval", "--task", "easy", "--episodes", 4, "--run", run, "--store", folder / "s")
    yield folder / "s"
    shutil.rmtree(folder)


def test_a_shard_of_a_selection_cannot_pass_for_the_whole(store, layoutenv, tmp_path):
    layoutenv("backup", "part", "--run", "old", "--store", store)
    layoutenv("backup", "again", "--store", "part")
    for copy in ("part", "again"):
        assert "only some" in layoutenv("grade", "--store", copy).stderr
        shutil.copy(tmp_path / copy / "shard-000.sqlite", store)
        assert "only some episodes" in layoutenv("verify", "--store", store, status=1).stdout


@pytest.mark.parametrize("command", ["backup", "prune --run old --yes --archive"])
@pytest.mark.parametrize("private", ["..", ".", "shard-002.sqlite"])
def test_a_copy_is_no_more_readable_than_its_source(store, layoutenv, tmp_path, command, private):
    (store / private).chmod(0o700)
    (tmp_path / "copy").mkdir(0o755)
    layoutenv(*command.split(), "copy", "--store", store)
    copied = [tmp_path / "copy", *tmp_path.glob("copy/*")]
    assert [path.name for path in copied if path.stat().st_mode & 0o077] == []
