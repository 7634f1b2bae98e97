"""episodes, grade and compare: selecting, grouping, rescoring and pairing. And the SQL views."""

import contextlib
import datetime
import json
import math
import re
import sqlite3
import statistics
import unicodedata

import pytest
from fleet import ROOT, Processes
from played_tracks import play_tracks

SAMPLE = {
    "canvas_size": [600, 800],
    "elements": [
        {"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2]},
        {"type": "Bodytext", "bbox": [0.15, 0.15, 0.7, 0.5]},
    ],
}
ODD_LABELS = ["日本語のラベル", "e\u0301\u202eevil", "\u009b2J\u2028"]
ODD_ACTIONS = [{"action": "FLY", "element_id": 7}, {"action": "SNAP", "param": "GRID"}, 9999]
STUDENT = {3: 3.182446305}


def play(wire, actions, **options):
    episode = wire.ok("reset", **options)["episode_id"]
    for step, action in enumerate(actions):
        wire.ok("step", episode_id=episode, step=step, action=action)
    return episode


def play_greedily(wire, steps, **options):
    episode = wire.ok("reset", **options)["episode_id"]
    for step in range(steps):
        quality = wire.ok("lookahead", episode_id=episode)["quality"]
        best = max(range(1, len(quality)), key=quality.__getitem__)
        wire.ok("step", episode_id=episode, step=step, action=best)
    wire.ok("step", episode_id=episode, step=steps, action=0)


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("analysis")) as processes:
        processes.serve("--shards", 2, "--workers", 1, "--durability", "normal")
        wire = processes.wire()
        # Under these rules four greedy edits are often a success.
        before = {"run": "before", "agent": "nudge", "rules": "standard-v1"}
        after = {"run": "after", "agent": "greedy", "rules": "standard-v1"}
        for seed in range(5):
            play(wire, [2, 0], seed=seed, episode_id=f"before-{seed}", **before)
        play(wire, [5, 7], seed=1, **before)
        wire.ok("fork", episode_id="before-2", step=1)
        for seed in range(1, 7):
            play_greedily(wire, 4, seed=seed, **after)
        play(wire, [0], seed=1, task="medium", **after)
        # The same seed, and yet another problem.
        for run, noise in (("calm", 0.05), ("wild", 0.2)):
            play(wire, [0], seed=1, noise=noise, run=run)
        # Other seeds, and yet the same problem.
        for run, action in (("mine", 2), ("yours", 5)):
            play(wire, [action, 0], sample=SAMPLE, run=run)
        picture = (ROOT / "tests/conformance/media/background0.png").read_bytes()
        for rules in ("classic", "standard-v1", "standard"):
            same = {"rules": rules, "run": rules, "seed": 3}
            play(wire, [2, 40, 25, 0], episode_id=f"drawn-{rules}", **same)
            shown = {"mode": "vlm", "background": picture, "image": False, "sample": SAMPLE}
            play(wire, [6, 40, 25, 0], episode_id=f"shown-{rules}", **same, **shown)
        for label in ODD_LABELS:
            play(wire, [], run="odd", agent=label, episode_id=label)
        play(wire, [*range(1, 63), *ODD_ACTIONS, 0], sample=SAMPLE, episode_id="every-edit")
        yield processes


@pytest.fixture
def ask(fleet, layoutenv):
    return lambda *words: json.loads(layoutenv(*words, "--store", fleet.store, "--json").stdout)


def outcome(episode):
    return ("success" if episode["success"] else "failure") if episode["done"] else "playing"


def utc(milliseconds):
    epoch = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
    return epoch + datetime.timedelta(milliseconds=milliseconds)


def test_each_filter_selects_what_it_says(ask):
    everything = ask("episodes")
    middle = everything[len(everything) // 2]["created_at"]
    east = utc(middle).astimezone(datetime.timezone(datetime.timedelta(hours=5.5))).isoformat()
    for flags, wanted in {
        ("--run", "after", "--task", "easy"): lambda e: (e["run"], e["task"]) == ("after", "easy"),
        ("--agent", "nudge"): lambda e: e["agent"] == "nudge",
        ("--played-under", "classic"): lambda e: e["rules"] == "classic-v1",
        ("--outcome", "done"): lambda e: e["done"],
        ("--outcome", "success"): lambda e: outcome(e) == "success",
        ("--outcome", "failure"): lambda e: outcome(e) == "failure",
        ("--outcome", "playing"): lambda e: outcome(e) == "playing",
        ("--since", east): lambda e: e["created_at"] >= middle,
        ("--until", east, "--since", "2 days ago"): lambda e: e["created_at"] < middle,
    }.items():
        expected = list(filter(wanted, everything))
        assert 0 < len(expected) < len(everything), flags
        assert ask("episodes", *flags) == expected, flags
        assert sum(row["episodes"] for row in ask("grade", *flags)["results"]) == len(expected)
    assert ask("episodes", "--older-than", "1d") == []
    newest = ask("episodes", "--newest", "--limit", 3)
    assert [e["created_at"] for e in newest] == [e["created_at"] for e in everything[:-4:-1]]


def test_the_server_pages_by_time_in_both_orders(fleet, ask):
    everything, wire = ask("episodes"), fleet.wire()
    since, until = everything[3]["created_at"], everything[-3]["created_at"]
    expected = [e for e in everything if since <= e["created_at"] < until]
    for order in ("oldest", "newest"):
        listed, page = [], {"cursor": ""}
        while page["cursor"] is not None:
            span = {"since": since, "until": until, "order": order}
            page = wire.ok("episodes", **span, limit=4, cursor=page["cursor"])
            listed += page["episodes"]
        times = [e["created_at"] for e in listed]
        assert times == sorted(times, reverse=order == "newest")
        assert sorted(e["episode_id"] for e in listed) == sorted(e["episode_id"] for e in expected)


def test_groups_add_up(ask):
    def group_of(episode):
        day = utc(episode["created_at"]).date()
        monday = day - datetime.timedelta(days=day.weekday())
        return {"run": episode["run"], "outcome": outcome(episode), "week": monday.isoformat()}

    everything = ask("episodes")
    counted = ask("episodes", "--by", "run,outcome,week")
    assert sum(row["episodes"] for row in counted) == len(everything)
    graded = ask("grade", "--run", "after", "--by", "run,outcome,week")["results"]
    assert {row["task"] for row in graded} == {"all"}
    for row in counted + graded:
        members = [e["q_delta"] for e in everything if group_of(e) == row["group"]]
        mean = row["q_delta"]["mean"] if row in graded else row["q_delta"]
        playing = row["group"]["outcome"] == "playing"
        expected = min(0, *members) if playing else statistics.mean(members)
        assert (row["episodes"], mean) == (len(members), pytest.approx(expected))


@pytest.mark.parametrize(
    ("kind", "rules"), [("drawn", "standard-v1"), ("shown", "standard-v1"), ("shown", "standard")]
)
def test_rescoring_gives_what_playing_would_have(ask, kind, rules):
    """A seed draws another layout under standard-v2, so only a sample is the same there."""

    def numbers(*words):
        grade = ask("grade", *words)
        return {key: grade[key] for key in grade.keys() - {"episode_id", "created_at", "run"}}

    classic, standard = numbers(f"{kind}-classic"), numbers(f"{kind}-{rules}")
    assert classic["q_delta"] != standard["q_delta"]
    assert numbers(f"{kind}-classic", "--rules", rules) == standard
    assert numbers(f"{kind}-{rules}", "--rules", "classic") == classic
    assert numbers(f"{kind}-classic") == classic


def test_runs_are_paired_on_common_seeds(fleet, ask, layoutenv):
    def gains(run, seed):
        mine = (e for e in everything if (e["run"], e["seed"], e["parent"]) == (run, seed, None))
        return next(mine)["q_delta"]

    everything = ask("episodes", "--task", "easy")
    differences = [gains("after", seed) - gains("before", seed) for seed in range(1, 5)]
    mean = statistics.mean(differences)
    margin = STUDENT[3] * statistics.stdev(differences) / math.sqrt(4)

    report = ask("compare", "before", "after")
    (row,) = report["results"]
    assert (row["problems"], report["forks_left_out"]) == (4, 1)
    expected = {"mean": mean, "low": mean - margin, "high": mean + margin}
    assert row["q_delta_difference"] == pytest.approx(expected)
    # Only the second run succeeds, on three problems of four. The interval adds a win for each.
    assert (row["first"]["success_rate"], row["second"]["success_rate"]) == (0, 0.75)
    padded = [1, 1, 1, 0, 1, -1]
    error = statistics.pstdev(padded) / math.sqrt(len(padded))
    low = statistics.NormalDist(statistics.mean(padded), error).inv_cdf(0.025)
    assert row["success_difference"] == pytest.approx({"mean": 0.75, "low": low, "high": 1})
    counts = ("agent", "episodes", "unfinished", "repeated", "unpaired", "wins")
    assert [row["first"][key] for key in counts] == ["nudge", 5, 1, 1, 1, 0]
    assert [row["second"][key] for key in counts] == ["greedy", 4, 0, 0, 2, 4]
    table = layoutenv("compare", "before", "after", "--store", fleet.store).stdout
    assert f"+{mean:.3f} ±{margin:.3f}" in table
    assert "4 (1:0 open, 1:0 repeated)" in table


def test_a_problem_is_more_and_less_than_a_seed(fleet, ask, layoutenv):
    assert ask("compare", "mine", "yours")["results"][0]["problems"] == 1
    for runs in (("calm", "wild"), ("classic", "standard-v1")):
        refused = layoutenv("compare", *runs, "--store", fleet.store, status=1)
        assert "no problem in common" in refused.stderr
    rescored = ask("compare", "classic", "standard-v1", "--rules", "standard")["results"]
    assert [row["q_delta_difference"]["mean"] for row in rescored] == [0, 0]


def test_tracks_never_share_a_row_or_a_pair(layoutenv, tmp_path):
    store = ("--store", play_tracks(tmp_path).store)
    for command in (["compare", "a", "b"], ["grade", "--run", "a"]):
        rows = json.loads(layoutenv(*command, *store, "--json").stdout)["results"]
        assert [(row["track"], row["problems"]) for row in rows] == [
            (track, 1) for track in ("language", "vision", "picture")
        ]
        assert layoutenv(*command, *store).stdout.count(" track, ") == 3


def test_labels_cannot_drive_the_terminal_or_break_a_table(fleet, layoutenv):
    def width(line):
        wide = sum(unicodedata.east_asian_width(c) == "W" for c in line)
        return len(line) + wide - sum(unicodedata.combining(c) > 0 for c in line)

    for command in (["episodes"], ["episodes", "--by", "agent"], ["grade"]):
        text = layoutenv(*command, "--run", "odd", "--store", fleet.store).stdout
        assert not re.search("[\u009b\u2028\u202e]", text)
        table = [line for line in text.splitlines() if "  " in line]
        assert len(table) == 1 + len(ODD_LABELS)
        assert len(set(map(width, table))) == 1, text


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["episodes", "--since", "last spring"], 2, "neither a date"),
        (["episodes", "--by", "run,colour"], 2, '"colour" is not one of run'),
        (["episodes", "--run", ""], 2, "empty"),
        (["grade", "--rules", "mine"], 2, "not one of"),
        (["grade", "nobody"], 1, "no episode"),
        (["grade", "before-1", "--run", "after"], 2, "not both"),
        (["compare", "before", "never"], 1, 'run "never" has no such episodes'),
    ],
)
def test_mistakes_are_named(fleet, layoutenv, arguments, status, words):
    assert words in layoutenv(*arguments, "--store", fleet.store, status=status).stderr


@pytest.fixture
def shards(fleet):
    with contextlib.ExitStack() as stack:
        uris = [f"{path.as_uri()}?mode=ro" for path in sorted(fleet.store.glob("*.sqlite"))]
        opened = [sqlite3.connect(uri, uri=True) for uri in uris]
        for shard in opened:
            stack.callback(shard.close)
            shard.row_factory = sqlite3.Row
        yield opened


def test_the_views_agree_with_the_program(fleet, ask, shards):
    def rows(query):
        return [dict(row) for shard in shards for row in shard.execute(query)]

    viewed = {row["episode_id"]: row for row in rows("SELECT * FROM outcomes")}
    for episode in ask("episodes"):
        row = viewed.pop(episode["episode_id"])
        assert (row["outcome"], row["q_delta"]) == (outcome(episode), episode["q_delta"])
    assert not viewed

    served = fleet.wire().ok("trajectory", episode_id="every-edit")
    quality = served["start"]["quality_score"]
    steps = rows("SELECT * FROM trajectories WHERE episode_id = 'every-edit' ORDER BY step")
    for row, step in zip(steps, served["steps"], strict=True):
        assert {key: row[key] for key in step["action"]} == step["action"]
        assert (row["reward"], row["terminated"]) == (step["reward"], step["terminated"])
        assert row["q_change"] == step["quality_score"] - quality
        quality = step["quality_score"]


def test_every_table_and_view_is_documented(shards):
    manual = (ROOT / "docs/store.md").read_text()
    for name, kind in shards[0].execute("SELECT name, type FROM sqlite_schema WHERE sql NOT NULL"):
        assert f"`{name}`" in manual, kind
    for view in ("outcomes", "trajectories"):
        for column in shards[0].execute(f"PRAGMA table_info({view})"):
            assert f"`{column['name']}`" in manual, view
