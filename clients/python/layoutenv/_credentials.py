"""A broker's keys and a gateway's token, from files or the environment. No error quotes one."""

from __future__ import annotations

import dataclasses
import os
import re
import struct
from pathlib import Path

import zmq
from zmq.utils import z85

from layoutenv.errors import BadRequestError

#: A file's path. None stands for the environment's choice, and "" for no file at all.
KeyFile = str | os.PathLike[str] | None

_KEY = re.compile(r"[0-9a-zA-Z.\-:+=^!/*?&<>()\[\]{}@%$#]{40}")
_TOKEN = re.compile(r"[0-9a-zA-Z\-._~+/=]{16,1024}")
_FIELD = re.compile(r"""\s*([\w-]+)\s*=\s*(?:"([^"]*)|'([^']*)|(\S*))""")
_MAX_FILE_BYTES = 4 << 20


@dataclasses.dataclass(frozen=True, slots=True)
class Keys:
    public: bytes
    secret: bytes = dataclasses.field(repr=False)
    broker: bytes


def read_keys(key: KeyFile, broker_key: KeyFile) -> Keys | None:
    """Reads the keys. LAYOUTENV_BROKER_KEY counts only if the key is from LAYOUTENV_KEY too."""
    if key is None:
        key = os.environ.get("LAYOUTENV_KEY")
        if broker_key is None:
            broker_key = os.environ.get("LAYOUTENV_BROKER_KEY")
    if not key:
        if broker_key:
            raise BadRequestError(
                "the broker's key is given without one's own; set LAYOUTENV_KEY or `key`"
            )
        return None
    own = _Certificate(key)
    secret = own.one("secret-key", "give a .key_secret file of `layoutenv keygen`")
    public = zmq.curve_public(secret)
    if any(stated != public for stated in own.all("public-key")):
        raise BadRequestError(f"{own.name}: its public-key does not belong to its secret-key")
    if broker_key:
        broker = _Certificate(broker_key).one(
            "public-key", "give a .key file of `layoutenv keygen`"
        )
    else:
        broker = own.one("broker-key", "name broker.key in LAYOUTENV_BROKER_KEY or `broker_key`")
    return Keys(public, secret, broker)


def read_token(token: str | None) -> str:
    """The given token, or for None the environment's. It is empty if there is none."""
    source = "token"
    if token is None and (path := os.environ.get("LAYOUTENV_TOKEN_FILE")):
        source = "LAYOUTENV_TOKEN_FILE"
        token = _read_text(path, source) or "?"  # An empty file is a mistake, not "no token".
    elif token is None:
        source = "LAYOUTENV_TOKEN"
        token = os.environ.get(source, "")
    if token and not _TOKEN.fullmatch(token.strip()):
        raise BadRequestError(
            f"{source}: a token is one line of 16 to 1024 ASCII letters, digits and -._~+/="
        )
    return token.strip()


class _Certificate:
    """A file in ZeroMQ's certificate format."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = name = os.fsdecode(path)
        if "\n" in name or (_KEY.fullmatch(name) and ".key" not in name):
            name = "a key's file (give its path, not its content)"
        self._text = _read_text(path, name)

    def all(self, field: str) -> list[bytes]:
        keys = []
        for number, line in enumerate(self._text.split("\n"), 1):
            if (found := _FIELD.match(line)) and found[1] == field:
                key = found[2] or found[3] or found[4] or ""
                if not _is_key(key):
                    raise BadRequestError(
                        f"{self.name}, line {number}: {field} must be 40 characters of Z85"
                    )
                keys.append(key.encode())
        return keys

    def one(self, field: str, advice: str) -> bytes:
        keys = self.all(field)
        if "\0" in self._text:
            advice = "it must be text in ASCII or UTF-8"
        if not keys:
            raise BadRequestError(f"{self.name} has no {field}; {advice}")
        if len(keys) > 1:
            raise BadRequestError(f"{self.name} has more than one {field}")
        return keys[0]


def _is_key(text: str) -> bool:
    try:
        return bool(_KEY.fullmatch(text) and z85.decode(text))
    except struct.error:  # Five characters can stand for more than 32 bits.
        return False


def _read_text(path: str | os.PathLike[str], name: str) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_MAX_FILE_BYTES)
    except OSError as error:
        cause = error.strerror
    # This is raised outside the handler, so that it is not chained to an error with the path.
    raise BadRequestError(f"cannot read {name}: {cause}")
