"""The checks of this folder notice what they are there to notice."""

import subprocess

import pytest
from frames import replay
from matching import differences
from materials import picture
from releases import Release
from surface import breaks, key_lines
from write_release import refusal

OLD = {
    "q": 1.0,
    "steps": [{"done": False}],
    "parent": None,
    "message": "a",
    "image": picture("PNG"),
}


@pytest.mark.parametrize(
    "change",
    [
        {"q": 1.0000000000000002},
        {"q": 1},
        {"q": None},
        {"steps": []},
        {"steps": [{}]},
        {"steps": [{"done": 0}]},
        {"steps": [{"done": False}] * 2},
        {"parent": "a"},
        {"message": 1},
        {"image": picture("JPEG")},
        {"image": None},
    ],
)
def test_a_changed_value_is_a_difference(change):
    assert len(differences(OLD, OLD | change)) == 1


def test_additions_and_wording_are_none():
    added = {"more": 1, "steps": [{"done": False, "more": 1}]}
    assert differences(OLD, OLD | added | {"message": "b", "image": picture("PNG", 0)}) == []


def test_what_varies_keeps_its_keys_and_what_grows_never_shrinks():
    old = {"total": {"steps": 1}, "limits": {"bytes": 2}, "rules": ["a"]}
    marks = {"varies": ["total"], "grows": ["limits", "rules"]}
    grown = {"total": {"steps": 0}, "limits": {"bytes": 3}, "rules": ["b", "a"]}
    assert differences(old, grown, **marks) == []
    assert (
        len(differences(old, {"total": {}, "limits": {"bytes": 1}, "rules": ["b"]}, **marks)) == 3
    )


def test_a_replay_follows_drawn_ids_and_reports_the_rest():
    frames = [
        {"about": "reset", "draws": "id", "request": "", "reply": {"data": {"id": "then"}}},
        {"about": "state", "request": "?id=then", "reply": {"id": "then", "step": 1}},
    ]
    replies = {"": {"data": {"id": "now"}}, "?id=now": {"id": "now", "step": 2}}
    assert replay(frames, replies.get) == ["state: step: was 1, is 2"]


def test_a_surface_may_grow_and_relax_but_not_shrink_or_demand():
    old = {"f", "f takes a", "f requires a"}
    assert breaks(old, {"f", "f takes a", "f takes b", "g", "g requires a"}) == []
    assert breaks(old, {"f", "f requires b"}) == ["gone: f takes a", "new: f requires b"]


def test_a_printed_key_keeps_its_type_unless_it_was_null():
    old = set(key_lines("f", {"count": 1, "parent": None}))
    assert breaks(old, set(key_lines("f", {"count": 2.5, "parent": "a"}))) == []
    changed = set(key_lines("f", {"count": "1", "parent": None}))
    assert breaks(old, changed) == ["gone: f prints .count as a number"]


def test_fixtures_are_replaced_only_by_name_and_never_once_tagged(tmp_path):
    release = Release("9.9.0", tmp_path)
    assert refusal(release, None) is None
    release.folder.mkdir(parents=True)
    assert "--replace 9.9.0" in refusal(release, None)
    assert "--replace 9.9.0" in refusal(release, "9.8.0")
    assert refusal(release, "9.9.0") is None
    # A tag may name any object, which needs no author.
    script = "git init -q && git tag v9.9.0 $(git hash-object -w --stdin </dev/null)"
    subprocess.run(script, shell=True, cwd=tmp_path, check=True)
    assert "is tagged" in refusal(release, "9.9.0")
