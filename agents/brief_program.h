// A brief as a linear program, which finds the least change that meets it. Only agents and the
// check of users' briefs use it, so no stored number depends on the solver, Clp.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/standard_v2/constraints.h"
#include "engine/scorer.h"

class ClpSimplex;

namespace layoutenv {

// Rules are soft, at a high price, so there is always an answer. It knows nothing of `clear` but
// what it is told by Push. Only one thread at a time may use it.
class BriefProgram {
 public:
  // `start` has the sizes and places that some rules keep, and changes count from `boxes`. Every
  // range is narrowed at both ends by `margin`, though never past its middle.
  BriefProgram(const Brief& brief, std::span<const Box> start, std::span<const Box> boxes,
               double margin);
  ~BriefProgram();

  // Returns the boxes whose centres and sizes differ least from the given ones, in sum. Where two
  // collide that must not, it parts them the shorter way, and keeps them so from then on.
  std::vector<Box> Solve();

  // Asks that a centre be at least (sign 1) or at most (sign -1) at `place`, if the brief allows.
  void Push(int element, int axis, int sign, double place);

  // Holds a centre, or with `is_size` a side, at a value, or lets it go again.
  void Fix(int element, int axis, bool is_size, std::optional<double> value);
  // Returns the least and the greatest centre that the brief leaves an element.
  std::pair<double, double> Freedom(int element, int axis);

  // Returns some linear rules that cannot all hold, in order, or none.
  std::vector<int> FindConflict();
  // Returns the pairs that collide once the linear rules hold. Call it after FindConflict.
  std::vector<std::pair<int, int>> Collisions() const;

 private:
  struct Additions;
  struct Term {
    int column;
    double factor;
  };

  int AddColumn(double least, double cost);
  void AddAnchor(std::vector<Term>& terms, double& constant, int slot, double sign) const;
  // Adds low <= terms + constant <= high, which may be missed at that price.
  void AddRow(std::vector<Term> terms, double constant, double low, double high, double price,
              int rule);
  void AddConstraint(const standard_v2::Constraint& constraint, int& spread_column);
  void Optimise();
  std::vector<Box> Boxes() const;

  standard_v2::Constraints constraints_;
  std::vector<Box> boxes_;
  standard_v2::AnchorTable anchors_;
  double margin_;
  std::unique_ptr<ClpSimplex> model_;
  std::unique_ptr<Additions> additions_;
  std::vector<int> rule_of_column_;  // -1 unless the column lets a rule be missed.
};

// Fails, naming the layout's own rules, if they contradict the brief's linear rules, or force two
// elements to collide.
Result<> CheckPossible(const Scene& scene);

}  // namespace layoutenv
