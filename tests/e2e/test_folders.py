"""All targets share one include path, so this is what keeps the folders to their table."""

import re
from pathlib import PurePath

from fleet import ROOT


def allowed_by_folder():
    table = (ROOT / "docs/architecture.md").read_text().partition("## Folders")[2]
    rows = re.findall(r"^\| `(\S+)` \|.*\|(.*)\|$", table, re.MULTILINE)
    return {
        folder: [folder, "common/core", "common/codec", *re.findall(r"`(\S+)`", uses)]
        for folder, uses in rows
        if uses.strip() != "all"
    }


def test_includes_follow_the_table_of_folders():
    allowed = allowed_by_folder()
    assert {"broker", "engine", "web"} <= allowed.keys()
    strays = []
    for folder, uses in allowed.items():
        inner = [ROOT / other for other in allowed if other.startswith(f"{folder}/")]
        for source in [*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cc")]:
            if any(map(source.is_relative_to, inner)):
                continue
            for header in re.findall(r'^#include "(\w+/.*)"', source.read_text(), re.MULTILINE):
                if not any(map(PurePath(header).is_relative_to, uses)):
                    strays.append(f"{source.relative_to(ROOT)} includes {header}")
    assert not strays
