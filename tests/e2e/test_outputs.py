"""No command's output replaces an input, a file of any store, or another input's results."""

import json
import os
import shutil
import stat
import subprocess
import tempfile
from pathlib import Path

import pytest
from fleet import PROGRAM
from layout_files import BOXES, background, read_lines, sample, write_lines
from played import play
from small_disk import small_disk

OTHER = [[0.3, 0.2, 0.7, 0.3], [0.2, 0.5, 0.6, 0.6]]
BROKEN = [[0.9, 0.1, 0.1, 0.2]]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"))


@pytest.fixture
def store(played, tmp_path):
    """The store that commands read by default."""
    return shutil.copytree(played.store, tmp_path / "layoutenv-store")


@pytest.fixture
def run(layoutenv):
    return lambda line: layoutenv(*line.split())


def contents(folder):
    """All but the files that SQLite makes in order to read a shard."""
    paths = (path for path in folder.rglob("*") if not path.name.endswith(("-wal", "-shm")))
    return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture
def refused(layoutenv, tmp_path):
    """Runs a command that must fail, and change nothing. Returns its message."""

    def run(line):
        before = contents(tmp_path)
        done = layoutenv(*line.split(), status=1)
        assert (contents(tmp_path), done.stdout) == (before, "")
        return done.stderr

    return run


@pytest.fixture
def posters(tmp_path):
    """Two different layouts under one name."""
    write_lines(tmp_path / "a/poster.json", sample())
    write_lines(tmp_path / "b/poster.json", sample(OTHER))


@pytest.fixture
def inputs(tmp_path):
    folder = tmp_path / "d"
    write_lines(folder / "p1.json", sample(BOXES * 2))
    write_lines(folder / "deep/bad.json", sample(BROKEN))
    (folder / "notes.txt").write_text("mine")
    layered = sample(id="three")
    layered["elements"][0]["layer_image_path"] = "layer.png"
    records = [sample(id="one"), sample(id="two", image_path="two.png"), layered]
    write_lines(folder / "set.jsonl", *records, sample(saliency_image_path="map.png"))
    write_lines(folder / "torn.jsonl", sample(id="one"), sample(BROKEN, image_path="torn.png"))
    write_lines(folder / "frames.jsonl", sample(), sample(image_path="00000.png"))
    for name in ("two", "layer", "map", "torn", "00000"):
        (folder / f"{name}.png").write_bytes(background())
    (tmp_path / "link.png").symlink_to("d/two.png")
    (tmp_path / "alias").symlink_to("d")
    os.link(folder / "two.png", tmp_path / "hard.png")


@pytest.mark.parametrize(
    "line",
    [
        "dataset fit d -o d/p1.json",
        "dataset fit d -o alias/deep/bad.json",
        "dataset fit d -o d/notes.txt",
        "dataset fit d/set.jsonl -o d/two.png",
        "dataset import d -o d/deep/bad.json",
        "dataset import d/set.jsonl -o d/map.png",
        "dataset import d/set.jsonl --no-media -o d/layer.png",
        "dataset import d/torn.jsonl -o d/torn.png",
        "render d/set.jsonl --id one -o d/two.png",
        "render d/set.jsonl --id one -o d/layer.png",
        "render d/set.jsonl --index 0 -o d/map.png",
        "render d/set.jsonl --id one -o link.png",
        "render d/set.jsonl --id one -o hard.png",
        "render d/set.jsonl --id one -o new/../alias/two.png",
        "render d/set.jsonl --no-media -o d/two.png",
        "render d/torn.jsonl -o d/torn.png",
        "render d/frames.jsonl -o d",
        "render d/p1.json --images d -o d/two.png",
        "study d/set.jsonl --episodes 1 --sheet d/two.png",
    ],
)
def test_an_input_is_never_replaced(inputs, refused, line):
    assert "part of the input" in refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "export -o copy/shard-000.sqlite",
        "export -o copy/shard-000.sqlite-wal",
        "export -o copy/store.json",
        "export -o copy/store.lock",
        "export -o new/../alias/shard-001.lock",
        "export -o copy/shard-000.sqlite-journal/steps.csv",
        "export -o link.csv",
        "export -o hard.csv",
        "export -o lone/shard-003.sqlite",
        "export -o lone/shard-003.sqlite-shm",
        "export -o lone/renamed.db",
        "export -o lone/renamed.db-wal",
        "export -o torn/store.json",
        "export -o cluster/pg_wal/000000010000000000000001",
        "export --format chat --images copy -o chat.jsonl",
        "report -o copy/store.json",
        "replay seen -o copy",
        "replay seen -o copy/seen.webp",
        "render a/poster.json --format png -o copy/shard-000.sqlite",
        "refine a/poster.json -o copy",
        "dataset import a -o copy/store.json",
        "dataset fit a --min-count 1 -o copy/shard-000.sqlite",
        "keygen copy",
    ],
)
def test_no_store_is_written_to(store, posters, refused, tmp_path, line):
    copy = shutil.copytree(store, tmp_path / "copy")
    (shutil.copytree(store, tmp_path / "torn") / "store.json").write_text("{")
    for name in ("lone/shard-003.sqlite", "lone/renamed.db", "cluster/PG_VERSION"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(copy / "shard-000.sqlite", tmp_path / name)
    (tmp_path / "alias").symlink_to("copy")
    (tmp_path / "link.csv").symlink_to("copy/store.json")
    os.link(copy / "shard-000.sqlite", tmp_path / "hard.csv")
    assert " store " in refused(line)


def test_one_file_does_not_make_a_folder_a_store(store, run, tmp_path):
    write_lines(tmp_path / "store.json", sample())
    run("render store.json")
    (tmp_path / "store.json").unlink()
    shutil.copy(store / "shard-000.sqlite", tmp_path)
    run("export -o steps.csv")
    assert {"store-boxes.png", "steps.csv"} < {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("refine a/poster.json", "refine b/poster.json"),
        ("refine a -o out", "refine b -o out --no-pictures"),
        ("refine ids.jsonl --id a/b", "refine ids.jsonl --id a_b"),
        ("refine ids.jsonl", "refine ids.jsonl --index 1"),
        ("render a/poster.json", "render b/poster.json"),
        ("render a -o out.png", "render b -o out.png"),
        ("render a -o out", "render b -o out"),
        ("render ids.jsonl --index 0", "render ids.jsonl --index 1"),
        ("render ids.jsonl --id a/b -o out", "render ids.jsonl --id a_b -o out"),
        ("dataset import a/poster.json -o sets/", "dataset import b/poster.json -o sets/"),
        ("dataset import a b -o set.jsonl", "dataset import b -o set.jsonl"),
        ("dataset import a -o set.json", "dataset fit a --min-count 1 -o set.json"),
        ("replay seen -o frames", "replay odd -o frames"),
        ("replay seen -o it.webp", "replay odd -o it.webp"),
        ("export --run r -o steps.csv", "export --run=-1 -o steps.csv"),
        ("export -o steps.csv", "export --store copy -o steps.csv"),
        ("report --examples 0", "report --examples 0 --store copy"),
    ],
)
def test_results_are_replaced_only_from_their_own_input(
    store, posters, run, refused, tmp_path, first, second
):
    shutil.copytree(store, tmp_path / "copy")
    write_lines(tmp_path / "ids.jsonl", sample(id="a/b"), sample(OTHER, id="a_b"))
    run(first)
    assert "holds other results" in refused(second)
    run(first)


def test_a_key_is_never_replaced(store, run, refused):
    run("keygen keys")
    assert "keygen" in refused("export -o keys/broker.key_secret")


def test_an_edited_input_or_more_of_it_replaces_its_results(posters, run, tmp_path):
    run("refine a/poster.json --index 0")
    run("dataset import a -o set.jsonl")
    run("render a -o a/sheet.png")
    before = (tmp_path / "a/sheet.png").read_bytes()
    write_lines(tmp_path / "a/poster.json", sample(OTHER), sample())
    run(f"refine {tmp_path}/b/../a/poster.json --style poster")
    run("dataset import b a -o set.jsonl")
    run("render a -o a/sheet.png")
    assert len(read_lines(tmp_path / "poster-refined/layouts.jsonl")) == 2
    assert len(read_lines(tmp_path / "set.jsonl")) == 3
    assert (tmp_path / "a/sheet.png").read_bytes() != before


def test_results_may_move_with_their_input(run, tmp_path):
    write_lines(tmp_path / "old/poster.json", sample())
    run("render old/poster.json -o old/out.png")
    (tmp_path / "old").rename(tmp_path / "new")
    run("render new/poster.json -o new/out.png --format png --size 64")


def test_a_file_of_unknown_origin_is_replaced_only_by_name(posters, run, refused, tmp_path):
    for command in ("refine", "render"):
        run(f"{command} a/poster.json")
    # As a checkout does, this keeps the content and nothing else.
    for path, content in contents(tmp_path).items():
        if content:
            path.unlink()
            path.write_bytes(content)
    for command in ("refine", "render"):
        assert "may hold other results" in refused(f"{command} b/poster.json")
    run("refine a/poster.json")
    run("render b/poster.json -o poster-boxes.png")


@pytest.mark.parametrize(
    "line",
    [
        "export --run typo -o steps.csv",
        "export --run typo -o new/steps.csv",
        "export --run typo --format csv",
        "export --run typo --format chat -o steps.csv",
        "report --run typo",
    ],
)
def test_a_selection_that_matches_nothing_fails_and_writes_nothing(store, run, refused, line):
    run("export --run r -o steps.csv")
    run("report --run r --examples 0")
    assert "no episode matches" in refused(line)


def test_episodes_without_steps_do_not_empty_an_export(layoutenv, processes, tmp_path):
    processes.serve("--workers", 1)
    processes.wire().ok("reset")
    (tmp_path / "steps.csv").write_text("earlier")
    done = layoutenv("export", "--store", processes.store, "-o", "steps.csv", status=1)
    assert "no step matches" in done.stderr
    assert (tmp_path / "steps.csv").read_text() == "earlier"


def test_a_run_that_fails_half_way_leaves_the_earlier_pictures(run, refused, tmp_path):
    write_lines(tmp_path / "in.jsonl", sample(), sample())
    run("render in.jsonl -o out")
    write_lines(tmp_path / "in.jsonl", sample(OTHER), sample(), sample())
    (tmp_path / "out/00002.png").write_text("mine")
    assert "00002.png" in refused("render in.jsonl -o out")


def test_a_result_that_was_edited_is_replaced_only_by_name(posters, run, refused, tmp_path):
    run("refine a/poster.json")
    with (tmp_path / "poster-refined/layouts.jsonl").open("a") as file:
        file.write(json.dumps(sample(OTHER)))
    assert "may hold other results" in refused("refine a/poster.json")


def test_what_comes_through_a_pipe_may_be_another_input(tmp_path):
    def pipe(boxes, *arguments):
        command = [PROGRAM, *arguments, "/dev/stdin"]
        layout = json.dumps(sample(boxes)).encode()
        return subprocess.run(command, input=layout, cwd=tmp_path, capture_output=True).returncode

    for command in ("refine", "render"):
        assert [pipe(boxes, command) for boxes in (BOXES, BOXES, OTHER)] == [0, 0, 1]
    assert pipe(OTHER, "render", "-o", "stdin-boxes.png") == 0
    assert {path.name for path in tmp_path.iterdir()} == {"stdin-refined", "stdin-boxes.png"}


def test_the_rule_holds_without_extended_attributes(posters, tmp_path):
    with small_disk(16, "ramfs") as disk:

        def run(command, folder, output):
            arguments = [command, tmp_path / folder / "poster.json", "-o", disk.path / output]
            return subprocess.run([*disk.within, PROGRAM, *arguments], capture_output=True)

        for boxes in (BOXES, BOXES[:2]):
            write_lines(tmp_path / "a/poster.json", sample(boxes))
            for command, output in (("refine", "out"), ("render", "out.png")):
                assert run(command, "a", output).returncode == 0
                assert b"holds other results" in run(command, "b", output).stderr
        assert len(read_lines(disk.outside / "out/layouts.jsonl")[0]["elements"]) == 2
        with pytest.raises(OSError, match="not supported"):
            os.setxattr(disk.outside / "out.png", "user.any", b"")


def test_a_device_takes_any_inputs_results(posters, run):
    for name, boxes in (("a", BOXES), ("b", OTHER)):
        printed = run(f"dataset import {name} -o /dev/stdout").stdout
        assert json.loads(printed.splitlines()[0]) == sample(boxes)


@pytest.mark.parametrize(
    ("folder", "shards", "expected"),
    [(0o700, 0o644, 0o600), (0o755, 0o600, 0o600), (0o750, 0o644, 0o640), (0o755, 0o644, 0o644)],
)
def test_results_are_no_more_readable_than_their_store(
    played, run, tmp_path, request, folder, shards, expected
):
    # The folders above a store count too, and pytest's own is closed to others.
    store = Path(tempfile.mkdtemp(dir="/tmp"))
    request.addfinalizer(lambda: shutil.rmtree(store))
    shutil.copytree(played.store, store, dirs_exist_ok=True)
    (tmp_path / "layoutenv-store").symlink_to(store)
    usual = os.umask(0o022)
    request.addfinalizer(lambda: os.umask(usual))
    store.chmod(folder)
    for shard in store.glob("*.sqlite"):
        shard.chmod(shards)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/steps.csv").write_text("readable by all")
    run("export -o out/steps.csv")
    run("export --format chat -o out/chat.jsonl")
    run("report --examples 0 -o out/report.html")
    run("replay seen -o out/frames")
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert {path.parent.name for path in files} == {"out", "chat-images", "frames"}
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {expected}
