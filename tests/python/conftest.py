import pytest
from agent_command import agent, model, stored  # noqa: F401 (fixtures)
from faulty_relay import FaultyRelay
from fleet import PROGRAM, Processes
from layoutenv import Fleet, SyncLayoutEnv


@pytest.fixture(scope="session")
def endpoint():
    with Fleet(program=PROGRAM, workers=2, arguments=["--durability=normal"]) as fleet:
        yield fleet.endpoint


@pytest.fixture
def env(endpoint):
    with SyncLayoutEnv(endpoint) as env:
        yield env


@pytest.fixture
def relay(endpoint):
    with FaultyRelay(endpoint) as relay:
        yield relay


@pytest.fixture
def parts(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


@pytest.fixture
def sample():
    boxes = [[0.1, 0.1, 0.7, 0.2], [0.13, 0.3, 0.8, 0.5]]
    return {"canvas_size": [400, 600], "elements": [{"type": "Text", "bbox": b} for b in boxes]}
