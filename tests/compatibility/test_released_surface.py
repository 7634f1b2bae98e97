"""Every name that a release made public is still there."""

import re

import pytest
from releases import RELEASES, program_version
from surface import JSON_COMMANDS, SERVER_COMMANDS, breaks, surface


@pytest.fixture(scope="module")
def present(tmp_path_factory, postgres):
    return surface(tmp_path_factory.mktemp("surface"), postgres)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_nothing_is_gone_or_newly_required(release, present):
    assert breaks(set((release.folder / "surface.txt").read_text().splitlines()), present) == []


def test_every_command_that_prints_json_is_looked_at(present):
    offered = [line for line in present if re.fullmatch("layoutenv .* --json", line)]
    assert len(offered) > 10
    for line in offered:
        name = line.removeprefix("layoutenv ").removesuffix(" --json")
        assert any(command.startswith(name) for command in JSON_COMMANDS + SERVER_COMMANDS), name


def test_this_minor_version_has_fixtures():
    written = [release.version.split(".")[:2] for release in RELEASES]
    assert program_version().split(".")[:2] in written, "run scripts/write-fixtures"
