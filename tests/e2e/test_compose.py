"""The compose files, with real containers. LAYOUTENV_COMPOSE chooses among Compose programs."""

import json
import subprocess

import pytest
import yaml
from compose import BROKERS, FILES, Project, compose
from fleet import PROGRAM, ROOT, wait_until
from images import docker, inspect
from layoutenv import ForbiddenError, SyncLayoutEnv
from web import Http

each_store = pytest.mark.parametrize("store", FILES)


def services(store, keys=False, **variables):
    done = compose(store, {"POSTGRES_PASSWORD": "chosen", **variables}, "config", keys=keys)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def published(service):
    """(address, container's port) pairs, from the form of either Compose."""
    return {
        (port.get("host_ip"), port["target"])
        if isinstance(port, dict)
        else (port.split(":")[0], int(port.split(":")[-1].removesuffix("/tcp")))
        for port in service.get("ports", [])
    }


@each_store
@pytest.mark.parametrize("keys", [False, True])
def test_only_a_fleet_with_keys_is_published_beyond_loopback(store, keys):
    found = services(store, keys, LAYOUTENV_PUBLIC_ADDRESS="192.0.2.1")
    ports = {"gateway": 8000, **dict.fromkeys(BROKERS[store], 5555)}
    addresses = ["127.0.0.1", "192.0.2.1"] if keys else ["127.0.0.1"]
    for name, service in found.items():
        listens = name in ports
        assert published(service) == {(at, ports[name]) for at in addresses if listens}, name
        assert ("--insecure" in service["command"]) == (listens and not keys), name
        assert {"healthcheck", "restart", "mem_limit"} <= service.keys(), name


def test_postgresql_does_not_start_as_a_project_of_another_name():
    done = compose("postgres", {"POSTGRES_PASSWORD": "x"}, "config", directory=ROOT / "deploy")
    assert done.returncode != 0
    assert "postgres.env" in done.stderr


def test_every_image_is_a_variable_and_the_password_has_no_default():
    names = {"LAYOUTENV_IMAGE": "ours", "POSTGRES_IMAGE": "theirs", "LAYOUTENV_BASE_IMAGE": "base"}
    for store in FILES:
        found = services(store, **names)
        assert {service["image"] for service in found.values()} <= {"ours", "theirs"}
        assert found[BROKERS[store][0]]["build"]["args"]["BASE_IMAGE"] == "base"
    refused = compose("postgres", {"POSTGRES_PASSWORD": ""}, "config")
    assert refused.returncode != 0
    assert "choose a password" in refused.stderr


def check_health(project):
    """Runs each container's check, without waiting for Docker's next turn."""
    for container in project.containers():
        check = inspect(container)["Config"]["Healthcheck"]["Test"][1:]
        command = ["docker", "exec", container, *check]
        wait_until(lambda command=command: subprocess.call(command) == 0)


@each_store
def test_keys_guard_a_fleet_that_plays_the_dataset_folder(store, tmp_path):
    keys, dataset = tmp_path / "keys", tmp_path / "dataset"
    subprocess.run([PROGRAM, "keygen", keys, "--agent=agent", "--agent=gateway"], check=True)
    subprocess.run(["chmod", "-R", "a+rX", *keys.iterdir()], check=True)
    dataset.mkdir()
    element = {"type": "Mine", "bbox": [0.1, 0.1, 0.5, 0.2]}
    (dataset / "own.json").write_text(json.dumps([{"canvas_size": [9, 9], "elements": [element]}]))

    with Project(store, keys, LAYOUTENV_DATASET_FOLDER=dataset) as project:
        project.up(1)
        for endpoint in project.endpoints.values():
            with SyncLayoutEnv(endpoint, key=keys / "agent.key_secret") as env:
                start = env.reset(dataset="own", record_index=0)
                assert start.observation.elements[0]["type"] == "Mine"
            for key in ["", keys / "worker.key_secret"]:
                with SyncLayoutEnv(endpoint, key=key) as env, pytest.raises(ForbiddenError):
                    env.info()
        check_health(project)
        reset = {"dataset": "own", "record_index": 0}
        Http(project.url).post("/reset", reset, status=401)
        bearer = f"Bearer {(keys / 'token').read_text().strip()}"
        start = Http(project.url).post("/reset", reset, Authorization=bearer)
        assert start["observation"]["elements"][0]["type"] == "Mine"
        secrets = docker("exec", project.containers("worker")[0], "ls", "/run/secrets")
        assert secrets == "worker.key_secret"
