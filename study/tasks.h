// Are the benchmark's tasks hard enough, solvable, and proof against search? All of this plays the
// built-in dataset's test split, on the seeds from 0, which give every ruleset the same starts.
#pragma once

#include <vector>

#include "common/layout/ruleset.h"
#include "study/trials.h"

namespace layoutenv::study {

// Each of these needs at least one episode.

// Difficulty, and the order of the baselines, in llm mode.
std::vector<Figure> StudyTask(const Ruleset& ruleset, const Task& task, int episodes);

// What greedy gains by seeing the saliency, in vlm mode.
std::vector<Figure> StudySight(const Ruleset& ruleset, const Task& task, int episodes);

struct Attempt {
  std::string_view name;
  Layout layout;
  double q_delta = 0;
};

struct SearchStudy {
  std::vector<Figure> figures;
  // For each episode: the design, the start, greedy, beam, restarts and annealing. First come the
  // episodes in which a search got furthest above the design, as a weak spot would show there.
  std::vector<std::vector<Attempt>> episodes;
};

// Gives each search 100 times the evaluations of Q that greedy took, in vlm mode.
SearchStudy StudySearches(const Ruleset& ruleset, const Task& task, int episodes);

}  // namespace layoutenv::study
