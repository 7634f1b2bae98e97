"""A rendered layout."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Literal

_FORMATS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"} | dict.fromkeys(
    (".svg", ".webp", ".gif", ".pdf"), "another"
)


class Picture(bytes):
    """The bytes of a PNG or JPEG file. As the value of a notebook cell, it shows itself."""

    __slots__ = ()

    @property
    def format(self) -> Literal["png", "jpeg"]:
        return "png" if self.startswith(b"\x89PNG") else "jpeg"

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the bytes as they are. Raises ValueError if the name promises another format."""
        suffix = Path(path).suffix.lower()
        if suffix in _FORMATS and _FORMATS[suffix] != self.format:
            raise ValueError(
                f"the picture is a {self.format.upper()}, and is not converted to {suffix}; "
                "rename the file, or choose the format when you render"
            )
        Path(path).write_bytes(self)

    def _repr_png_(self) -> bytes | None:
        return bytes(self) if self.format == "png" else None

    def _repr_jpeg_(self) -> bytes | None:
        return bytes(self) if self.format == "jpeg" else None

    def __repr__(self) -> str:
        return f"<Picture: {self.format}, {len(self)} bytes>"

    __str__ = __repr__
