"""A small store with every kind of episode, beside the replies that its agents got."""

import itertools
from dataclasses import dataclass, field
from pathlib import Path

from fleet import Processes

MARKUP = "</style><script>alert(1)</script><img src=x onerror=alert(2)>\"'&amp;"
FORMULA = '=HYPERLINK("x"),;'
STEERING = "\x1b[2J\x1b]0;title\x07\x9b31m\rstart"
INVALID = {"element_id": -3, "action": "-2+3", "param": "'@a", "magnitude": STEERING}
SAMPLE = {
    "canvas_size": [400, 600],
    "elements": [
        {"type": MARKUP[:40], "text": MARKUP, "bbox": [0.1, 0.1, 0.7, 0.2]},
        {"type": "Logo", "bbox": [0.13, 0.3, 0.8, 0.5]},
    ],
}
SEED = 4  # Greedy edits finish this layout.
NOTE = {"reply": f"first\n{STEERING}", "thoughts": ["é", -1.5, None]}


@dataclass
class Played:
    store: Path | str
    # By episode: the reply to its reset, and then to each step.
    replies: dict = field(default_factory=dict)
    grades: dict = field(default_factory=dict)


def play(folder, store=None):
    with Processes(folder, store) as processes:
        processes.serve("--workers", 1, "--durability", "normal")
        wire = processes.wire()
        played = Played(processes.store)

        def step(name, *actions, **fields):
            replies = played.replies[name]
            for action in actions:
                number = len(replies) - 1
                replies.append(
                    wire.ok("step", episode_id=name, step=number, action=action, **fields)
                )

        def episode(name, *actions, **options):
            played.replies[name] = [wire.ok("reset", episode_id=name, **options)]
            step(name, *actions)

        episode("good", seed=SEED, agent="greedy", run="r")
        while not played.replies["good"][-1]["done"]:
            quality = wire.ok("lookahead", episode_id="good")["quality"]
            step("good", quality.index(max(quality)))
        episode("bad", 3, 3, 9999, 0, seed=SEED, agent=MARKUP, run="r")
        episode("odd", 1, sample=SAMPLE, rules="classic", max_steps=3, agent=FORMULA, run="-1")
        step("odd", INVALID, 40, note=NOTE)
        wire.ok("fork", episode_id="bad", step=2, new_episode_id="fork")
        played.replies["fork"] = played.replies["bad"][:3]
        step("fork", 6)
        episode("seen", 3, 37, seed=2, mode="vlm", image={"size": 96, "style": "poster"})
        episode("idle", seed=3)
        played.grades = {name: wire.ok("grade", episode_id=name) for name in played.replies}
    return played


def play_texts(folder):
    """A store, and the texts of its one episode's actions and notes: all that CSV could trip on."""
    texts = ["a" + "".join(rest) for rest in itertools.product(";\t\r\n =\"'", repeat=3)]
    texts += [f"a;{sign}1" for sign in "+-@\uff1d"]
    with Processes(folder) as processes:
        processes.serve("--workers", 1, "--durability", "normal")
        wire = processes.wire()
        wire.ok("reset", episode_id="texts", max_steps=len(texts))
        step = {"op": "step", "episode_id": "texts"}
        steps = [
            {**step, "step": n, "action": {"action": text}, "note": [text]}
            for n, text in enumerate(texts)
        ]
        wire.ok("batch", requests=steps)
    return processes.store, texts
