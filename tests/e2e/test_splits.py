"""No two splits of a user's dataset share a layout, and small datasets still play."""

import json

import pytest
from layout_files import sample, write_lines

SPLITS = ["train", "val", "test"]
ELEMENTS = {"easy": 3, "medium": 6, "hard": 9}


def poster(number, task, **fields):
    """The width of its boxes tells its number."""
    right = 0.3 + number / 1000
    boxes = [[0.1, 0.05 + n / 10, right, 0.12 + n / 10] for n in range(ELEMENTS[task])]
    return sample(boxes, **{"id": f"p{number}", **fields})


def serve(processes, tmp_path, records):
    processes.serve("--workers", 1, "--dataset", write_lines(tmp_path / "set.jsonl", *records))
    return processes.wire()


def drawn(wire, split, tasks, seeds=40):
    """The numbers of the posters that the split plays. A task without any must say so."""
    requests = [
        {"op": "reset", "dataset": "set", "split": split, "task": task, "seed": seed}
        for task in tasks
        for seed in range(seeds)
    ]
    numbers = set()
    for reply in wire.ok("batch", requests=requests)["replies"]:
        if reply.get("error"):
            assert f"in {split}, only in" in reply["error"]["message"]
        else:
            numbers.add(round(reply["observation"]["elements"][0]["w"] * 1000) - 200)
    return numbers


def assert_disjoint(wire, tasks, seeds=40):
    train, val, test = (drawn(wire, split, [*tasks, "custom"], seeds) for split in SPLITS)
    assert (train & test, train & val, val & test) == (set(), set(), set())
    return train, val, test


@pytest.mark.parametrize("count", [2, 3, 9])
def test_a_few_layouts_of_a_task_are_divided_among_the_splits(processes, tmp_path, count):
    easy = [poster(number, "easy") for number in range(100, 160)]
    wire = serve(processes, tmp_path, [*easy, *(poster(n, "hard") for n in range(count))])
    assert_disjoint(wire, ["easy", "hard"])
    train, val, test = (drawn(wire, split, ["hard"]) for split in SPLITS)
    assert (bool(train), bool(val), bool(test)) == (True, count > 2, True)
    assert train | val | test == set(range(count))


def test_copies_of_a_layout_share_a_split(processes, tmp_path):
    originals = [poster(number, "easy") for number in range(30)]
    copies = [
        {**one, "id": f"copy of {one['id']}", "canvas_size": [800, 1600]}
        | {"elements": [{**element, "text": "Bye"} for element in reversed(one["elements"])]}
        for one in originals
    ]
    unnamed = [{**one, "id": None} for one in originals[:10]]
    wire = serve(processes, tmp_path, originals + copies + unnamed)
    assert all(assert_disjoint(wire, ["easy"], seeds=200))


def test_a_layout_that_serves_several_tasks_is_in_one_split(processes, tmp_path):
    entries = [
        {"task_id": task, "sample": poster(number, "easy", id=f"{task}-{number}")}
        for number in range(4)
        for task in list(ELEMENTS)[: number + 1]
    ]
    wire = serve(processes, tmp_path, entries)
    assert_disjoint(wire, ELEMENTS)
    assert all(drawn(wire, split, [task]) for split in ["train", "test"] for task in ELEMENTS)


def test_a_copy_follows_the_split_that_the_file_names(processes, tmp_path):
    held_out = [poster(number, "easy", id=f"t{number}", split="test") for number in range(5)]
    wire = serve(processes, tmp_path, held_out + [poster(n, "easy") for n in range(12)])
    train, _, test = assert_disjoint(wire, ["easy"], seeds=100)
    assert train
    assert test >= set(range(5))


def test_three_posters_play_by_default_and_are_never_called_test(layoutenv, processes, tmp_path):
    # By their hashes alone, these would be in train, val and test.
    names = ["poster-0", "poster-8", "poster-3"]
    posters = [poster(n, task, id=names[n]) for n, task in enumerate(ELEMENTS)]
    wire = serve(processes, tmp_path, posters)
    for task, count in ELEMENTS.items():
        assert len(wire.ok("reset", dataset="set", task=task)["observation"]["elements"]) == count
    assert assert_disjoint(wire, ELEMENTS, seeds=9) == ({0, 1, 2}, set(), set())

    flags = ("--dataset", "set.jsonl", "--agent", "align", "--episodes", 2, "--store", "own")
    report = json.loads(layoutenv("eval", *flags, "--json").stdout)
    assert [(row["task"], row["split"]) for row in report["results"]] == [
        (task, "train") for task in ELEMENTS
    ]
    assert report["from_other_splits"] == 6
    assert "only in train" in layoutenv("eval", *flags, "--split", "test", status=1).stderr


def test_eval_plays_only_the_tasks_that_hold_a_layout_out(layoutenv, tmp_path):
    write_lines(tmp_path / "set.jsonl", poster(0, "easy"), poster(1, "easy"), poster(2, "hard"))
    done = layoutenv("eval", "--dataset", "set.jsonl", "--agent", "align", "--episodes=2", "--json")
    [row] = json.loads(done.stdout)["results"]
    assert (row["task"], row["split"]) == ("easy", "test")
    assert "left out 1 task" in done.stderr


def test_check_and_fit_see_the_splits_that_are_served(layoutenv, processes, tmp_path):
    wire = serve(processes, tmp_path, [poster(number, "hard") for number in range(5)])
    census = json.loads(layoutenv("dataset", "check", "set.jsonl", "--json").stdout)["splits"]
    for split in SPLITS:
        numbers = drawn(wire, split, ["hard"])
        assert census[split] == wire.ok("info")["datasets"]["set"][split] == len(numbers)
        fitted = layoutenv("dataset", "fit", "set.jsonl", "--split", split, "--json").stdout
        width = json.loads(fitted)["types"]["Title"]["mean"][2]
        assert width == pytest.approx(0.2 + sum(numbers) / len(numbers) / 1000)
