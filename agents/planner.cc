// Moves reach only places 0.01 apart, but each ALIGN or SNAP reaches another such series. So the
// planner settles one centre after another, the most constrained first, each by a short route into
// the range that those before it leave. It goes back where no route leads there.
#include "agents/planner.h"

#include <algorithm>
#include <cmath>

#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

constexpr double kPitch = kMagnitudes[0];
// The routes that are tried for one centre, and for each on average.
constexpr std::size_t kRoutesTried = 3;
constexpr int kEffort = 8;
// Ending at the edge of a range, which leaves the others less room, weighs as much as these steps.
constexpr double kEdgeSteps = 2;

// Appends the fewest edits that change a number by so many hundredths. `rise` and `fall` are the
// flat indices of the SMALL ones.
void AppendSteps(std::vector<int>& actions, int hundredths, int rise, int fall) {
  while (hundredths != 0) {
    const int size = std::abs(hundredths);
    const int magnitude = (size >= 8 ? 1 : 0) + (size >= 4 ? 1 : 0);
    actions.push_back((hundredths > 0 ? rise : fall) + magnitude);
    hundredths -= (hundredths > 0 ? 1 : -1) * std::array{1, 5, 10}[magnitude];
  }
}

int Hundredths(double length) { return static_cast<int>(std::lround(length / kPitch)); }
double& CentreOf(Box& box, int axis) { return axis == 0 ? box.cx : box.cy; }

struct Coordinate {
  int element;
  int axis;
};

struct Route {
  std::vector<int> actions;
  Box end;
  double miss = 0;  // How far outside the range it ends.
  double cost = 0;
  std::size_t number = 0;  // It decides ties.
};

class Planner {
 public:
  Planner(BriefProgram& program, std::vector<Box> boxes, int steps)
      : program_(program), boxes_(std::move(boxes)), steps_(steps), settled_(boxes_.size()) {}

  std::vector<int> Plan() && {
    Resize(program_.Solve());
    std::vector<std::tuple<int, double, int, int>> ranked;
    for (int element = 0; std::cmp_less(element, boxes_.size()); ++element) {
      for (const int axis : {0, 1}) {
        const auto [least, most] = program_.Freedom(element, axis);
        ranked.emplace_back(Hundredths(5 * (most - least)), -boxes_[element].area(), element, axis);
      }
    }
    std::ranges::sort(ranked);
    for (const auto& [room, area, element, axis] : ranked) order_.push_back({element, axis});
    effort_ = kEffort * static_cast<int>(order_.size());
    if (!Settle(0)) {
      insists_ = false;
      Settle(0);
    }
    return std::move(plan_);
  }

 private:
  void Resize(const std::vector<Box>& solved) {
    for (int element = 0; std::cmp_less(element, boxes_.size()); ++element) {
      const std::size_t first = plan_.size();
      const int wider = FlatIndex(element, kFirstResize);
      AppendSteps(plan_, Hundredths(solved[element].w - boxes_[element].w), wider, wider + 3);
      AppendSteps(plan_, Hundredths(solved[element].h - boxes_[element].h), wider + 6, wider + 9);
      for (const int action : std::span(plan_).subspan(first)) {
        boxes_[element] = EditedBox(boxes_, element, KindOf(action));
      }
      program_.Fix(element, 0, true, boxes_[element].w);
      program_.Fix(element, 1, true, boxes_[element].h);
    }
  }

  static void Move(Route& route, Coordinate c, int hundredths) {
    const int fall = FlatIndex(c.element, kFirstMove) + (c.axis == 0 ? 6 : 0);
    AppendSteps(route.actions, hundredths, fall + 3, fall);
    CentreOf(route.end, c.axis) += kPitch * hundredths;
  }

  // Returns the shortest way to each place that some moves and then one ALIGN or SNAP reach.
  std::vector<Route> Jumps(Coordinate c, double towards) {
    Box& box = boxes_[c.element];
    std::vector<Route> jumps = {{{}, box}};
    const int distance = Hundredths(towards - CentreOf(box, c.axis));
    const int first_align = kFirstAlign + 3 * c.axis;
    for (int by = std::min(distance, 0) - 10; by <= std::max(distance, 0) + 10; ++by) {
      Route approach = jumps[0];
      Move(approach, c, by);
      box = approach.end;
      for (const int kind : {first_align, first_align + 1, first_align + 2, kSnap}) {
        Route jump{approach.actions, EditedBox(boxes_, c.element, kind)};
        jump.actions.push_back(FlatIndex(c.element, kind));
        const double aside = CentreOf(jump.end, 1 - c.axis) - CentreOf(box, 1 - c.axis);
        if (settled_[c.element][1 - c.axis] && std::abs(aside) > 1e-9) continue;
        const auto known = std::ranges::find(jumps, jump.end, &Route::end);
        if (known == jumps.end()) {
          jumps.push_back(std::move(jump));
        } else if (jump.actions.size() < known->actions.size()) {
          *known = std::move(jump);
        }
      }
    }
    box = jumps[0].end;
    return jumps;
  }

  // Returns the best routes first, each to another place.
  std::vector<Route> Routes(Coordinate c) {
    const auto [least, most] = program_.Freedom(c.element, c.axis);
    // An element that is nearly free need not go far.
    const double now = CentreOf(boxes_[c.element], c.axis);
    const double half = std::clamp((most - least) / 2, 1e-6, 0.03);
    const double middle = std::max(least + half, std::min(now, most - half));
    std::vector<Route> routes;
    for (Route& jump : Jumps(c, middle)) {
      const int nearest = Hundredths(middle - CentreOf(jump.end, c.axis));
      for (int by = nearest - 3; by <= nearest + 3; ++by) {
        Route& route = routes.emplace_back(jump);
        route.number = routes.size();
        Move(route, c, by);
        const double place = CentreOf(route.end, c.axis);
        route.miss = std::max({least - place - 1e-6, place - most - 1e-6, 0.0});
        route.cost = static_cast<double>(route.actions.size()) +
                     kEdgeSteps * std::abs(place - middle) / std::max(half, 0.003);
      }
    }
    std::ranges::sort(routes, {},
                      [](const Route& r) { return std::tie(r.miss, r.cost, r.number); });
    std::vector<Route> best;
    for (Route& route : routes) {
      if (best.size() == kRoutesTried) break;
      const auto is_same = [&](Route& other) {
        return std::abs(CentreOf(other.end, c.axis) - CentreOf(route.end, c.axis)) < 5e-4;
      };
      if (std::ranges::none_of(best, is_same)) best.push_back(std::move(route));
    }
    return best;
  }

  // Settles the coordinates from this one on. After a failure, all is as it was.
  bool Settle(std::size_t next) {
    if (next == order_.size()) return true;
    if (insists_ && --effort_ < 0) return false;
    const Coordinate c = order_[next];
    const Box before = boxes_[c.element];
    const std::size_t planned = plan_.size();
    for (Route& route : Routes(c)) {
      if (insists_ && (route.miss > 0 || std::cmp_greater(planned + route.actions.size(), steps_)))
        continue;
      plan_.insert(plan_.end(), route.actions.begin(), route.actions.end());
      boxes_[c.element] = route.end;
      settled_[c.element][c.axis] = true;
      program_.Fix(c.element, c.axis, false, CentreOf(route.end, c.axis));
      if (Settle(next + 1)) return true;
      program_.Fix(c.element, c.axis, false, std::nullopt);
      settled_[c.element][c.axis] = false;
      boxes_[c.element] = before;
      plan_.resize(planned);
    }
    return false;
  }

  BriefProgram& program_;
  std::vector<Box> boxes_;
  int steps_;
  std::vector<std::array<bool, 2>> settled_;
  std::vector<Coordinate> order_;
  std::vector<int> plan_;
  int effort_ = 0;
  bool insists_ = true;  // Otherwise it takes the route that misses least.
};

}  // namespace

std::vector<int> PlanDiscrete(BriefProgram& program, std::vector<Box> boxes, int steps) {
  return Planner(program, std::move(boxes), steps).Plan();
}

}  // namespace layoutenv
