"""Stored episodes as DataFrames, Parquet files and Minari datasets.

A `source` is a store (a folder or a URL), which the `layoutenv` program reads, or a file that
`layoutenv export` wrote. The tables need the extra `layoutenv[data]`, and `to_minari` needs
`layoutenv[minari]`.
"""

from layoutenv.data._minari import to_minari
from layoutenv.data._source import DamagedStoreWarning, ExportError, Selection
from layoutenv.data._tables import episodes, steps, to_parquet

__all__ = [
    "DamagedStoreWarning",
    "ExportError",
    "Selection",
    "episodes",
    "steps",
    "to_minari",
    "to_parquet",
]
