"""A short fault run on each store, and proof that its audit can fail."""

import asyncio
import contextlib
import copy
import json
import re
import sqlite3

import fault_run
import pytest
from compose import FILES, Project
from recording_agents import RecordingAgents, audit


@pytest.mark.parametrize("store", FILES)
def test_no_fault_loses_doubles_or_changes_a_step(store):
    kinds = fault_run.FAULTS[store]
    with Project(store) as project:
        outcome = asyncio.run(fault_run.run(project, len(kinds), seed=1))
    print(outcome.table())
    assert outcome.findings == {}
    assert sorted(outcome.seconds) == sorted(kinds)


def test_the_audit_finds_what_is_lost_doubled_or_changed(processes, layoutenv):
    server = processes.serve("--workers", 1, "--shards", 2)
    agents = RecordingAgents(shards=2, seed=1)

    async def play():
        async with agents.playing([processes.endpoint]):
            while len(agents.episodes) < 4:
                await agents.await_progress()

    def findings(episodes):
        done = layoutenv("verify", "--store", processes.store, "--json")
        return asyncio.run(audit(episodes, processes.endpoint, json.loads(done.stdout)))

    asyncio.run(play())
    recorded = agents.episodes
    assert findings(recorded) == {}

    # The agents' records are altered, so that they differ from the store.
    first = next(iter(recorded))
    count = len(recorded[first].steps)
    more, fewer, other = (copy.deepcopy(recorded) for _ in range(3))
    more[first].steps.append(more[first].steps[-1])
    assert findings(more)["lost"][0] == f"{first} step {count + 1}"
    assert findings({**recorded, "absent": recorded[first]})["lost"][0] == "absent whole"
    fewer[first].steps.pop()
    assert findings(fewer)["doubled"][0] == f"{first} step {count}"
    del fewer[first]
    assert findings(fewer).keys() == {"doubled"}
    other[first].steps[1][1]["reward"] += 1e-12
    assert findings(other) == {"changed": [f"{first} step 2"]}

    # A store that is altered behind the fleet's back.
    server.terminate()
    server.wait()
    with contextlib.closing(sqlite3.connect(processes.store / "shard-000.sqlite")) as shard, shard:
        shard.execute("UPDATE steps SET note = '\"forged\"' WHERE step = 3")
    processes.serve()
    changed = findings(recorded)["changed"]
    assert all(re.fullmatch(f"{agents.prefixes[0]}:\\d+ step 3", each) for each in changed)
