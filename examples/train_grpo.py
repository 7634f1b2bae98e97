"""Trains a language model to choose edits, by GRPO with TRL.

    pip install ./clients/python trl
    python examples/train_grpo.py --model Qwen/Qwen2.5-1.5B-Instruct --output grpo-model

GRPO compares the completions of one prompt, so they must all answer the same layout. A row of the
dataset therefore holds a seed, and each completion is played in an episode of its own from that
seed. The prompts are those of `layoutenv-agent`, which can grade the result with
`--track discrete`.
"""

import argparse
import random

from layoutenv import LayoutAction, SyncLayoutEnv
from layoutenv.agent import UNREADABLE, Prompts, Turn, UnreadableError, read_action

# The rules charge less for an invalid action than for a bad edit. Learning from that, a model
# would write nonsense; so here nonsense ranks below every edit.
WORST_EDIT = -2.0
INVALID = -2.5


def begin(env, task, seed):
    # On the discrete track a step is one edit, which a short completion can hold.
    return env.reset(
        task=task, track="discrete", seed=seed, split="train", terminal_bonus=False, run="grpo"
    )


def make_row(env, task, seed, opening_steps):
    """A prompt after some greedy edits, so that the model sees nearly tidy layouts too."""
    start = begin(env, task, seed)
    observation, turns = start.observation, []
    for _ in range(opening_steps):
        quality = env.lookahead()
        if (best := quality.index(max(quality))) == 0:
            break
        result = env.step(best)
        observation = result.observation
        action = LayoutAction.from_index(best)
        turns.append(Turn(action, result.reward, result.done, observation.quality_score, None))
    return {
        "prompt": Prompts().messages(observation, start.weights, turns),
        "task": task,
        "seed": seed,
        "opening": [turn.action.to_index() for turn in turns],
    }


def play(env, reply, task, seed, opening):
    """The reward of a reply to the row with that task, seed and opening."""
    begin(env, task, seed)
    for index in opening:
        env.step(index)
    try:
        action = read_action(reply, lists=False)
    except UnreadableError:
        action = UNREADABLE
    result = env.step(action, note={"reply": reply})
    return INVALID if result.observation.action_error else max(result.reward, WORST_EDIT)


def make_reward(env):
    # TRL passes each column of the dataset, with a row's value repeated for its whole group.
    def layout_reward(completions, task, seed, opening, **_):
        replies = [completion[-1]["content"] for completion in completions]
        return [play(env, *row) for row in zip(replies, task, seed, opening, strict=True)]

    return layout_reward


def train(env, options):
    import torch
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    draw = random.Random(0)
    rows = [make_row(env, options.task, seed, draw.randrange(6)) for seed in range(options.layouts)]
    has_gpu = torch.cuda.is_available()
    config = GRPOConfig(
        output_dir=options.output,
        max_steps=options.steps,
        num_generations=options.group,
        per_device_train_batch_size=options.group,
        gradient_accumulation_steps=options.groups_per_step,
        max_completion_length=options.max_tokens,
        learning_rate=options.learning_rate,
        bf16=has_gpu and torch.cuda.is_bf16_supported(),
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer(
        options.model,
        reward_funcs=make_reward(env),
        args=config,
        train_dataset=Dataset.from_list(rows),
    )
    trainer.train()
    trainer.save_model()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--model", required=True, help="a chat model's name or folder")
    parser.add_argument("--output", default="grpo-model", help="where the trained model goes")
    parser.add_argument("--endpoint", help="a running fleet; by default a private one")
    parser.add_argument("--task", choices=("easy", "medium", "hard"), default="easy")
    parser.add_argument("--layouts", type=int, default=4000, help="rows of the dataset")
    parser.add_argument("--steps", type=int, default=500, help="of the optimiser")
    parser.add_argument("--group", type=int, default=8, help="completions of one prompt")
    parser.add_argument("--groups-per-step", type=int, default=8)
    parser.add_argument("--max-tokens", type=int, default=48, help="of a completion")
    parser.add_argument("--learning-rate", type=float, default=2e-6)
    options = parser.parse_args()
    with SyncLayoutEnv(options.endpoint) if options.endpoint else SyncLayoutEnv.local() as env:
        train(env, options)


if __name__ == "__main__":
    main()
