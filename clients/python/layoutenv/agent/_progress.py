"""What is shown while a run plays: a bar on a terminal, and OpenEnv's log lines on request."""

from __future__ import annotations

import re
import sys
from collections import defaultdict

from tqdm import tqdm

from layoutenv.agent._plan import Plan
from layoutenv.agent._play import Episode
from layoutenv.agent.prompts import in_words


def printable(text: str) -> str:
    """Control characters become escapes, so that a terminal shows them and does not obey them."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)


class Progress:
    """Log lines name no episode, so with several at once each is printed whole, when it ends.

    A resumed run prints the stored steps too. An episode that fails still gets its [END] line,
    with success=false and the lowest score.
    """

    def __init__(self, plan: Plan, *, openenv_lines: bool, concurrency: int) -> None:
        total = len(plan.tasks) * len(plan.seeds)
        self._bar = tqdm(total=total, desc="Playing", unit=" episodes", disable=None, leave=False)
        self._bar.miniters = 0
        self._model = plan.settings.model
        self._openenv_lines = openenv_lines
        self._hold_lines = concurrency > 1
        self._held: defaultdict[str, list[str]] = defaultdict(list)
        self._steps = 0

    def began(self, episode: Episode) -> None:
        self._log(episode, f"[START] task={episode.task} env=layoutenv model={self._model}")

    def stepped(self, episode: Episode) -> None:
        turn = episode.turns[-1]
        name, *arguments = in_words(turn.action)
        action = f"{name}({','.join(arguments)})" if arguments else name
        self._log(
            episode,
            f"[STEP] step={len(episode.turns)} action={action} reward={_decimal(turn.reward)} "
            f"done={str(turn.done).lower()} error={turn.error or 'null'}",
        )
        self._steps += 1
        self._bar.set_postfix_str(f"{self._steps} steps", refresh=False)
        self._bar.update(0)

    def ended(self, episode: Episode) -> None:
        grade = episode.grade
        success, score = (grade.success, grade.score) if grade and grade.done else (False, 0.05)
        rewards = ",".join(_decimal(turn.reward) for turn in episode.turns)
        self._log(
            episode,
            f"[END] task={episode.task} success={str(success).lower()} steps={len(episode.turns)} "
            f"score={_decimal(score)} rewards={rewards}",
        )
        self._flush(episode)
        if episode.failure:
            where = f"{episode.task}, seed {episode.seed}, step {len(episode.turns) + 1}"
            self.say(f"Failed at {where}: {episode.failure}")
        self._bar.update()

    def say(self, message: str) -> None:
        tqdm.write(printable(message), file=sys.stderr)

    def close(self) -> None:
        self._bar.close()

    def _log(self, episode: Episode, line: str) -> None:
        if self._openenv_lines:
            self._held[episode.episode_id].append(printable(line))
            if not self._hold_lines:
                self._flush(episode)

    def _flush(self, episode: Episode) -> None:
        if lines := self._held.pop(episode.episode_id, None):
            with tqdm.external_write_mode():
                print(*lines, sep="\n", flush=True)


def _decimal(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}"  # Never -0.00.
