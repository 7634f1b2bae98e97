"""The Dockerfile's last stages, around the program under test, on a debootstrapped base."""

import asyncio
import base64
import contextlib
import io
import json
import shutil
import subprocess

import pytest
from fleet import PATIENCE, ROOT, wait_until
from images import docker, inspect, layoutenv_image
from layoutenv import FleetError, LayoutAction, LayoutEnv, SyncLayoutEnv
from openenv.core.containers.runtime import LocalDockerProvider
from openenv.core.generic_client import GenericEnvClient
from PIL import Image
from test_conformance import EPISODES, assert_same_numbers
from web import NUDGE, Http, Socket


@pytest.fixture(scope="module")
def image():
    return layoutenv_image()


@contextlib.contextmanager
def running(image, *options):
    """The container and its address, once it serves."""
    container = docker("run", "--detach", "--publish=127.0.0.1::8000", *options, image)
    try:
        url = "http://" + docker("port", container, 8000)

        def serves():
            assert inspect(container)["State"]["Running"], docker("logs", container)
            with contextlib.suppress(OSError):
                return Http(url).ask("GET", "/health").status == 200

        wait_until(serves)
        yield container, url
    finally:
        docker("rm", "--force", container)


def test_it_is_small_and_not_root(image):
    description = inspect(image)
    assert description["Size"] < 250e6
    assert description["Config"]["User"] == "1000:1000"


def test_any_uid_plays_the_mounted_dataset_and_stops_cleanly(image, tmp_path):
    shutil.copytree(ROOT / "tests/conformance/media", tmp_path / "dataset/media")
    options = ["--user=54321", f"--volume={tmp_path}/dataset:/app/env/dataset"]
    episode = next(episode for episode in EPISODES if episode["reset"].get("mode") == "vlm")
    reset = {key: value for key, value in episode["reset"].items() if key != "rules"}
    with running(image, *options, "--env=LAYOUTENV_RULES=classic") as (container, url):
        with Socket(url) as ws:
            for path in ["dataset/samples.json", "/app/env/dataset/samples.json"]:
                reply = ws.reset(**reset, dataset_json_path=path)
                assert_same_numbers(reply, episode["start"])
        picture = base64.b64decode(reply["observation"]["rendered_image_base64"])
        Image.open(io.BytesIO(picture)).load()
        wait_until(lambda: inspect(container)["State"]["Health"]["Status"] == "healthy")
        docker("stop", container)
        assert inspect(container)["State"]["ExitCode"] == 0


def test_it_draws_as_the_host_does_and_serves_behind_a_proxy(image, wire):
    options = {"seed": 3, "mode": "vlm", "image": {"style": "poster"}}
    proxied = {"Host": "me-layoutenv.example", "Origin": "https://me-layoutenv.example"}
    # In a checkout, the documented command mounts the source folder of that name.
    with running(image, f"--volume={ROOT}/dataset:/app/env/dataset:ro") as (_, url):
        picture = Http(url).post("/reset", options, **proxied)["observation"][
            "rendered_image_base64"
        ]
        assert base64.b64decode(picture) == wire.ok("reset", **options)["observation"]["image"]
        Http(url).post("/reset", status=403, Origin="https://elsewhere.example")


@pytest.mark.parametrize(
    ("options", "store"),
    [
        ([], "/dev/shm/layoutenv-store"),
        (["--tmpfs=/tmp"], "/tmp/layoutenv-store"),
        (["--tmpfs=/data:mode=0777"], "/data/store"),
    ],
)
def test_it_plays_on_a_read_only_file_system(image, options, store):
    with running(image, "--read-only", *options) as (container, url):
        with Socket(url) as ws:
            assert ws.reset(mode="vlm")["observation"]["rendered_image_base64"]
            assert ws.ok("step", {"action": "NO_OP"})["done"]
        listed = docker("exec", container, "layoutenv", "episodes", "--store", store)
        assert "easy" in listed


def test_a_volume_that_cannot_be_written_is_not_passed_over(image, tmp_path):
    command = ["docker", "run", "--rm", "--read-only", f"--volume={tmp_path}:/data:ro", image]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert "/data/store" in done.stderr


def test_the_health_check_fails_without_a_fleet(image):
    check = inspect(image)["Config"]["Healthcheck"]["Test"][1:]
    container = docker("run", "--detach", image, "gateway", "--insecure")
    try:
        logs = ["docker", "logs", container]
        wait_until(lambda: b"listening" in subprocess.check_output(logs, stderr=subprocess.STDOUT))
        assert subprocess.call(["docker", "exec", container, *check]) == 1
    finally:
        docker("rm", "--force", container)


def test_the_stock_client_starts_and_removes_it(image):
    provider = LocalDockerProvider()
    with GenericEnvClient.from_docker_image(image, provider).sync() as env:
        container = provider._container_id
        env.reset()
        assert env.step(NUDGE).observation["step"] == 1
    assert docker("ps", "--all", "--quiet", f"--filter=id={container}") == ""


def containers_of(image):
    names = docker("ps", "--all", f"--filter=ancestor={image}", "--format={{.Names}}").split()
    return {name for name in names if name.startswith("layoutenv-")}


def test_our_package_runs_it_and_removes_it(image, tmp_path):
    element = {"type": "Title", "bbox": [0.1, 0.1, 0.5, 0.2]}
    (tmp_path / "own.json").write_text(json.dumps([{"canvas_size": [9, 9], "elements": [element]}]))
    tmp_path.chmod(0o755)
    before = containers_of(image)

    async def main():
        env = await LayoutEnv.from_docker_image(
            image, env_vars={"LAYOUTENV_RULES": "classic"}, volumes={tmp_path: "/app/env/dataset"}
        )
        async with env:
            (container,) = containers_of(image) - before
            assert docker("port", container, 8000).startswith("127.0.0.1:")
            assert (await env.reset(dataset="own", record_index=0)).rules == "classic-v1"
            result = await env.step(LayoutAction(0, "ALIGN", "CENTER_X"))
            assert result.observation.elements[0]["cx"] == 0.5
        assert containers_of(image) == before

    asyncio.run(main())


def test_our_package_reports_and_removes_a_container_that_fails(image):
    before = containers_of(image)
    with pytest.raises(FleetError, match=r"has exited.*modern"):
        SyncLayoutEnv.from_docker_image(image, env_vars={"LAYOUTENV_RULES": "modern"})
    with pytest.raises(FleetError, match=r"not healthy in 0\.2 s"):
        SyncLayoutEnv.from_docker_image(
            image, env_vars={"LAYOUTENV_HTTP": "127.0.0.1:8001"}, start_timeout=0.2
        )
    assert containers_of(image) == before
