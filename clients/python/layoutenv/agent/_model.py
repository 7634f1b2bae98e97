"""A model behind an OpenAI-compatible endpoint, with retries of failed requests."""

from __future__ import annotations

import asyncio
import contextlib
import json
import random
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import openai

from layoutenv._picture import Picture
from layoutenv.agent._completion import Reply, read_reply
from layoutenv.agent._conversation import with_picture
from layoutenv.agent._plan import ModelSettings

KEY_VARIABLE = "LAYOUTENV_API_KEY"
_LONGEST_PAUSE = 60.0
_LONGEST_RETRY_AFTER = 600.0
_TRANSIENT = (408, 409, 429)
_NEWER_LIMIT = "max_completion_tokens"
_FLAG_OF_FIELD = {"temperature": "--temperature", "response_format": "--structured"}
# The run stops when this many requests in a row use up their retries, or are forbidden.
_MAX_FAILURES_IN_A_ROW = 3
# How endpoints say that they object to one prompt. Azure adds its filter's results to any answer.
_MODERATION = re.compile(
    r"moderat(?:ion|ed)|flagged|guardrail|safety|(?<!case.)(?<!in)sensitive|injection|blockReason"
    r"|inappropriate|content[ _-]?(?:policy|management|filter(?!_result))|(?:usage|use) polic",
    re.I,
)


class ApiError(Exception):
    """The endpoint gave no reply. If it is `fatal`, there is no point in asking for others."""

    def __init__(self, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


class _ForbiddenError(ApiError):
    """A 403 that does not say whether the key or the prompt is at fault."""


class _TransientError(ApiError):
    def __init__(self, message: str, retry_after: float = 0.0, *, throttled: bool = False) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.throttled = throttled


@dataclass(frozen=True, slots=True)
class Backoff:
    retries: int
    first_pause: float


def key_variable(base_url: str, variables: Mapping[str, str]) -> str | None:
    """Names the key's variable. A provider's own key, often set for other uses, goes only to it."""
    host = f".{urlsplit(base_url).hostname}"
    names = [KEY_VARIABLE]
    if host.endswith(".openai.com"):
        names.append("OPENAI_API_KEY")
    elif host.endswith((".huggingface.co", ".huggingface.cloud")):
        names.append("HF_TOKEN")
    return next((name for name in names if variables.get(name, "").strip()), None)


class Model:
    """For one event loop. All episodes share it, so that a rate limit holds them all back.

    `key_variable` is where the client's key came from. Once `stopping` is set nothing new is sent,
    while requests in flight, which are paid for, run to their end.
    """

    def __init__(
        self,
        client: openai.AsyncOpenAI,
        key_variable: str | None,
        settings: ModelSettings,
        backoff: Backoff,
        stopping: asyncio.Event,
    ) -> None:
        self._client = client.with_options(max_retries=0)
        self._key_variable = key_variable
        self._name = settings.model
        self._options = dict(settings.request_options)
        self._backoff = backoff
        self._stopping = stopping
        self._throttled_until = 0.0
        self._given_up = 0
        self.retries = 0

    async def ask(
        self,
        messages: Sequence[Mapping[str, str]],
        picture: Picture | None,
        schema: Mapping[str, Any] | None,
    ) -> Reply | None:
        """The reply, or None if the run is stopping. Raises ApiError."""
        chat = with_picture(messages, picture)
        named = {"name": "layout_edit", "strict": True, "schema": schema}
        shape = {"response_format": {"type": "json_schema", "json_schema": named}} if schema else {}
        attempt, not_before, pause = 1, 0.0, self._backoff.first_pause
        while await self._wait(not_before):
            try:
                reply = await self._attempt(chat, shape, attempt)
            except _ForbiddenError as error:
                raise self._give_up(str(error)) from None
            except _TransientError as error:
                now = time.monotonic()
                not_before = now + error.retry_after + pause * random.uniform(0.5, 1)
                if error.throttled:
                    until = now + (error.retry_after or pause / 2)
                    self._throttled_until = max(self._throttled_until, until)
                if attempt > self._backoff.retries:
                    message = f"{error} (asked {attempt} times)" if attempt > 1 else str(error)
                    raise self._give_up(message) from None
                attempt, pause = attempt + 1, min(2 * pause, _LONGEST_PAUSE)
                self.retries += 1
            else:
                self._given_up = 0
                return reply
        return None

    def _give_up(self, message: str) -> ApiError:
        self._given_up += 1
        return ApiError(message, fatal=self._given_up >= _MAX_FAILURES_IN_A_ROW)

    async def _wait(self, not_before: float) -> bool:
        while not self._stopping.is_set():
            seconds = max(not_before, self._throttled_until) - time.monotonic()
            if seconds <= 0:
                return True
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), seconds)
        return False

    async def _attempt(self, chat: list[Any], shape: dict[str, Any], attempt: int) -> Reply:
        began, options = time.monotonic(), self._options | shape
        try:
            # Raw, since the client lets through whatever a server sends with status 200.
            response = await self._client.chat.completions.with_raw_response.create(
                model=self._name, messages=chat, extra_body=options
            )
        except openai.APIStatusError as error:
            # OpenAI's reasoning models take only the newer name, which some servers would ignore.
            asks_for_newer = error.status_code == 400 and _NEWER_LIMIT in error.response.text
            if asks_for_newer and "max_tokens" in options:
                self._options.pop("max_tokens", None)
                self._options.setdefault(_NEWER_LIMIT, options["max_tokens"])
                return await self._attempt(chat, shape, attempt)
            raise self._refusal(error) from None
        except openai.APITimeoutError:
            raise _TransientError("the endpoint did not answer within --timeout") from None
        except openai.APIConnectionError as error:
            cause = self._excerpt(str(error.__cause__ or error) or "the connection was lost")
            raise _TransientError(f"no answer from --base-url; is it running? {cause}") from None
        try:
            return read_reply(json.loads(response.text), attempt, time.monotonic() - began)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            said = self._excerpt(response.text)
            # A gateway that has sent its status already reports a refusal in the body.
            if response.text.lstrip().startswith("{") and _MODERATION.search(response.text):
                raise ApiError(f"the endpoint's moderation refused the prompt: {said}") from None
            raise _TransientError(f"--base-url answered without a completion: {said}") from None

    def _refusal(self, error: openai.APIStatusError) -> ApiError:
        status = error.status_code
        said = error.body.get("message") if isinstance(error.body, dict) else None
        message = f"HTTP {status}: {self._excerpt(str(said or error.response.text))}"
        if status in (403, 500) and _MODERATION.search(error.response.text):
            return ApiError(f"{message} (the endpoint's moderation refused the prompt)")
        if advice := self._advice_if_fatal(error):
            return ApiError(f"{message} ({advice})", fatal=True)
        if status == 403:
            return _ForbiddenError(f"{message} ({self._advice_on_key()})")
        if status in _TRANSIENT or status >= 500:
            seconds = _retry_after(error.response.headers)
            if seconds > _LONGEST_RETRY_AFTER:
                return ApiError(f"{message} (try again in {seconds:.0f} s)", fatal=True)
            return _TransientError(message, seconds, throttled=status == 429)
        return ApiError(message)

    def _advice_if_fatal(self, error: openai.APIStatusError) -> str | None:
        """Returns advice if every other request would fail in the same way, and otherwise None."""
        status = error.status_code
        if status == 401:
            return self._advice_on_key()
        if status == 402 or error.code == "insufficient_quota":
            return "add credit to the account"
        if status in (404, 405) or error.code == "model_not_found":
            return "check --model, and --base-url, which mostly ends in /v1"
        if status in (400, 422):
            if flag := _FLAG_OF_FIELD.get(str(error.param)):
                return f"change or leave out {flag}"
            if error.code in ("unsupported_parameter", "unsupported_value", "unknown_parameter"):
                return "the model does not take this option"
        return None

    def _advice_on_key(self) -> str:
        source = self._key_variable
        return f"the key is from {source}" if source else f"set {KEY_VARIABLE} to the key"

    def _excerpt(self, text: str) -> str:
        """Some endpoints quote the key that they refuse."""
        return " ".join(text.replace(self._client.api_key, "[key]").split())[:300]


def _retry_after(headers: Mapping[str, str]) -> float:
    """In seconds; 0 if the endpoint names no time."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with contextlib.suppress(ValueError):
            return max(0.0, float(headers.get(name, "")) * unit)
    with contextlib.suppress(ValueError):
        date = parsedate_to_datetime(headers.get("retry-after", ""))
        return max(0.0, date.timestamp() - time.time())
    return 0.0
