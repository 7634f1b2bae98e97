"""A small store of episodes on tracks, with lists of edits and hidden parts."""

from fleet import Processes
from played import Played

PLACE = {"action": "PLACE", "element_id": 1, "cx": 0.25, "h": 0.125}
ALIGN = {"action": "ALIGN", "element_ids": [0, 2], "param": "LEFT", "target_id": "canvas"}
STOP = {"action": "NO_OP"}
TOKENS = {"prompt_tokens": 1200, "completion_tokens": 30}


def play_tracks(folder):
    """The agent "m" plays one problem on three tracks in each of two runs, and one `repair`."""
    with Processes(folder) as processes:
        processes.serve("--workers", 1, "--durability", "normal")
        wire = processes.wire()
        played = Played(processes.store)

        def episode(name, *actions, **options):
            replies = [wire.ok("reset", episode_id=name, seed=1, agent="m", image=False, **options)]
            for step, action in enumerate(actions):
                replies.append(
                    wire.ok("step", episode_id=name, step=step, action=action, note=TOKENS)
                )
            played.replies[name] = replies
            played.grades[name] = wire.ok("grade", episode_id=name)

        invalid = {**PLACE, "cx": "left"}
        episode("edits", PLACE, ALIGN, invalid, [1, ALIGN, STOP], track="language", run="a")
        episode("hidden", PLACE, task="repair", track="picture", run="open")
        episode("b-language", 0, track="language", run="b")
        for run in "ab":
            for track in ("vision", "picture"):
                episode(f"{run}-{track}", 2, 0, track=track, run=run)
    return played
