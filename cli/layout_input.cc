#include "cli/layout_input.h"
#include "cli/results.h"
#include "cli/store_files.h"
#include "dataset/record_media.h"

#include <charconv>
#include <climits>
#include <utility>

namespace layoutenv::cli {
namespace {

Result<std::array<double, 2>> ParseCanvas(const std::string& text) {
  std::array<double, 2> size{};
  const char* end = text.data() + text.size();
  const char* mark = std::from_chars(text.data(), end, size[0]).ptr;
  const bool whole =
      (*mark == 'x' || *mark == 'X') && std::from_chars(mark + 1, end, size[1]).ptr == end;
  if (whole && size[0] > 0 && size[1] > 0) return size;
  return BadRequest("{} is not a width and a height such as 513x750", Quote(text));
}

}  // namespace

void ReadFlags::Declare(Command command) {
  command.Value("--units", options.units, "What the boxes are in; auto is the format's own");
  command.Value("--canvas", canvas, "The canvas of a PKU table, in pixels")
      .Check([](const std::string& text) { return ParseCanvas(text).map([](auto) {}); });
  command.Flag("--top-level", options.top_level, "Of a RICO tree, only the outermost components");
  command.Value("--images", options.images, "The folder of the pictures that PKU or COCO names");
  command.Value("--saliency", options.saliency, "The folder of their saliency maps; repeatable");
  command.Value("--media", options.media, "Another folder that the file's media paths may lead to");
  command.Flag("--strict", strict, "Fail instead of skipping a record");
}

ReadOptions ReadFlags::Options(ProgressBar& progress) const {
  ReadOptions complete = options;
  complete.canvas = ParseCanvas(canvas).value();
  complete.progress = [&progress](double share) {
    progress.Update(static_cast<std::size_t>(share * 100), 100);
  };
  return complete;
}

Result<> ReadFlags::ApplyStrict(const ReadReport& report) const {
  if (!strict || report.skipped() == 0) return {};
  return BadRequest("--strict: {} cannot be used, such as {}", Counted(report.skipped(), "record"),
                    report.Tallies().front().first.Text());
}

void ReadFlags::ProtectOtherMedia(const ReadReport& report, Outputs& outputs) const {
  if (options.images) outputs.Protect(*options.images);
  for (const auto& folder : options.saliency) outputs.Protect(folder);
  if (options.no_media || report.skipped() > 0) outputs.ProtectEveryPicture();
}

void LayoutInput::Declare(Command command) {
  command
      .Value("FILE", file,
             "LayoutEnv JSON or JSON Lines, PKU CSV, COCO, RICO, PPTX, or a folder of them")
      .Required();
  const Option by_id = command.Value("--id", id, "Only the layouts with this id");
  command.Value("--index", index, "Only this one of the usable layouts, from 0")
      .Range(0, INT_MAX)
      .Excludes(by_id);
  read.Declare(command);
}

Result<LayoutFile> LayoutInput::Read(Outputs* outputs) const {
  LayoutFile layouts = LE_TRY([&] {
    ProgressBar progress("reading");
    return ReadLayouts(file, read.Options(progress));
  }());
  LE_TRY(read.ApplyStrict(layouts.report));
  PrintTallies(stderr, layouts.report);
  std::vector<Record>& records = layouts.records;
  if (outputs != nullptr) {
    for (const Record& record : records) outputs->ProtectMedia(record);
    read.ProtectOtherMedia(layouts.report, *outputs);
  }
  if (index) {
    if (std::cmp_greater_equal(*index, records.size())) {
      return BadRequest("--index: {} has the layouts 0 to {}, not {}", Printable(file.string()),
                        records.size() - 1, *index);
    }
    records = {records[*index]};
  } else if (id) {
    std::erase_if(records, [&](const Record& record) { return record.layout.id != *id; });
    if (records.empty()) {
      return BadRequest("--id: no usable layout of {} is {}", Printable(file.string()), Quote(*id));
    }
  }
  return layouts;
}

Result<> LayoutInput::JudgeMedia(const ReadReport& of_media, std::size_t layouts_left) const {
  if (layouts_left == 0) return of_media.NothingUsable(file.string());
  LE_TRY(read.ApplyStrict(of_media));
  PrintTallies(stderr, of_media);
  return {};
}

Result<std::size_t> LayoutInput::SkipBadMedia(
    std::vector<Record>& records, std::size_t limit,
    const std::function<Result<>(const Record&)>& check) const {
  ReadReport of_media;
  std::vector<Record> kept;
  for (Record& record : records) {
    if (kept.size() == limit) break;
    if (const Result<> good = check(record); good) {
      kept.push_back(std::move(record));
    } else {
      of_media.Add(Cause::kBadMedia, record.source->path.string(), record.place, good.error());
    }
  }
  records = std::move(kept);
  LE_TRY(JudgeMedia(of_media, records.size()));
  return of_media.skipped();
}

Result<std::size_t> LayoutInput::KeepGoodMedia(LayoutFile& layouts) const {
  MediaChecker checker;
  const auto check = [&](const Record& record) { return checker.Check(record); };
  return layouts.report.skipped() + LE_TRY(SkipBadMedia(layouts.records, SIZE_MAX, check));
}

Origin LayoutInput::OriginFor(std::string command) const {
  std::string chosen(Origin::kAll);
  if (index) chosen = fmt::format("with --index {}", *index);
  if (id) chosen = "with --id " + *id;
  return {std::move(command), {file}, {{"layouts", chosen}}};
}

std::string NameOfInput(const std::filesystem::path& input) {
  return RealPath(input).stem().string();
}

Result<DatasetWriter> OpenDataset(Outputs& outputs, const std::filesystem::path& path,
                                  NamedBy named_by, bool copy_media) {
  const auto write_copy = [&outputs](const std::filesystem::path& copy, std::string_view bytes) {
    return outputs.Write(copy, NamedBy::kCommand, bytes);
  };
  Outputs::Sink append = LE_TRY(outputs.Open(path, named_by));
  return DatasetWriter::Create(path, copy_media, {std::move(append), write_copy});
}

void PrintTallies(std::FILE* stream, const ReadReport& report) {
  for (const auto& [count, first] : report.Tallies()) {
    const std::string what =
        Skips(first.cause) ? fmt::format("skipped {}", count) : Counted(count, "warning");
    fmt::print(stream, "{} ({}){} {}\n", what, Name(first.cause), count > 1 ? ", first" : ":",
               first.Text());
  }
}

}  // namespace layoutenv::cli
