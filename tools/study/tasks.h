// Measures whether the benchmark's tasks are hard enough, solvable, and robust against search. It
// plays the built-in test split with the seeds from 0, which give every ruleset the same starts.
#pragma once

#include <vector>

#include "engine/ruleset.h"
#include "tools/study/trials.h"

namespace layoutenv::study {

// Each of these needs at least one episode.

// Measures the task's difficulty and the ranking of the baselines, in llm mode.
std::vector<Figure> StudyTask(const Ruleset& ruleset, const Task& task, int episodes);

// Measures what the greedy agent gains by seeing the saliency, in vlm mode.
std::vector<Figure> StudySight(const Ruleset& ruleset, const Task& task, int episodes);

struct Attempt {
  std::string_view name;
  Layout layout;
  double q_delta = 0;
};

struct SearchStudy {
  std::vector<Figure> figures;
  // Each episode has the design, the start, greedy, beam, restarts and annealing. Those in which a
  // search got furthest above the design come first, as a flaw in the score would show there.
  std::vector<std::vector<Attempt>> episodes;
};

// Gives each search 100 times the evaluations of Q that greedy took, in vlm mode.
SearchStudy StudySearches(const Ruleset& ruleset, const Task& task, int episodes);

}  // namespace layoutenv::study
