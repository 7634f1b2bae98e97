"""The command line of `layoutenv-agent`."""

from __future__ import annotations

import argparse
import codecs
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from layoutenv import __version__
from layoutenv._options import OLDER_RULES
from layoutenv.agent._suite import EPISODES, TASKS, TRACKS
from layoutenv.agent.prompts import SYSTEM, USER, Prompts


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Exits with status 2 on wrong usage."""
    parser = argparse.ArgumentParser(
        prog="layoutenv-agent",
        usage="%(prog)s [OPTION]...   (--help lists them)",
        description="Play a language model behind an OpenAI-compatible endpoint, and grade it.",
        epilog="The API key is $LAYOUTENV_API_KEY. Repeat a command to resume its run.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=__version__)
    _declare_model(parser.add_argument_group("model").add_argument)
    _declare_episodes(parser.add_argument_group("episodes").add_argument)
    _declare_run(parser.add_argument_group("run").add_argument)
    options = parser.parse_args(arguments)

    if not options.base_url:
        parser.error("name the endpoint with --base-url or API_BASE_URL")
    if not options.model:
        parser.error("name the model with --model or MODEL_NAME")
    if options.broker and (options.store or options.workers):
        parser.error("--store and --workers are for a private fleet, and exclude --broker")
    if not options.broker and (options.key or options.broker_key):
        parser.error(
            "--key and --broker-key are files for --broker; the API key is $LAYOUTENV_API_KEY"
        )
    if options.json and options.log_format == "openenv":
        parser.error("--json and --log-format openenv both need standard output")
    _settle_track(parser, options)
    if options.mode != "vlm" and (options.image_size or options.image_style):
        parser.error("--image-size and --image-style need --mode vlm, or a track with pictures")
    try:
        system = SYSTEM if options.system_prompt is None else options.system_prompt
        options.prompts = Prompts(
            system=system, user=options.prompt or USER, history=options.history
        )
    except ValueError as error:
        parser.error(f"--prompt: {error}")
    return options


def _settle_track(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    """Sets the track, which is None for playing without one, and the mode."""
    if options.track is None and options.rules not in OLDER_RULES:
        options.track = "vision" if options.mode == "vlm" else "language"
    if options.track == "none":
        options.track = None
    mode = TRACKS[options.track].mode if options.track else None
    if mode and options.mode not in (None, mode):
        parser.error(f"the track {options.track} is played in {mode} mode; leave out --mode")
    options.mode = options.mode or mode or "llm"


def _declare_model(add: Callable[..., object]) -> None:
    url, model = os.environ.get("API_BASE_URL") or None, os.environ.get("MODEL_NAME")
    add("--base-url", type=_url, default=url, metavar="URL", help="default: $API_BASE_URL")
    add("--model", default=model, metavar="NAME", help="default: $MODEL_NAME")
    add("--system-prompt", type=_file, metavar="FILE", help="replaces the system message")
    add("--prompt", type=_file, metavar="FILE", help="replaces the template of each turn")
    add("--history", **_number(0, 1000, Prompts().history, "steps that a prompt recalls"))
    add("--structured", action="store_true", help="constrain replies by a JSON Schema")
    add("--temperature", **_number(0.0, 10.0, None, "default: the endpoint's"))
    add("--max-tokens", **_number(1, 10**7, None, "in a reply; default: the endpoint's"))
    add("--extra-body", type=_body, default={}, metavar="JSON", help="more fields for requests")
    add("--concurrency", **_number(1, 1000, 8, "episodes at once"))
    add("--timeout", **_number(0.01, 86400.0, 600.0, "seconds to wait for a reply"))
    add("--retries", **_number(0, 1000, 8, "after 429, 5xx, a time-out or a lost connection"))
    add("--backoff", **_number(0.0, 60.0, 1.0, "seconds before the first retry; it doubles"))


def _declare_episodes(add: Callable[..., object]) -> None:
    add(
        "--track",
        choices=(*TRACKS, "none"),
        help="default: language, or vision with --mode vlm, or none under older rules",
    )
    add("--task", choices=("all", *TASKS), default="all", help="default: all of the track's")
    add("--episodes", **_number(1, 100_000, EPISODES, "for each task"))
    add("--seed", **_number(0, 2**53 - 100_000, 0, "the first of the seeds"))
    add("--max-steps", **_number(1, 10**5, None, "in place of the task's limit"))
    add("--rules", default="standard", metavar="NAME", help="default: standard, the newest")
    add("--mode", choices=("llm", "vlm"), help="vlm sends a picture each turn")
    add("--image-size", **_number(64, 2048, None, "pixels on the picture's long side"))
    add(
        "--image-style",
        choices=("boxes", "poster", "marked"),
        help="default: the track's, or boxes",
    )
    add("--no-feedback", action="store_true", help="leave out the server's hints")
    add("--split", choices=("train", "val", "test"), help="default: test, if it has layouts")
    add("--noise", **_number(0.0, 1.0, None, "in place of the task's; makes the episodes custom"))
    add("--noise-kind", choices=("uniform", "gaussian"), help="gaussian makes the episodes custom")
    add("--dataset", metavar="FILE", help="a layout file; with --broker, a dataset's name")


def _declare_run(add: Callable[..., object]) -> None:
    add(
        "--broker",
        metavar="ENDPOINT",
        action="append",
        help="use this fleet, not a private one; repeat it to fail over",
    )
    add("--key", metavar="FILE", help="a .key_secret file for --broker; default: $LAYOUTENV_KEY")
    add("--broker-key", metavar="FILE", help="the broker's .key file, unless --key names its key")
    add(
        "--store",
        metavar="STORE",
        help="of the private fleet; default: $LAYOUTENV_STORE, or layoutenv-store",
    )
    add("--workers", **_number(1, 256, None, "the private fleet's workers"))
    add("--run", metavar="NAME", help="a label; by default it follows from the settings")
    add("--agent", metavar="NAME", help="the name in the table; default: the model's")
    add("--log-format", choices=("table", "openenv"), default="table", help="default: table")
    add("--json", action="store_true", help="print the results as JSON")


def _number(low: float, high: float, default: float | None, meaning: str) -> dict[str, Any]:
    """The declaration of an option whose type is that of `low`."""

    def number(text: str) -> float:
        value = type(low)(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low} to {high}")
        return value

    described = meaning if default is None else f"{meaning}; default: {default:g}"
    return {"type": number, "default": default, "metavar": "N", "help": described}


def _url(text: str) -> str:
    try:
        parts = urlsplit(text := text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text.rstrip("/").removesuffix("/chat/completions")
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is no URL such as http://127.0.0.1:8080/v1")


def _file(path: str) -> str:
    try:
        data = Path(path).read_bytes()
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_utf16 else "utf-8-sig").replace("\r\n", "\n").strip()
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {path!r}: {error}") from None


def _body(text: str) -> dict[str, Any]:
    try:
        body = json.loads(text)
        json.dumps(body, allow_nan=False)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is no JSON: {error}") from None
    if not isinstance(body, dict) or body.keys() & {"model", "messages", "stream"}:
        raise argparse.ArgumentTypeError("must be an object without model, messages or stream")
    return body
