"""Installs the package as users do, into clean virtual environments outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from fleet import PROGRAM, ROOT

PLAY = """
import asyncio, importlib.metadata, importlib.util, sys
import layoutenv
from layoutenv import LayoutAction, LayoutEnv

async def main():
    env = LayoutEnv.local()
    result = await env.reset(mode="llm")
    result = await env.step(
        LayoutAction(element_id=0, action="ALIGN", param="CENTER_X", magnitude="MEDIUM"))
    assert result.observation.step == 1 and not result.done
    assert (await env.info()).version == importlib.metadata.version("layoutenv")
    await env.close()

asyncio.run(main())
assert layoutenv.__file__.startswith(sys.prefix)
assert importlib.util.find_spec("numpy") is None
"""


def run(*command, cwd):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def checkout(tmp_path):
    """The package as it is in the working tree, committed to a repository of its own."""
    checkout = tmp_path / "checkout"
    caches = shutil.ignore_patterns("__pycache__", ".*_cache")
    shutil.copytree(ROOT / "clients/python", checkout / "clients/python", ignore=caches)
    shutil.copy(ROOT / ".gitignore", checkout)
    run("git", "init", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Test", cwd=checkout)
    return checkout


def install_and_play(requirement, folder, checkout):
    venv.create(folder / "venv")
    python = folder / "venv/bin/python"
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-compile", requirement, cwd=folder)
    shutil.rmtree(checkout)
    run("env", "-i", f"PATH={PROGRAM.parent}", python, "-W", "error", "-c", PLAY, cwd=folder)


def test_the_wheel(tmp_path, checkout):
    run(
        sys.executable, "-m", "pip", "wheel", "--no-deps", checkout / "clients/python", cwd=tmp_path
    )
    (wheel,) = tmp_path.glob("layoutenv-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"layoutenv/py.typed", "layoutenv/gym/_vector.py"} <= set(archive.namelist())
    install_and_play(wheel, tmp_path, checkout)


def test_installing_from_git(tmp_path, checkout):
    install_and_play(f"git+{checkout.as_uri()}#subdirectory=clients/python", tmp_path, checkout)
