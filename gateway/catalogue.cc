#include "gateway/catalogue.h"

#include <algorithm>

#include "common/codec/json.h"
#include "common/core/version.h"
#include "common/wire/replies.h"
#include "gateway/replies.h"

namespace layoutenv::gateway {
namespace {

constexpr std::string_view kOpenApi =
#include "openapi.inc"
    ;

struct Metadata {
  std::string_view name = "layoutenv";
  std::string_view description =
      "Tidy a perturbed poster or screen layout by moving, resizing and aligning its elements.";
  std::string_view version = Version();

  LE_FIELDS(name, description, version);
};

struct ListedTask : wire::TaskInfo {
  std::string id;

  static void Fields(auto& self, auto& field) {
    field("id", self.id);
    wire::TaskInfo::Fields(self, field);
  }
};

struct TaskList {
  std::vector<ListedTask> tasks;

  LE_FIELDS(tasks);
};

// openenv.yaml, with the tasks that this fleet serves.
struct Manifest {
  Metadata metadata;
  TaskList list;
  std::string default_rules;

  static void Fields(auto& self, auto& field) {
    field("spec_version", 1);
    Metadata::Fields(self.metadata, field);
    field("type", std::string_view("space"));
    field("runtime", std::string_view("docker"));
    field("port", 8000);
    field("default_rules", self.default_rules);
    TaskList::Fields(self.list, field);
  }
};

struct ServedTasks {
  std::map<std::string, wire::TaskInfo> tasks;
  std::string default_rules;

  LE_FIELDS(tasks, default_rules);
};

Result<Manifest> ReadManifest(const codec::Value& info) {
  const ServedTasks served = LE_TRY(codec::Decode<ServedTasks>(info));
  if (served.tasks.empty()) return Fail(ErrorCode::kUnavailable, "no worker has joined the broker");
  Manifest manifest{.default_rules = served.default_rules};
  std::vector<ListedTask>& tasks = manifest.list.tasks;
  for (const auto& [id, task] : served.tasks) {
    tasks.push_back({task, id});
  }
  std::ranges::sort(tasks, {}, [](const ListedTask& task) {
    return std::ranges::find(kTasks, task.id, &Task::name);
  });
  return manifest;
}

}  // namespace

std::string_view OpenApiJson() { return kOpenApi; }

std::string SchemasJson() {
  codec::JsonParser parser;
  const codec::Value description = parser.Parse(kOpenApi, {}).value();
  const codec::Value& all = *codec::Find(*codec::Find(description, "components"), "schemas");
  MapView schemas;
  schemas.AddFrom("action", all, "LayoutAction");
  schemas.AddFrom("observation", all, "LayoutObservation");
  schemas.AddFrom("state", all, "LayoutState");
  return codec::ValueToJson(schemas.value()).value();
}

std::string MetadataJson() { return codec::ToJson(Metadata()); }

Result<std::string> TasksJson(const codec::Value& info) {
  return codec::ToJson(LE_TRY(ReadManifest(info)).list);
}

Result<std::string> ManifestJson(const codec::Value& info) {
  return codec::ToJson(LE_TRY(ReadManifest(info)));
}

}  // namespace layoutenv::gateway
