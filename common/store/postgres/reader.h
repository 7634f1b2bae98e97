// Reads one shard of a store in PostgreSQL, where a Head's `last` is the episode's number of steps.
// A reader shares ownership of its Server, and only one thread at a time may use it.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/store/postgres/server.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

class Reader : public ShardReader {
 public:
  // Given `connection`, it uses only that connection, with kWorkerTimeout as the timeout.
  Reader(std::shared_ptr<Server> server, int shard, Server::SharedConnection connection = {})
      : server_(std::move(server)), shard_(shard), connection_(std::move(connection)) {}

  Result<std::optional<Head>> Find(std::string_view episode_id) override;
  Result<Episode> ReadEpisode(const Head& head) override;
  Result<std::vector<StepRecord>> ReadSteps(const Head& head) override;
  Result<std::string> ReadMedia(const MediaHash& hash) override;
  Result<std::vector<Summary>> List(const Filter& filter, std::int64_t after, int limit) override;
  Result<std::int64_t> CountEpisodes() override;
  Result<Omissions> Check() override;

  // Leaves out the ids that the shard does not have.
  Result<std::vector<std::pair<std::string, Head>>> FindAll(std::span<const std::string> ids);
  // Replaces the cached episodes with as many of these as fit a fixed budget, in two round trips.
  // Large or damaged ones are left for ReadEpisode and ReadSteps to read.
  Result<> Hold(std::span<const Head> heads);
  void DropHeld() { held_.clear(); }

 private:
  struct Held {
    std::optional<Episode> episode;
    std::vector<StepRecord> steps;
  };

  Result<Rows> Run(std::string sql, std::vector<Parameter> parameters);
  // Caches the episodes that follow this one in the last listing, as they are likely to come next.
  Result<> ReadAhead(const Head& head);

  std::shared_ptr<Server> server_;
  int shard_;
  Server::SharedConnection connection_;
  std::unordered_map<std::int64_t, Held> held_;  // By key.
  std::vector<Head> listed_;                     // Holds the heads from the last List.
};

}  // namespace layoutenv::store::postgres
