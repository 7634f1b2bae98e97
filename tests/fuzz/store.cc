// The input is a script of damage to a store of one shard, which is then read in every way. Each
// part is one of the three edits below, or else the bytes of a setup. Listing, `verify` and a fleet
// must survive the damage, and what verifies must be served.
#include <algorithm>
#include <fstream>

#include "analysis/model_note.h"
#include "analysis/verify.h"
#include "common/codec/json.h"
#include "common/store/sqlite/files.h"
#include "common/store/sqlite/manifest.h"
#include "tests/fuzz/fleet.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/targets.h"

namespace layoutenv::fuzz {

// Without values, it deletes the row.
struct RowEdit {
  std::string table;
  int row = 1;
  std::map<std::string, codec::Packed> set;

  static void Fields(auto& self, auto& field) {
    field.Required("table", self.table);
    field("row", self.row);
    field("set", self.set);
  }
};

// Of "shard", or else of the manifest. A value that is not binary data is written as JSON.
struct FileEdit {
  std::string file;
  std::uint16_t at = 0;
  codec::Packed to;
  bool cut = false;

  static void Fields(auto& self, auto& field) {
    field.Required("file", self.file);
    field("at", self.at);
    field("to", self.to);
    field("cut", self.cut);
  }
};

// Adds an episode with the steps of "a", other values, and the right checksum for those.
struct EpisodeEdit {
  Episode episode;
  codec::Packed setup;

  static void Fields(auto& self, auto& field) {
    field.Required("setup", self.setup);
    field("task", self.episode.task);
    field("threshold", self.episode.threshold);
    field("weights", self.episode.rules.weights);
    field("mode", self.episode.mode);
    field("noise", self.episode.noise.scale);
    field("max_steps", self.episode.max_steps);
    field("fork_step", self.episode.fork_step);
    field("initial_quality", self.episode.initial_quality);
    field("created_at", self.episode.created_at);
  }
};

namespace {

using store::sqlite::Database;

Result<> SetColumn(Database& database, const std::string& sql, const codec::Value& value) {
  if (value.type == msgpack::type::FLOAT64) return database.Execute(sql.c_str(), value.via.f64);
  if (codec::IsText(value)) return database.Execute(sql.c_str(), codec::Text(value));
  if (const auto integer = codec::Decode<std::optional<std::int64_t>>(value)) {
    return database.Execute(sql.c_str(), *integer);
  }
  if (const auto bytes = codec::Decode<codec::Bytes>(value)) {
    return database.Execute(sql.c_str(), store::sqlite::Blob{bytes->data});
  }
  return database.Execute(sql.c_str(), LE_TRY(codec::ValueToJson(value)));
}

Result<> Apply(const RowEdit& edit, const std::filesystem::path& folder) {
  const auto is_name = [](const std::string& name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
  };
  if (!is_name(edit.table)) return BadRequest("no table's name");
  std::deque<std::string> statements;  // The database knows them by their addresses.
  Database database =
      LE_TRY(Database::Open(store::sqlite::ShardPath(folder, 0), Database::Access::kWrite));
  if (edit.set.empty()) {
    return database.Script(fmt::format("DELETE FROM {} WHERE rowid = {}", edit.table, edit.row));
  }
  codec::Parser parser;
  bool changed = false;
  for (const auto& [column, value] : edit.set) {
    if (!is_name(column)) continue;
    statements.push_back(
        fmt::format("UPDATE {} SET {} = ? WHERE rowid = {}", edit.table, column, edit.row));
    changed |= SetColumn(database, statements.back(), Demand(parser.Parse(value.data))).has_value();
  }
  return changed ? Result<>() : BadRequest("no column takes its value");
}

Result<> Apply(const FileEdit& edit, const std::filesystem::path& folder) {
  const std::filesystem::path file = edit.file == "shard" ? store::sqlite::ShardPath(folder, 0)
                                                          : folder / store::sqlite::kManifestName;
  const auto binary = codec::Unpack<codec::Bytes>(edit.to.data);
  const std::string patch = binary ? binary->data : codec::ToJson(edit.to);
  std::string bytes = LE_TRY(ReadFile(file));
  bytes.replace(std::min<std::size_t>(edit.at, bytes.size()),
                edit.cut ? bytes.size() : patch.size(), patch);
  std::ofstream(file) << bytes;
  return {};
}

Result<> Apply(EpisodeEdit edit, const std::filesystem::path& folder) {
  EpisodeSetup& setup = edit.episode.setup;
  setup = LE_TRY(store::UnpackSetup(edit.setup.data));
  const std::string packed = store::PackSetup(setup);
  const EpisodeSetup again = Demand(store::UnpackSetup(packed));
  LE_CHECK(again.start == setup.start && again.design == setup.design);
  LE_CHECK(store::PackSetup(again) == packed);

  const auto store = LE_TRY(store::Store::Open(folder));
  const auto writer = LE_TRY(store->OpenWriter(0, store::Durability::kNormal));
  const store::Head original = LE_TRY(writer->reader().Find("a")).value_or(store::Head());
  const std::vector<StepRecord> steps = LE_TRY(writer->reader().ReadSteps(original));
  edit.episode.id = "a:added";
  store::Head head = LE_TRY(writer->AddEpisode(edit.episode));
  for (const StepRecord& step : steps) LE_TRY(writer->AddStep(head, step));
  return writer->Commit();
}

// Empty for a part that cannot change anything.
std::function<Result<>(const std::filesystem::path&)> ReadEdit(const std::string& part) {
  const auto bind = [](const auto& edit) {
    return [edit](const std::filesystem::path& folder) { return Apply(edit, folder); };
  };
  if (const auto edit = codec::Unpack<RowEdit>(part)) return bind(*edit);
  if (const auto edit = codec::Unpack<FileEdit>(part)) return bind(*edit);
  const auto edit =
      codec::Unpack<EpisodeEdit>(part).value_or(EpisodeEdit{{.max_steps = 9}, {part}});
  if (store::UnpackSetup(edit.setup.data)) return bind(edit);
  return {};
}

// Gives the id of the episode that is most likely to be damaged.
std::string ReadOffline(const store::Store& store) {
  std::string newest = "a";
  store::StoreReader reader(store, [](const Error& error) { CheckMessage(error.Text()); });
  Demand(reader.ForEach({}, [&](const store::Summary& summary) {
    if (summary.episode_id != "b") newest = summary.episode_id;
    const auto steps = Demand(reader.Shard(summary.shard))->ReadSteps(summary.head);
    for (const StepRecord& step : steps.value_or(std::vector<StepRecord>()))
      analysis::ModelNote::Of(step);
    return Result<>();
  }));
  return newest;
}

}  // namespace

bool Store(std::string_view input) {
  const std::filesystem::path* folder = nullptr;
  bool changed = false;
  for (const std::string_view part : Parts(input)) {
    const auto edit = ReadEdit(ToMessagePack(part));
    if (edit && folder == nullptr) folder = &RestoreStore(1);
    changed |= edit && edit(*folder);
  }
  if (!changed) return false;
  Result<std::unique_ptr<store::Store>> store = store::Store::Open(*folder);
  if (!store) {
    CheckMessage(store.error().Text());
    return false;
  }
  const analysis::Verdict verdict = analysis::Verify(**store);
  for (const analysis::Mismatch& mismatch : verdict.mismatches) CheckMessage(mismatch.problem);
  const std::string id = codec::ToJson(ReadOffline(**store));

  Fleet fleet(std::move(*store));
  fleet.Send(ToMessagePack(R"({"op": "episodes"})"));
  fleet.Send(ToMessagePack(R"({"op": "episodes", "done": false, "order": "newest"})"));
  for (const char* request :
       {R"("trajectory")", R"("snapshot")", R"("state", "step": 1)", R"("fork")",
        R"("step", "step": 2, "action": 30)", R"("step", "step": 3, "action": 0)", R"("grade")"}) {
    fleet.Send(ToMessagePack(fmt::format(R"({{"episode_id": {}, "op": {}}})", id, request)));
  }
  for (const std::string& reply : fleet.Settle()) {
    // What verifies can be served.
    const Result<> status = CheckReply(reply);
    if (!status && verdict.ok) {
      Demand(status.error().code != ErrorCode::kInternal, status.error().message);
    }
  }
  return true;
}

}  // namespace layoutenv::fuzz
