// The wording and type of each part of a page. Types are named as in GenPoster100K.
#include <algorithm>
#include <array>
#include <string>

#include "dataset/generator/page.h"

namespace layoutenv::generator {
namespace {

constexpr auto kMonths = std::to_array<std::string_view>(
    {"March", "April", "May", "June", "July", "August", "September", "October"});
constexpr auto kStreets =
    std::to_array<std::string_view>({"Market Street", "Harbour Road", "Station Square",
                                     "Mill Lane, Old Town", "Park Avenue", "Riverside Walk"});

}  // namespace

Group Page::Label(std::string_view type, std::string_view text, Face face, double size,
                  Colour ink) {
  return AddText(type, MeasureLines(text, face), size * unit_, {face, flush_, corners_, ink});
}

Group Page::Paragraph(std::string_view type, std::string_view text, Face face, double size,
                      Colour ink, double width) {
  return AddText(type, BreakLines(text, face, width / (size * unit_)), size * unit_,
                 {face, flush_, corners_, ink});
}

Group Page::Title(double width, double height) {
  const bool capitals =
      display_ == Face::kCondensed || (display_ == Face::kGeometric && random_.Chance(0.7));
  Lines lines = BreakToFill(capitals ? Capitals(headline_) : std::string(headline_), display_,
                            width / height);
  const double size = std::min({width / lines.width, height / lines.height, 0.2 * unit_});
  title_size_ = size / unit_;
  return AddText("Title", std::move(lines), size,
                 {display_, flush_, corners_, accent_title_ ? palette().accent : palette().ink});
}

Group Page::Subtitle(double width) {
  if (!Has(Part::kSubtitle)) return {};
  const std::string_view text = random_.Pick(topic_.subtitles);
  const Colour ink = accent_title_ ? palette().ink : palette().accent;
  const double size = std::min(random_.Uniform(0.036, 0.05), width / unit_ / 10);
  const double measure = std::min(width, unit_ * random_.Uniform(0.35, 0.75));
  return Paragraph("Subtitle", text, Face::kStrong, size, ink, measure);
}

Group Page::Body(double width) {
  if (!Has(Part::kBody)) return {};
  const std::string_view text = random_.Pick(topic_.paragraphs);
  const double measure = std::min(width, unit_ * random_.Uniform(0.38, 0.6));
  return Paragraph("Bodytext", text, Face::kText, small_ + 0.001, palette().ink, measure);
}

Group Page::Action() {
  if (!Has(Part::kAction)) return {};
  const std::string_view wording = random_.Pick(topic_.actions);
  const bool spaced = random_.Chance(0.5);
  const bool underlaid = Has(Part::kActionUnderlay);
  const Face face = spaced ? Face::kSpaced : Face::kStrong;
  const double size = unit_ * (small_ + (spaced ? 0.001 : 0.006) + (underlaid ? 0 : 0.004));
  const Group text =
      AddText("Calls to Action",
              MeasureLines(spaced ? Capitals(wording) : std::string(wording), face), size,
              {face, underlaid ? Flush::kCentre : flush_, corners_,
               underlaid ? palette().ground : palette().accent});
  if (!underlaid) return text;
  return AddUnderlay(text, Bounds(text).w + 0.075 * unit_, 0.075 * unit_,
                     {.shape = corners_, .fill = palette().accent});
}

Group Page::Date() {
  if (!Has(Part::kDate)) return {};
  const int day = random_.Between(1, 26);
  const std::string_view month = random_.Pick(kMonths);
  const std::string text = random_.Chance(0.5)
                               ? fmt::format("{}-{} {}", day, day + 2, month)
                               : fmt::format("{} {}, {} pm", day, month, random_.Between(2, 8));
  const double size = display_ == Face::kCondensed ? 0.058 : 0.042;
  return Label("Date", text, display_, size, palette().ink);
}

Group Page::LargeDate() {
  const int day = random_.Between(1, 26);
  const std::string month = Capitals(random_.Pick(kMonths).substr(0, 3));
  const Face face = figures();
  const double size =
      std::min(random_.Uniform(0.07, 0.095) / TypefaceOf(face).leading, 0.8 * title_size_);
  return Label("Date", fmt::format("{:02}\n{}", day, month), face, size,
               accent_title_ ? palette().ink : palette().accent);
}

Group Page::Brand() {
  const std::string_view name = random_.Pick(topic_.names);
  const Shape emblem = random_.Pick(std::array{Shape::kRounded, Shape::kPill, Shape::kSeal});
  const double side = unit_ * (Has(Part::kName) ? 0.055 : 0.07);
  return Row({Has(Part::kLogo)
                  ? AddBox("Logo", side, side,
                           {.shape = emblem, .ink = palette().ground, .fill = palette().accent})
                  : Group{},
              Has(Part::kName)
                  ? Label("Name", Capitals(name), Face::kSpaced, small_ - 0.002, palette().ink)
                  : Group{}},
             0.018 * unit_);
}

Group Page::Contact(Part part) {
  if (!Has(part)) return {};
  const auto label = [this](std::string_view type, const std::string& text) {
    return Label(type, text, Face::kText, small_, palette().ink);
  };
  const int number = random_.Between(2, 99);
  switch (part) {
    case Part::kLocation:
      return label("Location", fmt::format("{} {}", number, random_.Pick(kStreets)));
    case Part::kPhone:
      return label("Phone number", fmt::format("(202) 555-01{:02}", number));
    case Part::kWebsite:
      return label("Website", fmt::format("{}.example.com", topic_.slug));
    default:
      return label("Social Media", fmt::format("#{}{}", topic_.slug, number % 2 ? "club" : "days"));
  }
}

}  // namespace layoutenv::generator
