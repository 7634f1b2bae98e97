"""Every client against brokers that have keys: it is served, or told why not."""

import contextlib
import socket
import threading

import pytest
from cluster_keys import KEYLESS_BROKER, NOT_ALLOWED, wrong_keys
from drivers import LANGUAGES, Driver
from fleet import Processes, kill, wait_until

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(scope="module")
def locked(tmp_path_factory, keys):
    with Processes(tmp_path_factory.mktemp("locked")) as processes:
        processes.serve("--workers", 1, *keys.serve_flags)
        yield processes


def test_an_allowed_key_is_served(locked, keys, language):
    with Driver(language, locked.endpoint, LAYOUTENV_KEY=keys.agent) as driver:
        episode = driver.ask("reset")["episode_id"]
        assert driver.ask("step", episode_id=episode, step=0, action=1)["observation"]["step"] == 1


def test_each_wrong_key_is_refused_with_its_reason(locked, shared_fleet, keys, strangers, language):
    cases = [
        (locked.endpoint, *case) for case in wrong_keys(keys, strangers, keys.agent, keys.worker)
    ]
    cases.append((shared_fleet.endpoint, {"LAYOUTENV_KEY": keys.agent}, KEYLESS_BROKER))
    with contextlib.ExitStack() as stack:
        drivers = [stack.enter_context(Driver(language, at, **given)) for at, given, _ in cases]
        for _ in range(2):
            for driver in drivers:
                driver.send([{"op": "reset", "run": "refused"}])
            for driver, (endpoint, _, reason) in zip(drivers, cases, strict=True):
                error = driver.receive()[0]["error"]
                assert (error["code"], error["retryable"]) == ("forbidden", False)
                assert f"the broker at {endpoint} {reason}" in error["message"]
                keys.assert_not_in(error["message"])
    with Driver(language, locked.endpoint, LAYOUTENV_KEY=keys.agent) as driver:
        assert driver.ask("episodes", run="refused")["episodes"] == []


def test_a_refused_client_is_served_once_its_key_is_allowed(processes, keys, strangers, language):
    given = {"LAYOUTENV_KEY": strangers.agent, "LAYOUTENV_BROKER_KEY": keys.folder / "broker.key"}
    broker = processes.broker(*keys.broker_flags)
    with Driver(language, processes.endpoint, **given) as driver:
        assert NOT_ALLOWED in driver.ask("info")["error"]["message"]
        kill(broker)
        processes.broker(*keys.broker_flags, "--agent-keys", strangers.folder / "agents/agent.key")
        wait_until(lambda: "error" not in driver.ask("info"))


def test_a_broker_that_refuses_is_passed_over(locked, shared_fleet, language):
    with Driver(language, f"{locked.endpoint},{shared_fleet.endpoint}") as driver:
        assert driver.ask("info")["workers"] == 2


@pytest.mark.parametrize("has_key", [False, True])
def test_a_forwarder_that_hangs_up_and_a_restart_are_no_refusal(processes, keys, language, has_key):
    def hang_up():
        with listener:
            for _ in range(16):  # A refusal takes half as many connections, with the probes.
                listener.accept()[0].close()

    listener = socket.create_server(("127.0.0.1", int(processes.endpoint.rpartition(":")[2])))
    forwarder = threading.Thread(target=hang_up, daemon=True)
    forwarder.start()
    flags = keys.broker_flags if has_key else ()
    with Driver(
        language, processes.endpoint, LAYOUTENV_KEY=keys.agent if has_key else ""
    ) as driver:
        for _ in range(2):
            driver.send([{"op": "info"}])
            forwarder.join()
            broker = processes.broker(*flags)
            assert driver.receive()[0].get("error") is None
            kill(broker)
