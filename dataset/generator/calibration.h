// Statistics of the position and size of text on real posters, and functions that compare generated
// designs with them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>

#include "engine/layout.h"

namespace layoutenv {

struct RoleFigures {
  struct Figure {
    double mean = 0;
    double deviation = 0;
  };

  std::string_view type;
  std::array<Figure, 5> figures;  // Of cx, cy, w, h and the font size.
};

// Over about 5,000 posters of GenPoster100K, as computed by the original LayoutEnv.
// clang-format off
// NOLINTBEGIN(modernize-use-std-numbers)
inline constexpr auto kRealRoles = std::to_array<RoleFigures>({
  {"Title", {{{.477, .190}, {.417, .215}, {.425, .211}, {.171, .137}, {.116, .088}}}},
  {"Subtitle", {{{.481, .222}, {.448, .259}, {.288, .183}, {.078, .096}, {.062, .055}}}},
  {"Bodytext", {{{.492, .223}, {.578, .239}, {.316, .192}, {.078, .083}, {.034, .043}}}},
  {"Calls to Action", {{{.499, .249}, {.553, .268}, {.200, .169}, {.061, .080}, {.047, .044}}}},
  {"Date", {{{.503, .252}, {.532, .246}, {.201, .159}, {.073, .093}, {.064, .073}}}},
  {"Detailed items", {{{.506, .261}, {.569, .234}, {.137, .125}, {.042, .065}, {.031, .031}}}},
  {"Location", {{{.493, .261}, {.626, .305}, {.255, .160}, {.039, .056}, {.028, .023}}}},
  {"Menu Items", {{{.485, .222}, {.245, .241}, {.179, .169}, {.036, .067}, {.030, .025}}}},
  {"Name", {{{.477, .242}, {.521, .300}, {.202, .150}, {.050, .076}, {.046, .050}}}},
  {"Phone number", {{{.508, .276}, {.744, .260}, {.197, .106}, {.030, .028}, {.028, .017}}}},
  {"Social Media", {{{.514, .293}, {.647, .341}, {.124, .089}, {.043, .068}, {.030, .035}}}},
  {"Website", {{{.521, .269}, {.702, .302}, {.231, .118}, {.039, .074}, {.026, .016}}}},
  {"Others", {{{.524, .338}, {.420, .323}, {.087, .052}, {.075, .071}, {.114, .095}}}},
});
// NOLINTEND(modernize-use-std-numbers)
// clang-format on

// Over all elements of the type, of which there must be one.
inline RoleFigures MeasureRole(std::span<const Layout> layouts, std::string_view type) {
  double count = 0;
  std::array<double, 5> sums{};
  std::array<double, 5> squares{};
  for (const Layout& layout : layouts) {
    for (const Element& element : layout.elements) {
      if (element.type != type) continue;
      const auto [cx, cy, w, h] = element.box;
      const std::array values = {cx, cy, w, h, element.font_size};
      for (std::size_t i = 0; i < values.size(); ++i) {
        sums[i] += values[i];
        squares[i] += values[i] * values[i];
      }
      ++count;
    }
  }
  RoleFigures role = {type};
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const double mean = sums[i] / count;
    role.figures[i] = {mean, std::sqrt(std::max(squares[i] / count - mean * mean, 0.0))};
  }
  return role;
}

// The largest difference between two means, in deviations of the real figure.
inline double LargestGap(const RoleFigures& measured, const RoleFigures& real) {
  double largest = 0;
  for (std::size_t i = 0; i < real.figures.size(); ++i) {
    const auto [mean, deviation] = real.figures[i];
    largest = std::max(std::abs(measured.figures[i].mean - mean) / deviation, largest);
  }
  return largest;
}

}  // namespace layoutenv
