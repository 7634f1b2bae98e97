"""The package as programs for the original LayoutEnv use it: by URL, and from an image."""

import asyncio
import base64
import io
import json
import pickle
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fleet import ANY_PORT, ROOT, Processes, free_endpoint, kill
from layoutenv import (
    BadRequestError,
    EpisodeDoneError,
    LayoutAction,
    LayoutEnv,
    LayoutObservation,
    LayoutState,
    SyncLayoutEnv,
    UnavailableError,
)
from PIL import Image

CONFORMANCE = ROOT / "tests/conformance"
ALIGN = LayoutAction(element_id=0, action="ALIGN", param="CENTER_X")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("gateway")) as processes:
        processes.serve("--rules", "classic", "--dataset", CONFORMANCE, http=ANY_PORT)
        yield processes


@pytest.fixture
def remote(served):
    with LayoutEnv(base_url=served.url).sync() as env:
        yield env


def test_a_program_for_the_original(served, sample):
    async def main():
        async with LayoutEnv(base_url=served.url + "/", message_timeout_s=30) as env:
            await env.connect()
            for _ in range(2):
                first = await env.reset(seed=1, episode_id="mine", sample=sample, mode="llm")
                assert isinstance(first.observation, LayoutObservation)
                assert (first.reward, first.done, first.observation.step) == (0.5, False, 0)
                result = await env.step(ALIGN)
            return first.observation, result, await env.state()

    start, result, state = asyncio.run(main())
    assert (result.observation.reward, result.observation.done) == (result.reward, False)
    assert json.loads(json.dumps(result.observation.model_dump()))["step"] == 1
    assert isinstance(state, LayoutState)
    assert state.model_dump() == {
        "episode_id": "mine",
        "step_count": 1,
        "elements": result.observation.elements,
        "previous_quality": result.observation.quality_score,
        "initial_quality": start.quality_score,
    }


def test_the_numbers_are_those_of_the_broker(served, remote):
    def play(env):
        start = env.reset(task="medium", seed=5)
        steps = [env.step(action, note=[1]) for action in (ALIGN, 7, {"action": "X"}, 0)]
        outcomes = [(s.reward, s.terminated, s.observation.metrics) for s in steps]
        return start.weights, outcomes, env.grade().q_delta

    with SyncLayoutEnv(served.endpoint) as direct:
        assert play(remote) == play(direct)
        direct.resume(remote.episode_id)
        assert [step.note for step in direct.trajectory().steps] == [[1]] * 4


def test_resuming_by_label_stays_with_that_episode(served, remote):
    remote.reset(seed=1, episode_id="shared")
    remote.step(3)
    with SyncLayoutEnv(served.url) as resumed, SyncLayoutEnv(served.url) as other:
        assert resumed.resume("shared").episode_id == "shared"
        other.reset(seed=2, episode_id="shared")
        other.step(3)
        resumed.step(5)
        assert (remote.state().step_count, other.state().step_count) == (2, 1)
        assert (resumed.episode_id, resumed.state().episode_id) == (remote.episode_id, "shared")


@pytest.mark.parametrize("way", ["url", "endpoint"])
def test_metadata_is_the_note(served, way):
    noted = LayoutAction(0, "MOVE", "UP", metadata={"why": "low"})
    with SyncLayoutEnv(getattr(served, way)) as env, SyncLayoutEnv(served.endpoint) as direct:
        env.reset(seed=1)
        for action, note in ((noted, None), (noted.model_dump(), None), (noted, 0), (ALIGN, None)):
            env.step(action, note=note)
        direct.resume(env.episode_id)
        steps = direct.trajectory().steps
    assert [step.note for step in steps] == [noted.metadata, noted.metadata, 0, None]
    assert {step.action for step in steps} == {noted, ALIGN}


def test_a_wrong_action_with_a_note_fares_as_at_the_broker(served, remote):
    def play(env):
        env.reset(seed=1)
        with pytest.raises(BadRequestError, match="action"):
            env.step("up", note="a")
        result = env.step(-1, note="a")
        return result.reward, result.done, result.observation.elements

    with SyncLayoutEnv(served.endpoint) as direct:
        assert play(remote) == play(direct)
        direct.resume(remote.episode_id)
        assert [step.note for step in direct.trajectory().steps] == ["a"]


def test_media_and_the_options_that_carry_over(remote, sample):
    file = io.BytesIO()
    Image.new("RGB", (40, 60), (200, 0, 0)).save(file, "PNG")
    background = base64.b64encode(file.getvalue()).decode()
    seen = remote.reset(
        sample=sample, mode="vlm", text_feedback=False, background_image_base64=background
    ).observation
    picture = Image.open(io.BytesIO(base64.b64decode(seen.rendered_image_base64))).convert("RGB")
    assert picture.getpixel((5, picture.height - 5)) == (200, 0, 0)
    assert remote.reset(sample=sample, background=file.getvalue()).observation.image == seen.image

    saliency = next((CONFORMANCE / "media").glob("*.npy")).name
    seen = remote.reset(
        sample={**sample, "saliency_image_path": saliency},
        dataset_json_path=CONFORMANCE / "media/absent.json",
        render_image_in_observation=False,
    ).observation
    assert (seen.saliency, seen.text_feedback, seen.image_path) == ("given", None, None)
    assert pickle.loads(pickle.dumps(remote)).reset().observation.rendered_image_base64 is None


def test_errors_keep_their_kinds(remote):
    with pytest.raises(BadRequestError, match="impossible"):
        remote.reset(task="impossible")
    remote.reset()
    with pytest.raises(BadRequestError, match="tcp://"):
        remote.lookahead()
    remote.step(0)
    with pytest.raises(EpisodeDoneError):
        remote.step(1)
    nobody = LayoutEnv(base_url=free_endpoint().replace("tcp", "http"), connect_timeout_s=0.1)
    with pytest.raises(UnavailableError, match="no answer from http"):
        asyncio.run(nobody.connect())


def test_an_episode_outlasts_its_gateway(parts):
    parts.serve()
    gateway = parts.gateway()
    with SyncLayoutEnv(parts.url) as env:
        env.reset(seed=1)
        env.step(1)
        kill(gateway)
        parts.gateway(http=parts.url.removeprefix("http://"))
        assert env.step(2).observation.step == 2


@pytest.mark.parametrize("kind", [SyncLayoutEnv, LayoutEnv])
@pytest.mark.parametrize("teller", ["/reset", "/health"])
def test_a_time_out_tells_what_the_server_said(kind, teller):
    """A gateway holds requests while the disk is full. One route says so, and only once."""
    full = {"detail": "the disk is full"}
    answers = {
        teller: full | ({"status": "unhealthy"} if teller == "/health" else {"code": "unavailable"})
    }
    over = threading.Event()

    class Gateway(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers["Content-Length"] or 0))
            if body := answers.pop(self.path, None):
                self.send_response(503)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())
            else:
                over.wait()

        do_GET = do_POST = answer

    async def reset(env):
        result = env.reset()
        return await result if kind is LayoutEnv else result

    with ThreadingHTTPServer(("127.0.0.1", 0), Gateway) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            with pytest.raises(UnavailableError, match="the disk is full"):
                asyncio.run(reset(kind(f"http://127.0.0.1:{server.server_port}", timeout=1)))
        finally:
            over.set()
            server.shutdown()
