"""A connection to each broker, and the choice of the one that gets the requests."""

from __future__ import annotations

import dataclasses
import time

from layoutenv._credentials import Keys
from layoutenv._dialer import Dialer

#: The least seconds between changes of broker. It also gives the first broker time to connect.
MIN_FAILOVER_INTERVAL = 0.25
# A broker that owes replies and sends none for this long counts as frozen.
_LONGEST_SILENCE = 3.0


@dataclasses.dataclass(frozen=True, slots=True)
class Brokers:
    """The brokers of one store, with commas between them, and the keys that they all accept."""

    endpoints: str
    keys: Keys | None = None


class BrokerFailover:
    """Uses one broker for as long as it serves requests, and then the next that is connected."""

    def __init__(self, brokers: Brokers) -> None:
        self._dialers = [
            Dialer(each.strip(), brokers.keys) for each in brokers.endpoints.split(",")
        ]
        #: A broker that we have left may still answer, so all are read.
        self.sockets = [dialer.socket for dialer in self._dialers]
        self.current = self.sockets[0]
        #: Set it when the current broker has answered, or has owed nothing until now.
        self.heard = False
        #: Set it when the current broker has said that it cannot serve.
        self.unavailable = False
        self._index = 0
        self._chosen_at = self._heard_at = time.monotonic()

    def update(self, now: float, resend_after: float) -> bool:
        """Returns whether to resend all requests, as the connection broke or the broker changed."""
        broke = [dialer.update(now) for dialer in self._dialers][self._index]
        if self.heard:
            self.heard, self._heard_at = False, now
        if now - self._chosen_at < MIN_FAILOVER_INTERVAL:
            return broke
        silent = now - self._heard_at >= min(resend_after, _LONGEST_SILENCE)
        failing = silent or self.unavailable or not self._dialers[self._index].is_up
        self.unavailable = False
        for ahead in range(1, len(self._dialers) if failing else 0):
            index = (self._index + ahead) % len(self._dialers)
            if self._dialers[index].is_up:
                self._index, self.current = index, self.sockets[index]
                self._chosen_at = self._heard_at = now
                return True
        return broke

    def refusals(self) -> list[str]:
        """Why brokers refuse our keys, or the lack of them."""
        return [dialer.refusal for dialer in self._dialers if dialer.refusal]
