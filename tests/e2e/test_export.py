"""`export` as JSON Lines and CSV."""

import csv
import io
import json
import os
import pty
import re
import resource
import shutil
import signal
import sqlite3
import subprocess

import pytest
from fleet import PATIENCE, PROGRAM, wait_until
from played import FORMULA, INVALID, NOTE, play, play_texts
from played_tracks import ALIGN, STOP, play_tracks


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"))


@pytest.fixture
def export(played, layoutenv):
    def run(*flags):
        text = layoutenv("export", "--store", played.store, *flags).stdout
        return [json.loads(line) for line in text.split("\n")[:-1]]

    return run


def restored(cell):
    return re.sub(r"(^|[;\t\r\n])'", r"\1", cell)


def unseen(reply, with_brief=False):
    return {**reply["observation"], "image": None} | ({} if with_brief else {"brief": None})


def test_steps_are_what_the_agents_were_told(played, export):
    rows = export("--observations", "--notes")
    assert [(row["episode_id"], row["step"]) for row in rows] == [
        (name, step) for name, replies in played.replies.items() for step in range(1, len(replies))
    ]
    for row in rows:
        before, reply = played.replies[row["episode_id"]][row["step"] - 1 : row["step"] + 1]
        after = reply["observation"]
        assert row["observation"] == unseen(before, with_brief=row["step"] == 1)
        assert row["next_observation"] == unseen(reply)
        told = {**reply, **after, **after["metrics"]}
        for name in ("reward", "raw_reward", "terminated", "truncated", "action_error"):
            assert row[name] == told[name]
        for name in ("quality_score", *after["metrics"]):
            assert row[name] == told[name]
            assert isinstance(row[name], float)
        assert row["q_change"] == after["quality_score"] - before["observation"]["quality_score"]
    odd = [row for row in rows if row["episode_id"] == "odd"]
    assert [(row["action_index"], row["note"]) for row in odd] == [
        (1, None),
        (None, NOTE),
        (40, NOTE),
    ]
    assert INVALID.items() <= odd[1].items()


def test_episodes_have_their_grades_and_one_more_observation_than_actions(played, export):
    rows = export("--rows", "episodes", "--observations")
    assert [row["episode_id"] for row in rows] == list(played.replies)
    for row in rows:
        replies = played.replies[row["episode_id"]]
        assert played.grades[row["episode_id"]].items() <= {**row, "ok": True}.items()
        assert row["observations"] == [unseen(reply) for reply in replies]
        assert row["brief"] == replies[0]["observation"]["brief"]
        assert row["defects_left"] == replies[-1]["observation"]["defects"]
        assert row["rewards"] == [reply["reward"] for reply in replies[1:]]
        assert row["total_reward"] == pytest.approx(sum(row["rewards"]))
    assert [(row["actions"], row["invalid_actions"], row["fork_step"]) for row in rows[1:4]] == [
        ([3, 3, None, 0], 1, None),
        ([1, None, 40], 1, None),
        ([3, 3, 6], 0, 2),
    ]


def test_rows_have_tracks_lists_and_what_the_agent_was_not_shown(layoutenv, tmp_path):
    played = play_tracks(tmp_path)

    def rows(*flags):
        text = layoutenv("export", "--store", played.store, "--observations", *flags).stdout
        return [json.loads(line) for line in text.splitlines()]

    steps = rows("--run", "a", "--limit", 1)
    names = ("track", "action", "cx", "h", "target_id", "element_ids", "edits", "action_index")
    assert [[row[name] for name in names] for row in steps] == [
        ["language", "PLACE", 0.25, 0.125, None, None, None, None],
        ["language", "ALIGN", None, None, "canvas", [0, 2], None, None],
        ["language", "PLACE", None, 0.125, None, None, None, None],
        ["language", "LIST", None, None, None, None, [1, ALIGN, STOP], None],
    ]
    assert [bool(row["action_error"]) for row in steps] == [False, False, True, False]

    edits, hidden, *_ = rows("--rows", "episodes")
    assert edits["named_actions"][3]["edits"] == [1, ALIGN, STOP]
    assert (edits["defects"], edits["prompt_tokens"]) == (len(edits["defects_left"]), 4800)
    assert (hidden["track"], hidden["show"], hidden["done"]) == ("picture", [], False)
    assert "stay" in {rule["kind"] for rule in hidden["brief"]}
    assert hidden["defects_left"]
    assert played.replies["hidden"][1]["observation"]["elements"][1]["cx"] is None
    assert hidden["observations"][1]["elements"][1]["cx"] == 0.25


def test_episodes_and_steps_can_be_chosen(export):
    def chosen(*flags):
        return [(row["episode_id"], row["step"]) for row in export(*flags)]

    everything = set(chosen())
    assert everything - set(chosen("--copied", "skip")) == {("fork", 1), ("fork", 2)}
    assert everything - set(chosen("--invalid", "skip")) == {("bad", 3), ("odd", 2)}
    assert {name for name, _ in chosen("--outcome", "success")} == {"good", "odd"}
    assert {name for name, _ in chosen("--limit", 2)} == {"good", "bad"}


@pytest.mark.parametrize("rows", ["steps", "episodes"])
def test_csv_has_the_same_values_and_no_formula(played, export, layoutenv, tmp_path, rows):
    flags = ("--rows", rows, "--observations", "--notes")
    layoutenv("export", "--store", played.store, *flags, "-o", "new/table.CSV")
    text = (tmp_path / "new/table.CSV").read_bytes().decode()
    table = list(csv.DictReader(io.StringIO(text, newline="")))
    for cells, row in zip(table, export(*flags), strict=True):
        assert list(cells) == list(row)
        for cell, value in zip(cells.values(), row.values(), strict=True):
            if isinstance(value, str):
                assert not cell.startswith(("=", "+", "-", "@", "\t", "\r"))
                assert restored(cell) == value
            else:
                assert json.loads(cell or "null") == value
    assert {"'" + FORMULA, "'-1"} <= {cell for cells in table for cell in cells.values()}


def test_csv_has_no_formula_whatever_it_is_split_at(layoutenv, tmp_path):
    store, texts = play_texts(tmp_path)
    layoutenv("export", "--store", store, "--notes", "-o", "table.csv")
    text = (tmp_path / "table.csv").read_bytes().decode()
    table = list(csv.DictReader(io.StringIO(text, newline="")))
    assert [restored(row["action"]) for row in table] == texts
    assert [json.loads(row["note"]) for row in table] == [[text] for text in texts]
    for delimiter in ";\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        cells = [cell for row in rows for cell in row]
        for cell in [*cells, *re.split(f"[{delimiter}\r\n]", text)]:
            assert not cell.lstrip(' "').startswith(tuple("=+-@\uff1d"))


def test_postgresql_gives_the_same_rows(export, postgres, layoutenv, tmp_path):
    store = play(tmp_path, postgres.create()).store
    flags = ("--observations", "--notes")
    lines = layoutenv("export", "--store", store, *flags).stdout.split("\n")[:-1]

    def in_order(rows):
        """Leaves out the seed, which the server draws for a user's sample."""
        return sorted(json.dumps({**row, "seed": None}) for row in rows)

    assert in_order(map(json.loads, lines)) == in_order(export(*flags))


def test_a_terminal_gets_no_control_characters(played):
    screen, terminal = pty.openpty()
    command = [PROGRAM, "export", "--store", played.store, "--format=csv", "--run=-1"]
    subprocess.run(command, stdout=terminal, check=True, timeout=PATIENCE)
    shown = b""
    while shown.count(b"\n") < 4:
        shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert r"\x1b[2J" in shown.decode()
    assert shown.decode().replace("\r\n", "").isprintable()


def test_a_closed_pipe_is_no_failure_and_a_full_disk_is(played):
    command = [PROGRAM, "export", "--store", played.store]
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
    with open("/dev/full", "wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert b"No space left" in done.stderr


def test_a_failed_export_leaves_the_old_file(played, tmp_path):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    target = tmp_path / "steps.jsonl"
    target.write_text("old")
    command = [PROGRAM, "export", "--store", played.store, "--observations", "-o", target]
    done = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"cannot write {target}" in done.stderr
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


def test_an_interrupted_export_leaves_no_file(played, tmp_path):
    store, output = tmp_path / "store", tmp_path / "output"
    shutil.copytree(played.store, store)
    with sqlite3.connect(max(store.glob("*.sqlite"), key=os.path.getsize)) as shard:
        shard.execute("UPDATE episodes SET checksum = 0")
    shard.close()
    # Naming the damage in a full pipe holds the program in mid-export.
    reading, writing = os.pipe2(os.O_NONBLOCK)
    filled = os.write(writing, bytes(1 << 22))
    os.set_blocking(reading, True)
    os.set_blocking(writing, True)
    command = [PROGRAM, "export", "--store", store, "-o", output / "steps.csv"]
    with subprocess.Popen(command, stderr=writing) as process, open(reading, "rb") as errors:
        os.close(writing)
        wait_until(lambda: list(output.glob(".*.partial")))
        process.terminate()
        assert b"interrupted" in errors.read()[filled:]
    assert process.returncode == 1
    assert not output.exists()


def test_a_damaged_shard_is_named_and_the_rest_is_written(played, export, layoutenv, tmp_path):
    store = shutil.copytree(played.store, tmp_path / "store")
    for path in sorted(store.glob("*.sqlite"), reverse=True):
        with sqlite3.connect(path) as shard:
            lost = {name for (name,) in shard.execute("SELECT id FROM episodes")}
        shard.close()
        if lost:
            break
    path.write_bytes(b"not a database" * 100)
    done = layoutenv("export", "--store", store, "--rows", "episodes", status=3)
    assert path.name in done.stderr
    kept = [row for row in export("--rows", "episodes") if row["episode_id"] not in lost]
    assert kept
    assert [json.loads(line) for line in done.stdout.splitlines()] == kept


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["-o", "steps.parquet"], "to_parquet"),
        (["-o", "steps.csv.gz"], "plain text"),
        (["--format", "chat", "--notes"], "not for chat"),
        (["--reasoning"], "need --format chat"),
        (["--rows", "episodes", "--invalid", "skip"], "--rows steps"),
    ],
)
def test_mistakes_are_named(played, layoutenv, flags, words):
    assert words in layoutenv("export", "--store", played.store, *flags, status=2).stderr


def test_chats_with_pictures_need_a_folder(played, layoutenv):
    flags = ("--store", played.store, "--format", "chat", "--task", "easy")
    assert "--images" in layoutenv("export", *flags, status=1).stderr


@pytest.mark.parametrize("command", ["export", "report"])
def test_a_shard_is_never_replaced(played, layoutenv, command):
    shard = next(played.store.glob("*.sqlite"))
    for output in (shard, f"{shard}-journal"):
        done = layoutenv(command, "--store", played.store, "-o", output, status=1)
        assert "lies in the store" in done.stderr
