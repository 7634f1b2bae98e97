"""The `openenv` package from PyPI, as programs for the original LayoutEnv use it."""

import base64
import io
import json

import pytest
from fleet import ANY_PORT, ROOT, Processes
from openenv.cli.__main__ import app
from openenv.core.generic_client import GenericEnvClient
from PIL import Image, ImageChops
from test_conformance import EPISODES, assert_same_element, assert_same_numbers
from typer.testing import CliRunner
from web import NUDGE

CONFORMANCE = ROOT / "tests/conformance"


@pytest.fixture(scope="module")
def classic(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("classic")) as processes:
        processes.serve("--rules", "classic", "--dataset", CONFORMANCE, http=ANY_PORT)
        with GenericEnvClient(processes.url).sync() as env:
            yield env


@pytest.mark.parametrize("episode", EPISODES, ids=lambda episode: episode["name"])
def test_conformance_episode_has_the_same_numbers(classic, episode):
    options = {"mode": "llm", **episode["reset"], "render_image_in_observation": False}
    del options["rules"]
    result = classic.reset(**options, dataset_json_path=str(CONFORMANCE / "absent.json"))
    assert_same_numbers(vars(result), episode["start"])
    for pair in zip(result.observation["elements"], episode["start"]["elements"], strict=True):
        assert_same_element(*pair)
    for step in episode["steps"]:
        result = classic.step(step["action"])
        assert_same_numbers(vars(result), step)
        assert result.done == step["done"]
        if element := step.get("element"):
            assert_same_element(result.observation["elements"][element["id"]], element)
    assert classic.state()["step_count"] == len(episode["steps"])


def test_real_posters_have_pictures_that_follow_the_steps(processes, real_data):
    samples = real_data / "posters/task_samples.json"
    processes.serve("--rules", "classic", "--dataset", samples.parent, http=ANY_PORT)
    with GenericEnvClient(processes.url).sync() as env:
        for task in json.loads(samples.read_text()):
            start = env.reset(sample=task["sample"], mode="vlm", dataset_json_path=str(samples))
            moved = env.step({**NUDGE, "magnitude": "LARGE"})
            assert moved.observation["image_path"] == task["sample"]["image_path"]
            assert moved.observation["saliency"] == "given"
            before, after = (
                Image.open(io.BytesIO(base64.b64decode(r.observation["rendered_image_base64"])))
                for r in [start, moved]
            )
            assert (after.format, max(after.size)) == ("PNG", 512)
            assert ImageChops.difference(before.convert("RGB"), after.convert("RGB")).getbbox()
            assert env.step({"action": "NO_OP"}).done


def test_an_error_reaches_the_program_and_a_dropped_socket_resumes(shared_fleet):
    with GenericEnvClient(shared_fleet.url).sync() as env:
        env.reset(episode_id="resumed-by-the-stock-client")
        moved = env.step(NUDGE)
        with pytest.raises(RuntimeError, match=r"element_id.*VALIDATION_ERROR"):
            env.step({"element_id": "first"})
        name = env.state()["episode_id"]
        env.disconnect()
        with pytest.raises(RuntimeError, match="resume"):
            env.step(NUDGE)
        assert env.reset(resume=name).observation == moved.observation
        assert env.step(NUDGE).observation["step"] == 2


def test_a_list_of_edits_plays_a_track_that_hides_the_boxes(shared_fleet):
    edits = [{"element_id": 1, "action": "PLACE", "cx": 0.25}, NUDGE]
    with GenericEnvClient(shared_fleet.url).sync() as env:
        env.reset(mode="llm", render_image_in_observation=False)
        seen = env.reset(track="picture", seed=1).observation
        assert seen["rendered_image_base64"]
        assert seen["brief"]
        seen = env.step({"edits": edits}).observation
        assert (seen["step"], seen["action_error"], seen["defects"]) == (1, None, None)
        assert {element["cx"] for element in env.state()["elements"]} == {None}
        last = env.step({"edits": [{"action": "NO_OP"}]})
        assert last.done
        assert last.observation["elements"][1]["cx"] == 0.25


def test_a_full_gateway_says_so(processes):
    processes.serve("--max-sessions", 1, http=ANY_PORT)
    with GenericEnvClient(processes.url).sync() as first:
        first.reset()
        with (
            GenericEnvClient(processes.url).sync() as second,
            pytest.raises(RuntimeError, match="CAPACITY_REACHED"),
        ):
            second.reset()


def test_validate_passes_the_running_server(shared_fleet):
    result = CliRunner().invoke(app, ["validate", "--url", shared_fleet.url, "--json"])
    assert result.exit_code == 0, result.output
    assert json.loads(result.output)["summary"]["failed_criteria"] == []


def test_validate_passes_the_manifest(tmp_path):
    (tmp_path / "openenv.yaml").write_text((ROOT / "openenv.yaml").read_text())
    result = CliRunner().invoke(app, ["validate", str(tmp_path), "--level", "static"])
    assert result.exit_code == 0, result.output


def test_nan_is_refused_only_where_a_number_is_wanted(classic):
    nan = float("nan")
    classic.reset(seed=1, weight=nan, episode_id='a "NaN\\')
    assert classic.step({**NUDGE, "metadata": {"logprob": -float("inf")}}).observation["step"] == 1
    assert classic.state()["episode_id"] == 'a "NaN\\'
    with pytest.raises(RuntimeError, match="noise: expected a number"):
        classic.reset(noise=nan)


def test_the_stock_client_sends_a_token_as_its_urls_password(processes, keys):
    processes.serve("--workers", 1, "--token-file", keys.token_file, http=ANY_PORT)
    with GenericEnvClient(processes.url.replace("//", f"//agent:{keys.token}@")).sync() as env:
        env.reset()
        assert env.step(NUDGE).observation["step"] == 1
