"""Rules, seed and actions fix every number, however the fleet is arranged."""

import random

from fleet import Processes

EPISODES = 24
STEPS = 20


def requests_by_round():
    rng = random.Random(4)
    yield [
        {
            "op": "reset",
            "episode_id": f"e{n}",
            "seed": n,
            "task": ("easy", "medium", "hard")[n % 3],
            "rules": ("classic", "standard")[n % 2],
            "mode": "vlm" if n % 4 < 2 else "llm",
            "image": False,
        }
        for n in range(EPISODES)
    ]
    for step in range(STEPS):
        yield [
            {"op": "step", "episode_id": f"e{n}", "step": step, "action": rng.randint(1, 130)}
            for n in range(EPISODES)
        ]


def play(folder, flags, batched):
    with Processes(folder) as processes:
        processes.serve(*flags)
        wire = processes.wire()
        replies = []
        for requests in requests_by_round():
            if batched:
                replies += wire.ok("batch", requests=requests)["replies"]
            else:
                replies += [{"id": None, **wire.ok(**request)} for request in requests]
        return replies


def test_trajectories_do_not_depend_on_workers_batching_or_the_cache(tmp_path):
    expected = play(tmp_path / "plain", ["--workers", 1], batched=False)
    assert len({reply["observation"]["quality_score"] for reply in expected}) > 200
    assert play(tmp_path / "a", ["--workers", 1], batched=True) == expected
    assert play(tmp_path / "b", ["--workers", 4], batched=False) == expected
    assert play(tmp_path / "c", ["--workers", 4], batched=True) == expected
    assert play(tmp_path / "d", ["--cache-mib", 0, "--shards", 1], batched=True) == expected
