import asyncio
import contextlib
import gc
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import layoutenv
import pytest
from fleet import ANY_PORT, PATIENCE, PROGRAM, wait_until
from layoutenv import Fleet, FleetError, LayoutEnv, SyncLayoutEnv


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where private fleets keep their stores."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_local_stops_its_fleet_and_leaves_nothing(scratch):
    async def main():
        async with LayoutEnv.local(rules="classic") as env:
            assert (await env.reset()).rules == "classic-v1"
            assert list(scratch.iterdir())
            async with await env.fork() as child:
                await child.step(1)
            survivor = await env.fork()
        await env.close()
        with pytest.raises(FleetError, match="closed"):
            await survivor.step(1)
        return env._fleet.pid

    assert not is_running(asyncio.run(main()))
    assert not list(scratch.iterdir())


def test_a_forgotten_fleet_lasts_as_long_as_its_forks(scratch):
    env = LayoutEnv.local().sync()
    env.reset()
    child, pid = env.fork(), env._fleet.pid
    del env
    gc.collect()
    assert child.step(1).observation.step == 1
    del child
    gc.collect()
    assert not is_running(pid)
    assert not list(scratch.iterdir())


def test_a_named_store_is_kept(tmp_path):
    with SyncLayoutEnv.local(store=tmp_path / "kept") as env:
        env.reset(episode_id="kept")
        env.step(1)
    with SyncLayoutEnv.local(store=tmp_path / "kept", arguments=["--no-oracles"]) as env:
        assert env.resume("kept").observation.step == 1
        with pytest.raises(layoutenv.ForbiddenError, match="no-oracles"):
            env.lookahead()


TRAINER = """
import ctypes, os, signal, sys
import layoutenv

env = layoutenv.SyncLayoutEnv.{start}
if {fork} == 0:
    os.read(0, 1)
    os._exit(0)
print(getattr(env._fleet, "pid", 0), flush=True)
{ending}
"""
KILL = "os.kill(os.getpid(), signal.SIGKILL)"
PACKAGES = Path(layoutenv.__file__).parents[1]


@contextlib.contextmanager
def trainer(folder, start="local()", fork="None", ending=KILL, **variables):
    """Gives its fleet's process id. Until the block ends it is not reaped, and its helper runs."""
    variables = {"PYTHONPATH": str(PACKAGES), "TMPDIR": str(folder)} | variables
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    script = TRAINER.format(start=start, fork=fork, ending=ending)
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", script]
    with subprocess.Popen(
        command, env=os.environ | variables, start_new_session=True, **pipes
    ) as process:
        yield int(process.stdout.readline())
        assert process.communicate(timeout=PATIENCE)[1] == b""


@pytest.mark.parametrize(
    ("fork", "ending"),
    [
        ("None", "pass"),
        ("None", KILL),
        ("None", "os.killpg(0, signal.SIGKILL)"),
        ("None", "os.execvp('cat', ['cat'])"),
        ("os.fork()", "pass"),
        ("os.fork()", KILL),
        ("ctypes.PyDLL(None).fork()", KILL),
    ],
)
def test_the_fleet_and_its_store_end_with_python(tmp_path, fork, ending):
    with trainer(tmp_path, fork=fork, ending=ending) as pid:
        wait_until(lambda: not is_running(pid) and not list(tmp_path.iterdir()))


def test_a_zipped_package_runs_a_fleet_and_cleans_up(tmp_path, tmp_path_factory):
    archive = shutil.make_archive(
        tmp_path_factory.mktemp("zip") / "p", "zip", PACKAGES, "layoutenv"
    )
    with trainer(tmp_path, PYTHONPATH=archive) as pid:
        wait_until(lambda: not is_running(pid) and not list(tmp_path.iterdir()))


def test_a_named_store_outlasts_a_killed_python(tmp_path):
    with trainer(
        tmp_path, f"local(store={str(tmp_path / 'kept')!r}); env.reset(episode_id='kept')"
    ):
        wait_until(lambda: [path.name for path in tmp_path.iterdir()] == ["kept"])
    with SyncLayoutEnv.local(store=tmp_path / "kept") as env:
        assert env.resume("kept").step_count == 0


def test_a_killed_python_has_its_container_removed(tmp_path, parts):
    parts.serve(http=ANY_PORT)
    calls, docker = tmp_path / "calls", tmp_path / "docker"
    docker.write_text(f"""#!/bin/sh
echo "$@" >> {calls}
case $1 in inspect) echo true ;; port) echo {parts.url.removeprefix("http://")} ;; esac
""")
    docker.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    with trainer(tmp_path, "from_docker_image('image')", fork="os.fork()", PATH=path):
        name = re.search(r"--name=(\S+)", calls.read_text())[1]
        wait_until(lambda: f"rm --force --volumes {name}" in calls.read_text())


def test_a_dead_fleet_is_reported_at_once():
    with Fleet() as fleet:
        os.kill(fleet.pid, signal.SIGKILL)
        wait_until(lambda: fleet._process.poll() is not None)
        with pytest.raises(FleetError, match="status -9"):
            SyncLayoutEnv(fleet).reset()


def test_failures_to_start_name_their_cause(scratch, monkeypatch):
    with pytest.raises(FleetError, match=r"absent\.json"):
        Fleet(datasets=scratch / "absent.json")
    assert not list(scratch.iterdir())

    monkeypatch.setenv("PATH", str(PROGRAM.parent))
    monkeypatch.setenv("LAYOUTENV_PROGRAM", str(scratch / "absent"))
    with pytest.raises(FleetError, match="cannot find the program"):
        Fleet()
    monkeypatch.delenv("LAYOUTENV_PROGRAM")
    assert layoutenv.find_program() == str(PROGRAM)


def test_closed_environments_keep_no_descriptors(endpoint):
    def descriptors():
        return len(os.listdir("/proc/self/fd"))

    async def play():
        async with LayoutEnv(endpoint) as env:
            await env.reset()

    asyncio.run(play())
    gc.collect()
    before = descriptors()
    for _ in range(20):
        asyncio.run(play())
        with SyncLayoutEnv(endpoint) as env:
            env.reset()
    wait_until(lambda: descriptors() <= before)


def test_other_servers_variables_do_not_reach_it(monkeypatch, tmp_path):
    settings = {"WORKERS": "many", "RULES": "classic", "HEALTH_FILE": str(tmp_path / "health")}
    for name, value in settings.items():
        monkeypatch.setenv(f"LAYOUTENV_{name}", value)
    with Fleet(store=tmp_path / "s3cret") as fleet, SyncLayoutEnv(fleet) as env:
        assert env.reset().rules == "standard-v2"
        # The store may be a URL with a password.
        assert b"s3cret" not in Path(f"/proc/{fleet.pid}/cmdline").read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["s3cret"]
    with pytest.raises(TypeError, match=r"such as \['--no-oracles'\]"):
        Fleet(arguments="--no-oracles")
