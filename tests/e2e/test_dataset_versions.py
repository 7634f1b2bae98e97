"""The versions of an edited dataset never share a row."""

import json

import numpy as np
import pytest
from fleet import ANY_PORT
from layout_files import BOXES, npy, sample, write_lines
from web import Http

MOVED = [*BOXES[:2], [0.3, 0.6, 0.9, 0.7]]


@pytest.fixture
def evaluate(layoutenv, tmp_path):
    """Plays a file of two layouts, of which the second has these boxes."""

    def run(boxes, *flags, **fields):
        same = sample(id="same", split="test", **fields)
        write_lines(tmp_path / "posters.jsonl", same, sample(boxes, id="edited", split="test"))
        flags = ("--dataset=posters.jsonl", "--agent=align", "--episodes=8", "--json", *flags)
        (row,) = json.loads(layoutenv("eval", "--store=store", *flags).stdout)["results"]
        return row

    return run


@pytest.fixture
def results(layoutenv):
    return lambda *words: json.loads(layoutenv(*words, "--store=store", "--json").stdout)["results"]


def gains(rows):
    assert len(rows) == 2
    return {row["dataset_version"]: round(row["q_delta"]["mean"], 9) for row in rows}


@pytest.mark.parametrize("later_seed", [0, 100])
def test_each_version_has_a_table(evaluate, results, layoutenv, later_seed):
    played = [evaluate(BOXES, "--run=r"), evaluate(MOVED, "--run=r", f"--seed={later_seed}")]
    assert gains(results("grade")) == gains(played)
    for command in (["grade"], ["report", "-o", "-"], ["compare", "r", "r"]):
        text = layoutenv(*command, "--store=store").stdout
        assert all(f"posters (version {version})" in text for version in gains(played))


def test_the_page_keeps_versions_apart(evaluate, processes, page):
    played = [evaluate(BOXES), evaluate(MOVED, "--seed=100")]
    processes.serve(http=ANY_PORT)
    assert gains(Http(processes.url).get("/web/api/standings")["standings"]) == gains(played)
    page.goto(f"{processes.url}/web/#/runs")
    for version in gains(played):
        page.get_by_role("heading", name=f"posters (version {version})").wait_for()


def test_a_file_that_is_put_back_is_the_same_version(evaluate, results):
    for seed, boxes in enumerate([BOXES, MOVED, BOXES]):
        evaluate(boxes, f"--seed={100 * seed}")
    assert sorted(row["episodes"] for row in results("grade")) == [8, 16]


def test_runs_meet_on_each_version_that_both_have_played(evaluate, results):
    versions = [evaluate(boxes, f"--run={run}") for boxes in (BOXES, MOVED) for run in "ab"]
    pairings = results("compare", "a", "b")
    assert [pairing["problems"] for pairing in pairings] == [8, 8]
    met = {(p["first"]["dataset_version"], p["second"]["dataset_version"]) for p in pairings}
    assert met == {(row["dataset_version"],) * 2 for row in versions}


def test_runs_on_two_versions_meet_on_what_is_unchanged(evaluate, results):
    old, new = evaluate(BOXES, "--run=a"), evaluate(MOVED, "--run=b")
    (pairing,) = results("compare", "a", "b")
    assert 0 < pairing["problems"] < 8
    assert pairing["first"]["dataset_version"] == old["dataset_version"]
    assert pairing["second"]["dataset_version"] == new["dataset_version"]


def test_a_replaced_saliency_map_makes_a_version(evaluate, results, tmp_path):
    for seed, value in ((0, 0.25), (100, 0.75)):
        (tmp_path / "map.npy").write_bytes(npy(np.full((8, 8), value, np.float32)))
        evaluate(BOXES, "--mode=vlm", f"--seed={seed}", saliency_image_path="map.npy")
    rows = results("grade")
    assert [row["episodes"] for row in rows] == [8, 8]
    assert [row["dataset_version"][-2:] for row in rows] == ["-1", "-2"]
