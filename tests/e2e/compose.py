"""The repository's compose files, running as a project of their own on free ports."""

import json
import os
import random
import shlex
import shutil
import socket
import subprocess
import tempfile

import pytest
from fleet import ROOT
from images import docker, inspect, layoutenv_image, postgres_image

# For each store, its file and the one that adds keys.
FILES = {
    "sqlite": ["docker-compose.yml", "deploy/docker-compose.keys.yml"],
    "postgres": ["deploy/docker-compose.postgres.yml", "deploy/docker-compose.postgres.keys.yml"],
}
BROKERS = {"sqlite": ["broker"], "postgres": ["broker-a", "broker-b"]}
PORT_VARIABLES = ["LAYOUTENV_GATEWAY_PORT", "LAYOUTENV_BROKER_PORT", "LAYOUTENV_BROKER_B_PORT"]


def compose_command():
    """LAYOUTENV_COMPOSE, or whichever Compose is installed."""
    if given := os.environ.get("LAYOUTENV_COMPOSE"):
        return shlex.split(given)
    if shutil.which("docker-compose"):
        return ["docker-compose"]
    plugin = ["docker", "compose", "version"]
    if not shutil.which("docker") or subprocess.run(plugin, capture_output=True).returncode:
        pytest.skip("there is no Docker Compose")
    return ["docker", "compose"]


def compose(store, variables, *arguments, keys=False, directory=ROOT, **options):
    """Runs Compose on a store's files. Neither the caller's settings nor a .env file count."""
    files = [f"--file={ROOT / name}" for name in FILES[store][: 2 if keys else 1]]
    files.append(f"--project-directory={directory}")
    settings = ("LAYOUTENV_", "POSTGRES_", "COMPOSE_")
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(settings)}
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **options}
    with tempfile.NamedTemporaryFile() as empty:
        command = [*compose_command(), f"--env-file={empty.name}", *files, *map(str, arguments)]
        return subprocess.run(
            command, env=inherited | variables, stderr=subprocess.PIPE, text=True, **options
        )


def free_ports(count):
    """Below the ephemeral range, so that no connection takes one while its container is down."""
    ports = []
    while len(ports) < count:
        port = random.SystemRandom().randrange(15000, 30000)
        with socket.socket() as probe:
            if port not in ports and probe.connect_ex(("127.0.0.1", port)):
                ports.append(port)
    return ports


class Project:
    """On exit, its containers, network and volumes are removed."""

    def __init__(self, store, keys=None, **variables):
        self.store = store
        self.has_keys = keys is not None
        self.name = f"fleet{os.urandom(6).hex()}"
        self.network = f"{self.name}_default"
        ports = free_ports(len(PORT_VARIABLES))
        self.url = f"http://127.0.0.1:{ports[0]}"
        self.endpoints = {
            broker: f"tcp://127.0.0.1:{ports[1 + i]}" for i, broker in enumerate(BROKERS[store])
        }
        self.variables = {
            "COMPOSE_PROJECT_NAME": self.name,
            "COMPOSE_HTTP_TIMEOUT": "300",
            # By its id, as another run may move the tag.
            "LAYOUTENV_IMAGE": inspect(layoutenv_image())["Id"],
            **dict(zip(PORT_VARIABLES, map(str, ports), strict=True)),
            **{name: str(value) for name, value in variables.items()},
        }
        if keys:
            self.variables["LAYOUTENV_KEYS_FOLDER"] = str(keys)
        if store == "postgres":
            self.variables["POSTGRES_IMAGE"] = postgres_image()
            self.variables["POSTGRES_PASSWORD"] = f"{os.urandom(8).hex()}@/ ?%"

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind:
            print(self.attempt("logs", "--no-color", "--timestamps", "--tail=30").stdout)
        if left := self.containers():
            docker("rm", "--force", *left)
        self.run("down", "--volumes")

    def attempt(self, *arguments, **options):
        return compose(self.store, self.variables, *arguments, keys=self.has_keys, **options)

    def run(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode == 0, f"{done.stdout}{done.stderr}"
        return done.stdout

    def up(self, workers):
        self.run("up", "--detach", "--no-build", f"--scale=worker={workers}")

    def containers(self, service=None):
        """Their names, in order, whether they run or not."""
        labels = [f"project={self.name}", *([f"service={service}"] if service else [])]
        filters = [f"--filter=label=com.docker.compose.{label}" for label in labels]
        return sorted(docker("ps", "--all", "--format={{.Names}}", *filters).split())

    def address(self, container):
        return inspect(container)["NetworkSettings"]["Networks"][self.network]["IPAddress"]

    def verify(self):
        """The verdict of `layoutenv verify`, even a bad one."""
        command = ["docker", "exec", self.containers("worker")[0], "layoutenv", "verify", "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)
