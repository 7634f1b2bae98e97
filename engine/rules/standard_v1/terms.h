// Holds the formulas of standard-v1, for four elements at a time. scorer.h says how they make up Q.
// The constants were fitted together, and are part of the released ruleset.
//
// An element's marks, its terms in the metrics, depend on its own box and on a Tally of its
// relations to all the others. A tally holds only fixed-point sums and extremes, so it is the same
// in whatever order or grouping it is collected. That makes Q independent of the elements' order,
// and lets a lookahead reuse everything that an edit leaves alone.
#pragma once

#include <functional>

#include "engine/rules/standard_v1/lanes.h"
#include "engine/rules/standard_v1/roles.h"

namespace layoutenv::standard {

// Overlap.
inline constexpr float kShareCost = 0.7F;
inline constexpr float kDepthCost = 3.4F;
inline constexpr float kSurfaceCost = 0.12F;
inline constexpr float kCrampedCost = 0.8F;
inline constexpr float kProtrusionCost = 1.1F;
inline constexpr float kInnerShare = 0.2F;
inline constexpr float kFitSlack = 0.01F;
// Boundary.
inline constexpr float kHalfOutside = 0.034F;
// Occlusion.
inline constexpr float kHalfDensity = 2;
// Alignment.
inline constexpr float kRoughlyAligned = 0.023F;
inline constexpr float kExactlyAligned = 0.0051F;
inline constexpr float kExactShare = 0.15F;
inline constexpr float kLeftEdge = 0.46F;
inline constexpr float kCentreX = 0.33F;
inline constexpr float kRightEdge = 0.31F;
inline constexpr float kTopEdge = 0.059F;
inline constexpr float kCentreY = 0.13F;
inline constexpr float kBottomEdge = 0.2F;
inline constexpr float kSameHeight = 20;
inline constexpr float kSameHeightWithin = 0.005F;
inline constexpr float kRowSlack = 0.02F;
inline constexpr float kCentred = 0.99F;
inline constexpr float kCentredPerWidth = 3;
inline constexpr float kCentredVertically = 0.57F;
inline constexpr float kColumnWeight = 2;
inline constexpr float kRowWeight = 1.9F;
// Spacing.
inline constexpr float kContentAir = 0.01F;
inline constexpr float kGapSpread = 0.044F;
inline constexpr float kMargin = 0.068F;
inline constexpr float kMarginSpread = 0.064F;
inline constexpr float kRhythmSpread = 0.02F;
inline constexpr float kBalanceSpread = 0.063F;
inline constexpr float kStackWeight = 3;
inline constexpr float kBesideWeight = 0.49F;
inline constexpr float kRhythmWeight = 0.12F;
inline constexpr float kBalanceWeight = 0.81F;
inline constexpr float kSideMarginWeight = 1.2F;
inline constexpr float kEndMarginWeight = 1.5F;
inline constexpr float kHeldWeight = 0.4F;
inline constexpr float kPaddedWeight = 0.8F;
inline constexpr float kPadding = 0.03F;
inline constexpr float kLabelWeight = 1.1F;
inline constexpr float kActionWeight = 1.8F;
inline constexpr float kLabelSpread = 0.015F;
inline constexpr float kLargestButton = 0.08F;
inline constexpr float kLabelWidth = 0.4F;
inline constexpr float kLabelHeight = 0.25F;
// Plausibility.
inline constexpr float kDriftSquared = 0.015F;
inline constexpr float kDriftFourth = 0.8F;
inline constexpr float kDriftBeyond = 20;
inline constexpr float kStretch = 3;
inline constexpr float kStretchSquared = 30;
inline constexpr float kSizeDrift = 2;

inline constexpr float kAlignmentWeight = kColumnWeight + kRowWeight;
inline constexpr float kSpacingWeight = kStackWeight + kBesideWeight + kRhythmWeight +
                                        kBalanceWeight + kSideMarginWeight + kEndMarginWeight;
// This is larger than any gap, and than the cost of any overlap that counts.
inline constexpr float kFar = 100;

struct Boxes {
  Floats cx, cy, w, h;
};

// Holds elements as they are at the episode's start.
struct Starts {
  Boxes box;
  Floats role;
};

// Says how far the start may be from the design.
struct Tolerance {
  float place;
  float size;       // 0 where sizes are known to be right.
  float roughness;  // `place` relative to the default, within bounds.
};

// Returns 1 at 0, and half of that at ±spread.
inline Floats Bell(Floats x, float spread) { return spread * spread / (spread * spread + x * x); }
// Returns 1 at 0, and falls linearly to 0 at ±width.
inline Floats Tent(Floats x, float width) { return Positive(1 - Abs(x) * (1 / width)); }
// Rises from 0 towards 1, and reaches 0.5 at `half`.
inline Floats Saturate(Floats x, float half) { return x / (half + x); }

// The bell rewards coming near a line, and the tent rewards meeting it exactly.
inline Floats Coincidence(Floats offset, const Tolerance& tolerance) {
  return (1 - kExactShare) * Bell(offset, kRoughlyAligned * tolerance.roughness) +
         kExactShare * Tent(offset, kExactlyAligned);
}

// Holds what is known about a pair of elements from the start alone.
struct PairTraits {
  Floats row;        // Weights their alignment in y.
  Floats air;        // The gap that suits them.
  Floats nest_cost;  // One lying wholly on the other costs this, or kFar if it may not.
  Floats label;      // Rewards centring one on the other. It is 0 unless one is a label.
  Ints holds;        // One is a container for the other.
  Ints pads;         // That container is a plate, so the other should keep clear of its edges.
  Ints first_hosts;
};

// Sizes at the start decide how a pair may nest, so resizing cannot change that. The smaller one
// may nest in the larger if it fits and the larger is not content. A container holds what may nest
// in it, except other containers, which only a plate holds if they are small. Content that fills
// much of a small plate is its label.
[[gnu::always_inline]] inline PairTraits PairTraitsOf(const Starts& a, const Starts& b) {
  const auto rank = [](Role role) { return static_cast<float>(role); };
  const auto is_content = [&](Floats role) { return role <= rank(Role::kContent); };
  const Floats area_a = a.box.w * a.box.h;
  const Floats area_b = b.box.w * b.box.h;
  const Ints a_hosts = (area_a > area_b) | ((area_a == area_b) & (a.role > b.role));
  const auto choose = [&](const Starts& first, const Starts& second) {
    return Starts{
        {.w = a_hosts ? first.box.w : second.box.w, .h = a_hosts ? first.box.h : second.box.h},
        a_hosts ? first.role : second.role};
  };
  const Starts host = choose(a, b);
  const Starts guest = choose(b, a);
  const Ints may_nest = (Max(guest.box.w - host.box.w, guest.box.h - host.box.h) <= kFitSlack) &
                        ~is_content(host.role) & ((area_a != area_b) | (a.role != b.role));
  const Floats cramped = Min(area_a, area_b) / Max(area_a, area_b);
  const Ints on_plate = host.role == rank(Role::kPlate);
  const Ints holds =
      may_nest & (host.role >= rank(Role::kContainer)) &
      ((guest.role < rank(Role::kContainer)) | (on_plate & (cramped <= kInnerShare)));
  const Ints labels =
      holds & on_plate & is_content(guest.role) & (Max(area_a, area_b) <= kLargestButton) &
      (guest.box.w >= kLabelWidth * host.box.w) & (guest.box.h >= kLabelHeight * host.box.h);
  const Floats air = All(kContentAir);
  return {
      // Elements of one height tend to share a row. Other matches in y are mostly chance.
      1 + kSameHeight * Tent(a.box.h - b.box.h, kSameHeightWithin),
      Where(is_content(a.role), air) + Where(is_content(b.role), air),
      may_nest ? Where(~holds, kSurfaceCost + kCrampedCost * cramped) : All(kFar),
      Where(labels, guest.role == rank(Role::kAction) ? All(kActionWeight) : All(kLabelWeight)),
      holds,
      holds & on_plate,
      a_hosts,
  };
}

// Accumulates an element's relations to some of the others.
struct Tally {
  Ints collision = {};
  Ints column = {};
  Ints row = {};
  Floats piled = {};     // Its greatest share with an element that it may not nest with.
  Floats nested = {};    // The worth of its best place in a container, or of its best content.
  Floats riding = {};    // How far it lies on a plate, as a label,
  Floats carrying = {};  // and how far a label lies on it.
  // These are the gaps to the nearest neighbours, less the gap that suits each pair.
  Floats above = All(kFar);
  Floats below = All(kFar);
  Floats left = All(kFar);
  Floats right = All(kFar);

  // Joins the tallies field by field, with one function for the sums, one for the greatest values
  // and one for the least.
  [[gnu::always_inline]] Tally Join(const Tally& with, auto sum, auto most, auto least) const {
    return {sum(collision, with.collision), sum(column, with.column),  sum(row, with.row),
            most(piled, with.piled),        most(nested, with.nested), most(riding, with.riding),
            most(carrying, with.carrying),  least(above, with.above),  least(below, with.below),
            least(left, with.left),         least(right, with.right)};
  }

  [[gnu::always_inline]] Tally operator+(const Tally& more) const {
    return Join(more, std::plus(), Max, Min);
  }

  // Returns a single relation as the other element sees it.
  Tally Reversed() const {
    return {collision, column, row, piled, nested, carrying, riding, below, above, right, left};
  }
};

// Returns a's relation to b. Relate(b, a) is exactly its reverse.
[[gnu::always_inline]] inline Tally Relate(const Boxes& a, const Boxes& b, const PairTraits& traits,
                                           const Tolerance& tolerance) {
  const Floats dx = a.cx - b.cx;
  const Floats dy = a.cy - b.cy;
  // How far one would have to move along each axis to clear the other.
  const Floats depth_x = (a.w + b.w) * 0.5F - Abs(dx);
  const Floats depth_y = (a.h + b.h) * 0.5F - Abs(dy);
  const Floats share = Positive(Min(depth_x, Min(a.w, b.w))) *
                       Positive(Min(depth_y, Min(a.h, b.h))) / Min(a.w * a.h, b.w * b.h);
  // Depth shows the way out even where the share is flat. A pair that may nest has two good states,
  // apart and wholly inside, and pays for straddling.
  const Floats collision = Min(kShareCost * share + kDepthCost * Positive(Min(depth_x, depth_y)),
                               traits.nest_cost + kProtrusionCost * Positive(1 - share));
  const Floats held = Where(traits.holds, share);

  const Floats half_wider = (a.w - b.w) * 0.5F;
  const Floats half_taller = (a.h - b.h) * 0.5F;
  const auto line = [&](Floats offset, Floats half_excess, float first, float middle, float last) {
    const Floats edges = Max(first * Coincidence(offset - half_excess, tolerance),
                             last * Coincidence(offset + half_excess, tolerance));
    // Text should not touch its plate's edge, so on a plate only the centres count.
    return Max(Where(~traits.pads, edges), middle * Coincidence(offset, tolerance));
  };
  const Floats column = line(dx, half_wider, kLeftEdge, kCentreX, kRightEdge);
  const Floats row = line(dy, half_taller, kTopEdge, kCentreY, kBottomEdge);
  const Floats clearance = Min(Abs(half_wider) - Abs(dx), Abs(half_taller) - Abs(dy));
  const Floats padded = Where(traits.pads, Min(Positive(clearance) * (1 / kPadding), All(1.0F)));

  const Ints apart = (traits.nest_cost == kFar) | (share < 0.5F);
  const Ints stacked = apart & (depth_x > depth_y) & (depth_x > 0);
  const Ints beside = apart & (depth_y >= depth_x) & (depth_y > 0);
  const auto gap = [&](Ints faces, Floats depth) {
    return faces ? -depth - traits.air : All(kFar);
  };
  const Floats centred =
      Square(All(kLabelSpread)) / (kLabelSpread * kLabelSpread + (dx * dx + dy * dy));
  const Floats labelled = Where(traits.label > 0, Square(held));
  return {
      ToFixed(collision),
      ToFixed(column),
      // Only elements side by side, or nested, make a row. Thin lines of text would else be drawn
      // onto each other.
      ToFixed(traits.row * row * Max(held, Tent(Positive(depth_x), kRowSlack))),
      Where(traits.nest_cost == kFar, share),
      Square(Square(held)) * (kHeldWeight + kPaddedWeight * padded + traits.label * centred),
      Where(~traits.first_hosts, labelled),
      Where(traits.first_hosts, labelled),
      gap(stacked & (dy > 0), depth_y),
      gap(stacked & (dy < 0), depth_y),
      gap(beside & (dx > 0), depth_x),
      gap(beside & (dx < 0), depth_x),
  };
}

// Holds the marks that depend on the other elements, each from 0 to 1 in fixed point.
struct GroupMarks {
  Ints overlap = {};
  Ints alignment = {};
  Ints spacing = {};

  GroupMarks operator+(const GroupMarks& more) const {
    return {overlap + more.overlap, alignment + more.alignment, spacing + more.spacing};
  }
};

// Holds the terms that depend only on where a box lies on the canvas.
struct Placement {
  Floats left, right, top, bottom;  // Its margins, negative outside.
  Floats column, row;               // Alignment with the centre lines.
  Floats margins;                   // Their part of the spacing.
};

// Wide elements tend to be centred, and an element near an edge tends to keep a usual margin.
inline Placement PlacementOf(const Boxes& box, const Tolerance& tolerance) {
  const Floats left = box.cx - box.w * 0.5F;
  const Floats right = 1 - box.cx - box.w * 0.5F;
  const Floats top = box.cy - box.h * 0.5F;
  const Floats bottom = 1 - box.cy - box.h * 0.5F;
  return {left,
          right,
          top,
          bottom,
          (kCentred + kCentredPerWidth * box.w) * Coincidence(box.cx - 0.5F, tolerance),
          kCentredVertically * Coincidence(box.cy - 0.5F, tolerance),
          kSideMarginWeight * Bell(Min(left, right) - kMargin, kMarginSpread) +
              kEndMarginWeight * Bell(Min(top, bottom) - kMargin, kMarginSpread)};
}

[[gnu::always_inline]] inline GroupMarks MarkGroup(const Placement& place, const Tally& tally) {
  // Piled boxes are aligned and close, which would otherwise earn more than the collision costs.
  const Floats legible = 1 - Square(Square(tally.piled));
  // Tidiness compounds: a second line is worth more than the first, and a close neighbour more in a
  // column than out of one. So no single edit earns most of what a layout can gain.
  const Floats in_column = Saturate(FromFixed(tally.column) + place.column, 1);
  const Floats alignment = kColumnWeight / 2 * in_column * (1 + in_column) +
                           kRowWeight * Saturate(FromFixed(tally.row) + place.row, 1);

  // Designs set related elements close together, repeat their gaps, keep their margins symmetric,
  // and fill their containers. A label earns nothing for stacking, which its plate does for it.
  const auto near = [](Floats gap) { return Bell(gap, kGapSpread); };
  const Floats stack =
      (near(tally.above) + near(tally.below)) * (1 + 3 * in_column) * (1 - tally.riding);
  const Floats rhythm = Min(tally.above, place.top) - Min(tally.below, place.bottom);
  const Floats balance = Min(tally.left, place.left) - Min(tally.right, place.right);
  const Floats spacing =
      legible * (kStackWeight / 8 * stack + kBesideWeight * near(Min(tally.left, tally.right))) +
      kRhythmWeight * Bell(rhythm, kRhythmSpread) + kBalanceWeight * Bell(balance, kBalanceSpread) +
      place.margins + tally.nested;
  return {ToFixed(Saturate(FromFixed(tally.collision), 1)),
          ToFixed(legible * alignment * (1 / kAlignmentWeight)),
          ToFixed(Min(spacing * (1 / kSpacingWeight), All(1.0F)))};
}

// Returns the boundary mark. It goes by length, not area, so a wide bar that hangs over a little is
// still brought back.
inline Floats Outside(const Placement& place) {
  // The slack absorbs the rounding of a box that ends on the canvas's edge.
  const auto beyond = [](Floats margin) { return Positive(-margin - 1e-6F); };
  return Saturate(
      (beyond(place.left) + beyond(place.right)) + (beyond(place.top) + beyond(place.bottom)),
      kHalfOutside);
}

// Returns the cost of leaving the start: small as far as the noise explains it, and large beyond.
// That rules out piles and flight from the canvas, while the slight cost within reach prefers the
// nearest of several tidy layouts. Resizing by more than a few percent costs more than alignment
// can pay, but less than a collision that it ends.
inline Floats Departure(const Boxes& box, const Boxes& start, const Tolerance& tolerance) {
  const auto drift = [&](Floats now, Floats then) {
    const Floats reach = Min(Abs(now - then) / tolerance.place, All(kFar));
    const Floats square = reach * reach;
    return tolerance.roughness * square * (kDriftSquared + kDriftFourth * square) +
           kDriftBeyond * Positive(reach - 1);
  };
  Floats cost = drift(box.cx, start.cx) + drift(box.cy, start.cy);

  Floats stretch = {};
  const auto resize = [&](Floats now, Floats then) {
    // However noisy the sizes are, they never excuse shrinking to less than half.
    const Floats excused = Min(
        Abs(now - then), now < then ? Min(then * 0.5F, All(tolerance.size)) : All(tolerance.size));
    stretch += (Abs(now - then) - excused) / Min(now, then);
    if (tolerance.size > 0) cost += kSizeDrift * Square(Square(excused / tolerance.size));
  };
  resize(box.w, start.w);
  resize(box.h, start.h);
  stretch = Min(stretch, All(kFar));
  return Min(cost + stretch * (kStretch + kStretchSquared * stretch), All(kLargestTerm));
}

}  // namespace layoutenv::standard
