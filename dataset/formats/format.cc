#include "dataset/formats/format.h"

#include <algorithm>

namespace layoutenv::formats {
namespace {

// Binary formats go first, since the others refuse what is not text. The last takes any text.
constexpr std::array kFormats = {&kPptx, &kCoco, &kRico, &kLayoutEnv, &kPku};

bool HasEnding(const FileFormat* format, std::string_view ending) {
  return !ending.empty() && std::ranges::count(format->endings, ending) > 0;
}

}  // namespace

Result<> ReadAnyFormat(std::string bytes, DraftConverter& converter) {
  InputFile file(std::move(bytes));
  for (const FileFormat* format : kFormats) {
    if (!LE_TRY(format->recognise(file))) continue;
    converter.SetFormat(format->name);
    return format->read(file, converter);
  }
  InvariantBroken("no format took the file", __FILE__, __LINE__);
}

bool IsLayoutEnding(std::string_view ending) {
  return std::ranges::any_of(kFormats, [&](auto* format) { return HasEnding(format, ending); });
}

std::unique_ptr<LayoutWriter> MakeWriter(std::string_view ending, LayoutWriter::Sink sink) {
  const auto* found = std::ranges::find_if(kFormats, [&](auto* format) {
    return format->write != nullptr && HasEnding(format, ending);
  });
  return (found != kFormats.end() ? **found : kLayoutEnv).write(ending, std::move(sink));
}

}  // namespace layoutenv::formats
