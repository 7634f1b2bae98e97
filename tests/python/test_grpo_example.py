"""The example's rows and rewards. Its training needs a model, and is run by hand."""

import pytest
import train_grpo
from layoutenv import LayoutAction
from layoutenv.agent.prompts import in_words


def test_a_group_is_rewarded_from_the_layout_in_its_prompt(env):
    row = train_grpo.make_row(env, "medium", seed=3, opening_steps=2)
    quality = env.lookahead()
    assert len(row["opening"]) == 2
    prompt = row["prompt"][-1]["content"]
    assert prompt.startswith("Step 3 of 100.")
    assert f"Quality is {quality[0]:.3f}" in prompt

    edits = [1, 25, 1, 0, quality.index(min(quality))]
    replies = [" ".join(in_words(LayoutAction.from_index(index))) for index in edits]
    replies += ["No idea.", "MOVE 99 UP SMALL"]
    columns = {name: [value] * len(replies) for name, value in row.items()}
    completions = [[{"role": "assistant", "content": reply}] for reply in replies]
    *valid, unreadable, invalid = train_grpo.make_reward(env)(completions, **columns)

    expected = [10 * (quality[index] - quality[0]) - 0.05 for index in edits]
    assert valid == pytest.approx([max(reward, train_grpo.WORST_EDIT) for reward in expected])
    assert unreadable == invalid < min(valid)
