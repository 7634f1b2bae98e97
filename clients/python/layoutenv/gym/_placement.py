"""The choice of shards for a table's new episodes.

A packed message stays within one shard, and so with one worker. An episode's shard follows from
its key, the part of its id before the first colon. Here a key is a number, which ids hold in hex.
"""

from __future__ import annotations

import os
import struct

import numpy as np
from numpy.typing import NDArray

from layoutenv._sync_env import SyncLayoutEnv

_LEAST_ROWS_WORTH_A_MESSAGE = 64
# While some rows have moved to a new shard and others have not, a step takes one more commit.
_EPISODES_A_ROW_BETWEEN_MOVES = 64
_WORD = (1 << 64) - 1


class Placement:
    """Divides the rows into parts, and gives each part to another worker as far as there are any.

    The parts move on to other shards whenever all rows begin together, and otherwise now and
    then. So all shards fill alike, and a worker that joins later gets its share.
    """

    def __init__(self, server: SyncLayoutEnv, rows: int, messages: int | None) -> None:
        self._server = server
        self._messages = messages
        self._most_parts = min(messages or max(rows // _LEAST_ROWS_WORTH_A_MESSAGE, 1), rows)
        self._shards = 0  # This is 0 until a worker has told the broker the number.
        self._workers = [[0]]  # Each item lists one worker's shards.
        self._turn = _draw_key()
        self._key_of_shard: dict[int, int] = {}
        self._key_of_row = np.zeros(rows, np.uint64)
        self._generation: int | None = None
        self._episodes_left = 0

    def keys(self, rows: NDArray[np.intp], generation: int) -> NDArray[np.uint64]:
        """Returns shard keys for rows that begin episodes. They are fixed within a generation."""
        if generation != self._generation:
            if len(rows) == len(self._key_of_row) or self._episodes_left <= 0:
                self._move()
            self._episodes_left -= len(rows)
            self._generation = generation
        return self._key_of_row[rows]

    def _move(self) -> None:
        if self._most_parts > 1 or not self._shards:
            self._ask_broker()
        parts = self._most_parts if self._messages else min(self._most_parts, len(self._workers))
        keys = []
        for turn in range(self._turn, self._turn + parts):
            lap, worker = divmod(turn, len(self._workers))
            keys.append(self._key_in(self._workers[worker][lap % len(self._workers[worker])]))
        self._turn += parts
        rows = len(self._key_of_row)
        self._key_of_row = np.array(keys, np.uint64)[np.arange(rows) * parts // rows]
        self._episodes_left = rows * _EPISODES_A_ROW_BETWEEN_MOVES

    def _ask_broker(self) -> None:
        status = self._server.request("status")
        workers = [worker["shards"] for worker in status["workers"]]
        if not (status["ready"] and workers and all(workers)):
            # Shards are being reassigned, so any two of them may end up with different workers.
            workers = [[shard] for shard in range(status["shards"] or 1)]
        if status["shards"] != self._shards:
            self._key_of_shard = {}
        self._workers, self._shards = workers, status["shards"]

    def _key_in(self, shard: int) -> int:
        while shard not in self._key_of_shard:
            key = _draw_key()
            found = _siphash(key_text(key).encode()) % (self._shards or 1)
            self._key_of_shard.setdefault(found, key)
        return self._key_of_shard[shard]


def key_text(key: int) -> str:
    return f"{key:016x}"


def _draw_key() -> int:
    return int.from_bytes(os.urandom(8), "little")


def _siphash(text: bytes) -> int:
    """The store's hash, SipHash-2-4 under a key of zeros, of a text of whole 8-byte words."""
    state = list(struct.unpack(">4Q", b"somepseudorandomlygeneratedbytes"))

    def mix(rounds: int) -> None:
        for a, b, bits in ((0, 1, 13), (2, 3, 16), (0, 3, 21), (2, 1, 17)) * rounds:
            state[a] = (state[a] + state[b]) & _WORD
            state[b] = _rotate(state[b], bits) ^ state[a]
            if b == 1:
                state[a] = _rotate(state[a], 32)

    for (word,) in struct.iter_unpack("<Q", text + bytes(7) + bytes([len(text)])):
        state[3] ^= word
        mix(2)
        state[0] ^= word
    state[2] ^= 0xFF
    mix(4)
    return int(state[0] ^ state[1] ^ state[2] ^ state[3])


def _rotate(word: int, bits: int) -> int:
    return (word << bits | word >> (64 - bits)) & _WORD
