"""Trains a language model to finish layouts, by multi-turn GRPO with TRL.

    pip install './clients/python[trl]'
    python examples/train_grpo.py --model Qwen/Qwen3-1.7B --output grpo-model

A rollout is a whole episode, in which the model calls a tool for each step. So the model's chat
template must have tool calls.

Learning is not measured. One run on a CPU showed that this fits TRL, with `--layouts 1 --steps 3
--group 2 --groups-per-step 1 --max-tokens 640`. The model was SmolLM2-135M-Instruct with TRL's
Qwen3 template, first fitted to four chats on that layout so that it calls the tool. Two optimiser
steps finished in 5 minutes of CPU time, and each rollout made two valid calls. That run was paid
without `tie_break`, so all its rewards were 0.05, and the gradient was 0.
"""

import argparse
import functools
import os

from layoutenv.agent.trl import LayoutEnvironment, rows

STEPS_OF_AN_EPISODE = 8


def train(options):
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # It is read on import.
    import torch
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    config = GRPOConfig(
        output_dir=options.output,
        max_steps=options.steps,
        num_generations=options.group,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=options.group * options.groups_per_step,
        max_completion_length=options.max_tokens,
        max_tool_calling_iterations=STEPS_OF_AN_EPISODE,
        chat_template_kwargs={"enable_thinking": False},
        learning_rate=options.learning_rate,
        bf16=torch.cuda.is_available() and torch.cuda.is_bf16_supported(),
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer(
        options.model,
        args=config,
        train_dataset=Dataset.from_list(rows(options.task, options.layouts)),
        environment_factory=functools.partial(LayoutEnvironment, options.endpoint),
    )
    trainer.train()
    trainer.save_model()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--model", required=True, help="a chat model's name or folder")
    parser.add_argument("--output", default="grpo-model", help="where the trained model goes")
    parser.add_argument("--endpoint", help="a running fleet; by default a private one")
    parser.add_argument("--task", default="easy", help="one of the language track's")
    parser.add_argument("--layouts", type=int, default=4000, help="rows of the dataset")
    parser.add_argument("--steps", type=int, default=500, help="of the optimiser")
    parser.add_argument("--group", type=int, default=8, help="rollouts on one layout")
    parser.add_argument("--groups-per-step", type=int, default=8)
    parser.add_argument("--max-tokens", type=int, default=4096, help="of a rollout, with results")
    parser.add_argument("--learning-rate", type=float, default=2e-6)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
