#include "dataset/generator/lettering.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace layoutenv::generator {
namespace {

// Advances from ' ' to 'z' in hundredths of an em, by Face. kSpaced is kStrong with tracking.
constexpr std::array<std::array<std::uint8_t, 'z' - ' ' + 1>, 7> kAdvances = {{
    {28, 28, 40, 63, 64, 81, 64, 22, 36, 36, 50, 66, 28, 46, 28, 36, 63, 46, 61, 64, 64, 61, 62,
     57, 62, 62, 28, 28, 66, 66, 66, 51, 94, 68, 65, 73, 72, 60, 59, 74, 74, 26, 54, 65, 56, 89,
     75, 76, 64, 76, 64, 64, 64, 74, 68, 95, 64, 67, 63, 36, 36, 36, 47, 45, 50, 56, 62, 56, 62,
     58, 36, 61, 59, 24, 24, 54, 24, 87, 59, 60, 61, 61, 37, 52, 36, 58, 56, 81, 54, 56, 54},
    {25, 31, 40, 64, 65, 84, 66, 21, 39, 39,  54, 67, 30, 47, 29, 38, 67, 48, 62, 65, 67, 63, 65,
     59, 65, 65, 29, 30, 67, 67, 67, 54, 100, 72, 66, 74, 72, 61, 59, 76, 74, 28, 56, 68, 57, 91,
     74, 78, 64, 78, 65, 65, 66, 73, 72, 101, 69, 71, 65, 39, 38, 39, 48, 47, 50, 58, 63, 58, 63,
     59, 38, 63, 61, 26, 26, 57, 26, 90, 61,  61, 63, 63, 40, 55, 38, 61, 58, 84, 56, 58, 56},
    {21, 25, 37, 64, 64, 81, 67, 17, 38, 35,  52, 62, 26, 42, 26, 39, 65, 39, 60, 63, 65, 61, 63,
     57, 64, 63, 27, 27, 62, 61, 62, 54, 101, 73, 64, 72, 69, 58, 56, 73, 70, 25, 57, 70, 53, 87,
     70, 74, 61, 75, 63, 63, 64, 68, 75, 104, 69, 72, 64, 38, 39, 35, 47, 48, 39, 55, 58, 54, 58,
     55, 38, 59, 59, 24, 24, 57, 25, 88, 60,  57, 58, 58, 39, 53, 38, 60, 58, 84, 57, 58, 53},
    {27, 30, 41, 66, 56, 80, 70, 24, 33, 33, 42, 53, 29, 38, 30, 50, 59, 33, 57, 54, 53, 54, 56,
     54, 56, 56, 28, 29, 55, 52, 55, 48, 76, 67, 56, 64, 60, 54, 48, 74, 64, 27, 41, 58, 49, 82,
     72, 74, 55, 73, 59, 56, 51, 64, 67, 91, 70, 60, 63, 36, 50, 36, 42, 42, 34, 56, 56, 43, 56,
     50, 35, 57, 55, 26, 27, 51, 25, 81, 55, 52, 57, 57, 40, 43, 36, 55, 55, 73, 54, 51, 45},
    {16, 19, 33, 41, 40, 63, 41, 18, 25, 25, 40, 40, 19, 27, 19, 38, 40, 40, 40, 40, 40, 40, 40,
     40, 40, 40, 19, 19, 40, 40, 40, 36, 69, 41, 41, 39, 41, 37, 34, 39, 43, 19, 26, 41, 34, 54,
     43, 40, 38, 40, 40, 37, 36, 40, 40, 56, 43, 40, 37, 25, 38, 25, 40, 50, 25, 41, 41, 39, 41,
     37, 34, 39, 43, 19, 26, 41, 34, 54, 43, 40, 38, 40, 40, 37, 36, 40, 40, 56, 43, 40, 37},
    {20, 41, 38, 61, 56, 86, 77, 23, 32, 32,  48, 55, 29, 42, 28, 38, 62, 40, 52, 51, 61, 48, 55,
     48, 55, 55, 28, 30, 55, 55, 55, 54, 100, 71, 67, 64, 74, 63, 59, 71, 78, 38, 36, 72, 60, 97,
     73, 75, 64, 75, 70, 56, 66, 69, 70, 99,  70, 63, 61, 29, 39, 29, 55, 55, 30, 55, 60, 47, 61,
     51, 39, 55, 65, 35, 31, 61, 34, 97, 66,  57, 63, 60, 48, 46, 38, 61, 56, 79, 57, 56, 51},
    {22, 27, 35, 54, 39, 62, 67, 20, 28, 28,  41, 44, 23, 32, 24, 22, 60, 34, 53, 54, 51, 53, 56,
     50, 56, 56, 28, 27, 36, 50, 36, 42, 55,  60, 68, 51, 71, 45, 56, 59, 70, 40, 45, 65, 46, 79,
     72, 70, 60, 70, 66, 53, 67, 77, 66, 101, 67, 66, 54, 30, 53, 30, 42, 44, 20, 54, 44, 38, 54,
     40, 27, 50, 52, 28, 24, 53, 27, 77, 52,  48, 47, 49, 38, 39, 28, 53, 41, 66, 54, 48, 43},
}};

double LineWidth(std::string_view line, Face face) {
  const auto& advances =
      kAdvances[static_cast<std::size_t>(face == Face::kSpaced ? Face::kStrong : face)];
  int hundredths = 0;
  for (const char letter : line) hundredths += advances.at(letter - ' ');
  return hundredths / 100.0 + TypefaceOf(face).tracking * (static_cast<double>(line.size()) - 1);
}

// One line of text, measured once and then broken at many widths.
class Words {
 public:
  Words(std::string_view text, Face face)
      : text_(text), face_(face), space_(LineWidth(" ", face) + 2 * TypefaceOf(face).tracking) {
    for (std::size_t from = 0; from < text.size(); ++count_) {
      const std::size_t to = std::min(text.find(' ', from), text.size());
      words_.at(count_) = {from, LineWidth(text.substr(from, to - from), face)};
      from = to + 1;
    }
  }

  struct Breaks {
    std::uint32_t before = 0;  // A bit for each word that starts a line, but the first.
    int lines = 1;
    double width = 0;
  };

  Breaks Fill(double limit) const {
    Breaks breaks{.width = words_[0].width};
    double line = words_[0].width;
    for (std::size_t i = 1; i < count_; ++i) {
      line += space_ + words_[i].width;
      if (line > limit) {
        breaks.before |= 1U << i;
        ++breaks.lines;
        line = words_[i].width;
      }
      breaks.width = std::max(breaks.width, line);
    }
    return breaks;
  }

  // The next way to break that is narrower, or one as wide if none is.
  Breaks Narrower(const Breaks& breaks) const { return Fill(breaks.width - 1e-6); }

  Lines Apply(const Breaks& breaks) const {
    Lines lines{std::string(text_), breaks.width, breaks.lines * TypefaceOf(face_).leading};
    for (std::size_t i = 1; i < count_; ++i) {
      if (breaks.before >> i & 1U) lines.text[words_[i].offset - 1] = '\n';
    }
    return lines;
  }

 private:
  struct Word {
    std::size_t offset;
    double width;
  };

  std::string_view text_;
  Face face_;
  double space_;
  std::array<Word, 32> words_{};
  std::size_t count_ = 0;
};

}  // namespace

Lines MeasureLines(std::string_view text, Face face) {
  Lines lines{std::string(text)};
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t to = std::min(text.find('\n', from), text.size());
    lines.width = std::max(lines.width, LineWidth(text.substr(from, to - from), face));
    lines.height += TypefaceOf(face).leading;
    from = to + 1;
  }
  return lines;
}

Lines BreakLines(std::string_view text, Face face, double width) {
  const Words words(text, face);
  auto best = words.Fill(width);
  for (auto next = words.Narrower(best); next.lines == best.lines && next.width < best.width;
       next = words.Narrower(best)) {
    best = next;
  }
  return words.Apply(best);
}

Lines BreakToFill(std::string_view text, Face face, double aspect) {
  const Words words(text, face);
  const auto room = [&](const Words::Breaks& breaks) {
    return std::max(breaks.width, aspect * breaks.lines * TypefaceOf(face).leading);
  };
  auto best = words.Fill(1e9);
  auto last = best;
  for (auto next = words.Narrower(last); next.width < last.width; next = words.Narrower(last)) {
    if (room(next) <= room(best)) best = next;
    last = next;
  }
  return words.Apply(best);
}

std::string Capitals(std::string_view text) {
  std::string capitals(text);
  for (char& letter : capitals) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return capitals;
}

}  // namespace layoutenv::generator
