// Makes an episode's starting layout by adding noise to a design, or by piling it up. The functions
// are pure, and their results are part of every released task.
#pragma once

#include <cstdint>
#include <functional>

#include "common/core/error.h"
#include "engine/layout.h"
#include "engine/task.h"

namespace layoutenv {

// Uniform noise moves each centre by up to the scale along each axis. Gaussian noise of that
// deviation changes centres and sizes. Centres stay on the canvas. A scale of 0 changes nothing.
Layout Perturb(const Layout& design, Noise noise, std::uint64_t seed);

// Puts every element near the middle of the canvas.
Layout PileUp(const Layout& design, std::uint64_t seed);

// Puts back the locked elements of `changed`, and moves each group as its first element has moved.
// Their sizes are the original ones, and a group with a locked element stays where it was.
void KeepLocksAndGroups(const Layout& original, Layout& changed);

struct Start {
  Layout design;
  Layout start;
  std::uint64_t design_seed = 0;  // What `draw_design` was given for this design.
  int redraws = 0;                // Counts the hopeless starts that came before it.
};

// Draws a design and perturbs it, for the rulesets without a brief. The first try passes `seed`
// itself to `draw_design` and Perturb.
//
// A start is hopeless if restoring the design would not reach the task's threshold under
// standard-v1 without saliency, whichever rules and mode the episode has. It is then drawn again,
// design and noise, a few times at most; the most promising try stands in if all are hopeless.
// Nothing is drawn again for kCustomTask, or under another noise than the task's own.
Result<Start> DrawStart(const std::function<Result<Layout>(std::uint64_t seed)>& draw_design,
                        const Task& task, Noise noise, std::uint64_t seed);

}  // namespace layoutenv
