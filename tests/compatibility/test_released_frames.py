"""The requests of every release still get its replies, with at most more fields."""

import json

import pytest
from frames import PROTOCOLS, replay, talking
from releases import RELEASES


def read_frames(release, protocol):
    with (release.frames / f"{protocol}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_request_gets_its_reply(release, protocol, tmp_path):
    with talking(protocol, release, tmp_path) as exchange:
        assert replay(read_frames(release, protocol), exchange) == []


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_release_has_frames_of_all_its_operations_and_routes(release):
    words = [line.split() for line in (release.folder / "surface.txt").read_text().splitlines()]
    ops = {line[1].removesuffix("_request") for line in words if line[0] == "protocol"}
    assert ops <= {frame["request"].get("op") for frame in read_frames(release, "zeromq")}
    routes = {line[1] for line in words if line[0] == "route"} - {"/ws"}
    requests = [frame["request"] for frame in read_frames(release, "http")]
    assert routes <= {request["path"].partition("?")[0] for request in requests}
    assert min(len(ops), len(routes)) > 10
