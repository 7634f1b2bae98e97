// Designs repeat themselves: boxes share edges, centres and sizes, touch, and are square. Each such
// relation is taken as a spring, and other springs hold each box where it was seen. In each of a
// few rounds a small network sets the stiffness of every spring, and the boxes move to where the
// springs balance.
//
// tools/denoiser/fit.py fits the network and repeats its features, so change both together.
#include "agents/denoising.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <set>
#include <utility>

#include "agents/springs.h"
#include "common/core/numeric.h"
#include "engine/rules/standard_v1/roles.h"

namespace layoutenv {
namespace denoising {
namespace {

using std::size_t;
template <size_t kSize>
using Vector = std::array<double, kSize>;

constexpr int kRounds = 5;
constexpr size_t kPartners = 14;  // Each element is paired with so many of the most alike.
constexpr size_t kHidden = 24;
constexpr size_t kShared = 16;  // Of a pair's message, the part that both boxes read alike.
constexpr size_t kState = 12;

// A relation holds on an axis if the sum of the first box's centre and size and the second's, each
// times its coefficient, is zero. The canvas's centre is the origin.
constexpr size_t kRelationCount = 7;
constexpr std::array<Vector<4>, kRelationCount> kRelations = {{
    {1, -0.5, -1, 0.5},   // They start together.
    {1, 0, -1, 0},        // They have one centre.
    {1, 0.5, -1, -0.5},   // They end together.
    {0, 1, 0, -1},        // They have one size.
    {1, 0.5, -1, 0.5},    // The second starts where the first ends.
    {1, -0.5, -1, -0.5},  // The first starts where the second ends.
    {1, 0, 1, 0},         // They mirror each other.
}};

template <size_t kInputs, size_t kOutputs>
struct Layer {
  Vector<(kInputs + 1) * kOutputs> thousandths;  // A row for each input, and one for the bias.

  template <size_t... kSizes>
  Vector<kOutputs> operator()(const Vector<kSizes>&... inputs) const {
    static_assert((kSizes + ...) == kInputs);
    Vector<kOutputs> sums = {};
    size_t next = 0;
    const auto add = [&](const auto& values) {
      for (const double value : values) {
        for (size_t k = 0; k < kOutputs; ++k) sums[k] += value * thousandths[next + k];
        next += kOutputs;
      }
    };
    (add(inputs), ..., add(Vector<1>{1}));
    for (double& sum : sums) sum /= 1000;
    return sums;
  }
};

#include "agents/denoising_weights.inc"

template <size_t kSize>
Vector<kSize> Map(Vector<kSize> values, double (*function)(double), double factor = 1) {
  for (double& value : values) value = function(factor * value);
  return values;
}

double Flag(bool value) { return value ? 1 : 0; }
double Relu(double x) { return std::max(x, 0.0); }
double Bump(double x) { return 1 / (1 + x * x / 2); }
double Squash(double x) { return x / (2 + std::abs(x)); }

// Whatever the network says, a relation that is far from holding pulls on nothing.
double Stiffness(double output, double residual) {
  const double near = Bump(residual / 2);
  return Exp(8 * Squash(output / 2) - 1) * near * near * near;
}

// A box on one axis, in units of the noise's deviation.
struct Extent {
  double centre = 0;
  double size = 0;
};

// What is known of a box on one axis.
struct Projection {
  Extent seen;
  Extent now = seen;
  Vector<2 * kHidden - kShared> messages = {};
  Vector<kState> state = {};
};

// An element, or the canvas.
struct Node {
  std::array<Projection, 2> axes;
  Vector<4> kind = {};  // Whether it is content, a container or a plate, and has text.
  double line = 0;      // The usual height of a line of its text, if the font's size is known.
  size_t centre = Springs::kFixed;  // Its unknowns on either axis. A group has one centre.
  size_t size = Springs::kFixed;
};

struct Pair {
  size_t first;  // The canvas, or else the larger.
  size_t second;
  std::array<Vector<kHidden>, 2> memory = {};
  std::array<Vector<kRelationCount>, 2> stiffness = {};
};

class Denoiser {
 public:
  Denoiser(const Layout& layout, Noise noise)
      : layout_(layout),
        canvas_(layout.elements.size()),
        uniform_(noise.kind == NoiseKind::kUniform),
        // The network was fitted to no larger noise.
        unit_(std::min(noise.scale / (uniform_ ? std::numbers::sqrt3 : 1), 0.12)) {
    for (size_t i = 0; i < canvas_; ++i) AddElement(layout.elements[i]);
    nodes_.push_back(NodeAt(kCanvas));
    ChoosePairs();
  }

  std::vector<Box> Run() && {
    // Round 0 only gives each box its first state.
    for (int round = 0; round <= kRounds; ++round) {
      springs_.fill(Springs(unknowns_));
      if (round > 0) ReadPairs();
      ReadElements(static_cast<double>(round) / kRounds);
      if (round > 0) Move();
    }
    Snap();
    Move();
    std::vector<Box> boxes = layout_.Boxes();
    for (size_t i = 0; i < canvas_; ++i) {
      const auto& [x, y] = nodes_[i].axes;
      if (nodes_[i].centre == Springs::kFixed) continue;
      boxes[i].cx += (x.now.centre - x.seen.centre) * unit_;
      boxes[i].cy += (y.now.centre - y.seen.centre) * unit_;
      if (nodes_[i].size == Springs::kFixed) continue;
      boxes[i].w = x.now.size * unit_;
      boxes[i].h = y.now.size * unit_;
    }
    return boxes;
  }

 private:
  using When = Extent Projection::*;

  Node NodeAt(const Box& box) const {
    return {{Projection{{(box.cx - 0.5) / unit_, box.w / unit_}},
             Projection{{(box.cy - 0.5) / unit_, box.h / unit_}}}};
  }

  void AddElement(const Element& element) {
    using enum standard::Role;
    const standard::Role role = standard::RoleOf(element);
    Node node = NodeAt(element.box);
    node.kind = {Flag(role == kContent || role == kAction), Flag(role == kContainer),
                 Flag(role == kPlate), Flag(element.has_text())};
    node.line = element.font_size * 1.25 / unit_;
    const auto& all = layout_.elements;
    const auto is_fellow = [&](const Element& other) { return MoveAsOne(element, other); };
    const auto holds_it = [&](const Element& other) { return other.locked && is_fellow(other); };
    if (std::ranges::none_of(all, holds_it)) {
      const auto leader = static_cast<size_t>(std::ranges::find_if(all, is_fellow) - all.begin());
      node.centre = leader < nodes_.size() ? nodes_[leader].centre : unknowns_++;
      if (!uniform_ && element.group.empty()) node.size = unknowns_++;
    }
    nodes_.push_back(node);
  }

  static bool MoveAsOne(const Element& a, const Element& b) {
    return &a == &b || (!a.group.empty() && a.group == b.group);
  }

  bool SameType(size_t i, size_t j) const {
    return i != canvas_ && layout_.elements[i].type == layout_.elements[j].type;
  }

  // Small for elements that are near each other, in line, and of one size and type.
  double Distance(size_t i, size_t j) const {
    double distance = SameType(i, j) ? 0 : 2;
    for (size_t axis = 0; axis < 2; ++axis) {
      const Extent a = nodes_[i].axes[axis].seen;
      const Extent b = nodes_[j].axes[axis].seen;
      const double shift = std::abs(a.centre - b.centre);
      const double growth = std::abs(a.size - b.size);
      distance += std::min({shift, std::abs(shift - growth / 2), 4.0}) + std::min(growth, 4.0) / 2 +
                  8 * unit_ * Relu(shift - (a.size + b.size) / 2);
    }
    return distance;
  }

  void ChoosePairs() {
    const auto& elements = layout_.elements;
    std::set<std::pair<size_t, size_t>> chosen;
    for (size_t i = 0; i < canvas_; ++i) {
      std::vector<std::pair<double, size_t>> partners;
      for (size_t j = 0; j < canvas_; ++j)
        if (!MoveAsOne(elements[i], elements[j])) partners.emplace_back(Distance(i, j), j);
      std::ranges::sort(partners);
      partners.resize(std::min(partners.size(), kPartners));
      for (const auto& [distance, j] : partners) chosen.emplace(std::max(i, j), std::min(i, j));
      pairs_.push_back({canvas_, i});
    }
    for (const auto& [i, j] : chosen)
      pairs_.push_back(elements[i].box.area() < elements[j].box.area() ? Pair{j, i} : Pair{i, j});
  }

  // How far each relation of a pair is from holding.
  Vector<kRelationCount> Residuals(const Pair& pair, size_t axis, When when) const {
    const Extent a = nodes_[pair.first].axes[axis].*when;
    const Extent b = nodes_[pair.second].axes[axis].*when;
    Vector<kRelationCount> residuals = {};
    std::ranges::transform(kRelations, residuals.begin(), [&](const Vector<4>& c) {
      return c[0] * a.centre + c[1] * a.size + c[2] * b.centre + c[3] * b.size;
    });
    return residuals;
  }

  void AddRelation(const Pair& pair, size_t axis, size_t relation, double stiffness, double force) {
    const Node& a = nodes_[pair.first];
    const Node& b = nodes_[pair.second];
    const Vector<4>& c = kRelations[relation];
    springs_[axis].Add({{a.centre, c[0]}, {a.size, c[1]}, {b.centre, c[2]}, {b.size, c[3]}},
                       stiffness,
                       force - stiffness * Residuals(pair, axis, &Projection::seen)[relation]);
  }

  Vector<kHidden> ReadPair(const Pair& pair, size_t axis) const {
    const Projection& a = nodes_[pair.first].axes[axis];
    const Projection& b = nodes_[pair.second].axes[axis];
    const auto now = Residuals(pair, axis, &Projection::now);
    const auto seen = Residuals(pair, axis, &Projection::seen);
    const double apart = std::abs(a.now.centre - b.now.centre);
    const double sizes = a.now.size + b.now.size;
    const double line = nodes_[pair.first].line;
    const Vector<5> others = {Flag(SameType(pair.first, pair.second)),
                              Flag(line > 0 && line == nodes_[pair.second].line),
                              Clamp01((sizes / 2 - apart) / std::min(a.now.size, b.now.size)),
                              (a.now.size - b.now.size) / sizes, Squash(8 * apart * unit_)};
    auto hidden =
        kPairLayer(Map(now, Squash), Map(now, Bump), Map(now, Bump, 4), Map(seen, Bump, 1 / 1.5),
                   Map(seen, Bump, 8), others, a.state, b.state);
    for (size_t k = 0; k < kHidden; ++k) hidden[k] = Relu(hidden[k] + pair.memory[axis][k] / 2);
    return hidden;
  }

  // Adds the springs between boxes, and leaves each element the sum of its pairs' messages.
  void ReadPairs() {
    for (Pair& pair : pairs_) {
      const std::array hidden = {ReadPair(pair, 0), ReadPair(pair, 1)};
      for (size_t axis = 0; axis < 2; ++axis) {
        pair.memory[axis] = Map(kBothAxesLayer(hidden[axis], hidden[1 - axis]), Relu);
        const auto outputs = kRelationsLayer(pair.memory[axis]);
        const auto now = Residuals(pair, axis, &Projection::now);
        for (size_t r = 0; r < kRelationCount; ++r) {
          pair.stiffness[axis][r] = Stiffness(outputs[r], now[r]);
          const double force = outputs[kRelationCount + r] * Bump(now[r] / 4) / 4;
          AddRelation(pair, axis, r, pair.stiffness[axis][r], force);
        }
        for (size_t k = 0; k < kHidden; ++k) {
          const double message = pair.memory[axis][k];
          if (pair.first != canvas_) nodes_[pair.first].axes[axis].messages[k] += message;
          nodes_[pair.second].axes[axis].messages[k < kShared ? k : k + kHidden - kShared] +=
              message;
        }
      }
    }
  }

  // The size on this axis that would make a box square in pixels.
  double SquareSize(const Node& node, size_t axis, When when) const {
    const double aspect = layout_.width / layout_.height;
    return (node.axes[1 - axis].*when).size * (axis == 0 ? 1 / aspect : aspect);
  }

  // How well a box's height fits whole lines of its text.
  static Vector<4> TextFit(const Node& node) {
    if (node.line == 0) return {};
    const double height = node.axes[1].now.size;
    const double lines = std::max(std::round(height / std::max(node.line, 1e-9)), 1.0);
    const double spare = height - lines * node.line;
    return {1 / lines, Squash(node.line / 2), Squash(spare), Bump(spare)};
  }

  Vector<kHidden> ReadElement(const Node& node, size_t axis, double time,
                              const Vector<kState>& mean_state) const {
    const Projection& own = node.axes[axis];
    const auto [centre, size] = own.now;
    const double oblong = size - SquareSize(node, axis, &Projection::now);
    const Vector<6> setting = {static_cast<double>(axis),
                               time,
                               Log(std::max(unit_, 0.001) * 100) / 2,
                               Flag(&node == &nodes_[canvas_]),
                               Flag(node.centre != Springs::kFixed),
                               Flag(node.size != Springs::kFixed)};
    const Vector<2> change = {(centre - own.seen.centre) / 2, (size - own.seen.size) / 2};
    const Vector<5> length = {Log(size * unit_ + 0.002) / 2 + 1, Squash(size / 2),
                              Bump(own.seen.size), Bump(size * unit_ * 40),
                              Bump(size * unit_ * 15)};
    const Vector<3> shape = {Squash(oblong), Bump(oblong),
                             Bump(own.seen.size - SquareSize(node, axis, &Projection::seen))};
    const auto messages = Map(own.messages, [](double sum) { return Log(1 + sum) / 2; });
    return Map(kElementLayer(setting, change, length, shape, TextFit(node), node.kind, messages,
                             own.state, node.axes[1 - axis].state, mean_state),
               Relu);
  }

  void AddOwnSprings(const Node& node, size_t axis, const Vector<6>& outputs) {
    const auto [place, size, lean, square, place_force, size_force] = outputs;
    const Projection& own = node.axes[axis];
    Springs& springs = springs_[axis];
    // Noise on a corner and the size ties the error of the centre to that of the size.
    const double tie = 0.35 + Squash(lean);
    springs.Add({{node.centre, 1}, {node.size, -tie}}, Exp(4 * Squash(place)), 0);
    springs.Add({{node.centre, 1}}, 0, place_force);
    springs.Add({{node.size, 1}}, Exp(4 * Squash(size)), size_force);

    const double square_size = SquareSize(node, axis, &Projection::now);
    const double squareness = Stiffness(square, own.now.size - square_size);
    springs.Add({{node.size, 1}}, squareness, squareness * (square_size - own.seen.size));
  }

  // Adds each box's own springs, and turns its messages into a new state.
  void ReadElements(double time) {
    Vector<kState> mean_state = {};
    const auto count = static_cast<double>(2 * nodes_.size());
    for (const Node& node : nodes_) {
      for (const Projection& own : node.axes)
        for (size_t k = 0; k < kState; ++k) mean_state[k] += own.state[k] / count;
    }
    for (Node& node : nodes_) {
      const std::array hidden = {ReadElement(node, 0, time, mean_state),
                                 ReadElement(node, 1, time, mean_state)};
      for (size_t axis = 0; axis < 2; ++axis) {
        AddOwnSprings(node, axis, kOwnTermsLayer(hidden[axis]));
        node.axes[axis].state = Map(kStateLayer(hidden[axis]), Squash, 2);
        node.axes[axis].messages = {};
      }
    }
  }

  // Makes rigid the stiff springs that are all but at rest, so that lines come out exact.
  void Snap() {
    constexpr double kRigid = 1e7;
    // Under heavy noise a wider reach would chain together boxes that are not in line.
    const double reach = std::min(0.25, 0.003 / unit_);
    for (const Pair& pair : pairs_) {
      for (size_t axis = 0; axis < 2; ++axis) {
        const auto now = Residuals(pair, axis, &Projection::now);
        for (size_t r = 0; r < kRelationCount; ++r) {
          if (pair.stiffness[axis][r] > 1 && std::abs(now[r]) < reach)
            AddRelation(pair, axis, r, kRigid, 0);
        }
      }
    }
  }

  // No change exceeds what the noise can explain, and no size collapses.
  void Move() {
    const double limit = uniform_ ? std::numbers::sqrt3 : 5;
    for (size_t axis = 0; axis < 2; ++axis) {
      const std::vector<double> changes = springs_[axis].Solve();
      const auto change = [&](size_t unknown) {
        return unknown == Springs::kFixed ? 0 : std::clamp(changes[unknown], -limit, limit);
      };
      for (Node& node : nodes_) {
        const auto [centre, size] = node.axes[axis].seen;
        node.axes[axis].now = {centre + change(node.centre),
                               std::max(size + change(node.size), std::min(size, 1.0) / 4)};
      }
    }
  }

  const Layout& layout_;
  size_t canvas_;  // The index of the last node. The others are the elements.
  bool uniform_;
  double unit_;  // The noise's deviation.
  size_t unknowns_ = 0;
  std::vector<Node> nodes_;
  std::vector<Pair> pairs_;
  std::array<Springs, 2> springs_;
};

}  // namespace
}  // namespace denoising

std::vector<Box> Denoise(const Layout& layout, Noise noise) {
  constexpr double kLeastScale = 1e-6;
  if (noise.scale < kLeastScale) return layout.Boxes();
  return denoising::Denoiser(layout, noise).Run();
}

}  // namespace layoutenv
