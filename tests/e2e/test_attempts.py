"""No empty, unfinished or repeated episode improves a figure, wherever figures are made."""

import json
import random
import re
import signal
import statistics
import subprocess

import pytest
from fleet import ANY_PORT, PROGRAM, wait_until
from layout_files import sample, write_lines
from web import Http

ESTIMATES = ("success_rate", "q_delta", "score")
ROUNDING = 1e-12


class Player:
    def __init__(self, wire):
        self.wire = wire
        self.rules = None

    def play(self, actions, **options):
        """Returns the episode's grade. An action of None is the best edit."""
        episode = {"episode_id": self.wire.ok("reset", rules=self.rules, **options)["episode_id"]}
        for step, action in enumerate(actions):
            if action is None:
                quality = self.wire.ok("lookahead", **episode)["quality"]
                action = quality.index(max(quality[1:]), 1)
            self.wire.ok("step", **episode, step=step, action=action)
        return self.wire.ok("grade", **episode)


@pytest.fixture
def player(processes):
    processes.serve("--workers", 1, "--shards", 2, "--durability", "normal", http=ANY_PORT)
    return Player(processes.wire())


@pytest.fixture
def ask(processes, layoutenv):
    return lambda *words: json.loads(layoutenv(*words, "--store", processes.store, "--json").stdout)


def width(estimate):
    return estimate["high"] - estimate["low"]


def assert_no_better(row, before):
    for key in ESTIMATES:
        for end in ("mean", "low", "high"):
            assert row[key][end] <= before[key][end] + ROUNDING, (key, end)
        assert width(row[key]) >= width(before[key]) - ROUNDING, key
    assert row["gain_recovered"] <= before["gain_recovered"] + ROUNDING


@pytest.mark.parametrize("seed", range(3))
def test_adding_unfinished_or_repeated_episodes_improves_nothing(processes, player, ask, seed):
    draw = random.Random(seed)

    def edits(well):
        return [None if well else draw.randint(1, 93) for _ in range(draw.randint(2, 8))]

    def figures():
        (pairing,) = ask("compare", "good", "bad")["results"]
        rows = {row["agent"]: row for row in ask("grade")["results"]}
        return rows, pairing, ask("episodes", "--by", "run")

    # Each has finished a problem that the other has not met.
    finished = {"good": range(7), "bad": range(1, 8)}
    for name, seeds in finished.items():
        for problem in seeds:
            player.play([*edits(name == "good"), 0], seed=problem, run=name, agent=name)
    rows, pairing, groups = figures()
    for _ in range(20):
        name = draw.choice(list(finished))
        kind = draw.choice(["empty", "unfinished", "unfinished", "repeated"])
        actions = [] if kind == "empty" else edits(draw.random() < 0.7) + [0] * (kind == "repeated")
        problem = draw.choice(finished[name] if kind == "repeated" else range(12))
        player.play(actions, seed=problem, run=name, agent=name)

        old_rows, old_pairing, old_groups = rows, pairing, groups
        rows, pairing, groups = figures()
        for agent, row in rows.items():
            assert_no_better(row, old_rows[agent])
        for side in ("first", "second"):
            for key in ("q_delta", "success_rate"):
                assert pairing[side][key] <= old_pairing[side][key] + ROUNDING
        for key in ("q_delta_difference", "success_difference"):
            now, old = pairing[key], old_pairing[key]
            assert now["low"] <= min(old["low"], now["mean"]) + ROUNDING
            assert now["high"] >= max(old["high"], now["mean"]) - ROUNDING
        for group, old in zip(groups, old_groups, strict=True):
            assert group["q_delta"] <= old["q_delta"] + ROUNDING

    assert all(row["repeated"] and row["problems"] > row["finished"] for row in rows.values())
    for shown in Http(processes.url).get("/web/api/standings")["standings"]:
        for key in (*ESTIMATES, "episodes", "problems", "repeated"):
            assert shown[key] == pytest.approx(rows[shown["agent"]][key])


def test_empty_episodes_are_no_results(processes, player, ask, layoutenv, tmp_path):
    def reported():
        layoutenv("report", "--store", processes.store, "--examples", 0)
        html = (tmp_path / "report.html").read_text()
        return re.findall(r'<polyline.*?>|<td class="number (?:lead|heat).*?</td>', html)

    layoutenv(
        "eval", "--broker", processes.endpoint, "--agent=random", "--task=easy", "--episodes=8"
    )
    (before,), page = ask("grade")["results"], reported()
    for seed in range(64):
        player.play([], seed=seed, split="test", agent="random")
    (row,) = ask("grade")["results"]
    assert row == {**before, "episodes": 72, "unfinished": 64}
    assert reported() == page != []
    assert "72 (64 open)" in layoutenv("grade", "--store", processes.store).stdout


def test_neither_abandoning_nor_retrying_helps(processes, player, ask, layoutenv):
    player.rules = "standard-v1"  # Under these, six greedy edits are enough to succeed.
    well = [None] * 6
    player.play([], seed=0)  # It is not the first attempt.
    results = [player.play([*well, 0], seed=0), player.play([3, 3, 3, 0], seed=1)]
    assert player.play(well, seed=2)["success"]
    for seed in range(3):
        player.play([*well, 0], seed=seed)

    (row,) = ask("grade")["results"]
    gains = [grade["q_delta"] for grade in results]
    assert min(gains) < 0
    assert row["q_delta"]["mean"] == pytest.approx(statistics.mean([*gains, min(gains)]))
    scores = [grade["score"] for grade in results]
    assert row["score"]["mean"] == pytest.approx(statistics.mean([*scores, 0.05]))
    assert row["success_rate"]["mean"] == sum(grade["success"] for grade in results) / 3
    counts = ("episodes", "unfinished", "repeated", "problems", "finished")
    assert [row[key] for key in counts] == [7, 2, 3, 3, 2]
    for command in (["grade"], ["report", "-o", "-"]):
        assert "2 open, 3 repeated" in layoutenv(*command, "--store", processes.store).stdout


def test_agents_that_share_a_row_do_not_repeat_each_other(player, ask):
    gains = [player.play([n, 0], seed=0, agent=f"a{n}")["q_delta"] for n in (3, 6)]
    (row,) = ask("grade", "--by", "task")["results"]
    assert row["q_delta"]["mean"] == pytest.approx(statistics.mean(gains))


def test_seeds_that_give_one_start_are_one_problem(layoutenv, tmp_path):
    write_lines(tmp_path / "one.jsonl", sample(split="test"))
    flags = ("--dataset=one.jsonl", "--agent=random", "--noise=0", "--episodes=10", "--json")
    for report in (layoutenv("eval", *flags), layoutenv("grade", "--json")):
        (row,) = json.loads(report.stdout)["results"]
        assert width(row["success_rate"]) > 0.75
        assert (row["problems"], row["repeated"]) == (1, 9)


def start_eval(processes, *flags):
    """Returns once it has finished an episode, and has more to play."""
    command = [PROGRAM, "eval", "--broker", processes.endpoint, *flags]
    run = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wire = processes.wire()
    try:
        wait_until(lambda: wire.ok("episodes", done=True, limit=1)["episodes"])
    except BaseException:
        run.kill()
        raise
    return run


@pytest.mark.usefixtures("player")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_eval_finishes_what_it_began(processes, ask, number):
    run = start_eval(processes, "--agent=random", "--task=hard", "--episodes=5000")
    run.send_signal(number)
    _, errors = run.communicate()
    assert ask("episodes", "--outcome", "playing") == []
    assert (run.returncode, "interrupted" in errors) == (1, True)
    assert len(ask("episodes")) < 5000


@pytest.mark.usefixtures("player")
def test_eval_finishes_what_its_run_was_cut_off_from(processes, ask, layoutenv):
    flags = ["--agent=random", "--agent=greedy", "--task=hard", "--run=r"]
    run = start_eval(processes, *flags, "--episodes=5000")
    run.kill()
    run.communicate()
    assert any(e["steps"] for e in ask("episodes", "--outcome", "playing"))

    flags.append(f"--episodes={1 + max(e['seed'] for e in ask('episodes'))}")
    done = layoutenv("eval", "--broker", processes.endpoint, *flags, "--json")
    assert ask("episodes", "--outcome", "playing") == []
    for graded, row in zip(
        ask("grade")["results"], json.loads(done.stdout)["results"], strict=True
    ):
        assert graded["q_delta"] == pytest.approx(row["q_delta"])
