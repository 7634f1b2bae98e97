"""`replay` in the terminal and as pictures."""

import io
import json

import pytest
from fleet import ROOT
from PIL import Image, ImageChops, ImageSequence
from played import SAMPLE, play
from played_tracks import play_tracks


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"))


@pytest.fixture
def replay(played, layoutenv):
    return lambda *flags, **check: layoutenv("replay", "--store", played.store, *flags, **check)


def test_each_step_shows_what_it_changed(played, replay):
    lines = replay("bad").stdout.splitlines()
    header, first, invalid = lines[2], lines[4], lines[6]
    before, after = (reply["observation"]["metrics"] for reply in played.replies["bad"][:2])
    assert before != after
    for name in before:
        end = header.index(name) + len(name)
        change = after[name] - before[name]
        assert first[end - 7 : end].strip() == (f"{change:+.4f}" if change else "")
    assert "(invalid)" in invalid
    assert len(invalid) <= header.index("ΔQ")
    assert [line.split()[0] for line in replay("fork").stdout.splitlines()[3:8]] == [
        *("start", "1*", "2*", "3", "end")
    ]


def test_the_verdict_names_the_defects_even_if_they_were_hidden(layoutenv, tmp_path):
    played = play_tracks(tmp_path)

    def shown(*flags):
        return layoutenv("replay", "--store", played.store, *flags).stdout

    text, defects = shown("edits", "--notes"), played.replies["edits"][-1]["observation"]["defects"]
    assert "language track" in text
    assert f"{len(defects)} defects left" in text
    assert all(defect["text"] in text for defect in defects)
    assert '  edits:\n  | [1,{"action":"ALIGN"' in text

    report = json.loads(shown("hidden", "--json"))
    assert report["start"]["brief"]
    assert report["steps"][0]["quality_score"] == report["end"]["quality_score"] < 12
    assert report["end"]["defects"][0]["text"] in shown("hidden")


def test_replies_cannot_drive_the_terminal(replay):
    shown = replay("odd", "--notes").stdout
    assert "  | first\n  | \\x1b[2J" in shown
    assert 'action "-2+3" is not one of' in shown
    assert shown.replace("\n", "").isprintable()


def test_frames_are_the_pictures_that_the_agent_saw(played, replay, tmp_path):
    files = json.loads(replay("seen", "-o", "frames", "--json").stdout)["files"]
    assert files == [f"frames/000{step}.png" for step in range(3)]
    seen = [reply["observation"]["image"] for reply in played.replies["seen"]]
    assert [(tmp_path / file).read_bytes() for file in files] == seen
    assert "longer episode" in replay("idle", "-o", "frames", status=1).stderr


def test_frames_show_a_users_background_from_the_store(shared_fleet, wire, layoutenv, tmp_path):
    background = (ROOT / "tests/conformance/media/background0.png").read_bytes()
    start = wire.ok("reset", sample=SAMPLE, mode="vlm", background=background, image={"size": 64})
    layoutenv("replay", start["episode_id"], "--store", shared_fleet.store, "-o", "frames")
    assert (tmp_path / "frames/0000.png").read_bytes() == start["observation"]["image"]


def test_an_animation_has_every_frame(played, replay, tmp_path):
    replay("seen", "-o", "out/seen.webp", "--fps", 10)
    durations = []
    frames = ImageSequence.Iterator(Image.open(tmp_path / "out/seen.webp"))
    for frame, reply in zip(frames, played.replies["seen"], strict=True):
        seen = Image.open(io.BytesIO(reply["observation"]["image"])).convert("RGB")
        margin = (frame.width - seen.width) // 2
        inside = frame.convert("RGB").crop(
            (margin, margin, margin + seen.width, margin + seen.height)
        )
        assert ImageChops.difference(inside, seen).getbbox() is None
        durations.append(frame.info["duration"])
    assert durations == [1300, 100, 1300]

    for name, count in {"odd": 4, "idle": 1}.items():
        replay(name, "-o", f"{name}.webp", "--size", 64)
        assert Image.open(tmp_path / f"{name}.webp").n_frames == count
    assert ".webp" in replay("seen", "-o", "seen.gif", status=2).stderr
