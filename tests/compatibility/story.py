"""What a release plays into its stores, and how it goes on with them afterwards.

Tests play what was recorded, never this, so a later release is free to add to it.
"""

import struct
import time

from frames import Recorder, over_zeromq
from materials import MENDING, SAMPLE, briefed, picture, saliency
from releases import run

RULES = ["classic", "standard-v1", "standard"]
TRACKS = {
    "discrete": ["easy", "medium", "hard"],
    "language": ["easy", "medium", "hard", "repair", "compose"],
    "vision": ["medium", "repair"],
    "picture": ["easy", "repair"],
}
PLACE = {"action": "PLACE", "element_id": 1, "cx": 0.4, "cy": 0.31, "w": 0.3, "h": 0.125}
EDITS = [
    PLACE,
    {"action": "ALIGN", "element_id": 0, "param": "LEFT", "target_id": 1},
    {"action": "ALIGN", "element_id": 2, "param": "CENTER_X", "target_id": "canvas"},
    {"action": "PLACE", "element_ids": [0, 2], "cy": 0.6},
    {"action": "MOVE", "element_ids": [1, 2], "param": "UP", "magnitude": "SMALL"},
    {"action": "SNAP", "element_ids": [0, 1], "param": "GRID"},
    {"action": "ALIGN", "element_ids": [0, 1], "param": "RIGHT", "target_id": 2},
]
TOKENS = {"prompt_tokens": 900, "completion_tokens": 40}
SMALL = {"format": "jpeg", "size": 64, "style": "poster"}
NOTE = {"reply": "é\n\0", "numbers": [1, -1.5, 2**53, None, True], "file": b"\xff\0"}
# More than a SQLite shard takes between two checkpoints.
LONG_STEPS = 8400


class Story(Recorder):
    def __init__(self, wire):
        super().__init__(over_zeromq(wire))
        self.wire = wire
        self.playing = {}  # The next step of each episode that has not ended.

    def ok(self, op, name, **fields):
        reply = self.say(f"{op} {name}", {"op": op, "episode_id": name, **fields})
        assert reply["ok"], reply
        return reply

    def begin(self, op, name, **fields):
        # Each episode needs a creation time of its own, as listings merge shards by millisecond.
        time.sleep(0.002)
        reply = self.ok(op, name, **fields)
        if not reply["done"]:
            self.playing[reply["episode_id"]] = reply["observation"]["step"]

    def step(self, name, *actions, **fields):
        """Plays the actions. None stands for the best action other than NO_OP."""
        for action in actions:
            if action is None:
                quality = self.wire.ok("lookahead", episode_id=name)["quality"]
                action = quality.index(max(quality[1:]), 1)
            step = self.playing.pop(name)
            if not self.ok("step", name, step=step, action=action, **fields)["done"]:
                self.playing[name] = step + 1

    def episode(self, name, *actions, **options):
        self.begin("reset", name, **{"run": "released", "seed": 3, **options})
        self.step(name, *actions)

    def tell_beginning(self):
        for rules in RULES:
            labelled = {"rules": rules, "agent": "greedy"}
            self.episode(f"{rules}-easy", *[None] * 6, 0, task="easy", **labelled)
            self.episode(f"{rules}-medium", None, 40, task="medium", split="val", **labelled)
            seen = {"mode": "vlm", "image": SMALL, **labelled}
            self.episode(f"{rules}-hard", None, 100, task="hard", split="test", **seen)
            own = {"sample": SAMPLE, "background": picture("PNG"), **seen}
            self.episode(f"{rules}-own", 35, 38, saliency=saliency(), noise=0.05, **own)
            self.episode(f"{rules}-no-map", 35, **own)
            self.episode(f"{rules}-imported", None, dataset="imported", task="medium", **labelled)
            self.episode(f"{rules}-layers", 4, dataset="imported", record="poster-0", **seen)

        own = {"sample": SAMPLE, "mode": "vlm", "image": False}
        # These depend on the libraries that decode them.
        self.episode("png-map", 35, saliency=picture("PNG"), **own)
        self.episode("jpeg-map", 35, saliency=picture("JPEG"), background=picture("JPEG"), **own)
        weights = {"spacing": 0.25, "overlap": 7, "boundary": None}
        self.episode("weighted", 3, weights=weights, noise=0.07, noise_kind="gaussian")
        plain = {"terminal_bonus": False, "text_feedback": False}
        self.episode("truncated", 1, 2, max_steps=2, seed=2**53 - 1, **plain)
        self.episode("by-place", dataset="imported", record_index=5, image={"size": 64})
        self.episode("pinned", 7, dataset="builtin-v1", rules="standard-v1")
        self.episode("naïve 祭", 5, run=None, seed=None)
        self.episode("clumsy", 9999, -1, {"action": "FLY"}, {"element_id": 99, "action": "SNAP"})
        snap = {"element_id": 1, "action": "SNAP", "param": "GRID", "magnitude": "LARGE"}
        self.step("clumsy", snap, note=NOTE)
        self.step("clumsy", 2, note="a text")

        for step, actions in ((-1, [0, 0]), (0, [5, 33])):
            request = {
                "op": "packed",
                "episode_ids": ["rows:0", "rows:1"],
                "steps": struct.pack("<2i", step, step),
                "actions": struct.pack("<2i", *actions),
                "seeds": struct.pack("<2q", 11, 12),
                "reset": {"task": "hard", "run": "released"},
            }
            assert not self.say("packed rows", request)["errors"]
        self.playing |= {"rows:0": 1, "rows:1": 1}

        self.begin("fork", "clumsy", new_episode_id="clumsy:fork")
        self.begin("fork", "standard-easy", new_episode_id="standard-easy:whole")
        # In both shards, so that one takes its media along.
        for name in ("fork-a", "fork-b", "fork-c", "fork-d"):
            self.begin("fork", "standard-own", step=1, new_episode_id=name, agent="forker")
            self.step(name, 6)

    def tell_tracks(self):
        """Of each pair of episodes one ends, and so shows what it hid."""
        for track, tasks in TRACKS.items():
            for task in tasks:
                options = {"track": track, "task": task, "split": "test", "image": False}
                for name, seed in ((f"{track}-{task}", 3), (f"{track}-{task}-ended", 4)):
                    self.episode(name, seed=seed, agent="editor", **options)
                    self.step(name, 35 if track == "discrete" else EDITS, note=TOKENS)
                self.step(f"{track}-{task}-ended", 0)
        self.episode("picture-drawn", PLACE, track="picture", image=SMALL)
        self.episode("out-of-steps", *[PLACE] * 8, track="language", task="repair")
        self.episode("only-boxes", 35, show=["boxes"], mode="vlm", image=SMALL)
        self.episode("no-boxes", 35, show=["brief", "defects", "score"])
        self.episode(
            "repair-shown", None, task="repair", show=["boxes", "brief", "defects", "score"]
        )
        self.episode("imported-repair", 35, dataset="imported", task="repair")
        self.episode("imported-compose", 35, dataset="imported", record="briefed", task="compose")
        self.episode("old-designs", 35, dataset="builtin-v1", task="medium")

    def tell_edits(self):
        self.episode("designer", *EDITS, [*EDITS, 17], {"edits": [PLACE, 5]}, task="medium")
        absent = {**PLACE, "element_id": 99}
        self.episode("clumsy-lists", absent, [PLACE, absent], [0, PLACE], {**PLACE, "w": 0})
        self.episode("too-new", {"action": "PLACE"}, rules="standard-v1")
        self.begin("fork", "designer", step=8, new_episode_id="designer:fork")

        self.episode("mended", MENDING, sample=briefed(0.03))
        assert self.wire.ok("grade", episode_id="mended")["success"]
        # The first edit moves the locked element, and the second breaks up the group.
        moves = [{"action": "PLACE", "element_id": n, "cy": 0.5} for n in (4, 3)]
        self.episode("locks-broken", *moves, sample=briefed(0.03))
        media = {"mode": "vlm", "background": picture("PNG"), "saliency": saliency()}
        self.episode("briefed-design", None, sample=briefed(), noise=0.05, image=SMALL, **media)
        self.episode("briefed-record", None, dataset="imported", record="briefed", noise=0.05)
        self.episode("brief-ignored", 35, sample=briefed(0.03), rules="standard-v1")

    def tell_solved_episodes(self, endpoint):
        """The solver plays these, so only commands and queries record them."""
        for track, task in (("discrete", "easy"), ("language", "hard"), ("language", "compose")):
            chosen = ("--agent", "solver", "--track", track, "--task", task, "--episodes", 1)
            run("eval", "--broker", endpoint, *chosen, "--run", "solved")

    def begin_what_is_pruned(self):
        """A parent, and a fork that needs its media. A replay of these would undo the pruning."""
        media = {"mode": "vlm", "background": picture("PNG", (0, 200, 0)), "image": SMALL}
        parent = {"episode_id": "pruned"}
        time.sleep(0.002)
        self.wire.ok("reset", **parent, sample=briefed(0.03), seed=3, run="pruned", **media)
        self.wire.ok("step", **parent, step=0, action=PLACE)
        time.sleep(0.002)
        self.wire.ok("fork", **parent, new_episode_id="pruned:fork", run="released")
        self.wire.ok("step", **parent, step=1, action=0)
        self.playing["pruned:fork"] = 1

    def prune(self, store):
        run("prune", "--run", "pruned", "--yes", "--store", store)
        reply = self.say("a pruned episode", {"op": "state", "episode_id": "pruned"})
        assert reply["error"]["code"] == "not_found"
        self.ok("state", "pruned:fork", step=1)

    def tell_long_episode(self):
        """Only its first and last steps are recorded."""
        self.episode("long", 7, sample=SAMPLE, max_steps=10_000, run="long")
        for first in range(1, LONG_STEPS, 1000):
            numbers = range(first, min(first + 1000, LONG_STEPS))
            step = {"op": "step", "episode_id": "long"}
            requests = [{**step, "step": n, "action": 7 + n % 2 * 3} for n in numbers]
            assert all(reply["ok"] for reply in self.wire.ok("batch", requests=requests)["replies"])
        self.playing["long"] = LONG_STEPS

    def tell_chapter(self, name, **options):
        """A new episode, and a step in every one that goes on."""
        self.episode(name, **options)
        for playing in list(self.playing):
            self.step(playing, 11)

    def tell_sequel(self):
        """For a copy of the store, as a later release finds it."""
        self.begin("fork", "classic-own", step=1, new_episode_id="later-a")
        self.begin("fork", "classic-own", step=1, new_episode_id="later-b")
        self.begin("fork", "standard-easy", step=2, new_episode_id="later-c")
        self.episode("later-imported", dataset="imported", seed=4, split="val")
        self.begin("fork", "mended", step=0, new_episode_id="later-d")
        self.begin("fork", "pruned:fork", new_episode_id="later-e")
        self.begin("fork", "language-repair", step=1, new_episode_id="later-f")
        for name in ("later-d", "later-e", "later-f", "designer", "vision-repair"):
            self.step(name, EDITS)
        self.ok("lookahead", "briefed-design")
        self.ok("trajectory", "picture-repair")
        for name in list(self.playing):
            self.step(name, 2, 0)
            self.say(f"grade {name}", {"op": "grade", "episode_id": name}, varies=["created_at"])
        self.ok("trajectory", "clumsy:fork")
        self.ok("trajectory", "designer:fork")
        self.ok("trajectory", "picture-repair")
        self.ok("state", "standard-hard", step=1)
        refused = [
            {"op": "reset", "episode_id": "standard-easy", "task": "hard"},
            {"op": "fork", "episode_id": "clumsy", "new_episode_id": "clumsy:fork", "step": 0},
            {"op": "step", "episode_id": "clumsy", "step": 0, "action": 1},
            {"op": "step", "episode_id": "mended", "step": 0, "action": MENDING[1:]},
        ]
        for request in refused:
            assert self.say("a conflict", request)["error"]["code"] == "conflict"
