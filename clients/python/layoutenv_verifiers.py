"""A taskset for verifiers, whose id is `layoutenv-verifiers`.

It stands outside the package because verifiers finds only top-level modules.
"""

from collections.abc import Iterator
from typing import Any, Literal

import verifiers.v1 as vf
from layoutenv import LayoutAction, LayoutEnv
from layoutenv.agent import Prompts
from layoutenv.agent._completion import Reply
from layoutenv.agent._conversation import Conversation, rewards_of, with_picture
from layoutenv.agent._rollouts import server, starts, track_options
from layoutenv.agent._suite import EPISODES

__all__ = ["LayoutEnvironment", "LayoutTaskset"]


class LayoutConfig(vf.TasksetConfig):
    track: str = "language"
    """The benchmark's track."""
    tasks: list[str] | None = None
    """By default all of the track's."""
    episodes: int = EPISODES
    """How many seeds of each task there are."""
    seed: int = 0
    """The first of the seeds."""
    split: Literal["train", "val", "test"] = "train"
    """Where the layouts come from. The benchmark plays `test`."""
    endpoint: str | None = None
    """A running fleet; by default a private one for each process."""
    options: dict[str, Any] | None = None
    """Further options of each reset."""


class LayoutData(vf.TaskData):
    reset: dict[str, Any]
    """All options of the episode's reset."""


class LayoutTask(vf.Task[LayoutData]):
    pass


class LayoutTaskset(vf.Taskset[LayoutTask, LayoutConfig]):
    def load(self) -> Iterator[LayoutTask]:
        config = self.config
        options = {"split": config.split, "run": "verifiers", **(config.options or {})}
        reset = track_options(config.track, options)
        for task, seed in starts(config.track, config.tasks, config.episodes, config.seed):
            data = LayoutData(name=f"{task}-{seed}", reset={**reset, "task": task, "seed": seed})
            yield LayoutTask(data, config.task)


class LayoutEnvironmentConfig(vf.EnvConfig):
    # The model only talks, so it needs neither the usual shell nor the usual cloud sandbox.
    # The harness itself answers a stray tool call, which so costs no step. `max_turns` bounds them.
    agent: vf.AgentConfig = vf.AgentConfig(
        harness={"id": "null"}, runtime=vf.SubprocessConfig(), max_turns=500
    )


class LayoutEnvironment(vf.Env[LayoutEnvironmentConfig]):
    async def run(self, task: LayoutTask, agents: vf.Agents) -> None:
        # The harness sends a task's own system prompt, which then replaces ours.
        prompts = Prompts(system="") if task.data.system_prompt else Prompts()
        async with LayoutEnv(server(self.taskset.config.endpoint)) as env:
            conversation = Conversation(await env.reset(**task.data.reset), prompts)
            async with agents.agent.interaction(task) as interaction:
                trace = interaction.trace
                trace.info["layoutenv_episode_id"] = env.episode_id
                while not conversation.done:
                    news = with_picture(conversation.continuation(), conversation.picture)
                    segment = await interaction.turn(news)
                    if segment.terminated:
                        break
                    action, note = conversation.read(_reply(segment, trace.calls[-1]))
                    conversation.record(action, await env.step(action, note=note), note)
                if trace.last_error:
                    return  # A request that failed is no step, and earns no reward.
                if not conversation.done:  # One of verifiers' limits was reached.
                    await env.step(LayoutAction())
                for name, value in rewards_of(await env.grade()).items():
                    trace.record_reward(name, value)
                invalid = sum(bool(turn.error) for turn in conversation.turns)
                trace.record_metric("invalid_steps", invalid)


def _reply(segment: vf.Segment, call: vf.ModelCall) -> Reply:
    return Reply(
        segment.last_reply,
        reasoning=getattr(segment.messages[-1], "reasoning_content", None),
        finish_reason=call.finish_reason,
        prompt_tokens=call.usage and call.usage.input_tokens,
        completion_tokens=call.usage and call.usage.completion_tokens,
    )
