// The few rules that hold for any layout, whatever its designer meant: content is large enough to
// read, lies on the canvas and on its plate, and keeps off other content and off the subject.
#pragma once

#include "engine/rules/standard_v2/working_layout.h"
#include "engine/scorer.h"

namespace layoutenv::standard_v2 {

// An overlap or an overhang that is no deeper than this goes unseen.
inline constexpr double kSlight = 0.0035;
// Parted elements get this gap, and so does a label that is put back on its plate.
inline constexpr double kRoom = 0.01;
// A margin that is wider than this is just empty room.
inline constexpr double kWidestMargin = 0.12;
// An element goes no further than this to get off another.
inline constexpr double kLongestEscape = 0.2;

// The layout and the scene must outlive it. Only one thread at a time may use it.
class GeneralRules {
 public:
  // `apart` lists, for each element, those that it must not overlap by more than a slip. Among
  // the `strict` ones that is so whatever they are; otherwise it is so only for content.
  GeneralRules(WorkingLayout& layout, const Scene& scene, std::vector<ElementSet> apart,
               const ElementSet& strict)
      : layout_(layout), scene_(scene), apart_(std::move(apart)), strict_(strict) {}

  // Whether `a`, if it were at `place`, would hide `b` or be hidden by it.
  bool Collide(int a, const Extent& place, int b) const;
  // Whether the two collide now, and moving one would help. Parting the copies of a picture or a
  // shape would only show the mistake twice.
  bool MustPart(int a, int b) const {
    return Collide(a, layout_.extent(a), b) &&
           ((strict_[a] && strict_[b]) || layout_.IsContent(a) || !layout_.AreCopies(a, b));
  }
  // Whether the element may not cross that edge of the canvas, but would at `place`.
  bool SticksOut(int id, const Extent& place, int axis, int side) const;
  // Whether it is a text that lies directly on a picture whose subject is known.
  bool MustClearSubject(int id) const;
  // Text may lie on this many times the picture's mean saliency. An estimate is trusted less.
  double most_cover() const { return scene_.is_saliency_estimated ? 2.5 : 1.5; }
  bool CoversSubject(int id, const Extent& place) const;

  // A shift harms if it breaks a rule anew or puts content, or like things, further onto each
  // other. Failing that, it helps if it ends a breach.
  enum class Outcome : std::uint8_t { kHarms, kNeither, kHelps };
  Outcome OutcomeOf(const ElementSet& moving, int axis, double by) const;

  // These return whether anything has changed. The first enlarges all elements, if all are dots.
  bool MendDots();
  // Puts content that lies partly on the element wholly on it, if it is a plate.
  bool MendLabels(int plate);
  // Mends what it can of the element's other faults.
  bool Mend(int id);

 private:
  struct Escape;

  bool PlatesCollide(int a, const Extent& place, int b) const;
  void Scale(int id, double across, double down);
  bool MendSpeck(int id);
  bool MendEdge(int id, int axis, int side);
  bool MendLabel(int label, int plate, int axis, bool is_alone);
  bool MendCollision(int id);
  bool MendCover(int id);
  double UsualMargin(int id, int axis, int side) const;
  void FindEscapes(int id, int from, std::optional<Escape>& best) const;

  WorkingLayout& layout_;
  const Scene& scene_;
  std::vector<ElementSet> apart_;
  ElementSet strict_;
};

}  // namespace layoutenv::standard_v2
