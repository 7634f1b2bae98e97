// Each centre and each side has two columns, for its rise and its fall.
#include "agents/brief_program.h"

#include <fmt/format.h>

#include <ClpSimplex.hpp>

namespace layoutenv {
namespace {

using standard_v2::AnchorTable;
using standard_v2::Constraint;
using standard_v2::kUnbounded;
using standard_v2::Length;
using standard_v2::ToFraction;

// Prices for a unit of length. Each outweighs moving all the elements for the one before it.
constexpr double kMovePrice = 1;
constexpr double kResizePrice = 4;
constexpr double kPushPrice = 300;
constexpr double kRulePrice = 1e5;
constexpr double kNegligible = 2e-6;
constexpr int kMostPartings = 30;

constexpr int RiseOf(int element, int axis, bool is_size) {
  return 8 * element + 4 * axis + (is_size ? 2 : 0);
}

double Bound(Length length) {
  if (std::abs(length) < kUnbounded) return ToFraction(length);
  return length > 0 ? COIN_DBL_MAX : -COIN_DBL_MAX;
}

}  // namespace

// Columns and rows wait here, since Clp takes many at once far faster than one by one.
struct BriefProgram::Additions {
  std::vector<double> column_lows;
  std::vector<double> prices;
  std::vector<double> row_lows;
  std::vector<double> row_highs;
  std::vector<CoinBigIndex> row_starts = {0};
  std::vector<int> columns;
  std::vector<double> factors;
};

BriefProgram::BriefProgram(const Brief& brief, std::span<const Box> start,
                           std::span<const Box> boxes, double margin)
    : constraints_(brief, AnchorTable(start)),
      boxes_(boxes.begin(), boxes.end()),
      anchors_(boxes),
      margin_(margin),
      model_(std::make_unique<ClpSimplex>()),
      additions_(std::make_unique<Additions>()) {
  model_->setLogLevel(0);
  for (std::size_t i = 0; i < 2 * boxes.size(); ++i) {
    for (const double price : {kMovePrice, kMovePrice, kResizePrice, kResizePrice})
      AddColumn(0, price);
  }
  int spread_column = 0;
  for (const Constraint& constraint : constraints_.linear) {
    if (!constraint.is_implied) AddConstraint(constraint, spread_column);
  }
}

BriefProgram::~BriefProgram() = default;

int BriefProgram::AddColumn(double least, double cost) {
  additions_->column_lows.push_back(least);
  additions_->prices.push_back(cost);
  rule_of_column_.push_back(-1);
  return static_cast<int>(rule_of_column_.size()) - 1;
}

void BriefProgram::AddAnchor(std::vector<Term>& terms, double& constant, int slot,
                             double sign) const {
  constant += sign * ToFraction(anchors_[slot]);
  const int element = AnchorTable::ElementOf(slot);
  if (element == anchors_.canvas()) return;
  const Anchor anchor = AnchorTable::AnchorOf(slot);
  for (const bool is_size : {false, true}) {
    const double factor = is_size ? sign * (SideOf(anchor) - 1) / 2 : sign;
    const int rise = RiseOf(element, AxisOf(anchor), is_size);
    if (const auto known = std::ranges::find(terms, rise, &Term::column); known != terms.end()) {
      known[0].factor += factor;
      known[1].factor -= factor;
    } else {
      terms.insert(terms.end(), {{rise, factor}, {rise + 1, -factor}});
    }
  }
}

void BriefProgram::AddRow(std::vector<Term> terms, double constant, double low, double high,
                          double price, int rule) {
  for (const double sign : {1.0, -1.0}) {
    terms.push_back({AddColumn(0, price), sign});
    rule_of_column_.back() = rule;
  }
  Additions& added = *additions_;
  for (const auto& [column, factor] : terms) {
    if (factor == 0) continue;
    added.columns.push_back(column);
    added.factors.push_back(factor);
  }
  added.row_starts.push_back(static_cast<CoinBigIndex>(added.columns.size()));
  const double narrowing = std::min(margin_, high / 2 - low / 2);
  added.row_lows.push_back(low + narrowing - constant);
  added.row_highs.push_back(high - narrowing - constant);
}

void BriefProgram::AddConstraint(const Constraint& constraint, int& spread_column) {
  std::vector<Term> terms;
  double constant = 0;
  for (std::size_t i = 0; i < constraint.slots.size(); ++i) {
    AddAnchor(terms, constant, constraint.slots[i], i % 2 == 0 ? 1 : -1);
  }
  if (constraint.low > -kUnbounded || constraint.high < kUnbounded) {
    AddRow(terms, constant, Bound(constraint.low), Bound(constraint.high), kRulePrice,
           constraint.rule);
  }
  if (constraint.end_peer == 0) return;
  // Peers all lie within half of their spread from one free value.
  if (&constraint == &constraints_.linear[constraint.first_peer])
    spread_column = AddColumn(-COIN_DBL_MAX, 0);
  terms.push_back({spread_column, -1});
  const double half = ToFraction(constraint.spread) / 2;
  AddRow(std::move(terms), constant, -half, half, kRulePrice, constraint.rule);
}

void BriefProgram::Optimise() {
  const Additions added = std::exchange(*additions_, {});
  if (added.prices.empty()) {
    model_->primal();
    return;
  }
  const std::vector<CoinBigIndex> no_entries(added.prices.size() + 1);
  model_->addColumns(static_cast<int>(added.prices.size()), added.column_lows.data(), nullptr,
                     added.prices.data(), no_entries.data(), nullptr, nullptr);
  model_->addRows(static_cast<int>(added.row_lows.size()), added.row_lows.data(),
                  added.row_highs.data(), added.row_starts.data(), added.columns.data(),
                  added.factors.data());
  model_->dual();
}

std::vector<Box> BriefProgram::Boxes() const {
  const double* solution = model_->primalColumnSolution();
  std::vector<Box> boxes = boxes_;
  for (Box& box : boxes) {
    for (double* number : {&box.cx, &box.w, &box.cy, &box.h}) {
      const double change = solution[0] - solution[1];
      if (std::abs(change) > kNegligible) *number += change;
      solution += 2;
    }
  }
  return boxes;
}

std::vector<Box> BriefProgram::Solve() {
  std::vector<ElementSet> parted(boxes_.size());
  for (int round = 0;; ++round) {
    Optimise();
    std::vector<Box> boxes = Boxes();
    const AnchorTable found(boxes);
    for (const auto& [a, b] : Collisions()) {
      if (parted[a][b] || round == kMostPartings) continue;
      parted[a][b] = true;
      const int axis = found.Gap(a, b, 0) > found.Gap(a, b, 1) ? 0 : 1;
      const bool a_leads = found.GapAfter(a, b, axis) > found.GapAfter(b, a, axis);
      std::vector<Term> terms;
      double constant = 0;
      AddAnchor(terms, constant, AnchorTable::Slot(a_leads ? b : a, axis, 0), 1);
      AddAnchor(terms, constant, AnchorTable::Slot(a_leads ? a : b, axis, 2), -1);
      AddRow(std::move(terms), constant, 0, COIN_DBL_MAX, kPushPrice, -1);
    }
    if (additions_->prices.empty()) return boxes;
  }
}

void BriefProgram::Push(int element, int axis, int sign, double place) {
  std::vector<Term> terms;
  double constant = 0;
  AddAnchor(terms, constant, AnchorTable::Slot(element, axis, 1), sign);
  AddRow(std::move(terms), constant, sign * place, COIN_DBL_MAX, kPushPrice, -1);
}

void BriefProgram::Fix(int element, int axis, bool is_size, std::optional<double> value) {
  const Box& box = boxes_[element];
  const double change =
      value.value_or(0) - std::array{box.cx, box.w, box.cy, box.h}[2 * axis + (is_size ? 1 : 0)];
  const int rise = RiseOf(element, axis, is_size);
  for (const auto& [column, amount] : {std::pair(rise, change), {rise + 1, -change}}) {
    const double fixed = std::max(amount, 0.0);
    model_->setColumnBounds(column, value ? fixed : 0, value ? fixed : COIN_DBL_MAX);
  }
}

std::pair<double, double> BriefProgram::Freedom(int element, int axis) {
  // No element goes further than this, which keeps the program bounded.
  constexpr double kReach = 3;
  // It outweighs the moves of the others, and yields to a push.
  constexpr double kPull = 100;
  const int rise = RiseOf(element, axis, false);
  const auto pull = [&](double price, double reach) {
    model_->setObjectiveCoefficient(rise, kMovePrice + price);
    model_->setObjectiveCoefficient(rise + 1, kMovePrice - price);
    for (const int column : {rise, rise + 1}) model_->setColumnUpper(column, reach);
  };
  const auto extreme = [&](double price) {
    pull(price, kReach);
    Optimise();
    const double* solution = model_->primalColumnSolution() + rise;
    return (axis == 0 ? boxes_[element].cx : boxes_[element].cy) + solution[0] - solution[1];
  };
  const double least = extreme(kPull);
  const double most = extreme(-kPull);
  pull(0, COIN_DBL_MAX);
  return {least, most};
}

std::vector<int> BriefProgram::FindConflict() {
  Optimise();
  // The rows whose dual values only a rule's price explains are those in conflict.
  const double* solution = model_->primalColumnSolution();
  const double* reduced_costs = model_->dualColumnSolution();
  std::vector<int> rules;
  bool is_missed = false;
  for (std::size_t column = 0; column < rule_of_column_.size(); ++column) {
    const int rule = rule_of_column_[column];
    if (rule < 0) continue;
    is_missed |= solution[column] > kNegligible;
    const bool is_new = rules.empty() || rules.back() != rule;
    if (is_new && reduced_costs[column] < 0.9 * kRulePrice) rules.push_back(rule);
  }
  return is_missed ? rules : std::vector<int>();
}

std::vector<std::pair<int, int>> BriefProgram::Collisions() const {
  const AnchorTable found(Boxes());
  std::vector<std::pair<int, int>> pairs;
  for (int a = 0; a < found.canvas(); ++a) {
    for (int b = 0; b < a; ++b) {
      if (constraints_.Collision(found, a, b) > 0) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

Result<> CheckPossible(const Scene& scene) {
  const std::vector<Box> start = scene.start.Boxes();
  // The layout's own rules come first, and those that were inferred agree among themselves.
  const auto refuse = [&](std::vector<int> rules, std::string_view outcome) -> Result<> {
    std::erase_if(rules,
                  [&](int rule) { return std::cmp_greater_equal(rule, scene.start.brief.size()); });
    if (rules.empty()) return {};
    const std::string others = fmt::format(" together with brief[{}]",
                                           fmt::join(std::span(rules).subspan(1), "], brief["));
    return BadField(
        fmt::format("brief[{}]", rules[0]), "no layout of these sizes can meet this {} rule{} {}",
        Name(scene.brief[rules[0]].kind), rules.size() > 1 ? Printable(others, 200) : "", outcome);
  };
  BriefProgram program(scene.brief, start, start, 0);
  LE_TRY(refuse(program.FindConflict(), "on the canvas"));

  ElementSet named;
  for (const Rule& rule : scene.start.brief) {
    for (const int element : rule.elements) named[element] = true;
    if (rule.target) named[*rule.target] = true;
  }
  // Each pair takes up to four programs, so only small layouts have all of theirs tried.
  std::size_t pairs_left = 4096 / (start.size() * start.size());
  for (const auto& [a, b] : program.Collisions()) {
    if (!named[a] || !named[b]) continue;
    if (pairs_left-- == 0) break;
    std::vector<int> conflict;
    for (int side = 0; side < 4; ++side) {
      Brief brief = scene.brief;
      brief.push_back(
          {.kind = side < 2 ? RuleKind::kRow : RuleKind::kStack,
           .elements = side % 2 == 0 ? std::vector{a, b} : std::vector{b, a},
           .min = -*std::ranges::find(brief, RuleKind::kApart, &Rule::kind)->tolerance});
      conflict = BriefProgram(brief, start, start, 0).FindConflict();
      if (conflict.empty()) break;
    }
    LE_TRY(
        refuse(conflict,
               fmt::format("and keep element {} off element {}; to allow that, add a layered rule",
                           a, b)));
  }
  return {};
}

}  // namespace layoutenv
