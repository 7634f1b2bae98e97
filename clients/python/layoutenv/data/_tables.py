"""Exports as Arrow batches, and from there as DataFrames and Parquet files."""

from __future__ import annotations

import codecs
import csv
import io
import itertools
import json
import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from layoutenv.data._columns import KEY, MAY_BE_EMPTY, OPTIONAL_INTEGERS, TYPES, USUAL_JSON, Rows
from layoutenv.data._output import (
    check_outside_stores,
    check_replaceable,
    origin_of,
    withheld_permissions,
)
from layoutenv.data._source import (
    ExportError,
    Selection,
    Source,
    json_rows,
    name_of,
    open_export,
    require,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

_JSON_ROWS_IN_BATCH = 256
_BATCH_BYTES = 1 << 19
_ROW_GROUP_BYTES = 8 << 20


def steps(
    source: Source = "layoutenv-store",
    *,
    observations: bool = False,
    notes: bool = False,
    **selection: Unpack[Selection],
) -> Any:
    """A `pandas.DataFrame` with a row a step. From a file, it has the columns that the file has."""
    return _frame(source, "steps", observations, notes, selection)


def episodes(
    source: Source = "layoutenv-store",
    *,
    observations: bool = False,
    notes: bool = False,
    **selection: Unpack[Selection],
) -> Any:
    """A `pandas.DataFrame` with a row an episode."""
    return _frame(source, "episodes", observations, notes, selection)


def to_parquet(
    source: Source,
    path: str | os.PathLike[str],
    *,
    rows: Rows = "steps",
    observations: bool = False,
    notes: bool = False,
    **selection: Unpack[Selection],
) -> int:
    """Streams a table into a file, which appears only when whole. Returns the number of rows.

    Notes and observations are columns of JSON text. Raises ExportError, and writes nothing, if
    there is no row, or if the file would replace an input, part of a store, or other results.
    """
    pa, parquet = require("pyarrow", "data"), require("pyarrow.parquet", "data")
    target = Path(os.path.realpath(path))
    origin = origin_of(source, selection, target)
    check_outside_stores(target)
    check_replaceable(target, origin)
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    count = 0
    try:
        with _batches(source, rows, observations, notes, selection) as batches:
            first = next(batches)
            schema = first.schema.with_metadata(origin)
            partial.touch(0o666 & ~withheld_permissions(source))
            with parquet.ParquetWriter(partial, schema, compression="zstd") as writer:
                for group in _row_groups(itertools.chain([first], batches)):
                    writer.write_table(pa.Table.from_batches(group))
                    count += sum(map(len, group))
                    group.clear()  # This frees its memory before the next group is read.
        if count == 0:
            raise ExportError(f"{name_of(source)} has no such {rows}, so nothing was written")
        check_replaceable(target, origin)  # Another process may have written it meanwhile.
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return count


def _row_groups(batches: Iterator[Any]) -> Iterator[list[Any]]:
    group, size = [], 0
    for batch in batches:
        group.append(batch)
        size += batch.nbytes
        if size >= _ROW_GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _frame(
    source: Source, rows: Rows, observations: bool, notes: bool, selection: Selection
) -> Any:
    pa, pandas = require("pyarrow", "data"), require("pandas", "data")
    with _batches(source, rows, observations, notes, selection) as batches:
        table = pa.Table.from_batches(list(batches))
    frame = table.to_pandas()
    for name in table.column_names:
        column = table[name]
        if name in OPTIONAL_INTEGERS:
            frame[name] = frame[name].astype("Int64")
        elif TYPES[rows].get(name) == "json":
            values = [None if text is None else json.loads(text) for text in column.to_pylist()]
            frame[name] = pandas.Series(values, dtype=object)
    return frame


@contextmanager
def _batches(
    source: Source, rows: Rows, observations: bool, notes: bool, selection: Selection
) -> Iterator[Iterator[Any]]:
    """At least one batch, which may be empty."""
    if rows not in TYPES:
        raise ValueError(f"rows must be 'steps' or 'episodes', not {rows!r}")
    pa = require("pyarrow", "data")
    name = name_of(source)
    # Arrow reads CSV fastest, but the JSON in its cells would keep their escapes.
    syntax = "jsonl" if observations or notes else "csv"
    flags = {"format": syntax, "rows": rows, "observations": observations, "notes": notes}
    with open_export(source, selection, flags) as stream:
        start = stream.peek(64).removeprefix(codecs.BOM_UTF8).lstrip()
        if start.startswith(b"PAR1"):
            raise ExportError(f"{name} is Parquet already; pandas.read_parquet reads it")
        read = _from_json_lines if not start or start.startswith(b"{") else _from_csv
        try:
            yield map(_with_times, read(stream, rows, name))
        except (pa.ArrowInvalid, pa.ArrowTypeError, OverflowError, csv.Error) as error:
            raise ExportError(f"{name} is not as `layoutenv export` wrote it: {error}") from None


def _schema(names: Sequence[str], rows: Rows, name: str) -> Any:
    """Columns that a later version or a user has added are kept, as text."""
    pa = require("pyarrow", "data")
    for other, key in KEY.items():
        if other != rows and key in names and KEY[rows] not in names:
            raise ExportError(f"{name} has a row for each of its {other}, not of its {rows}")
    if "messages" in names or "completion" in names:
        raise ExportError(f"{name} holds chats, not a table; datasets.load_dataset reads it")
    if missing := [column for column in ("episode_id", KEY[rows]) if column not in names]:
        raise ExportError(
            f"{name} has no column {missing[0]}; an export is JSON Lines, or CSV with commas "
            "and its header on the first line"
        )
    if len(set(names)) < len(names):
        raise ExportError(f"{name} has two columns of one name")
    kinds = (TYPES[rows].get(column, "string").replace("json", "string") for column in names)
    return pa.schema(zip(names, map(pa.type_for_alias, kinds), strict=True))


def _from_csv(stream: io.BufferedReader, rows: Rows, name: str) -> Iterator[Any]:
    pa, arrow_csv = require("pyarrow", "data"), require("pyarrow.csv", "data")
    first_line = stream.readline().decode("utf-8-sig")
    header = [column.strip() for column in next(csv.reader([first_line]))]
    # A column without a name is pandas's index, or follows a last comma.
    schema = _schema(list(filter(None, header)), rows, name)
    # Not from a Python list, for which Arrow would import all of pandas.
    yield pa.RecordBatch.from_arrays([pa.nulls(0, field.type) for field in schema], schema=schema)
    types = dict(zip(schema.names, schema.types, strict=True))
    conversion = arrow_csv.ConvertOptions(
        # Having been through pandas, integers with gaps are written as 87.0.
        column_types=types | dict.fromkeys(OPTIONAL_INTEGERS, pa.float64()),
        include_columns=schema.names,
        null_values=[""],
        strings_can_be_null=True,
    )
    for block in _csv_blocks(stream):
        table = arrow_csv.read_csv(
            pa.BufferReader(block),
            arrow_csv.ReadOptions(column_names=header, block_size=len(block), use_threads=False),
            arrow_csv.ParseOptions(newlines_in_values=True),
            conversion,
        )
        for batch in table.to_batches():
            kept = _without_blank_rows(batch, KEY[rows], name)
            columns = [_restored(kept[field.name], field) for field in schema]
            yield pa.RecordBatch.from_arrays(columns, schema=schema)


def _csv_blocks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Whole rows, however long. Arrow's own streaming reads dozens of blocks ahead."""
    while start := stream.read(_BATCH_BYTES):
        parts, quotes = [start], start.count(b'"')
        while line := stream.readline():
            parts.append(line)
            quotes += line.count(b'"')
            if quotes % 2 == 0:
                break
        if (block := b"".join(parts)).strip():
            yield block


def _without_blank_rows(batch: Any, key: str, name: str) -> Any:
    if batch[key].null_count == 0:
        return batch
    strays = batch.filter(batch[key].is_null())
    if any(column.null_count < len(strays) for column in strays.columns):
        raise ExportError(f"{name} has a row whose {key} is empty, such as a row of totals")
    return batch.filter(batch[key].is_valid())


def _restored(column: Any, field: Any) -> Any:
    """Casts a CSV column to its type, and drops the apostrophes that escape formulas."""
    pa, compute = require("pyarrow", "data"), require("pyarrow.compute", "data")
    if field.type != pa.string():
        return column.cast(field.type)
    if field.name in MAY_BE_EMPTY and column.null_count > 0:
        column = column.fill_null("")
    if not compute.any(compute.match_substring(column, "'")).as_py():
        return column
    column = compute.replace_substring_regex(column, r"([;\t\r\n])'", r"\1")
    guarded = compute.starts_with(column, "'")
    return compute.if_else(guarded, compute.utf8_slice_codeunits(column, 1), column)


def _from_json_lines(stream: io.BufferedReader, rows: Rows, name: str) -> Iterator[Any]:
    pa = require("pyarrow", "data")
    lines = json_rows(stream, name)
    first = next(lines, None)
    if first is None:
        usual = [key for key, kind in TYPES[rows].items() if kind != "json" or key in USUAL_JSON]
        yield pa.RecordBatch.from_pylist([], _schema(usual, rows, name))
        return
    columns = set(first)
    schema = _schema(list(first), rows, name)
    nested = [column for column in first if TYPES[rows].get(column, "json") == "json"]
    batch, size = [], 0
    for row in itertools.chain([first], lines):
        if row.keys() != columns:
            odd = min(row.keys() ^ columns)
            raise ExportError(f"only some rows of {name} have the column {odd}")
        for column in nested:
            value = row[column]
            if value is not None and (column in TYPES[rows] or not isinstance(value, str)):
                row[column] = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            size += len(row[column] or "")
        batch.append(row)
        if len(batch) == _JSON_ROWS_IN_BATCH or size >= _BATCH_BYTES:
            yield pa.RecordBatch.from_pylist(batch, schema)
            batch, size = [], 0
    if batch:
        yield pa.RecordBatch.from_pylist(batch, schema)


def _with_times(batch: Any) -> Any:
    pa = require("pyarrow", "data")
    index = batch.schema.get_field_index("created_at")
    if index < 0 or batch[index].type != pa.int64():
        return batch
    return batch.set_column(index, "created_at", batch[index].cast(pa.timestamp("ms", "UTC")))
