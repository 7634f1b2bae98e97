"""`report`, as a browser shows it."""

import json
import shutil

import pytest
from browser import PHONE
from played import FORMULA, MARKUP, play
from played_tracks import play_tracks


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"))


def numbers(row):
    """Returns the number and the one below it, for each cell that has numbers."""
    cells = row.locator("td.number").all_inner_texts()
    table = str.maketrans({"−": "-", "–": " ", "%": "", "±": ""})  # noqa: RUF001
    return [[float(word) for word in cell.translate(table).split()] for cell in cells]


def first_curve(plot):
    """Its values, as read off the axis."""
    labels = plot.locator(".rule").all_inner_texts()
    low, *_, high = (float(label.replace("\N{MINUS SIGN}", "-")) for label in labels)
    points = plot.locator("polyline").first.get_attribute("points").split()
    return [high - (high - low) * float(point.split(",")[1]) / 100 for point in points]


def test_the_page_has_the_stores_numbers_and_shows_text_as_text(played, layoutenv, page, tmp_path):
    flags = ("--store", played.store)
    layoutenv("report", *flags, "--title", MARKUP, "--output", "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.title() == page.locator("h1").inner_text() == MARKUP
    assert page.locator("script, [onerror]").count() == 0
    steps = sum(grade["steps"] for grade in played.grades.values()) - 2  # A fork copied two steps.
    assert page.locator(".totals dd").all_inner_texts() == ["6", str(steps), "4", "2"]
    assert FORMULA in page.locator(".standings .agent").all_inner_texts()

    board = page.locator(".standings").first.locator("tbody tr")
    assert board.locator(".agent").all_inner_texts() == ["greedy", "unnamed", MARKUP]
    good = played.grades["good"]
    assert numbers(board.first)[:2] == [[round(good["q_delta"], 3)], [100, 21, 100]]

    task = page.locator("#task-1")
    shares, gains = zip(
        *filter(None, numbers(task.locator(".metrics tbody tr").first)), strict=True
    )
    assert sum(gains) == pytest.approx(good["q_delta"], abs=0.003)
    assert sum(map(abs, shares)) == pytest.approx(100, abs=3)
    actions = numbers(task.locator(".actions tbody tr").last)
    assert [cell[0] for cell in actions] == [2, 0, 0, 0, 1, 0, 0, 1]

    # The agent that loses has a plot of its own.
    upper, lower = task.locator(".plot").all()
    for plot, name in ((upper, "good"), (lower, "bad")):
        quality = [reply["observation"]["quality_score"] for reply in played.replies[name]]
        assert first_curve(plot) == pytest.approx([q - quality[0] for q in quality], abs=1e-3)

    assert task.locator(".example .tag").all_inner_texts() == ["best", "worst"]
    assert task.locator(".example code").all_inner_texts() == ["good", "bad"]
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 10

    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_each_track_has_its_own_section_with_the_defects_left(layoutenv, page, tmp_path):
    played = play_tracks(tmp_path)
    layoutenv("report", "--store", played.store, "--run", "a")
    page.goto((tmp_path / "report.html").as_uri())
    tags = page.locator("section > .heading .tag", has_text="track").all_inner_texts()
    assert tags == ["language track", "vision track", "picture track"]

    defects = played.replies["edits"][-1]["observation"]["defects"]
    row = page.locator(".standings").first.locator("tbody td.number").all_inner_texts()
    assert [cell.split() for cell in row[-3:-1]] == [
        [f"{len(defects)}.0"],
        ["4,800", "in", "120", "out"],
    ]
    task = page.locator("#task-1")
    kinds = task.locator(".defects th.number").all_text_contents()
    assert sorted(kinds) == sorted({defect["kind"] for defect in defects})
    assert numbers(task.locator(".defects tbody tr")) == [[100, 1]] * len(kinds)
    assert task.locator(".verdict li").all_inner_texts() == [d["text"] for d in defects[:3]]


def test_a_success_ranks_above_a_failure_that_gained_more(layoutenv, tmp_path):
    store = ("--store", tmp_path / "store")
    for agent, noise in (("solver", 0.02), ("greedy", 0.3)):
        flags = ("--agent", agent, "--noise", noise, "--track", "language", "--task", "hard")
        layoutenv("eval", *store, *flags, "--episodes", 1)
    solved, failed = json.loads(layoutenv("episodes", *store, "--json").stdout)
    assert (solved["success"], failed["success"]) == (True, False)
    assert solved["q_delta"] < failed["q_delta"]
    html = layoutenv("report", *store, "--examples", 1, "--output", "-").stdout
    best, worst = html.split('<article class="example">')[1:]
    assert "It meets its brief." in best
    assert "defects left" in worst


def test_filters_and_damage_are_stated_on_the_page(played, layoutenv, tmp_path):
    store = shutil.copytree(played.store, tmp_path / "store")
    done = layoutenv("report", "--store", store, "--run", "r", "--examples", 0, "--json")
    assert json.loads(done.stdout) == {"files": ["report.html"]}
    html = (tmp_path / "report.html").read_text()
    assert "run: r<" in html
    assert "<img" not in html

    shard = max(store.glob("*.sqlite"))
    shard.write_bytes(b"not a database" * 100)
    assert shard.name in layoutenv("report", "--store", store, status=3).stderr
    assert shard.name in (tmp_path / "report.html").read_text()

    done = layoutenv("report", "--store", played.store, "--run", "no", "-o", "no.html", status=1)
    assert "no episode matches" in done.stderr
    assert not (tmp_path / "no.html").exists()
