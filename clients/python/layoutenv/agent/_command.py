"""`layoutenv-agent`, from its arguments to its report."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import json
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any, Literal

import openai

from layoutenv._env import LayoutEnv
from layoutenv._fleet import Fleet
from layoutenv._options import OLDER_RULES, ResetOptions
from layoutenv._replies import ServerInfo
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.agent._arguments import parse
from layoutenv.agent._model import Backoff, Model, key_variable
from layoutenv.agent._plan import ModelSettings, Plan, digest
from layoutenv.agent._play import Player
from layoutenv.agent._progress import Progress, printable
from layoutenv.agent._suite import EPISODES, NO_TRACK, NOISE_TASKS, TRACKS, suite_of
from layoutenv.errors import BadRequestError, LayoutEnvError

_NO_KEY = "no-key-was-given"  # The client insists on one, and local servers ignore it.
_DUPLICATE_SIGNAL_SECONDS = 0.5  # `timeout` and other wrappers deliver one signal twice.


def run(arguments: Sequence[str]) -> int:
    """The exit status: 0 if every episode has ended, and otherwise 1."""
    options = parse(arguments)
    try:
        with contextlib.ExitStack() as stack:
            server = options.broker or stack.enter_context(_private_fleet(options))
            keys = {"key": options.key, "broker_key": options.broker_key} if options.broker else {}
            with SyncLayoutEnv(server, timeout=10, **keys) as env:
                info = env.info()
            plan = _plan(options, info)
            player, retries = asyncio.run(_play(options, plan, lambda: LayoutEnv(server, **keys)))
            standings = _standings(player, lambda: SyncLayoutEnv(server, timeout=10, **keys))
    except LayoutEnvError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, asyncio.CancelledError):
        print("Stopped. Repeat the command to resume.", file=sys.stderr)
        return 1

    report = _report(plan, player, standings["results"], retries, options.split or "test")
    if not info.oracles and info.default_rules not in OLDER_RULES:
        report["suite"] = None  # A fair server draws other problems.
    if options.json:
        print(json.dumps(report, indent=2))
    elif report["results"] and player.usage.replies:
        stream = sys.stderr if options.log_format == "openenv" else sys.stdout
        print(_describe(report, standings["table"]), file=stream)
    sys.stdout.flush()
    for reason, count in player.why_unreadable.most_common(1):
        print(f"warning: {count} unreadable since {printable(reason)}", file=sys.stderr)
    if left := report["unfinished"]:
        advice = "Repeat the command to resume."
        # A model that takes no pictures, say, refuses each request alike.
        reasons = {failure["error"] for failure in report["failures"]}
        alike = len(report["failures"]) > 1 and len(reasons) == 1 and not player.usage.replies
        if cause := player.fatal_failure or (alike and reasons.pop()):
            advice = f"Mend this, and repeat the command: {printable(cause)}"
        print(
            f"error: {left} of {len(plan.tasks) * len(plan.seeds)} episodes have not ended, of "
            f"which {len(report['failures'])} failed. {advice}",
            file=sys.stderr,
        )
    return 1 if left else 0


def _private_fleet(options: Namespace) -> Fleet:
    datasets = [options.dataset] if options.dataset else []
    store = options.store or os.environ.get("LAYOUTENV_STORE") or "layoutenv-store"
    return Fleet(store=store, workers=options.workers, datasets=datasets)


def _digest_of(dataset: str | None, info: ServerInfo) -> str | None:
    """Returns the dataset's digest. A name that `info` does not list stands for all datasets."""
    if dataset is None or dataset.startswith("builtin-v"):
        return None
    meant = [info.datasets[dataset]] if dataset in info.datasets else info.datasets.values()
    return ",".join(sorted(one["digest"] for one in meant if one["digest"])) or None


def _plan(options: Namespace, info: ServerInfo) -> Plan:
    dataset = options.dataset
    if dataset and not options.broker:
        offered = sorted(info.datasets.keys() - {"builtin"})
        if len(offered) != 1:
            raise BadRequestError(f"--dataset: {dataset!r} holds {len(offered)} datasets; name one")
        (dataset,) = offered
    track = TRACKS.get(options.track, NO_TRACK)
    # The other tasks have no noise to change.
    usual = track.tasks if options.noise is None and not options.noise_kind else NOISE_TASKS
    tasks = list(usual) if options.task == "all" else [options.task]
    if dataset in info.datasets and options.task == "all":
        tasks = [task for task in tasks if task in info.datasets[dataset]["tasks"]] or ["custom"]
    split: Literal["train", "val", "test"] = options.split or "test"
    if dataset in info.datasets and not options.split:
        held_out = [task for task in tasks if task in info.datasets[dataset]["test_tasks"]]
        outcome = "is left out" if held_out else "plays its train split"
        for task in (task for task in tasks if task not in held_out):
            print(f"warning: {task} has no layout to hold out, and {outcome}", file=sys.stderr)
        tasks, split = (held_out, "test") if held_out else (tasks, "train")

    picture = track.picture.copy()
    if options.image_style:
        picture["style"] = options.image_style
    if options.image_size:
        picture["size"] = options.image_size
    sampling = {"temperature": options.temperature, "max_tokens": options.max_tokens}
    reset: ResetOptions = {
        "dataset": dataset,
        "split": split,
        "rules": options.rules,
        "mode": options.mode,
        "noise": options.noise,
        "noise_kind": options.noise_kind,
        "max_steps": options.max_steps,
        "text_feedback": not options.no_feedback,
        "image": picture if options.mode == "vlm" else False,
    }
    if options.track:
        reset["track"] = options.track
    settings = ModelSettings(
        options.model,
        options.prompts,
        options.structured,
        {name: value for name, value in sampling.items() if value is not None} | options.extra_body,
        reset,
        _digest_of(dataset, info),
    )
    # Two endpoints may serve different models under one name.
    label = options.run or f"agent-{digest([settings.fingerprint(), options.base_url])[:8]}"
    seeds = range(options.seed, options.seed + options.episodes)
    return Plan(settings, label, options.agent or options.model, tasks, seeds)


async def _play(
    options: Namespace, plan: Plan, make_env: Callable[[], LayoutEnv]
) -> tuple[Player, int]:
    """Plays the plan, and returns the finished player and the number of retries."""
    variable = key_variable(options.base_url, os.environ)
    key = os.environ[variable].strip() if variable else _NO_KEY
    if not (key.isascii() and key.isprintable()):
        raise BadRequestError(f"{variable} must be one line of ASCII; set it to the key alone")
    stopping = asyncio.Event()
    backoff = Backoff(options.retries, options.backoff)
    lines = options.log_format == "openenv"
    client = openai.AsyncOpenAI(base_url=options.base_url, api_key=key, timeout=options.timeout)
    progress = Progress(plan, openenv_lines=lines, concurrency=options.concurrency)
    with contextlib.closing(progress):
        async with client:
            model = Model(client, variable, plan.settings, backoff, stopping)
            player = Player(plan, model, make_env, progress, stopping)
            playing = asyncio.create_task(player.play(options.concurrency))
            _stop_on_signals(playing, stopping, progress)
            await playing
    return player, model.retries


def _stop_on_signals(
    playing: asyncio.Task[None], stopping: asyncio.Event, progress: Progress
) -> None:
    loop = asyncio.get_running_loop()
    first_at: float | None = None

    def interrupt() -> None:
        nonlocal first_at
        if first_at is None:
            first_at = loop.time()
            stopping.set()
            progress.say("Storing the replies under way. Interrupt again to abandon them.")
        elif loop.time() - first_at > _DUPLICATE_SIGNAL_SECONDS:
            playing.cancel()

    with contextlib.suppress(NotImplementedError):  # On Windows.
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, interrupt)


def _standings(player: Player, make_env: Callable[[], SyncLayoutEnv]) -> dict[str, Any]:
    """The rows and the table of `layoutenv eval`, as the fleet sums them up."""
    grades = [episode.grade for episode in player.episodes if episode.grade]
    # If some episodes could not be graded, a table of the rest would look complete.
    if grades and player.has_all_grades:
        try:
            with make_env() as env:
                return env.request("standings", grades=list(map(dataclasses.asdict, grades)))
        except LayoutEnvError as error:
            print(
                f"warning: {printable(str(error))}; `layoutenv grade` has the table",
                file=sys.stderr,
            )
    return {"results": [], "table": ""}


def _report(
    plan: Plan, player: Player, results: list[dict[str, Any]], retries: int, split: str
) -> dict[str, Any]:
    grades = [episode.grade for episode in player.episodes if episode.grade]
    unfinished = len(plan.tasks) * len(plan.seeds) - sum(grade.done for grade in grades)
    suites = {suite_of(row, plan.settings.reset_options) for row in results}
    is_suite = len(suites) == 1 and not unfinished and plan.seeds == range(EPISODES)
    return {
        "suite": suites.pop() if is_suite else None,
        "run": plan.run,
        "first_seed": plan.seeds.start,
        "episodes": len(plan.seeds),
        "from_other_splits": sum(g.split != split for g in grades),
        "results": [row | {"uses_simulator": False} for row in results],
        "unfinished": unfinished,
        "usage": {**dataclasses.asdict(player.usage), "retries": retries},
        "failures": [
            {
                "episode_id": episode.episode_id,
                "task": episode.task,
                "seed": episode.seed,
                "steps": len(episode.turns),
                "error": episode.failure,
            }
            for episode in player.episodes
            if episode.failure
        ],
    }


def _describe(report: dict[str, Any], table: str) -> str:
    usage = (
        "{replies} replies ({resumed} from the store, {unreadable} unreadable, {invalid} invalid), "
        "{retries} retries, {prompt_tokens:,} tokens in and {completion_tokens:,} out"
    ).format(**report["usage"])
    suite = f"{report['suite']}, " if report["suite"] else ""
    first, last = report["first_seed"], report["first_seed"] + report["episodes"] - 1
    heading = f"Run {printable(report['run'])}: {suite}seeds {first} to {last}"
    return "\n".join([usage, heading, *map(printable, table.splitlines())])
