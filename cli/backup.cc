#include "cli/backup.h"

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/progress.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "cli/store_files.h"

namespace layoutenv::cli {

Result<store::sqlite::Backup> BackUpWithProgress(analysis::Archive& archive,
                                                 const store::Filter& filter,
                                                 const std::filesystem::path& folder) {
  std::int64_t total = 0;
  for (int shard = 0; shard < archive.reader().shard_count(); ++shard) {
    const Result<store::ShardReader*> reader = archive.reader().Shard(shard);
    if (reader) total += (*reader)->CountEpisodes().value_or(0);
  }
  ProgressBar bar("Copying");
  return store::sqlite::WriteBackup(
      archive.store(), filter, folder, [&](const Error& error) { archive.NoteDamage(error); },
      [&](std::int64_t done) { bar.Update(done, total); });
}

namespace {

struct BackupOptions : Selection {
  std::filesystem::path folder;
  bool json = false;
};

Result<> RunBackup(const BackupOptions& options) {
  WriteAsPrivatelyAs(options.store);
  const auto archive = LE_TRY(options.Open());
  if (store::IsDatabaseUrl(options.store)) {
    fmt::print(stderr,
               "This copies episodes into a folder. To back up the database itself, use "
               "`pg_dump --schema=layoutenv`.\n");
  }
  const store::sqlite::Backup backup =
      LE_TRY(BackUpWithProgress(*archive, options.ToFilter(), options.folder));
  if (options.json) {
    PrintJson(backup);
  } else {
    fmt::print("Copied {} to {} ({:.1f} MB){}.\n", EpisodesAndSteps(backup),
               Printable(options.folder.string()), static_cast<double>(backup.bytes) / 1e6,
               backup.whole ? "" : ", and marked it incomplete");
  }
  return ExitIfPartial(archive->CheckWhole());
}

}  // namespace

void DeclareBackup(Command program) {
  const Command command = program.Add("backup", "Copy a store, even one in use, to a new folder");
  BackupOptions& options = command.Runs(RunBackup);
  command.Value("FOLDER", options.folder, "The copy, which is a store like any other").Required();
  options.Declare(command);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
