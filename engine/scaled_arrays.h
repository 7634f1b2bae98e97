// An observation as arrays that a network can take as they are: every number has small bounds, and
// most are 0 where nothing is wrong. Workers and the Python module both call these functions, which
// keep no state. What is hidden is 0.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/arrays.h"

namespace layoutenv {

// An ElementRow held between -1 and 2, and then the type's code over 256.
using ScaledElementRow = std::array<float, 10>;
ScaledElementRow ScaledElementRowOf(const ElementRow& row, std::uint8_t type);

// The gain in Q over the threshold, which is 1 exactly for a success and no lower than -1; the
// share of the steps that is used; the noise; and the width over the width plus the height.
using ProgressRow = std::array<float, 4>;
ProgressRow ProgressRowOf(const Simulation& simulation, double threshold);

// How far an element can go right, left, down and up before it breaks a rule that holds. Two SMALL
// moves or more count as 1.
using RoomRow = std::array<float, 4>;

// Parts each row into its misses and its room. A miss is 1 plus the MEDIUM moves that it needs, up
// to 4, and a rule that holds gives 0.
void ScaleDefects(std::span<const DefectRow> rows, std::span<DefectRow> misses,
                  std::span<RoomRow> room);

// What the brief asks of one edge or centre line of an element. An element is named by one more
// than its id, over the number of elements.
struct AnchorRules {
  float in_line = 0;    // 1 if it must be in line with others, or centred on one.
  float line = 0;       // The first element of that line.
  float on_canvas = 0;  // 1 if a rule ties it to the canvas.
  // Of the rules on its distance, the one with the narrowest range. The canvas is 0.
  float other = 0;
  float min = 0;
  float max = 0;
};
using BriefRow = std::array<AnchorRules, kAnchorCount>;

// Needs a row of zeros for each element.
void FillBriefRows(const Simulation& simulation, std::span<BriefRow> rows);

// Says which flat actions are worth taking: allowed[0] is 1 for NO_OP, and allowed[1 + i] has a bit
// for each kind of edit of element i. It leaves out NO_OP before success, edits once no defect is
// left, edits that change nothing, and resizing that breaks a rule on size, as far as the episode
// shows these things. `defects` is what DefectRowsOf gives.
void FillAllowedActions(const Simulation& simulation, double threshold,
                        std::span<const DefectRow> defects, std::span<std::uint32_t> allowed);

}  // namespace layoutenv
