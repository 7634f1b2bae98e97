"""Stored episodes as DataFrames, Parquet files and Minari datasets.

A `source` is a store (a folder or a URL), which the `layoutenv` program reads, or a file that
`layoutenv export` wrote. The tables need the extra `layoutenv[data]`, and `to_minari` needs
`layoutenv[minari]`.

Reading a store needs the program from its wheel, on the PATH or in LAYOUTENV_PROGRAM. A file is
JSON Lines or CSV, and may be gzipped. Notes, observations, lists and `target_id` are Python objects
in a DataFrame, and JSON text in Parquet. `created_at` is a UTC timestamp in both. An empty label
may load as an absent one.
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
