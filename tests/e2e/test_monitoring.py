"""Metrics, `status`, health checks and JSON logs, against traffic whose numbers are known."""

import json
import os
import re
import resource
import signal
import struct
import subprocess
import urllib.request
from datetime import UTC, datetime

import pytest
from fleet import (
    ANY_PORT,
    PATIENCE,
    PROGRAM,
    ROOT,
    Processes,
    Wire,
    children,
    free_endpoint,
    kill,
    wait_until,
)
from prometheus_client.parser import text_string_to_metric_families
from web import Socket

MANUAL = (ROOT / "docs/deployment.md").read_text()


class Scrape:
    def __init__(self, url):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(url + "/metrics", timeout=PATIENCE) as response:
            assert response.headers["Content-Type"].startswith("text/plain; version=0.0.4")
            self.text = response.read().decode()
        families = text_string_to_metric_families(self.text)
        self.samples = [sample for family in families for sample in family.samples]

    def by(self, label, name):
        """The series that are not 0."""
        return {s.labels[label]: s.value for s in self._named(name) if s.value}

    def __call__(self, name, **labels):
        (value,) = [s.value for s in self._named(name) if labels.items() <= s.labels.items()]
        return value

    def _named(self, name):
        return [sample for sample in self.samples if sample.name == f"layoutenv_{name}"]


def step(episode, number, action=1):
    return {"episode_id": episode, "step": number, "action": action}


def rows(steps, actions):
    ids = [f"rows:{row}" for row in range(len(steps))]
    pack = struct.Struct(f"<{len(steps)}i").pack
    return {"episode_ids": ids, "steps": pack(*steps), "actions": pack(*actions)}


def is_healthy(file):
    done = subprocess.run([PROGRAM, "health", "--health-file", file], capture_output=True)
    return done.returncode == 0


def test_metrics_count_known_traffic(processes):
    processes.serve("--workers", 2, http=ANY_PORT)
    wire = processes.wire()
    wire.await_workers(2)
    # No shard is moving, so no cache is dropped.
    wait_until(lambda: [len(w["shards"]) for w in wire.ok("status")["workers"]] == [2, 2])
    before = Scrape(processes.url)
    for _ in range(2):  # The second time, all are repeats.
        wire.ok("reset", episode_id="secret", run="secret")
        wire.ok("step", **step("secret", 0))
        parts = [{"op": "step", "id": "x" * 40, **step("secret", n)} for n in (1, 2, 9)]
        wire.ok("batch", requests=[*parts, {"op": "secret"}])
        wire.ok("packed", **rows([-1, -1, -1], [0, 0, 0]))
        wire.ok("packed", **rows([0, 0, 0, 0], [1, 1, 0, 1]))
        wire.ok("fork", episode_id="secret", new_episode_id="secret:fork")
    wire.ok("lookahead", episode_id="secret")
    wire.error("step", **step("secret", 0, action=2))
    assert not wire.raw(b"\xc1")["ok"]

    metrics = Scrape(processes.url)
    assert metrics("steps_total", broker=processes.endpoint) == 6
    assert (metrics("episodes_started_total"), metrics("episodes_finished_total")) == (5, 1)
    errors = {"out_of_order": 2, "bad_request": 3, "not_found": 2, "conflict": 1}
    assert metrics.by("code", "errors_total") == errors
    requests = metrics.by("op", "request_duration_seconds_count")
    del requests["info"], requests["status"]
    assert requests == {"reset": 2, "step": 9, "batch": 2, "packed": 4, "fork": 2, "lookahead": 1}
    assert metrics("request_duration_seconds_bucket", op="step", le="+Inf") == 9
    assert metrics("request_duration_seconds_sum", op="step") > 0
    assert metrics("commit_rows_sum") == 6 + 5
    assert metrics("commit_rows_count") == metrics("commit_duration_seconds_count") in (6, 7)
    assert metrics("commit_duration_seconds_sum") > 0
    assert (metrics("workers"), metrics("shards"), metrics("shards_served")) == (2, 4, 4)
    assert metrics("requests_queued") == metrics("requests_in_flight") == 0

    assert "secret" not in metrics.text
    assert [s[:2] for s in metrics.samples] == [s[:2] for s in before.samples]
    table = re.findall(r"^\| (counter|gauge|histogram) \|(.*)", MANUAL, re.MULTILINE)
    documented = [(f"layoutenv_{n}", kind) for kind, row in table for n in re.findall(r"\w+", row)]
    assert sorted(documented) == sorted(re.findall(r"# TYPE (\w+) (\w+)", metrics.text))

    with Socket(processes.url) as socket:
        socket.reset()
        assert Scrape(processes.url)("gateway_connections", kind="session") == 1


def test_counters_outlive_workers_and_the_scrape_outlives_the_broker(processes):
    broker, worker = processes.broker(), processes.worker()
    processes.gateway()
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("packed", **rows([-1, -1], [0, 0]))
    wire.ok("packed", **rows([0, 0], [1, 1]))
    metrics = Scrape(processes.url)
    assert (metrics("cache_hits_total"), metrics("cache_misses_total")) == (2, 0)
    assert metrics("cache_episodes") == 2 < metrics("cache_bytes")

    kill(worker)
    wait_until(lambda: not wire.ok("status")["workers"])
    metrics = Scrape(processes.url)
    assert (metrics("broker_up"), metrics("broker_ready"), metrics("workers")) == (1, 0, 0)
    assert (metrics("steps_total"), metrics("workers_lost_total")) == (2, 1)
    assert metrics("cache_bytes") == metrics("shards_served") == 0

    processes.worker()
    wire.await_workers(1)
    wire.ok("packed", **rows([0, 1], [1, 1]))
    metrics = Scrape(processes.url)
    assert (metrics("cache_hits_total"), metrics("cache_misses_total")) == (2, 2)
    assert metrics("steps_total") == 3

    kill(broker)
    metrics = Scrape(processes.url)
    assert metrics("broker_up") == metrics("broker_ready") == 0
    assert "layoutenv_steps_total" not in metrics.text


def test_steps_whose_commit_fails_do_not_count(processes):
    processes.broker()
    worker = processes.worker(preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN))
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("reset", episode_id="a")
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, (1 << 20, most))
    taken = next(
        n for n in range(50) if not wire.ask("step", **step("a", n), note="x" * 200_000)["ok"]
    )
    total = wire.ok("status")["total"]
    assert (total["steps"], total["commit_failures"]) == (taken, 1)
    assert total["errors"]["unavailable"] == 1


def test_each_broker_has_its_own_series(processes, tmp_path):
    processes.serve("--workers", 1)
    other = free_endpoint()
    flags = ("--bind", other, "--store", tmp_path / "other", "--workers", 1, "--http", "off")
    processes.start("serve", *flags, stdout=subprocess.PIPE).stdout.readline()
    processes.gateway("--broker", other, "--broker", other)
    processes.wires.append(Wire(other))
    processes.wires[-1].ok("packed", **rows([-1, -1], [0, 0]))
    processes.wire().ok("reset")
    metrics = Scrape(processes.url)
    assert metrics.by("broker", "episodes_started_total") == {processes.endpoint: 1, other: 2}
    assert (metrics("workers"), metrics("cache_episodes")) == (2, 3)


def test_a_worker_with_two_brokers_and_a_repeated_group_count_once(postgres, tmp_path):
    store = postgres.create()
    with Processes(tmp_path, store) as one, Processes(tmp_path, store) as other:
        one.broker()
        other.broker()
        one.worker("--connect", other.worker_endpoint)
        one.gateway("--broker", other.endpoint)
        behind, ahead = one.wire(), other.wire()
        behind.await_workers(1)
        ahead.await_workers(1)
        behind.ok("packed", **rows([-1, -1], [0, 0]))
        ahead.ok("packed", **rows([0, 0], [1, 1]))
        # On the cache as it was, the first two rows are hits, and out of order.
        assert len(behind.ok("packed", **rows([1, 1, 0], [1, 1, 1]))["errors"]) == 1

        metrics = Scrape(one.url)
        each = {one.endpoint: 2, other.endpoint: 2}
        assert metrics.by("broker", "steps_total") == each
        assert metrics.by("broker", "cache_misses_total") == each
        assert metrics.by("broker", "cache_hits_total") == {}
        assert metrics.by("broker", "commit_failures_total") == {}
        assert metrics.by("code", "errors_total") == {"not_found": 1}
        assert metrics.by("broker", "broker_workers") == dict.fromkeys(each, 1)
        assert (metrics("workers"), metrics("cache_episodes")) == (1, 4)

        postgres.sql(store, "ALTER TABLE steps ADD CHECK (step < 3)")
        assert behind.error("packed", **rows([2, 2, 0], [1, 1, 1]))["code"] == "unavailable"
        metrics = Scrape(one.url)
        assert metrics.by("broker", "commit_failures_total") == {one.endpoint: 1}
        assert metrics.by("code", "errors_total") == {"not_found": 1, "unavailable": 1}
        assert metrics.by("broker", "steps_total") == each


def test_status_says_why_a_fleet_is_not_ready(processes, layoutenv):
    status = ("status", "--broker", processes.endpoint, "--timeout-seconds")
    assert processes.endpoint in layoutenv(*status, 0.1, status=1).stderr
    processes.broker()
    done = layoutenv(*status, PATIENCE, status=1)
    assert "is not ready: no worker is connected" in done.stderr
    assert "Shards served: 0 of 0" in done.stdout

    worker = processes.worker()
    wire = processes.wire()
    wire.await_workers(1)
    wire.ok("reset", episode_id="a")
    wire.ok("step", **step("a", 0))
    wire.error("grade", episode_id="nobody")
    text = layoutenv(*status, PATIENCE).stdout
    assert re.search(rf"^{worker.pid} on {os.uname().nodename} +0,1,2,3 ", text, re.MULTILINE)
    assert re.search(r"^steps +1 ", text, re.MULTILINE)
    assert re.search(r"^not_found errors +1 ", text, re.MULTILINE)

    absent = free_endpoint()
    report = json.loads(layoutenv(*status, 2, "--broker", absent, "--json", status=1).stdout)
    up, down = report["brokers"]
    assert (report["ready"], up["cause"], up["status"]["total"]["steps"]) == (False, None, 1)
    assert down["status"] is None
    assert absent in down["cause"]


def test_each_part_has_a_health_check(processes, layoutenv, tmp_path):
    files = {part: tmp_path / f"{part}-health" for part in ("broker", "worker", "gateway")}
    files["worker"].touch()  # A killed worker leaves this file behind.
    processes.worker("--health-file", files["worker"])
    processes.gateway("--health-file", files["gateway"])
    wait_until(lambda: is_healthy(files["gateway"]) and not is_healthy(files["worker"]))

    flags = ("--bind", processes.endpoint, "--worker-bind", processes.worker_endpoint)
    broker = processes.start("broker", *flags, "--health-file", files["broker"])
    wait_until(lambda: all(map(is_healthy, files.values())))
    kill(broker)
    wait_until(lambda: not is_healthy(files["worker"]))
    os.utime(files["broker"], (0, files["broker"].stat().st_mtime - 10))
    assert "killed" in layoutenv("health", "--health-file", files["broker"], status=1).stderr

    processes.start("broker", "--bind", "tcp://127.0.0.1:*", "--worker-bind", "tcp://127.0.0.1:*",
                    env={**os.environ, "LAYOUTENV_HEALTH_FILE": files["broker"]})  # fmt: skip
    wait_until(lambda: is_healthy(files["broker"]))


def test_a_health_file_replaces_nothing(processes, layoutenv, tmp_path):
    (tmp_path / "notes").write_text("mine")
    broker = ("broker", "--bind", processes.endpoint, "--worker-bind", processes.worker_endpoint)
    assert "not an empty file" in layoutenv(*broker, "--health-file", "notes", status=1).stderr
    assert (tmp_path / "notes").read_text() == "mine"
    assert "cannot write" in layoutenv(*broker, "--health-file", "no/folder", status=1).stderr


def test_serve_and_its_workers_log_json(processes):
    serve = processes.serve("--workers", 1, "--log-format", "json", stderr=subprocess.PIPE)
    (worker,) = children(serve)
    processes.store.rename(processes.store.with_name("moved"))
    os.kill(worker, signal.SIGKILL)
    lines = {}
    while len(lines) < 2:
        line = json.loads(serve.stderr.readline())
        lines.setdefault(line["part"], line)
    assert (lines["broker"]["level"], lines["broker"]["pid"]) == ("warning", serve.pid)
    assert lines["worker"]["level"] == "error"
    assert str(processes.store) in lines["worker"]["message"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["worker", "--existing-store", "--store", b'a"b\\%v{}\n\xff'], 1, 'a"b\\%v{}\\x0a\\xff'),
        (["worker", "--existing-store", "--store", "é\u2028\u2029"], 1, "é\\u2028\\u2029"),
        (["worker", "--existing-store", "--store", 'é"' * 3000], 1, 'é"é"'),
        (["gateway", "--surprise"], 2, "--surprise"),
        (["serve", "--workers"], 2, "--workers"),
    ],
    ids=["quotes", "separators", "long", "unknown flag", "missing value"],
)
def test_a_fatal_error_is_one_object(tmp_path, arguments, status, words):
    environment = {**os.environ, "LAYOUTENV_LOG_FORMAT": "json", "TZ": "UTC-9"}
    began = datetime.now(UTC).replace(microsecond=0)
    done = subprocess.run([PROGRAM, *arguments], cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == status
    assert len(done.stderr) <= 4096
    (line,) = map(json.loads, done.stderr.decode().splitlines())
    assert list(line) == ["time", "level", "part", "pid", "message"]
    assert began <= datetime.fromisoformat(line["time"]) <= datetime.now(UTC)
    assert line["level"] == "error"
    assert words in line["message"]
