"""Keys and the token, as an operator meets them: `keygen`, the servers and the other commands."""

import base64
import json
import os
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgpack
import pytest
import zmq
import zmq.auth
from cluster_keys import KEYLESS_BROKER, NOT_ALLOWED, wrong_keys
from fleet import ANY_PORT, PATIENCE, PROGRAM, ROOT, Processes, children, wait_until
from layoutenv import BadRequestError, FleetError, ForbiddenError, SyncLayoutEnv
from web import NUDGE, Http, Socket
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

EVAL = ("eval", "--agent", "random", "--task", "easy", "--episodes", 1, "--json")


def environment(**variables):
    return os.environ | {name: str(value) for name, value in variables.items()}


def side_by_side(check, cases):
    with ThreadPoolExecutor(len(cases)) as pool:
        for running in [pool.submit(check, *case) for case in cases]:
            running.result()


def files_of(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def locked(tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("locked")
    with Processes(folder) as processes, (folder / "log").open("w") as log:
        # A shell that also runs agents has their key in its environment.
        given = environment(LAYOUTENV_KEY=keys.agent, LAYOUTENV_TOKEN=keys.token)
        processes.serve("--workers", 2, *keys.serve_flags, http=ANY_PORT, stderr=log, env=given)
        processes.log = folder / "log"
        with SyncLayoutEnv(processes.endpoint, key=keys.agent) as env:
            wait_until(lambda: (info := env.info()).ready and info.workers == 2)
        yield processes


def test_keygen_makes_a_cluster_and_adds_to_it_but_never_overwrites(layoutenv, tmp_path):
    folder = tmp_path / "keys"
    said = layoutenv("keygen", "keys").stdout
    first = files_of(folder)
    secret = {"broker.key_secret", "agent.key_secret", "worker.key_secret", "token"}
    assert first.keys() == secret | {"broker.key", "agents/agent.key", "workers/worker.key"}
    assert {stat.S_IMODE((folder / name).stat().st_mode) for name in secret} == {0o600}
    assert all(name in said for name in first)
    assert first["token"].decode().strip() not in said

    assert "never overwritten" in layoutenv("keygen", "keys", status=1).stderr
    layoutenv("keygen", "keys", "--agent", "new", "--agent", "worker", status=1)
    layoutenv("keygen", "keys", "--agent", "twin", "--worker", "twin", status=1)
    layoutenv("keygen", "keys", "--agent", "../out", status=2)
    assert files_of(folder) == first

    layoutenv("keygen", "keys", "--agent", "trainer")
    added = files_of(folder)
    assert added.keys() - first.keys() == {"trainer.key_secret", "agents/trainer.key"}
    assert zmq.auth.load_certificate(folder / "broker.key")[0] in added["trainer.key_secret"]


def test_certificates_pass_between_pyzmq_and_us(processes, keys, tmp_path):
    public, secret = zmq.auth.create_certificates(tmp_path, "theirs")
    both = tmp_path / "both"
    both.write_text(Path(public).read_text() + (keys.folder / "agents/agent.key").read_text())
    processes.serve("--workers", 1, *keys.serve_flags[:2], "--agent-keys", both)
    with SyncLayoutEnv(
        processes.endpoint, key=secret, broker_key=keys.folder / "broker.key"
    ) as env:
        assert env.info().ready
    with zmq.Context.instance().socket(zmq.REQ) as bare:
        bare.linger, bare.rcvtimeo = 0, PATIENCE * 1000
        bare.curve_publickey, bare.curve_secretkey = zmq.auth.load_certificate(keys.agent)
        bare.curve_serverkey = zmq.auth.load_certificate(keys.folder / "broker.key")[0]
        bare.connect(processes.endpoint)
        bare.send(msgpack.packb({"op": "info"}))
        assert msgpack.unpackb(bare.recv())["ready"]


def test_only_a_workers_key_registers_a_worker(processes, keys, strangers):
    processes.broker(*keys.broker_flags)
    command = [
        PROGRAM,
        "worker",
        "--connect",
        processes.worker_endpoint,
        "--store",
        processes.store,
    ]

    def attempt(given, reason):
        done = subprocess.run(
            command, env=environment(**given), capture_output=True, text=True, timeout=PATIENCE
        )
        assert (done.returncode, reason in done.stderr) == (1, True), done.stderr
        keys.assert_not_in(done.stderr)

    side_by_side(attempt, wrong_keys(keys, strangers, keys.worker, keys.agent))
    with SyncLayoutEnv(processes.endpoint, key=keys.agent) as env:
        assert env.info().workers == 0
        processes.worker("--key", keys.worker)
        assert env.reset().observation.step == 0


def test_serve_admits_no_worker_but_its_own_and_shows_no_secret(locked, keys, layoutenv):
    lines = [Path(f"/proc/{pid}/cmdline").read_text() for pid in children(locked.started[0])]
    assert len(lines) == 2
    inner = next(word for word in lines[0].split("\0") if word.startswith("--connect="))
    refused = layoutenv("worker", inner, "--store", locked.store, "--key", keys.agent, status=1)
    assert NOT_ALLOWED in refused.stderr
    Http(locked.url).get(f"/state?access_token={keys.token}", 401)
    log = locked.log.read_text()
    assert zmq.auth.load_certificate(keys.agent)[0].decode() in log
    keys.assert_not_in(log + "".join(lines))


def test_commands_take_keys_as_flags_or_variables(locked, keys, layoutenv, monkeypatch):
    bench = ("bench", "--case", "single-1", "--seconds", 0.01, "--rounds", 1)

    def with_flag(*command):
        assert "needs a key" in layoutenv(*command, "--broker", locked.endpoint, status=1).stderr
        layoutenv(*command, "--broker", locked.endpoint, "--key", keys.agent)

    side_by_side(with_flag, [EVAL, ("status",), bench])
    monkeypatch.setenv("LAYOUTENV_KEY", str(keys.agent))
    # The last two have private fleets without keys, and pay no heed to the variable.
    side_by_side(layoutenv, [(*EVAL, "--broker", locked.endpoint), EVAL, bench])


def test_a_gateway_says_why_its_broker_refuses_it(processes, locked, shared_fleet, keys):
    for fleet, key, reason in [
        (locked, keys.worker, NOT_ALLOWED),
        (shared_fleet, keys.agent, KEYLESS_BROKER),
    ]:
        processes.endpoint = fleet.endpoint
        gateway = processes.gateway("--key", key, stderr=subprocess.PIPE)
        assert reason in gateway.stderr.readline().decode()
        assert reason in Http(processes.url).get("/health", 503)["detail"]
        assert reason in Http(processes.url).post("/reset", status=403)["detail"]
    processes.endpoint = locked.endpoint
    processes.gateway("--key", keys.agent, "--token-file", keys.token_file)
    Http(processes.url).post("/reset", status=401)
    Http(processes.url).post("/reset", Authorization=f"Bearer {keys.token}")


def test_every_route_but_health_and_the_pages_files_needs_the_token(locked, keys):
    described = json.loads((ROOT / "schema/openapi.json").read_text())["paths"]
    routes = [(method.upper(), path) for path in described for method in described[path]]
    routes += [("GET", path) for path in ("/metrics", "/web/api/info", "/web/../tasks", "/absent")]
    for method, path in routes:
        if path == "/health" or (path.startswith("/web") and path.count("/") <= 2):
            continue
        for offered in (
            "",
            "Bearer",
            f"Bearer {keys.token[:-1]}",
            f"Bearer {keys.token}0",
            "Basic ?",
        ):
            response = Http(locked.url).ask(method, path, Authorization=offered)
            assert (response.status, response.json["code"]) == (401, "forbidden"), path
            assert response.getheader("WWW-Authenticate").startswith("Bearer")
    http = Http(locked.url)
    assert http.get("/health") == {"status": "healthy"}
    assert http.ask("HEAD", "/web/").status == 200
    assert http.ask("GET", "/", Accept="text/html").status == 307
    basic = base64.b64encode(f"anyone:{keys.token}".encode()).decode()
    for offered in (f"Bearer {keys.token}", f"bearer  {keys.token}", f"Basic {basic}"):
        assert "episode_id" in Http(locked.url).post("/reset", Authorization=offered)
    preflight = Http(locked.url).ask("OPTIONS", "/reset", Origin=locked.url)
    assert "Authorization" in preflight.getheader("Access-Control-Allow-Headers")


def test_a_websocket_takes_the_token_in_a_header_or_its_url(locked, keys):
    address = locked.url.replace("http", "ws", 1) + "/ws"
    for query in ("", "?access_token=", "?access_token=" + "0" * 48):
        with pytest.raises(InvalidStatus, match="401"):
            connect(address + query, proxy=None)
    with connect(f"{address}?access_token={keys.token}", proxy=None) as websocket:
        websocket.send('{"type": "reset"}')
        assert json.loads(websocket.recv(PATIENCE))["type"] == "observation"
    with Socket(locked.url, additional_headers={"Authorization": f"Bearer {keys.token}"}) as own:
        own.reset()


def test_our_package_sends_the_token_or_says_what_is_wrong(locked, keys, strangers, monkeypatch):
    for token, reason in [(None, "needs a token"), (strangers.token, "refuses this token")]:
        with pytest.raises(ForbiddenError, match=reason) as refused:
            SyncLayoutEnv(base_url=locked.url, token=token).reset()
        strangers.assert_not_in(str(refused.value))
    envs = [
        SyncLayoutEnv(base_url=locked.url, token=keys.token),
        SyncLayoutEnv(base_url=locked.url.replace("//", f"//:{keys.token}@")),
        SyncLayoutEnv(locked.endpoint, key=keys.agent),
    ]
    for name, value in {"TOKEN": keys.token, "TOKEN_FILE": str(keys.token_file)}.items():
        with monkeypatch.context() as patched:
            patched.setenv(f"LAYOUTENV_{name}", value)
            envs.append(SyncLayoutEnv(base_url=locked.url))
    for env in envs:
        env.reset()
        keys.assert_not_in(f"{env!r} {env.endpoint} {vars(env)}")


def test_gymnasium_and_a_private_fleet_in_a_shell_with_keys(locked, keys, monkeypatch):
    from layoutenv.gym import LayoutGymEnv, LayoutVectorEnv

    for env in (
        LayoutGymEnv(locked.endpoint, key=keys.agent),
        LayoutVectorEnv(2, [locked.endpoint], key=keys.agent),
    ):
        assert env.reset(seed=1)[0] in env.observation_space
        env.close()
    monkeypatch.setenv("LAYOUTENV_KEY", str(keys.agent))
    monkeypatch.setenv("LAYOUTENV_SERVER_KEY", str(keys.serve_flags[1]))
    with SyncLayoutEnv.local(workers=1) as env:
        env.reset()
        assert env.fork().state().step_count == 0


def test_a_containers_token_is_not_on_dockers_command_line(keys, tmp_path, monkeypatch):
    docker = tmp_path / "docker"
    docker.write_text('#!/bin/sh\necho "$*" >>"$0.words"\necho "$LAYOUTENV_TOKEN" >>"$0.token"\n')
    docker.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(FleetError, match="has exited"):
        SyncLayoutEnv.from_docker_image("image", env_vars={"LAYOUTENV_TOKEN": keys.token})
    words = (tmp_path / "docker.words").read_text()
    assert "--env=LAYOUTENV_TOKEN " in words
    keys.assert_not_in(words)
    assert keys.token in (tmp_path / "docker.token").read_text()


@pytest.mark.parametrize(
    ("command", "flag", "address"),
    [
        ("serve", "--bind", "tcp://*:{}"),
        ("serve", "--http", "0.0.0.0:{}"),
        ("broker", "--bind", "tcp://0.0.0.0:{}"),
        ("broker", "--worker-bind", "tcp://0.0.0.0:{}"),
        ("gateway", "--http", "0:{}"),
    ],
)
def test_listening_beyond_loopback_is_refused_before_any_bind(
    layoutenv, keys, tmp_path, command, flag, address
):
    # The test holds the port of every address, so a bind fails, and nothing is ever opened.
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
        own = f"tcp://127.0.0.1:{port}"
        flags = {
            "serve": {"--bind": own, "--http": f"127.0.0.1:{port}"},
            "broker": {"--bind": own, "--worker-bind": own},
            "gateway": {"--broker": own},
        }[command] | {flag: address.format(port)}
        arguments = [command, *(word for pair in flags.items() for word in pair)]
        refusal = layoutenv(*arguments, status=1).stderr
        assert f"{flag} {flags[flag]} would serve anyone" in refusal
        assert "in use" not in refusal
        assert list(tmp_path.iterdir()) == []

        warned = layoutenv(*arguments, "--insecure", status=1).stderr
        assert f"anyone who can reach {flag} {flags[flag]}" in warned
        assert "in use" in warned

        server_keys = keys.broker_flags if command == "broker" else keys.serve_flags
        guard = ("--token-file", keys.token_file) if flag == "--http" else server_keys
        guarded = layoutenv(*arguments, *guard, status=1).stderr
        assert ("in use" in guarded, "anyone" in guarded) == (True, False)


def test_half_a_configuration_is_refused(layoutenv, keys, tmp_path):
    agents = keys.folder / "agents"
    for flags, complaint in [
        (keys.serve_flags[:2], "needs --agent-keys"),
        (keys.serve_flags, "needs --worker-keys"),
        (keys.serve_flags[2:], "needs --server-key"),
        ((*keys.serve_flags, "--worker-keys", agents), "in both"),
        ((*keys.serve_flags, "--worker-keys", tmp_path), "no .key file"),
    ]:
        ends = ("--bind", "ipc://agents", "--worker-bind", "ipc://workers")
        assert complaint in layoutenv("broker", *ends, *flags, status=1).stderr


def test_a_bad_file_is_named_and_not_quoted(layoutenv, locked, keys, tmp_path):
    text = keys.agent.read_text()
    public, secret = (key.decode() for key in zmq.auth.load_certificate(keys.agent))
    path = tmp_path / "file"
    for content, complaint in [
        (text.replace(secret, secret[:-1]).encode(), "line 6: secret-key must be 40"),
        (text.replace(public, zmq.curve_keypair()[0].decode()).encode(), "does not belong"),
        (text.replace("broker-key", "name").encode(), "has no broker-key"),
        ((text * 2).encode(), "more than one secret-key"),
        (text.encode("utf-16"), "UTF-8"),
        ((keys.folder / "agents/agent.key").read_bytes(), "has no secret-key"),
        (None, "not its content"),
    ]:
        path.write_bytes(content or b"")
        given = path if content else secret
        said = layoutenv("status", "--broker", locked.endpoint, f"--key={given}", status=1).stderr
        with pytest.raises(BadRequestError, match=complaint) as raised:
            SyncLayoutEnv(locked.endpoint, key=given)
        assert complaint in said
        keys.assert_not_in(said + str(raised.value))

    path.write_text("\ufeff" + text.replace("\n", " \r\n").replace('"', "'"))
    layoutenv("status", "--broker", locked.endpoint, "--key", path)
    assert SyncLayoutEnv(locked.endpoint, key=path).info().ready

    gateway = ("gateway", "--broker", locked.endpoint, "--http", ANY_PORT, "--token-file")
    for content in ("", "short", f"{keys.token}\n{keys.token}"):
        path.write_text(content)
        said = layoutenv(*gateway, path, status=1).stderr
        assert "a token is one line" in said
        keys.assert_not_in(said)
    keys.assert_not_in(layoutenv(*gateway, keys.token, status=1).stderr)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_secret_in_the_wrong_place_is_not_repeated(layoutenv, keys, monkeypatch, log_format):
    monkeypatch.setenv("LAYOUTENV_LOG_FORMAT", log_format)
    url = "postgresql://fleet:{}@127.0.0.1:1/store"
    short, shown = url.format(keys.token[:16]), url.format("***")
    for arguments, status, words in [
        (("worker", short), 2, shown),
        (("worker", "--shards", short), 2, shown),
        (("worker", "--shards", url.format(keys.token * 9)), 2, "postgresql://fleet:***"),
        (("worker", f"postgresql:///store?password={keys.token}"), 2, "store?password=***"),
        (("status", "--broker", short), 1, shown),
        (("worker", f"--database={short}"), 2, "--database"),
        (("gateway", "--token", keys.token), 2, "--token"),
        (("gateway", f"--token={keys.token}"), 2, "--token"),
        (("worker", "--store", short + "?nonsense=1"), 1, "//[USER[:PASSWORD]@]"),
        (("worker", "tcp://127.0.0.1:1,ipc://@name"), 2, "tcp://127.0.0.1:1,ipc://@name"),
    ]:
        said = layoutenv(*arguments, status=status).stderr
        assert words in said
        keys.assert_not_in(said)


def test_a_bad_variable_fails_only_the_commands_that_use_it(layoutenv, monkeypatch):
    monkeypatch.setenv("LAYOUTENV_WORKERS", "many")
    layoutenv("keygen", "keys")
    assert "LAYOUTENV_WORKERS" in layoutenv("serve", "--bind", "ipc://agents", status=2).stderr
    assert "LAYOUTENV_WORKERS" in layoutenv("serve", "--help").stdout


def test_a_gateway_fails_over(processes, tmp_path):
    with Processes(tmp_path) as idle, Processes(tmp_path) as spare:
        idle.broker()
        first = processes.broker()
        processes.worker()
        processes.wire().await_workers(1)
        spare.broker()
        spare.worker()
        idle.gateway("--broker", f"{processes.endpoint},{spare.endpoint}")
        wait_until(lambda: Http(idle.url).ask("GET", "/health").status == 200)
        with Socket(idle.url) as session:
            session.reset()
            assert session.ok("step", NUDGE)["observation"]["step"] == 1
            first.kill()
            assert session.ok("step", NUDGE)["observation"]["step"] == 2
