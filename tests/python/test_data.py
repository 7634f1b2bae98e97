"""`layoutenv.data`, judged by stock pandas, Arrow and Minari."""

import csv
import gzip
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

import gymnasium
import minari
import numpy as np
import pandas as pd
import pytest
from fleet import PROGRAM, ROOT
from layoutenv import Fleet, SyncLayoutEnv, data
from layoutenv.data import _minari
from layoutenv.data._columns import USUAL_JSON
from played import FORMULA, INVALID, NOTE, SEED, play, play_texts
from played_tracks import ALIGN, STOP, play_tracks


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"))


@pytest.fixture(autouse=True)
def datasets(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))


def export(store, path, *flags):
    subprocess.run([PROGRAM, "export", "--store", store, "-o", path, *flags], check=True)
    return path


def test_a_store_loads_with_its_text_and_numbers_unchanged(played):
    steps = data.steps(played.store, run="-1")
    replies = played.replies["odd"][1:]
    assert list(steps.reward) == [reply["reward"] for reply in replies]
    assert list(steps.agent) == [FORMULA] * 3
    assert steps.loc[1, list(INVALID)].to_dict() == INVALID
    assert steps.action_index.dtype == "Int64"
    assert list(steps.action_index.isna()) == [False, True, False]

    full = data.steps(played.store, run="-1", notes=True, observations=True)
    assert list(full.note) == [None, NOTE, NOTE]
    assert list(full.next_observation) == [reply["observation"] for reply in replies]

    tomorrow = datetime.now(timezone.utc) + timedelta(days=1)
    episodes = data.episodes(played.store, until=tomorrow).set_index("episode_id")
    assert episodes.q_delta.to_dict() == {name: g["q_delta"] for name, g in played.grades.items()}
    assert episodes.created_at["good"].value == played.grades["good"]["created_at"] * 10**6
    nothing = data.episodes(played.store, since=tomorrow.date() + timedelta(days=1))
    assert (len(nothing), set(nothing)) == (0, {"episode_id", *episodes})


@pytest.mark.parametrize("rows", ["steps", "episodes"])
def test_files_and_parquet_agree_with_the_store(played, tmp_path, rows):
    load = getattr(data, rows)
    expected = load(played.store, observations=True, notes=True)
    for name in ("table.csv", "table.jsonl"):
        path = export(played.store, tmp_path / name, "--rows", rows, "--observations", "--notes")
        pd.testing.assert_frame_equal(load(path), expected)
        # As Windows saves it, and compressed.
        saved = tmp_path / f"{name}.gz"
        saved.write_bytes(
            gzip.compress(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        )
        pd.testing.assert_frame_equal(load(saved), expected)

    plain = load(played.store)
    pd.testing.assert_frame_equal(plain, expected[list(plain)])
    assert data.to_parquet(played.store, tmp_path / "t.parquet", rows=rows) == len(plain)
    written = pd.read_parquet(tmp_path / "t.parquet")
    for name in set(USUAL_JSON) & set(written):
        values = [None if pd.isna(text) else json.loads(text) for text in written[name]]
        written[name] = pd.Series(values, dtype=object)
    pd.testing.assert_frame_equal(written, plain, check_dtype=False)


def test_lists_and_briefs_have_typed_columns_and_no_place_in_minari(tmp_path):
    store = play_tracks(tmp_path).store
    for rows in ("steps", "episodes"):
        load = getattr(data, rows)
        from_lines = load(export(store, tmp_path / f"{rows}.jsonl", "--rows", rows))
        pd.testing.assert_frame_equal(load(store), from_lines)
        assert data.to_parquet(store, tmp_path / f"{rows}.parquet", rows=rows) == len(from_lines)
    steps, episodes = data.steps(store), data.episodes(store)
    assert (steps.cx[0], steps.target_id[1], steps.edits[3]) == (0.25, "canvas", [1, ALIGN, STOP])
    assert list(episodes.defects) == [len(defects) for defects in episodes.defects_left]
    assert episodes.brief[0][0]["text"]

    with pytest.raises(data.ExportError, match="step 1 of episode 'edits' has no flat index"):
        data.to_minari(store, "lists-v0")
    assert minari.list_local_datasets() == {}


def test_guarded_texts_come_back_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr("layoutenv.data._tables._BATCH_BYTES", 10_000)
    store, texts = play_texts(tmp_path)
    assert list(data.steps(store).action) == texts
    for name in ("steps.csv", "steps.jsonl"):
        steps = data.steps(export(store, tmp_path / name, "--notes"))
        assert (list(steps.action), list(steps.note)) == (texts, [[text] for text in texts])


@pytest.mark.parametrize("name", ["steps.csv", "steps.jsonl"])
def test_parquet_holds_little_of_a_large_export(tmp_path, name):
    note = "n" * 500_000
    with (tmp_path / name).open("w") as file:
        if name.endswith(".csv"):
            file.write("episode_id,step,note\n")
            file.writelines(f'e,{n},"""{note}"""\n' for n in range(200))
        else:
            file.writelines(
                f'{{"episode_id":"e","step":{n},"note":"{note}"}}\n' for n in range(200)
            )
    script = f"""if True:
        import pyarrow
        from layoutenv import data
        rows = data.to_parquet({str(tmp_path / name)!r}, {str(tmp_path / "t.parquet")!r})
        print(rows, pyarrow.default_memory_pool().max_memory())"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "clients/python")
    rows, peak = map(int, printed.split())
    assert rows == 200
    assert peak < 60e6
    (tmp_path / name).unlink()


@pytest.mark.parametrize("zone", ["EAST-9", "WEST+9"])
def test_a_datetime_without_a_zone_is_local(played, zone):
    hour = timedelta(hours=1)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            now = datetime.now()
            found = data.episodes(played.store, since=now - hour, until=now + hour)
    finally:
        time.tzset()
    assert len(found) == len(played.replies)


def test_csv_that_other_programs_have_saved_again(played, tmp_path):
    path = export(played.store, tmp_path / "steps.csv", "--run=r")
    expected = data.steps(path)
    pd.read_csv(path).to_csv(path, quoting=csv.QUOTE_ALL)
    commas = "," * len(expected.columns)
    path.write_text(f"{path.read_text()}{commas}\n")
    pd.testing.assert_frame_equal(data.steps(path), expected)
    path.write_text(f"{path.read_text()},Total{commas[1:]}\n")
    with pytest.raises(data.ExportError, match="row of totals"):
        data.steps(path)


def test_bad_sources_are_named_and_leave_no_file(played, tmp_path):
    lines = export(played.store, tmp_path / "steps.jsonl").read_text()
    table = export(played.store, tmp_path / "steps.csv").read_text()
    (tmp_path / "cut.jsonl").write_text(lines[:-20])
    (tmp_path / "cut.csv").write_text(table[:-60])
    (tmp_path / "semicolons.csv").write_text(table.replace(",", ";"))
    (tmp_path / "empty").mkdir()
    (tmp_path / "out").mkdir()
    for source, options, words in [
        ("cut.jsonl", {}, r"line \d+, is not JSON"),
        ("cut.csv", {}, "Expected .* columns"),
        ("semicolons.csv", {}, "CSV with commas"),
        ("steps.csv", {"rows": "episodes"}, "a row for each of its steps"),
        ("steps.csv", {"run": "r"}, "only from a store"),
        ("nowhere", {}, "no store or export"),
        ("empty", {}, "no store"),
        (played.store, {"task": "simple"}, "not one of easy"),
    ]:
        with pytest.raises(data.ExportError, match=words):
            data.to_parquet(tmp_path / source, tmp_path / "out/t.parquet", **options)
    assert list((tmp_path / "out").iterdir()) == []
    with pytest.raises(TypeError, match="'output' is not a filter"):
        data.steps(played.store, output="x")


def test_damage_is_a_warning_and_the_rest_loads(played, tmp_path):
    store = shutil.copytree(played.store, tmp_path / "store")
    shard = max(store.glob("*.sqlite"))
    shard.write_bytes(b"not a database" * 100)
    with pytest.warns(data.DamagedStoreWarning, match=shard.name):
        assert set() < set(data.episodes(store).episode_id) <= set(played.replies)


def files_in(folder):
    """Reading a store may add to its logs and their indexes, so those are left out."""
    files = (path for path in folder.rglob("*") if not path.name.endswith(("-wal", "-shm")))
    return {path: path.read_bytes() for path in files if path.is_file()}


def test_parquet_replaces_no_input_store_or_other_results(played, tmp_path):
    copy = shutil.copytree(played.store, tmp_path / "copy")
    table = export(played.store, tmp_path / "steps.csv")
    (tmp_path / "link").symlink_to(table)
    (tmp_path / "inside").symlink_to(copy)
    shutil.copy(copy / "shard-000.sqlite", tmp_path / "saved")
    rows = data.to_parquet(played.store, tmp_path / "r.parquet", run="r")
    before = files_in(tmp_path)
    for source, output, options, words in [
        (table, "steps.csv", {}, "no Parquet file"),
        (table, "link", {}, "no Parquet file"),
        (table, "saved", {}, "no Parquet file"),
        (table, "copy", {}, "no Parquet file"),
        (copy, "copy/shard-000.sqlite", {}, "lies in the store"),
        (played.store, "inside/steps.parquet", {}, "lies in the store"),
        (played.store, "shard-000.sqlite-wal", {}, "named like a file of a store"),
        (copy, "r.parquet", {"run": "r"}, "results of another source"),
        (played.store, "r.parquet", {"run": "-1"}, "results of another run"),
        (played.store, "r.parquet", {"agent": "typo"}, "no such steps"),
        (played.store, "new.parquet", {"run": "typo", "rows": "episodes"}, "no such episodes"),
    ]:
        with pytest.raises(data.ExportError, match=words):
            data.to_parquet(source, tmp_path / output, **options)
    assert files_in(tmp_path) == before

    # Its own earlier results are replaced, and so is an empty file.
    (tmp_path / "empty").touch()
    for output in ("r.parquet", "empty"):
        assert data.to_parquet(played.store, tmp_path / output, run="r") == rows
        assert len(pd.read_parquet(tmp_path / output)) == rows


def roll_out(env, seed, actions, options=None):
    observation, info = env.reset(seed=seed, options=options)
    return [(observation, None, False, False, info), *map(env.step, actions)]


def assert_same(episode, rollout):
    observations, rewards, terminations, truncations, infos = zip(*rollout, strict=True)
    assert len(episode.actions) == len(observations) - 1
    for ours, theirs in ((episode.observations, observations), (episode.infos, infos)):
        assert ours.keys() == theirs[0].keys()
        for name, column in ours.items():
            np.testing.assert_array_equal(column, np.array([t[name] for t in theirs]), strict=True)
    assert list(episode.rewards) == list(rewards[1:])
    assert list(episode.terminations) == list(terminations[1:])
    assert list(episode.truncations) == [*truncations[1:-1], not terminations[-1]]


def test_minari_has_what_the_gymnasium_env_gave(tmp_path):
    store = tmp_path / "store"
    plays = [
        ([3, 40, 28, 0], {}),
        ([5, 36], {}),  # Unfinished.
        ([9, 248, 7], {"max_steps": 3, "rules": "classic"}),
        ([9, 7], {"max_steps": 2, "terminal_bonus": False}),
        ([2, 31], {"task": "medium", "mode": "vlm"}),
    ]
    with (
        Fleet(store=store, workers=1) as fleet,
        gymnasium.make("LayoutEnv-v1", endpoint=fleet, max_elements=8) as env,
    ):
        rollouts = [roll_out(env, seed, *play) for seed, play in enumerate(plays)]
        env.reset()  # This episode gets no step.

    data.to_minari(store, "layoutenv/mixed-v0", max_elements=8)
    path = export(store, tmp_path / "episodes.jsonl", "--rows=episodes", "--observations")
    data.to_minari(path, "layoutenv/file-v0", max_elements=8, metadata={"algorithm_name": "list"})
    for name in ("layoutenv/mixed-v0", "layoutenv/file-v0"):
        dataset = minari.load_dataset(name)
        assert (dataset.total_episodes, dataset.total_steps) == (5, 13)
        assert dataset.observation_space == env.observation_space
        assert dataset.action_space == env.action_space
        labels = dataset.storage.get_episode_metadata(range(5))
        for episode, label in zip(dataset, list(labels), strict=True):
            assert list(episode.actions) == plays[label["seed"]][0]
            assert_same(episode, rollouts[label["seed"]])
    with pytest.raises(ValueError, match="exists"):
        data.to_minari(store, "layoutenv/mixed-v0")
    assert minari.load_dataset("layoutenv/mixed-v0").total_episodes == 5


def test_minari_has_the_defects_and_hides_what_the_gymnasium_env_hid(tmp_path):
    store = tmp_path / "store"
    plays = [
        ([3, 40, 28, 0], {"track": "discrete", "mode": "vlm"}),
        ([5, 36, 0], {"task": "repair"}),
        ([5, 36], {"task": "repair"}),
        ([9, 7, 0], {"show": ["defects", "score"]}),
    ]
    with Fleet(store=store, workers=1) as fleet:
        with gymnasium.make("LayoutEnv-v2", endpoint=fleet, max_elements=20, scaled=False) as env:
            rollouts = [roll_out(env, seed, *play) for seed, play in enumerate(plays)]
        with gymnasium.make("LayoutEnv-v1", endpoint=fleet) as older:
            roll_out(older, 0, [0])
    with pytest.raises(data.ExportError, match="played_under"):
        data.to_minari(store, "both-v0")
    dataset = data.to_minari(store, "new-v0", max_elements=20, played_under="standard-v2")
    assert (dataset.observation_space, dataset.env_spec.id) == (
        env.observation_space,
        "LayoutEnv-v2",
    )
    for episode, label in zip(dataset, dataset.storage.get_episode_metadata(range(4)), strict=True):
        assert_same(episode, rollouts[label["seed"]])


def test_minaris_recovered_env_repeats_an_episode_with_an_invalid_action(played):
    dataset = data.to_minari(played.store, "bad-v0", run="r", outcome="failure")
    (episode,) = dataset
    assert all(action in dataset.action_space for action in episode.actions)
    with dataset.recover_environment() as env:
        assert_same(episode, roll_out(env, SEED, episode.actions))


def test_minari_keeps_nothing_of_a_failed_dataset(played, tmp_path):
    for options, words in [
        ({"max_elements": 2, "run": "r"}, "max_elements is 2"),
        ({"max_elements": 2, "run": "-1"}, "give max_elements=3"),
        ({"run": "nobody"}, "no such episode"),
    ]:
        with pytest.raises(ValueError, match=words):
            data.to_minari(played.store, "failed-v0", **options)
    path = export(played.store, tmp_path / "episodes.jsonl", "--rows=episodes", "--run=r")
    with pytest.raises(data.ExportError, match="--observations"):
        data.to_minari(path, "failed-v0")
    assert minari.list_local_datasets() == {}


def test_minari_spares_a_store_and_a_dataset_that_appears_meanwhile(played, tmp_path, monkeypatch):
    survey = _minari._survey

    def slow_survey(rows):
        monkeypatch.setattr(_minari, "_survey", survey)
        data.to_minari(played.store, "raced-v0", run="r", outcome="failure")
        return survey(rows)

    monkeypatch.setattr(_minari, "_survey", slow_survey)
    with pytest.raises(ValueError, match="exists"):
        data.to_minari(played.store, "raced-v0", run="r")
    assert minari.load_dataset("raced-v0").total_episodes == 1

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(shutil.copytree(played.store, tmp_path / "s")))
    with pytest.raises(data.ExportError, match="lies in the store"):
        data.to_minari(played.store, "layoutenv/inside-v0")


@pytest.mark.parametrize(
    ("folder", "files"), [(0o700, 0o644), (0o755, 0o600), (0o750, 0o644), (0o755, 0o644)]
)
def test_results_are_as_private_as_the_programs_exports(played, tmp_path, request, folder, files):
    usual = os.umask(0o022)
    request.addfinalizer(lambda: os.umask(usual))
    # pytest's own folders are closed to others, which would decide every case.
    parent = Path(tempfile.mkdtemp(dir="/tmp"))
    request.addfinalizer(lambda: shutil.rmtree(parent))
    parent.chmod(0o755)
    store = shutil.copytree(played.store, parent / "store")
    store.chmod(folder)
    for shard in store.glob("*.sqlite"):
        shard.chmod(files)
    flags = ("--rows=episodes", "--observations", "--run=r")
    exported = export(store, parent / "episodes.jsonl", *flags)
    for name, source in {"store": store, "file": exported}.items():
        data.to_parquet(source, tmp_path / f"{name}.parquet", rows="episodes")
        data.to_minari(source, f"{name}-v0", run="r" if source == store else None)
        written = [tmp_path / f"{name}.parquet", *(tmp_path / f"minari/{name}-v0/data").iterdir()]
        assert len(written) > 2
        modes = {stat.S_IMODE(path.stat().st_mode) for path in [exported, *written]}
        assert modes == {folder & files}


def test_an_unfinished_episode_is_no_success_in_minari(tmp_path):
    with Fleet(store=tmp_path / "store", workers=1) as fleet, SyncLayoutEnv(fleet.endpoint) as env:
        for ends in (True, False):
            env.reset(task="easy", seed=SEED, episode_id=f"ends-{ends}")
            while (quality := env.lookahead()).index(max(quality)) != 0:
                env.step(quality.index(max(quality)))
            if ends:
                env.step(0)
    storage = data.to_minari(tmp_path / "store", "open-v0").storage
    successes = {row["episode_id"]: row["success"] for row in storage.get_episode_metadata([0, 1])}
    assert successes == {"ends-True": True, "ends-False": False}


def test_several_values_of_a_filter_are_refused(played):
    with pytest.raises(TypeError, match="run takes one value, not a list"):
        data.episodes(played.store, run=["r", "-1"])
