#include "analysis/export.h"

#include <cstdio>

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/export_output.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "cli/store_files.h"
#include "common/core/interruption.h"
#include "common/core/log.h"

namespace layoutenv::cli {
namespace export_command {
namespace {

struct Options {
  Selection selection;
  std::optional<std::string> format;
  std::optional<std::filesystem::path> output;
  std::optional<std::int64_t> limit;
  std::optional<std::string> copied;
  std::optional<std::string> invalid;
  std::optional<std::string> test_split;
  analysis::TableExport table;
  analysis::ChatExport chat;
};

// Checks the flags against each other, and fills in what follows from them.
Result<Options> Settle(Options options) {
  if (options.output == "-") options.output.reset();
  const std::string ending = options.output ? AsciiLower(options.output->extension().string()) : "";
  if (ending == ".parquet") {
    return BadRequest("Parquet is written by the Python package: see layoutenv.data.to_parquet");
  }
  if (ending == ".gz" || ending == ".zst" || ending == ".xlsx") {
    return BadRequest("an export is plain text, not {}; pipe it on to convert or compress it",
                      ending);
  }
  if (ending == ".tsv" || ending == ".xls") {
    return BadRequest("an export is JSON Lines or CSV, not {}; end its name in .jsonl or .csv",
                      ending);
  }
  if (!options.format) options.format = ending == ".csv" ? "csv" : "jsonl";

  analysis::TableExport& table = options.table;
  analysis::ChatExport& chat = options.chat;
  const bool is_chat = options.format == "chat";
  const bool by_episode = table.rows == analysis::ExportRows::kEpisodes;
  if (is_chat && (by_episode || table.observations || table.notes)) {
    return BadRequest("--rows, --observations and --notes are for jsonl and csv, not for chat");
  }
  const analysis::ChatExport usual;
  if (!is_chat && (chat.prompts != usual.prompts || chat.shape != usual.shape || chat.reasoning ||
                   chat.no_feedback || chat.images)) {
    return BadRequest(
        "--prompts, --shape, --reasoning, --no-feedback and --images need --format chat");
  }
  if (by_episode && (options.copied == "skip" || options.invalid == "skip")) {
    return BadRequest("an episode's row has all of its steps; skip some with --rows steps");
  }

  const auto keeps = [&](const auto& choice) { return choice ? choice == "keep" : !is_chat; };
  table.steps = chat.steps = {keeps(options.copied), keeps(options.invalid)};
  options.test_split = keeps(options.test_split) ? "keep" : "skip";
  table.csv = options.format == "csv";
  if (options.output && !chat.images) {
    chat.images = std::filesystem::path(*options.output).replace_extension() += "-images";
  }
  return options;
}

Result<> Run(const Options& given) {
  const Options options = FromFlags(Settle(given));
  const auto archive = LE_TRY(options.selection.Open());
  LE_TRY(CheckAnyMatches(*archive, options.selection));
  WriteAsPrivatelyAs(options.selection.store);
  Outputs outputs(SelectionOrigin("export", options.selection));
  ExportOutput output = LE_TRY(ExportOutput::Open(outputs, options.output, NamedBy::kUser));
  // Pictures are named by their content, so they replace nothing.
  if (options.chat.images) LE_TRY(CheckOutsideStores(*options.chat.images / "picture"));

  std::int64_t episodes = 0;
  std::int64_t rows = 0;
  std::int64_t held_out = 0;
  const analysis::LineSink write_row = [&](std::string_view line) {
    ++rows;
    return output.Write(line);
  };
  const auto add = [&](const store::Summary& summary, const Recording& recording) -> Result<> {
    if (options.test_split == "skip" && summary.split == Split::kTest) {
      ++held_out;
      return {};
    }
    ++episodes;
    store::ShardReader& shard = *LE_TRY(archive->reader().Shard(summary.shard));
    Result<> added = options.format == "chat" ? options.chat.Add(recording, shard, write_row)
                                              : options.table.Add(recording, write_row);
    if (added || added.error().code != ErrorCode::kInternal) return added;
    archive->NoteUnreadable(summary, std::move(added.error()));
    return {};
  };
  const auto write_all = [&]() -> Result<> {
    LE_TRY(options.table.Begin([&](std::string_view line) { return output.Write(line); }));
    LE_TRY(archive->ForEachRecording(options.selection.ToFilter(), add,
                                     options.limit.value_or(INT64_MAX)));
    return rows > 0 ? output.Finish() : CheckNotInterrupted();
  };
  if (Result<> written = write_all(); !written) return output.reader_left() ? Result<>() : written;

  if (held_out > 0) {
    log::Warning(
        "left out {} of the test split, on which a model would be graded; play with --split train, "
        "or give --test-split keep",
        Counted(held_out, "episode"));
  }
  if (rows == 0) {
    // A pipe's reader has all that could be read. A file was not written, which is a failure.
    LE_TRY(options.output ? archive->CheckWhole() : ExitIfPartial(archive->CheckWhole()));
    return Fail(ErrorCode::kNotFound, "no step matches in the {} selected",
                Counted(episodes + held_out, "episode"));
  }
  if (options.output) {
    fmt::print(stderr, "{}: {} from {}\n", Printable(options.output->string()),
               Counted(rows, "row"), Counted(episodes, "episode"));
  }
  return ExitIfPartial(archive->CheckWhole());
}

}  // namespace
}  // namespace export_command

void DeclareExport(Command program) {
  const Command command = program.Add("export", "Write stored episodes as tables or as chats");
  auto& options = command.Runs(export_command::Run);
  command.Value("--format", options.format, "By default csv for a .csv file, and otherwise jsonl")
      .OneOf({"jsonl", "csv", "chat"});
  command.Value("-o,--output", options.output, "A file (default: standard output)");
  options.selection.Declare(command);
  command.Value("--limit", options.limit, "Only the oldest episodes, this many").Range(1, 1e15);
  command
      .Value("--copied", options.copied,
             "Steps that a fork has from its parent (default: keep, but skip for chat)")
      .OneOf({"keep", "skip"});
  command.Value("--invalid", options.invalid, "Invalid actions (default: keep, but skip for chat)")
      .OneOf({"keep", "skip"});
  command
      .Value("--test-split", options.test_split,
             "Episodes of the test split (default: keep, but skip for chat)")
      .OneOf({"keep", "skip"});

  command.Value("--rows", options.table.rows, "jsonl, csv: what a row is");
  command.Flag("--observations", options.table.observations, "jsonl, csv: add what the agent saw");
  command.Flag("--notes", options.table.notes, "jsonl, csv: add the steps' notes");

  command.Value("--prompts", options.chat.prompts,
                "chat: a note's prompt and reply where it has them, or always layoutenv-agent's "
                "prompt and the bare action");
  command.Value("--shape", options.chat.shape, "chat: TRL's form of the rows");
  command.Flag("--reasoning", options.chat.reasoning,
               "chat: begin a reply with its stored reasoning, in <think> tags");
  command.Flag("--no-feedback", options.chat.no_feedback,
               "chat: leave the server's hints out of layoutenv-agent's prompt");
  command.Value("--images", options.chat.images,
                "chat: the folder for pictures (default: NAME-images beside the output)");
}

}  // namespace layoutenv::cli
