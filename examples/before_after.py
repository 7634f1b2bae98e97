#!/usr/bin/env python3
"""Draws generated layouts as an episode starts and as a greedy agent leaves them. Needs Pillow."""

import argparse
import io
from pathlib import Path

from layoutenv import SyncLayoutEnv
from PIL import Image, ImageDraw, ImageFont

HEIGHT = 400
GAP = 12
CAPTION = 40


def play(env: SyncLayoutEnv, task: str, seed: int) -> list[tuple[str, Image.Image]]:
    """The episode's first and last picture, each with its caption."""
    done = env.reset(task=task, split="test", seed=seed, mode="vlm", image=False).done
    while not done:
        quality = env.lookahead()
        done = env.step(quality.index(max(quality))).done
    grade = env.grade()

    def draw(step: int) -> Image.Image:
        picture = Image.open(io.BytesIO(env.render(step, style="poster", size=2 * HEIGHT)))
        return picture.resize((HEIGHT * picture.width // picture.height, HEIGHT))

    return [
        (f"Before: Q {grade.initial_quality:.2f}", draw(0)),
        (f"After {grade.steps - 1} edits: Q {grade.final_quality:.2f}", draw(grade.steps)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="medium")
    parser.add_argument("--seeds", type=int, nargs="+", default=[98, 115, 102])
    parser.add_argument("--output", type=Path, default="before-after.webp")
    options = parser.parse_args()

    with SyncLayoutEnv.local() as env:
        pairs = [play(env, options.task, seed) for seed in options.seeds]
    width = sum(2 * pair[0][1].width + 4 * GAP for pair in pairs) - GAP
    sheet = Image.new("RGB", (width, GAP + HEIGHT + CAPTION), "#eef0f3")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(20)
    left = GAP
    for pair in pairs:
        for caption, picture in pair:
            sheet.paste(picture, (left, GAP))
            centre = (left + picture.width / 2, GAP + HEIGHT + CAPTION / 2)
            pen.text(centre, caption, "#24292f", font, anchor="mm")
            left += picture.width + GAP
        left += 2 * GAP
    sheet.save(options.output, quality=85)


if __name__ == "__main__":
    main()
