// Declares the table of file formats. Each format is a source file or a folder here, which defines
// a FileFormat, and one line in format.cc. The table is constant, so any thread may use it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string_view>

#include "dataset/formats/draft_converter.h"
#include "dataset/formats/input_file.h"

namespace layoutenv::formats {

// Encodes the layouts of one output file, and passes the bytes to its sink.
class LayoutWriter {
 public:
  using Sink = std::function<Result<>(std::string_view bytes)>;

  virtual ~LayoutWriter() = default;

  // The sample has the record's boxes, and media paths that fit the output's folder.
  virtual Result<> Add(const Record& record, Sample sample) = 0;
  virtual Result<> Finish() = 0;
};

struct FileFormat {
  std::string_view name;
  // These lower-case endings select the files of a folder and the format of an output. The format
  // of an input is told from its content.
  std::array<std::string_view, 3> endings;
  // Fails for a file that is of this kind, or of none, but cannot be read at all.
  Result<bool> (*recognise)(InputFile& file);
  // Hands each record, good or bad, to the converter. Fails only if the whole file makes no sense.
  Result<> (*read)(InputFile& file, DraftConverter& converter);
  // This is null for a format that is only read.
  std::unique_ptr<LayoutWriter> (*write)(std::string_view ending,
                                         LayoutWriter::Sink sink) = nullptr;
};

extern const FileFormat kCoco;
extern const FileFormat kLayoutEnv;
extern const FileFormat kPku;
extern const FileFormat kPptx;
extern const FileFormat kRico;

// Reads the file in the first format that recognises it.
Result<> ReadAnyFormat(std::string bytes, DraftConverter& converter);
// Whether any format's files have this ending.
bool IsLayoutEnding(std::string_view ending);
// Writes the format that has this ending, or else LayoutEnv's own.
std::unique_ptr<LayoutWriter> MakeWriter(std::string_view ending, LayoutWriter::Sink sink);

}  // namespace layoutenv::formats
