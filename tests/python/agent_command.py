"""What the tests of `layoutenv-agent` share: the command, its mock model, and its steps."""

import json
import os
import zlib
from types import SimpleNamespace

import pytest
from mock_model import STOP, MockModel

ONE = ("--task", "easy", "--episodes", 1)


@pytest.fixture
def model(monkeypatch, tmp_path):
    with MockModel() as model:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("API_BASE_URL", model.url)
        monkeypatch.setenv("MODEL_NAME", f"mock-{os.urandom(4).hex()}")
        monkeypatch.setenv("LAYOUTENV_API_KEY", "hf_test_token")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("LAYOUTENV_STORE", raising=False)
        yield model


@pytest.fixture
def agent(model, endpoint, capsys):
    """Runs the command in this process, which spares each test the import of `openai`."""
    from layoutenv.agent import _command  # Here, since every test loads this module.

    def run(*arguments, status=0, private=False):
        fleet = () if private else ("--broker", endpoint)
        try:
            code = _command.run([*fleet, "--backoff=0.002", *map(str, arguments)])
        except SystemExit as usage:
            code = usage.code
        out, err = capsys.readouterr()
        assert code == status, out + err
        report = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(out=out, err=err, report=report)

    return run


@pytest.fixture
def stored(env):
    """The steps of each of this test's episodes, by seed."""

    def read():
        episodes = env.episodes(agent=os.environ["MODEL_NAME"]).episodes
        steps = []
        for episode in sorted(episodes, key=lambda episode: episode.seed):
            env.resume(episode.episode_id)
            steps.append(env.trajectory().steps)
        return steps

    return read


def varied(request):
    """Plays differently in each episode, but always alike."""
    draw = zlib.crc32(request.prompt.encode())
    anchor = ("LEFT", "CENTER_X", "RIGHT")[draw // 3 % 3]
    return STOP if request.step > 2 else f"ALIGN {draw % 3} {anchor}"
