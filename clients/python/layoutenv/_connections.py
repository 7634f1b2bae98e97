"""Waiting on a channel, in an event loop or by blocking.

A process shares its connections: all environments of one event loop use one socket to each
endpoint, and all blocking environments use one for each thread that is waiting at the moment.
A connection lasts as long as some environment refers to it.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import os
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from layoutenv._channel import SWEEP_PERIOD, Channel, Message, Outcome, Timeouts, reply_or_raise
from layoutenv._failover import Brokers

# So many requests are sent without waiting for the loop's turn to end, so that the fleet works on
# them while the other tasks run.
_REQUESTS_WORTH_SENDING = 32


class AsyncConnection:
    """A channel driven by one event loop, which refers to it only while requests are pending."""

    _shared: WeakValueDictionary[tuple[object, ...], AsyncConnection] = WeakValueDictionary()

    def __init__(self, brokers: Brokers, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._channel = Channel(brokers)
        self._watching = False
        self._pump_is_due = False

    @classmethod
    def to(cls, brokers: Brokers) -> AsyncConnection:
        """The running loop's connection."""
        key = (brokers, os.getpid(), loop := asyncio.get_running_loop())
        return cls._shared.get(key) or cls._shared.setdefault(key, cls(brokers, loop))

    async def call(self, request: Mapping[str, Any], timeouts: Timeouts) -> Message:
        future: asyncio.Future[Outcome] = self.loop.create_future()

        def settle(outcome: Outcome) -> None:
            if not future.done():
                future.set_result(outcome)

        request_id = self._channel.submit(request, timeouts, settle)
        self._wake()
        try:
            if self._channel.queued >= _REQUESTS_WORTH_SENDING:
                self._channel.send()
            return reply_or_raise(await future)
        finally:
            self._channel.forget(request_id)

    def _wake(self) -> None:
        if not self._watching:
            self._watching = True
            # Windows' default loop watches no descriptors; there the ticks do all the pumping.
            with contextlib.suppress(NotImplementedError):
                for descriptor in self._channel.descriptors():
                    self.loop.add_reader(descriptor, self._channel.pump)
            self.loop.call_later(SWEEP_PERIOD, self._tick)
        # One pump serves all the requests of this turn of the loop.
        if not self._pump_is_due:
            self._pump_is_due = True
            self.loop.call_soon(self._pump)

    def _pump(self) -> None:
        self._pump_is_due = False
        self._channel.pump()

    def _tick(self) -> None:
        if self._channel.busy:
            self.loop.call_later(SWEEP_PERIOD, self._tick)
            self._channel.pump()
        else:
            self._watching = False
            with contextlib.suppress(NotImplementedError):
                for descriptor in self._channel.descriptors():
                    self.loop.remove_reader(descriptor)


class BlockingConnection:
    """A pool of channels. Any thread may call, and a forked process gets sockets of its own."""

    _shared: WeakValueDictionary[Brokers, BlockingConnection] = WeakValueDictionary()

    def __init__(self, brokers: Brokers) -> None:
        self._brokers = brokers
        self._idle: dict[int, list[Channel]] = {}  # The key is a process id.

    @classmethod
    def to(cls, brokers: Brokers) -> BlockingConnection:
        return cls._shared.setdefault(brokers, cls(brokers))

    def call_all(self, requests: Sequence[Mapping[str, Any]], timeouts: Timeouts) -> list[Message]:
        """Pipelines the requests, which must be for different episodes. Raises the first error."""
        idle = self._idle.setdefault(os.getpid(), [])
        try:
            channel = idle.pop()
        except IndexError:
            channel = Channel(self._brokers)
        outcomes: dict[int, Outcome] = {}
        for index, request in enumerate(requests):
            channel.submit(request, timeouts, functools.partial(outcomes.__setitem__, index))
        channel.pump()
        while channel.busy:
            channel.wait()
            channel.pump()
        # After an exception, such as Ctrl-C, the channel is dropped along with its requests.
        idle.append(channel)
        return [reply_or_raise(outcomes[index]) for index in range(len(requests))]
