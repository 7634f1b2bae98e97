"""Writes the fixtures of the program's version. scripts/write-fixtures runs this."""

import argparse
import lzma
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import conversations
import materials
from fleet import ROOT, Processes, kill, wait_until
from frames import PROTOCOLS, Recorder, talking, to_json
from postgres import Postgres
from releases import Release, printed, program_version, query_shard, query_store
from story import Story
from surface import surface

COMMANDS = [
    "verify --json",
    "episodes --json",
    "grade --json",
    "grade --json --rules classic --run released",
    "replay clumsy --json",
    "replay designer --json",
    "export --rows episodes",
    "export --run solved",
    "export --run released --notes --observations",
]
QUERIES = [
    """SELECT episode_id, created_at, run, agent, task, rules, mode, dataset, split, seed, parent,
              steps, threshold, initial_quality, final_quality, q_delta, ending, outcome
       FROM outcomes ORDER BY episode_id""",
    "SELECT * FROM trajectories WHERE run = 'released' ORDER BY episode_id, step",
]


def start_worker(processes, release, *flags):
    worker = processes.worker("--shards", 2, "--dataset", release.dataset, *flags)
    processes.wire().await_workers(1)
    return worker


def play_story(release, processes):
    """Leaves the store as a killed worker does."""
    processes.broker()
    worker = start_worker(processes, release)
    story = Story(processes.wire())
    story.tell_beginning()
    story.tell_tracks()
    story.tell_edits()
    story.tell_solved_episodes(processes.endpoint)
    story.begin_what_is_pruned()
    story.prune(processes.store)
    if isinstance(processes.store, Path):
        story.tell_long_episode()
    story.tell_chapter("after-the-checkpoint")
    worker.terminate()
    worker.wait()
    wait_until(lambda: not story.wire.ok("status")["workers"])
    # A fair server draws its test problems from a secret of the store.
    worker = start_worker(processes, release, "--no-oracles")
    story.tell_chapter("before-the-kill", split="test", track="language")
    kill(worker)
    return story


def check_depths(store):
    """There must be steps before a checkpoint, after it, and in each shard's log alone."""
    query = "SELECT (SELECT last FROM checkpoint) AS settled, max(key) AS last FROM steps"
    shards = sorted(store.glob("*.sqlite"))
    in_files = [query_shard(path, query, "immutable=1")[0] for path in shards]
    assert any(0 < row["settled"] < row["last"] for row in in_files), in_files
    for path, in_file in zip(shards, in_files, strict=True):
        assert in_file["last"] < query_shard(path, query)[0]["last"]
        assert query_shard(path, "SELECT 1 FROM episodes WHERE id LIKE 'fork-_'")


def write_record(release, kind, story, store, postgres):
    """Records what this version says about a restored store, and how it goes on with it."""
    record = {"played": story.frames}
    record["printed"] = {command: printed(command.split(), store) for command in COMMANDS}
    record["queried"] = {query: query_store(store, query, postgres) for query in QUERIES}
    with Processes(release.root, store) as processes:
        processes.serve("--workers", 1, "--dataset", release.dataset)
        sequel = Story(processes.wire())
        sequel.playing = story.playing
        sequel.tell_sequel()
    record["continued"] = sequel.frames
    record["printed_afterwards"] = {COMMANDS[0]: printed(COMMANDS[0].split(), store)}
    (release.folder / f"{kind}.json.xz").write_bytes(lzma.compress(to_json(record).encode()))


def write_sqlite(release, scratch):
    with Processes(scratch) as processes:
        story = play_story(release, processes)
    archive = release.folder / "sqlite.tar.xz"
    plain = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mtime=@0"]
    subprocess.run(["tar", "-cJf", archive, *plain, "-C", scratch, "store"], check=True)
    check_depths(processes.store)
    shutil.rmtree(processes.store)
    write_record(release, "sqlite", story, release.restore_folder(scratch), None)


def write_postgres(release, scratch, postgres):
    with Processes(scratch, postgres.create()) as processes:
        story = play_story(release, processes)
    flags = ["--schema=layoutenv", "--no-owner", "--no-privileges"]
    dump = postgres.tool("pg_dump", processes.store, *flags).decode()
    # Only the newest psql knows these two commands.
    dump = re.sub(r"^\\(un)?restrict .*\n", "", dump, flags=re.MULTILINE)
    (release.folder / "postgres.sql").write_text(dump)
    write_record(release, "postgres", story, release.restore_database(postgres), postgres)


def write_frames(release, scratch):
    for protocol in PROTOCOLS:
        with talking(protocol, release, scratch / protocol) as exchange:
            recorder = Recorder(exchange)
            getattr(conversations, protocol)(recorder)
        text = "".join(to_json(frame) + "\n" for frame in recorder.frames)
        assert str(release.root) not in text, "a reply names a path of this machine"
        (release.frames / f"{protocol}.jsonl").write_text(text)


def write_all(release):
    def scratch(name):
        (release.root / name).mkdir()
        return release.root / name

    release.folder.mkdir(parents=True)
    release.frames.mkdir(parents=True)
    materials.import_dataset(release.root / "source", release.dataset)
    write_sqlite(release, scratch("sqlite"))
    write_frames(release, scratch("frames"))
    with Postgres() as postgres:
        write_postgres(release, scratch("postgres"), postgres)
        lines = sorted(surface(scratch("surface"), postgres))
    (release.folder / "surface.txt").write_text("".join(f"{line}\n" for line in lines))


def refusal(release, replaced):
    """Why the fixtures must not be written, if there is a reason."""
    if not release.folder.exists() and not release.frames.exists():
        return None
    tags = ["git", "-C", release.root, "tag", "--list", release.version, f"v{release}"]
    if subprocess.run(tags, capture_output=True).stdout:
        return f"{release} is tagged, so its fixtures never change. Raise the version first"
    if replaced != release.version:
        return (
            f"{release} has fixtures, which never change once it is released. Raise the version "
            f"first, or, if nobody has {release} yet, add --replace {release}"
        )
    return None


def main():
    parser = argparse.ArgumentParser(prog="scripts/write-fixtures", description=__doc__)
    parser.add_argument("--replace", metavar="VERSION", help="write an unreleased version's anew")
    replaced = parser.parse_args().replace
    release = Release(program_version())
    if reason := refusal(release, replaced):
        sys.exit(reason)
    # Nothing is replaced until all is written.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Release(release.version, Path(scratch))
        write_all(draft)
        for source, target in ((draft.folder, release.folder), (draft.frames, release.frames)):
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree(source, target)
            print(f"wrote {target.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
