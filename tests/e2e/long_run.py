#!/usr/bin/env python3
"""Plays packed steps on a small disk with retention on, kills workers, and checks what is kept.

After each minute it plays a little on a store without retention, so that both rates are of one run.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import msgpack
import numpy as np
from fleet import PROGRAM, Wire, children

GROUPS, ROWS = 8, 256
RESET = {"task": "medium", "text_feedback": False}
LEAST_ELEMENTS = 5
MEAN_STEPS = 60


class Group:
    """Episodes that are stepped together, and so share a shard. Each ends at a random step."""

    def __init__(self, name, draw):
        self.name, self.draw = name, draw
        self.begun = ROWS
        self.ids = [f"{name}:{number}" for number in range(ROWS)]
        self.steps = np.full(ROWS, -1, "<i4")
        self.quality = np.zeros(ROWS, "<f4")
        self.messages = 0
        self.ended = {}  # By id, the message that ended it, its steps and its Q.

    def request(self):
        actions = self.draw.integers(1, 1 + 31 * LEAST_ELEMENTS, ROWS, "<i4")
        actions[self.draw.random(ROWS) < 1 / MEAN_STEPS] = 0
        arrays = {"steps": self.steps.tobytes(), "actions": actions.tobytes()}
        return {"op": "packed", "id": self.name, "episode_ids": self.ids, "reset": RESET, **arrays}

    def accept(self, reply):
        """Returns the number of steps that were taken."""
        taken = int((self.steps >= 0).sum())
        self.messages += 1
        self.steps += 1
        self.quality = np.frombuffer(reply["status"], "<f4")[::6]
        done = np.frombuffer(reply["terminated"], "u1") | np.frombuffer(reply["truncated"], "u1")
        for row in np.flatnonzero(done):
            self.ended[self.ids[row]] = (self.messages, self.steps[row], self.quality[row])
            self.ids[row], self.steps[row] = f"{self.name}:{self.begun}", -1
            self.begun += 1
        return taken

    def audit(self, stored):
        """Checks that no running episode is missing, and that retention took the oldest first."""
        kept = [message for name, (message, *_) in self.ended.items() if name in stored]
        first = min(kept, default=self.messages + 1)
        self.ended = {name: end for name, end in self.ended.items() if end[0] >= first}
        wanted = {name: end[1:] for name, end in self.ended.items() if end[0] > first}
        for name, steps, quality in zip(self.ids, self.steps, self.quality, strict=True):
            if steps >= 0:
                wanted[name] = (steps, quality)
        lost = [name for name, values in wanted.items() if stored.get(name) != values]
        assert not lost, f"{len(lost)} episodes are lost or altered, such as {lost[0]}"
        return len(wanted)


class Run:
    """`layoutenv serve` with one worker, and a client that keeps it busy."""

    def __init__(self, store, flags=(), within=()):
        self.store, self.within = store, within
        serve = ["serve", "--bind=tcp://127.0.0.1:*", "--http=off", "--workers=1", "--quiet"]
        command = [*within, PROGRAM, *serve, *flags, f"--store={store}", "--json"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([*command, "--until-stdin-closes"], **pipes)
        self.wire = Wire(json.loads(self.process.stdout.readline())["endpoint"])
        self.draw = np.random.default_rng(0)
        self.groups = {f"g{n}": Group(f"g{n}", self.draw) for n in range(GROUPS)}
        self.steps = self.failed_steps = self.kills = 0
        self.seconds = 0.0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wire.socket.close()
        self.process.communicate()

    def play(self, seconds, kill=False):
        """With `kill`, the worker gets SIGKILL at some moment of the first half."""
        began = time.monotonic()
        kill_at = began + self.draw.random() * seconds / 2 if kill else None
        waiting = {name: msgpack.packb(group.request()) for name, group in self.groups.items()}
        for message in waiting.values():
            self.wire.socket.send(message)
        while waiting:
            reply = self.wire.receive()
            name = reply["id"]
            if failed := len(reply["errors"]) if reply["ok"] else ROWS:
                print("failed:", reply.get("error") or reply["errors"][0])
                self.failed_steps += failed
                assert self.failed_steps < 100 * ROWS
                self.wire.socket.send(waiting[name])
                continue
            self.steps += self.groups[name].accept(reply)
            del waiting[name]
            if time.monotonic() < began + seconds:
                waiting[name] = msgpack.packb(self.groups[name].request())
                self.wire.socket.send(waiting[name])
            if kill_at and time.monotonic() > kill_at:
                os.kill(children(self.process)[0], signal.SIGKILL)
                self.kills, kill_at = self.kills + 1, None
        self.seconds += time.monotonic() - began

    def listing(self):
        stored, cursor = {}, None
        while cursor or not stored:
            page = self.wire.ok("episodes", limit=1000, cursor=cursor)
            for e in page["episodes"]:
                stored[e["episode_id"]] = (e["steps"], np.float32(e["final_quality"]))
            cursor = page["cursor"]
        return stored

    def audit(self):
        """Returns the number of episodes checked, once retention has come to rest."""
        stored = self.listing()
        while stored != (stored := self.listing()):
            pass
        return sum(group.audit(stored) for group in self.groups.values())

    def megabytes(self):
        """The resident memory of the broker and its worker."""
        processes = [self.process.pid, *children(self.process)]
        pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in processes)
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def verify(self):
        command = [*self.within, PROGRAM, "verify", "--json", f"--store={self.store}"]
        return json.loads(subprocess.check_output(command))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an empty folder on the small disk")
    parser.add_argument("--retain-size", default="150MB")
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--spare", type=Path, help="a folder on a like disk, with 200 MB free")
    options = parser.parse_args()
    free_steps, free_seconds = 0, 0.0
    print("minute  steps/s  without retention  kills  audited  memory MB  disk used MB", flush=True)
    with Run(options.folder / "store", ["--retain-size", options.retain_size]) as run:
        for minute in range(1, options.minutes + 1):
            steps, seconds = run.steps, run.seconds
            # One worker lives through the middle of the run, to show that its memory is flat.
            for _ in range(2):
                run.play(30, kill=not 0.25 < minute / options.minutes <= 0.75)
            rate = (run.steps - steps) / (run.seconds - seconds)
            memory, used = run.megabytes(), shutil.disk_usage(options.folder).used / 1e6
            audited = run.audit()
            with tempfile.TemporaryDirectory(dir=options.spare) as spare, Run(f"{spare}/s") as free:
                free.play(1)
                free.steps, free.seconds = 0, 0.0
                free.play(5)
            free_steps, free_seconds = free_steps + free.steps, free_seconds + free.seconds
            row = f"{minute:6} {rate:8.0f} {free.steps / free.seconds:18.0f} {run.kills:6}"
            print(f"{row} {audited:8} {memory:10.1f} {used:13.1f}", flush=True)
    ratio = run.steps / run.seconds / (free_steps / free_seconds)
    print(f"{run.steps} steps, {run.failed_steps} failed, at {ratio:.0%} of the rate without")
    print("verify:", run.verify())
    raise SystemExit(run.failed_steps > 0)


if __name__ == "__main__":
    main()
