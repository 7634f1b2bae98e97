"""The folder for `openenv validate` and `openenv push`, as their own functions judge it."""

import os
import subprocess
import sys

import pytest
import tomllib
import yaml
from fleet import PROGRAM, ROOT
from images import alone, base_image, copy_packages, layoutenv_image
from openenv.auto._discovery import _create_env_info_from_package
from openenv.cli.commands import push
from openenv.validation.providers.docker import DockerValidationProvider
from openenv.validation.runner import run_validation
from openenv.validation.types import ProviderCapability

SCRIPT = ROOT / "scripts/openenv-folder"


class OfflineProvider(DockerValidationProvider):
    """OpenEnv measures the network from an image of its own, which it would have to pull."""

    capabilities = DockerValidationProvider.capabilities - {ProviderCapability.NETWORK_POLICY}


def make_folder(path, **variables):
    subprocess.run([SCRIPT, path], env={**os.environ, **variables}, check=True)
    return path


def stage(folder, staged):
    """What `openenv push` does before it uploads, and the upload's loss of modes."""
    name, _ = push._validate_openenv_directory(folder)
    push._prepare_staging_directory(folder, name, staged, push._load_ignore_patterns(folder, None))
    for file in files_in(staged):
        (staged / file).chmod(0o644)
    return staged


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_folder(tmp_path_factory.mktemp("openenv") / "layoutenv_env")


def test_push_accepts_it_and_leaves_out_no_source(folder, tmp_path):
    staged = stage(folder, tmp_path / "staged")
    left_out = files_in(folder) - files_in(staged)
    assert [file for file in left_out if not file.name.startswith(".")] == []
    assert (staged / "cli/main.cc").exists()
    header = yaml.safe_load((staged / "README.md").read_text().split("---")[1])
    assert (header["sdk"], header["app_port"], header["base_path"]) == ("docker", 8000, "/web")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:openenv")
def test_the_pushed_image_passes_the_runtime_checks(tmp_path):
    made = make_folder(tmp_path / "made", PREBUILT=str(PROGRAM), BASE_IMAGE=base_image())
    staged = stage(made, tmp_path / "staged")
    # With these two, the build finds the packages in the cache.
    layoutenv_image()
    copy_packages(staged)
    with alone(ROOT / "Dockerfile"):
        report = run_validation(staged, provider=OfflineProvider())
    ran = {result.check_id: result for result in report.results if result.status.value != "skip"}
    assert {check: result.status.value for check, result in ran.items()} == {
        "static.manifest": "pass",
        "runtime.startup": "pass",
        "runtime.reward_well_formed": "pass",
        "runtime.observation_schema": "pass",
        "runtime.state_contract": "pass",
    }, ran
    assert report.verdict.value != "fail"


def test_its_client_has_the_names_that_openenv_looks_for(folder, shared_fleet, monkeypatch):
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["version"] == yaml.safe_load((ROOT / "openenv.yaml").read_text())["version"]
    monkeypatch.syspath_prepend(folder.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    module = project["name"].removeprefix("openenv-")
    found = _create_env_info_from_package(project["name"], module, project["version"])
    with found.get_client_class()(shared_fleet.url).sync() as env:
        env.reset()
        assert env.step(found.get_action_class()(action="NO_OP")).done


def test_a_folder_with_files_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    done = subprocess.run([SCRIPT, tmp_path], capture_output=True, text=True)
    assert (done.returncode, (tmp_path / "README.md").read_text()) == (1, "mine")
    assert "is not empty" in done.stderr
