// A Page is one design while it is composed. It holds the canvas size, topic, palette and typeface,
// and makes the parts that several families share, such as the title.
#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "common/core/random.h"
#include "dataset/generator/board.h"
#include "dataset/generator/palette.h"
#include "dataset/generator/recipe.h"
#include "dataset/generator/wording.h"
#include "engine/layout.h"
#include "engine/task.h"

namespace layoutenv::generator {

struct Paper {
  double width;
  double height;
};

// What a design may have besides its title. Each is one element.
enum class Part : std::uint8_t {
  kSubtitle,
  kBody,
  kAction,
  kActionUnderlay,  // Only with kAction.
  kDate,
  kLogo,
  kName,
  kSocial,
  kLocation,
  kPhone,
  kWebsite,
  kToolbar,
  kTabs,
  kPager,
  kCheckbox,
  kLink,
};

struct WeightedPart {
  Part part;
  int weight;
};

// One of the choices, in proportion to its weight. At least one must have weight.
template <class Range>
const auto& PickByWeight(Random& random, const Range& choices, const auto& weight) {
  int total = 0;
  for (const auto& choice : choices) total += weight(choice);
  LE_CHECK(total > 0);
  int rest = random.Between(1, total);
  auto choice = std::begin(choices);
  while ((rest -= weight(*choice)) > 0) ++choice;
  return *choice;
}

// The functions that make a part return an empty group if the page lacks it. They draw random
// numbers, so never pass two of them as arguments of one call: compilers differ in their order.
class Page : public Board {
 public:
  // `random` must outlive the page. The subject keeps `clearance`, a share of the unit, from the
  // elements.
  Page(Random& random, Split split, Paper paper, int count, double clearance);

  Random& random() { return random_; }
  const Topic& topic() const { return topic_; }
  const Palette& palette() const { return kPalettes[recipe_.palette]; }
  Area canvas() const { return {0, 0, paper_.width, paper_.height}; }
  Area content() const { return canvas().Inset(margin_); }
  bool portrait() const { return paper_.height > paper_.width; }
  bool landscape() const { return paper_.height < paper_.width; }
  // The side of a square with the canvas's area. Type sizes are shares of it.
  double unit() const { return unit_; }
  double margin() const { return margin_; }
  double gap() const { return gap_; }
  // The title's face, unless its digits are too fanciful for a large figure.
  Face figures() const {
    return display_ == Face::kSerif || display_ == Face::kScript ? Face::kGrotesque : display_;
  }
  Shape corners() const { return corners_; }

  // The number of elements that are not yet allotted. One is allotted to the title from the start.
  int spare() const { return spare_; }
  // Allots elements that the family makes itself.
  void Reserve(int elements) { spare_ -= elements; }
  void Require(Part part);
  // Allots all spare elements to parts, drawn from the candidates by weight.
  void Choose(std::initializer_list<WeightedPart> candidates);
  bool Has(Part part) const { return parts_[static_cast<std::size_t>(part)]; }

  // How the lines of the parts made from now on are set.
  Flush flush() const { return flush_; }
  void SetFlush(Flush flush) { flush_ = flush; }

  // One or more lines as given, at a share of the unit.
  Group Label(std::string_view type, std::string_view text, Face face, double size, Colour ink);
  Group Paragraph(std::string_view type, std::string_view text, Face face, double size, Colour ink,
                  double width);

  // As large as the size allows.
  Group Title(double width, double height);
  Group Subtitle(double width);
  Group Body(double width);
  Group Action();
  Group Date();
  // Call after Title, which it does not outgrow.
  Group LargeDate();
  // Logo and name, side by side.
  Group Brand();
  // The location, phone number, website or social handle.
  Group Contact(Part part);

  // A column with the page's gap and flush.
  Group Stack(Groups groups) { return Column(groups, gap_, Along(flush_)); }
  // A stack that fits the size: the title, subtitle, body, date and action.
  Group Message(double width, double height);
  // Each puts a group along one edge of the area, by the page's flush, cuts that strip off, and
  // returns the group.
  Group PinTop(Group group, Area& area);
  Group PinBottom(Group group, Area& area);
  // The brand and the contacts, each at the top or the bottom as the page has
  // it. Each returns what it pinned.
  Group PinHeader(Area& area) { return PinTop(Strip(true, area.w), area); }
  Group PinFooter(Area& area) { return PinBottom(Strip(false, area.w), area); }
  // For a family without a footer: the brand and the social handle at the top.
  void PinBrand(Area& area) { PinTop(Spread({Brand(), Contact(Part::kSocial)}, area.w), area); }

  void SetField(Field field, double edge);
  // One of these is called after everything is placed. Each either fills what is free of the area
  // with a frame, or places a disc: in the middle of the area, or as large as it can be within
  // `reach`, which may leave the canvas.
  void CentreSubject(const Area& area);
  void NestleSubject(const Area& area, const Area& reach);
  // Like CentreSubject, but a disc stays inside the area.
  void ConfineSubject(const Area& area);

  Layout Finish() &&;

 private:
  Group Strip(bool top, double width);
  bool FrameSubject(Area area);
  void SetDisc(double x, double y, double radius);
  double Clearance() const { return clearance_ * unit_; }

  Random& random_;
  Paper paper_;
  int count_;
  double clearance_;
  int spare_;
  const Topic& topic_;
  std::string_view headline_;
  Recipe recipe_;
  double unit_;
  double margin_;
  double gap_;
  double small_;  // The size of contacts and names.
  Face display_;
  Shape corners_;
  bool accent_title_;
  bool brand_on_top_;
  bool contacts_on_top_;
  double title_size_ = 0;
  Flush flush_ = Flush::kLeft;
  std::bitset<16> parts_;
};

}  // namespace layoutenv::generator
