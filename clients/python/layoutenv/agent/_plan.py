"""Which episodes a run plays, and under which ids. The same run always names the same ones."""

from __future__ import annotations

import dataclasses
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from layoutenv._env import LayoutEnv
from layoutenv._options import OLDER_RULES, ResetOptions
from layoutenv._replies import EpisodeSummary
from layoutenv.agent.prompts import WORDING, Prompts
from layoutenv.errors import ConflictError

_CUSTOM_NOISE = 0.1  # For a dataset whose layouts fit no task, as in `layoutenv eval`.


@dataclass(frozen=True, slots=True)
class ModelSettings:
    """All that decides how a model plays. Episodes are comparable only if this is equal."""

    model: str
    prompts: Prompts
    structured: bool
    request_options: Mapping[str, Any]
    reset_options: ResetOptions
    dataset_digest: str | None

    def fingerprint(self) -> str:
        settings = dataclasses.asdict(self)
        if self.reset_options.get("rules") not in OLDER_RULES:
            settings["wording"] = WORDING  # The default prompts stand for these texts.
        return digest(settings)


@dataclass(frozen=True, slots=True)
class Plan:
    settings: ModelSettings
    run: str
    agent: str
    tasks: Sequence[str]
    seeds: range

    def resets(self) -> list[ResetOptions]:
        """Lists the resets by seed, so that a run which stops early has played every task."""
        suffix = self._id_suffix()
        resets = []
        for seed in self.seeds:
            for task in self.tasks:
                reset = self.settings.reset_options.copy()
                reset.update({"task": task, "seed": seed, "run": self.run, "agent": self.agent})
                reset["episode_id"] = f"{task}-{seed}-{suffix}"
                if task == "custom" and reset.get("noise") is None:
                    reset["noise"] = _CUSTOM_NOISE
                resets.append(reset)
        return resets

    async def stored_episodes(self, env: LayoutEnv) -> set[str]:
        """Returns the ids of begun episodes. Raises ConflictError if one had other settings.

        Settings that the endpoint refused have left episodes without a step. Those do not count.
        """
        suffix = self._id_suffix()
        begun: list[EpisodeSummary] = []
        cursor = None
        while True:
            page = await env.episodes(run=self.run, agent=self.agent, cursor=cursor, limit=1000)
            begun += (episode for episode in page.episodes if not episode.parent)
            if (cursor := page.cursor) is None:
                break
        if any(episode.steps and not episode.episode_id.endswith(suffix) for episode in begun):
            raise ConflictError(
                f"run {self.run!r} has episodes of {self.agent!r} with other prompts or settings, "
                "or other layouts; repeat those to resume it, or choose another --run or --agent"
            )
        return {episode.episode_id for episode in begun}

    def _id_suffix(self) -> str:
        return digest([self.run, self.agent, self.settings.fingerprint()])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
