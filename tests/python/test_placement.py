"""Gymnasium's episodes spread over a fleet's workers and shards."""

import collections
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from layoutenv.gym import LayoutGymEnv, LayoutVectorEnv


def shards_of(parts, episode_ids):
    """How many of these episodes each shard's file holds."""
    found = collections.Counter()
    for shard, path in enumerate(sorted(parts.store.glob("shard-*.sqlite"))):
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as store:
            stored = store.execute("SELECT episode_id FROM outcomes")
            found.update(shard for (episode_id,) in stored if episode_id in episode_ids)
    return found


def shares_of_workers(parts, envs):
    shards = shards_of(parts, set(envs.episode_ids))
    workers = parts.wire().ok("status")["workers"]
    return [sum(shards[shard] for shard in worker["shards"]) for worker in workers]


@pytest.mark.parametrize(("workers", "shards"), [(4, 4), (3, 8)])
def test_every_environment_gives_every_worker_an_equal_share(parts, workers, shards):
    parts.serve("--workers", workers, "--shards", shards, "--durability=normal")
    for _ in range(6):
        with closing(LayoutVectorEnv(64 * workers, parts.endpoint)) as envs:
            envs.reset()
            assert shares_of_workers(parts, envs) == [64] * workers


def test_resets_take_the_shards_in_turn(parts):
    parts.serve("--workers", 1, "--shards", 5, "--durability=normal")
    with LayoutGymEnv(parts.endpoint) as env:
        ids = {(env.reset(), env.episode_id)[1] for _ in range(10)}
    assert shards_of(parts, ids) == dict.fromkeys(range(5), 2)


def test_a_worker_that_joins_later_gets_its_share_without_a_reset(parts):
    parts.broker()
    parts.worker("--durability=normal")
    parts.wire().await_workers(1)
    with closing(LayoutVectorEnv(128, parts.endpoint, task="easy", max_steps=2)) as envs:
        envs.reset()
        parts.worker("--durability=normal")
        parts.wire().await_workers(2)
        # After this step the rows never end together, so they change shards one by one.
        envs.step(np.arange(128) % 2)
        for _ in range(3 * 66):
            observation = envs.step(np.ones(128, int))[0]
            assert len(set(observation["status"][::2, 2])) == 1
        assert shares_of_workers(parts, envs) == [64, 64]
        qualities = np.float32([grade.final_quality for grade in envs.grades()])
        assert observation["status"][:, 0].tolist() == qualities.tolist()
