"""The page at /web when replies are slow, fail, or find that things have changed."""

import json

import pytest
from fleet import ANY_PORT, wait_until
from layout_files import BOXES, sample
from page_steps import await_step, episode_of, expect, play, press


@pytest.fixture
def fleet(processes, tmp_path):
    (tmp_path / "own.json").write_text(json.dumps([sample(BOXES[:2])]))
    processes.serve("--workers", 1, "--dataset", tmp_path / "own.json", http=ANY_PORT)
    return processes


def hold(page, pattern):
    """Keeps the next such request from the gateway. The function returned gives its route."""
    held = []
    page.route(pattern, lambda route: route.continue_() if held else held.append(route))

    def route():
        return wait_until(lambda: page.wait_for_timeout(1) or held)[0]

    return route


@pytest.mark.usefixtures("store_kind")
@pytest.mark.parametrize("store_kind", ["postgres"])
def test_a_served_dataset_is_played_listed_and_ranked_on_postgres(fleet, page):
    play(page, fleet)
    page.get_by_label("Dataset").select_option("own")
    press(page, "New episode")
    expect(page.get_by_text("· custom ·")).to_be_visible()
    press(page, "Snap grid")
    await_step(page, 1)
    press(page, "Undo")
    await_step(page, 0)
    press(page, "Finish")
    expect(page.get_by_role("status")).to_contain_text("in 1 step")
    assert fleet.wire().ok("state", episode_id=episode_of(page))["observation"]["noise"] == 0.1
    page.get_by_role("link", name="Runs").click()
    page.locator(".leaderboard", has_text="Forks").get_by_role("link").click()
    expect(page.get_by_role("status")).to_have_text("2 episodes")
    page.get_by_role("row", name="fork").get_by_role("link").click()
    press(page, "Next step")
    await_step(page, 1)


def test_an_agent_gives_the_game_back_however_its_turn_ends(fleet, page):
    page.complaints.excuse("ERR_FAILED")
    episode = play(page, fleet)
    step = hold(page, "**/step")
    press(page, "Snap grid")
    press(page, "Let it finish")
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    step().abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_text("Waiting for the server")).to_be_hidden()

    fleet.wire().ok("step", episode_id=episode, step=0, action=0)
    press(page, "Let it finish")
    expect(page.get_by_role("alert")).to_contain_text("moved on elsewhere")
    expect(page.get_by_role("status")).to_contain_text("in 1 step")
    expect(page.get_by_role("button", name="Let it finish")).to_be_disabled()


@pytest.mark.slow
def test_late_replies_and_failures_lose_nobody_their_place(fleet, page):
    page.complaints.excuse("ERR_FAILED")
    episode = play(page, fleet)
    reset, standings = hold(page, "**/reset"), hold(page, "**/api/standings*")
    press(page, "New episode")
    page.get_by_role("link", name="Runs").click()
    standings().abort()
    with page.expect_request_finished(lambda request: request.url.endswith("/reset")):
        reset().continue_()
    press(page, "Try again")
    expect(page.get_by_role("status")).to_contain_text("2 episodes")

    listing = hold(page, "**/api/episodes?task=hard*")
    page.get_by_role("link", name="Episodes").click()
    expect(page.locator("tbody tr", has_text="web")).to_have_count(2)
    page.get_by_label("Task").select_option("hard")
    listing().abort()
    press(page, "Try again")
    expect(page.get_by_text("No episode matches")).to_be_visible()

    grade = hold(page, "**/grade?*")
    page.get_by_role("link", name="Play").click()
    grade().abort()
    press(page, "Try again")
    await_step(page, 0)
    assert episode_of(page) == episode
