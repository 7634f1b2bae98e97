"""The stores of every release open whole, say what they said, and can be played on."""

import pytest
from fleet import Processes, wait_until
from frames import over_zeromq, replay
from matching import differences
from releases import RELEASES, STORE_KINDS, printed, query_store, run

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)

ROW_LABELS = ("agent", "task", "rules", "mode", "dataset", "split", "fork", "track")


def misprinted(recorded, store):
    now = {command: printed(command.split(), store) for command in recorded}
    old = dict(recorded)
    for command in recorded:
        if command.startswith("grade "):
            old[command], now[command] = comparable_grades(old[command], now[command])
    return differences(old, now)


def comparable_grades(old, now):
    """Both reports' rows by their labels. Release 1.0.0 took unfinished and repeated episodes for
    results, so of a row with any of those only the counts are compared."""

    def by_labels(report):
        rows = {str([row.get(label) for label in ROW_LABELS]): row for row in report["results"]}
        assert len(rows) == len(report["results"])
        return rows

    old, now = by_labels(old), by_labels(now)
    assert old.keys() == now.keys()
    for labels, row in old.items():
        if "repeated" not in row and (row["unfinished"] or now[labels]["repeated"]):
            old[labels] = {count: row[count] for count in ("episodes", "unfinished")}
    return old, now


def lasting_files(store):
    """Readers share an index of the log, which they rebuild after a crash."""
    return {path: path.read_bytes() for path in store.iterdir() if path.suffix != ".sqlite-shm"}


@pytest.mark.parametrize("kind", STORE_KINDS)
def test_a_fleet_repeats_every_reply_and_goes_on(release, kind, tmp_path, request):
    record = release.record(kind)
    postgres = request.getfixturevalue("postgres") if kind == "postgres" else None
    store = release.restore_database(postgres) if postgres else release.restore_folder(tmp_path)
    with Processes(tmp_path, store) as processes:
        processes.serve("--workers", 2, "--dataset", release.dataset, *release.upgrade_flags)
        wire = processes.wire()
        wire.await_workers(2)
        # This comes before any request is repeated, since a repeat would restore lost steps.
        assert misprinted(record["printed"], store) == []
        rows = {query: query_store(store, query, postgres) for query in record["queried"]}
        assert differences(record["queried"], rows) == []
        exchange = over_zeromq(wire)
        assert replay(record["played"], exchange) == []
        assert replay(record["continued"], exchange) == []
    assert misprinted(record["printed_afterwards"], store) == []


def test_commands_read_a_folder_as_it_was_left_and_change_nothing(release, tmp_path):
    store = release.restore_folder(tmp_path)
    before = lasting_files(store)
    assert misprinted(release.record("sqlite")["printed"], store) == []
    assert lasting_files(store) == before


def test_a_folder_is_backed_up_and_pruned(release, tmp_path):
    recorded = release.record("sqlite")["printed"]
    store = release.restore_folder(tmp_path)
    run("backup", tmp_path / "copy", "--store", store)
    assert misprinted(recorded, tmp_path / "copy") == []
    before = sum(path.stat().st_size for path in store.glob("shard-*"))
    run("prune", "--run", "long", "--yes", "--store", store)
    assert sum(path.stat().st_size for path in store.glob("shard-*")) < before
    run("verify", "--store", store)
    kept = [episode for episode in recorded["episodes --json"] if episode["run"] != "long"]
    assert misprinted({"episodes --json": kept}, store) == []


@pytest.mark.parametrize("kind", STORE_KINDS)
def test_retention_takes_what_has_ended_and_leaves_the_rest_whole(release, kind, tmp_path, request):
    episodes = release.record(kind)["printed"]["episodes --json"]
    postgres = request.getfixturevalue("postgres") if kind == "postgres" else None
    store = release.restore_database(postgres) if postgres else release.restore_folder(tmp_path)
    assert misprinted({"episodes --json": episodes}, store) == []
    in_play = [episode for episode in episodes if not episode["done"]]
    assert 0 < len(in_play) < len(episodes)
    with Processes(tmp_path, store) as processes:
        processes.serve("--workers", 1, "--retain-age", "1s")
        wire = processes.wire()
        wait_until(lambda: not wire.ok("episodes", done=True)["episodes"])
    assert misprinted({"episodes --json": in_play}, store) == []
    run("verify", "--store", store)
