"""Under --no-oracles, nothing that an agent can ask for helps it with the benchmark's episodes."""

import json

import numpy as np
import pytest
from fleet import ROOT, Processes
from layout_files import npy

MINE = {"task": "medium", "split": "test", "seed": 7, "run": "contest", "agent": "me"}


@pytest.fixture(scope="module")
def fair(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("fair")) as started:
        dataset = ROOT / "tests/compatibility/1.0.0/dataset"
        started.serve("--no-oracles", "--workers", 2, "--dataset", dataset)
        started.wire().await_workers(2)
        yield started


def design(wire, **options):
    """The sizes, which tell one design from another."""
    elements = wire.ok("reset", **options)["observation"]["elements"]
    return sorted((element["w"], element["h"]) for element in elements)


@pytest.mark.parametrize(
    "options",
    [
        {"noise": 0},
        {"noise": 0, "rules": "standard-v1"},
        {"noise": 0, "dataset": "imported"},
        {"noise_kind": "gaussian"},
        {"max_steps": 5000},
        {"weights": {"overlap": 0}},
        {"track": "vision", "saliency": npy(np.zeros((8, 8), np.float32))},
        {"task": "repair", "show": ["boxes", "brief"]},
    ],
)
def test_the_test_split_has_no_custom_episodes(fair, options):
    wire = fair.wire()
    assert wire.error("reset", **MINE | options)["code"] == "forbidden"
    wire.ok("reset", **MINE | options | {"split": "train"})


def test_no_test_layout_can_be_asked_for_by_its_place(fair):
    wire = fair.wire()
    counts = wire.ok("info")["datasets"]["imported"]
    replies = [wire.ask("reset", dataset="imported", record_index=i) for i in range(counts["size"])]
    assert sum(not reply["ok"] for reply in replies) == counts["test"] > 0


def test_nobody_else_meets_an_agents_problem(fair, wire):
    mine = design(fair.wire(), **MINE)
    assert design(fair.wire(), **MINE) == mine
    assert design(wire, **MINE) != mine
    for other in (
        {"run": None, "agent": None},
        {"run": "scratch"},
        {"agent": "twin"},
        {"track": "language"},
        {"mode": "vlm"},
        {"rules": "standard-v1", "dataset": "builtin-v2"},
    ):
        assert design(fair.wire(), **MINE | other) != mine, other


def test_another_store_draws_other_problems_but_the_same_training_set(fair, processes):
    processes.serve("--no-oracles")
    assert design(processes.wire(), **MINE) != design(fair.wire(), **MINE)
    training = MINE | {"split": "train"}
    assert design(processes.wire(), **training) == design(fair.wire(), **training | {"run": "x"})


def test_a_twin_under_the_same_labels_shows_in_the_grade(fair, layoutenv):
    wire = fair.wire()
    twins = [wire.ok("reset", **MINE | {"run": "twins"})["episode_id"] for _ in range(2)]
    for episode in reversed(twins):
        wire.ok("step", episode_id=episode, step=0, action=0)
    assert "2 (1 repeated)" in layoutenv("grade", "--run", "twins", "--store", fair.store).stdout


def test_a_listing_does_not_tell_whether_an_open_episode_has_succeeded(fair):
    wire = fair.wire()
    for _ in range(2):
        wire.ok("reset", **MINE | {"task": "repair", "run": "listed"})
    for success in (True, False):
        page = wire.ok("episodes", run="listed", success=success, limit=1)
        assert (page["episodes"], page["cursor"]) == ([], None)
        assert wire.error("episodes", success=success, done=False)["code"] == "forbidden"


def test_the_agents_that_only_observe_can_play(fair, layoutenv):
    agents = ("--agent", "solver", "--agent", "probe", "--agent", "idle")
    flags = ("--broker", fair.endpoint, "--task", "hard", "--episodes", 5, "--json")
    rows = json.loads(layoutenv("eval", *agents, *flags).stdout)["results"]
    shares = {row["agent"]: row["success_rate"]["mean"] for row in rows}
    assert (shares["probe"], shares["idle"]) == (0, 0)
    assert shares["solver"] >= 0.8


def test_its_problems_are_not_called_the_suite(fair, layoutenv):
    def suite(*server):
        flags = ("--agent", "idle", "--task", "easy", "--track", "discrete", "--json")
        return json.loads(layoutenv("eval", *server, *flags).stdout)["suite"]

    assert (suite("--broker", fair.endpoint), suite()) == (None, "suite-v2")


def test_a_server_on_the_older_rules_keeps_its_suite(processes, wire):
    processes.serve("--no-oracles", "--rules", "standard-v1")
    assert design(processes.wire(), **MINE) == design(wire, **MINE, rules="standard-v1")
    assert processes.wire().error("reset", **MINE, noise=0)["code"] == "forbidden"
