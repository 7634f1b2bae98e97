#!/usr/bin/env python3
"""Draws generated layouts as an episode starts and as the solver leaves them. Needs Pillow."""

import argparse
import io
import subprocess
from pathlib import Path

from layoutenv import SyncLayoutEnv, find_program
from PIL import Image, ImageDraw, ImageFont

HEIGHT = 400
GAP = 12
CAPTION = 40


def play(env: SyncLayoutEnv, task: str, seed: int) -> list[tuple[str, Image.Image]]:
    """The episode's first and last picture, each with its caption."""
    run = f"seed-{seed}"
    command = [find_program(), "eval", f"--broker={env.endpoint}", f"--run={run}"]
    command += ["--agent=solver", "--mode=vlm", f"--task={task}", f"--seed={seed}", "--episodes=1"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    env.resume(env.episodes(run=run).episodes[0].episode_id)
    steps = env.grade().steps

    def draw(step: int) -> Image.Image:
        picture = Image.open(io.BytesIO(env.render(step, style="poster", size=2 * HEIGHT)))
        return picture.resize((HEIGHT * picture.width // picture.height, HEIGHT))

    def caption(moment: str, step: int) -> str:
        count = len(env.state(step).observation.defects or ())
        return f"{moment}: {count} defect{'' if count == 1 else 's'}"

    return [(caption("Before", 0), draw(0)), (caption("After", steps), draw(steps))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", default="hard")
    parser.add_argument("--seeds", type=int, nargs="+", default=[3, 5, 6])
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
