"""Docker images for tests, made from Debian's packages so that no registry is needed."""

import contextlib
import fcntl
import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from fleet import PROGRAM, ROOT


def docker(*arguments):
    done = subprocess.run(["docker", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def inspect(name):
    return json.loads(docker("inspect", name))[0]


def require_docker():
    if not shutil.which("docker") or subprocess.call(["docker", "ps"], stdout=subprocess.DEVNULL):
        pytest.skip("there is no Docker engine")


@contextlib.contextmanager
def alone(path):
    """Parallel test processes take turns, so that the later ones find every layer cached."""
    with path.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@functools.cache
def base_image():
    require_docker()
    return subprocess.check_output([ROOT / "scripts/base-image"], text=True).strip()


def packages_of(group):
    lines = [line.partition(":") for line in (ROOT / "scripts/packages").read_text().splitlines()]
    chosen = [names for groups, _, names in lines if group in groups.split() and groups[0] != "#"]
    return " ".join(chosen).split()


def copy_packages(folder):
    """The list of only the packages that the program needs to run, and what installs them."""
    (folder / "scripts").mkdir(exist_ok=True)
    shutil.copy(ROOT / "scripts/install", folder / "scripts")
    (folder / "scripts/packages").write_text(f"run: {' '.join(packages_of('run'))}\n")


def copy_context(folder):
    """All that the Dockerfile needs with PREBUILT, and nothing that would spoil its cache."""
    copy_packages(folder)
    for name in ["deploy/entrypoint.sh", "Dockerfile", ".dockerignore"]:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)


@functools.cache
def system_image():
    """The Dockerfile's stage that has the libraries and fonts, and not the program."""
    flags = [f"--build-arg=BASE_IMAGE={base_image()}", "--target=system"]
    with alone(ROOT / "Dockerfile"), tempfile.TemporaryDirectory() as context:
        copy_context(Path(context))
        docker("build", "--tag=layoutenv-system:test", *flags, context)
    return "layoutenv-system:test"


@functools.cache
def layoutenv_image():
    """The Dockerfile's last stages around the program under test, or else LAYOUTENV_IMAGE."""
    if given := os.environ.get("LAYOUTENV_IMAGE"):
        return given
    flags = [f"--build-arg=BASE_IMAGE={base_image()}", "--build-arg=PREBUILT=build/bin/layoutenv"]
    with alone(ROOT / "Dockerfile"), tempfile.TemporaryDirectory() as context:
        copy_context(Path(context))
        Path(context, "build/bin").mkdir(parents=True)
        shutil.copy(PROGRAM, Path(context, "build/bin/layoutenv"))
        docker("build", "--tag=layoutenv:test", *flags, context)
    return "layoutenv:test"


@functools.cache
def postgres_image():
    """A stand-in for the official image, or else POSTGRES_IMAGE."""
    if given := os.environ.get("POSTGRES_IMAGE"):
        return given
    context = Path(__file__).with_name("postgres_image")
    base = f"--build-arg=BASE_IMAGE={base_image()}"
    with alone(context / "Dockerfile"):
        docker("build", "--tag=layoutenv-postgres:test", base, context)
    return "layoutenv-postgres:test"
