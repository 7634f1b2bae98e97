"""The example agents are all greedy, so in every language they must reach the same numbers."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from drivers import BUILD, CRATE, built, need, run, rust_examples
from fleet import PROGRAM, ROOT

JARS = [Path("/usr/share/java", name) for name in ("jeromq.jar", "msgpack-core.jar")]


@pytest.fixture(scope="module")
def expected(shared_fleet):
    """The steps and the final Q, by seed."""
    wire = shared_fleet.wire()

    def play(seed):
        reply = wire.ok("reset", seed=seed)
        episode = {"episode_id": reply["episode_id"]}
        while not reply["done"]:
            quality = wire.ok("lookahead", **episode)["quality"]
            best = quality.index(max(quality))
            reply = wire.ok("step", **episode, step=reply["observation"]["step"], action=best)
        return reply["observation"]["step"], reply["observation"]["quality_score"]

    return {seed: play(seed) for seed in range(8)}


def results(output):
    lines = re.findall(r"^seed (\d+): (\d+) steps, Q (\S+)$", output, re.MULTILINE)
    return {int(seed): (int(steps), float(quality)) for seed, steps, quality in lines}


def test_the_java_agent_finishes_an_episode(shared_fleet, expected):
    if missing := [jar.name for jar in JARS if not jar.exists()]:
        pytest.skip(f"{missing} are not installed; run scripts/install test")
    need("javac")
    source = ROOT / "examples/java/GreedyAgent.java"
    assert len(source.read_text().splitlines()) < 60
    output = run("java", "-cp", ":".join(map(str, JARS)), source, shared_fleet.endpoint)
    grade = json.loads(output)
    assert grade["done"]
    assert (grade["steps"], grade["final_quality"]) == expected[7]


def test_the_rust_agent(shared_fleet, expected):
    assert results(run(rust_examples() / "greedy", shared_fleet.endpoint)) == expected


def test_the_cpp_agent_builds_against_an_installed_prefix(shared_fleet, expected, tmp_path):
    cmake = need("cmake")
    built("clients/cpp/liblayoutenv_client.a")
    run(cmake, "--install", BUILD, "--component", "client", "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    assert not [file for file in prefix.rglob("*.cmake") if str(ROOT) in file.read_text()]
    source = shutil.copytree(ROOT / "clients/cpp/example", tmp_path / "agent")
    run(cmake, "-S", source, "-B", source / "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run(cmake, "--build", source / "build")
    assert results(run(source / "build/greedy_agent", shared_fleet.endpoint)) == expected


def test_the_rust_crate_passes_its_own_tests():
    environment = {**os.environ, "LAYOUTENV_PROGRAM": str(PROGRAM.resolve())}
    run(need("cargo"), "test", "--locked", "--", "--include-ignored", cwd=CRATE, env=environment)
