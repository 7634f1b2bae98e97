// Reads one shard of a store in PostgreSQL. A Head's `last` is the episode's number of steps.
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
  // Given a line, it reads through that alone, and with a worker's patience.
  Reader(std::shared_ptr<Server> server, int shard, Server::Line line = {})
      : server_(std::move(server)), shard_(shard), line_(std::move(line)) {}

  Result<std::optional<Head>> Find(std::string_view episode_id) override;
  Result<Episode> ReadEpisode(const Head& head) override;
  Result<std::vector<Step>> ReadSteps(const Head& head) override;
  Result<std::string> ReadMedia(const MediaHash& hash) override;
  Result<std::vector<Summary>> List(const Filter& filter, std::int64_t after, int limit) override;
  Result<std::int64_t> CountEpisodes() override;
  Result<Omissions> Check() override;

  // Leaves out the ids that the shard does not have.
  Result<std::vector<std::pair<std::string, Head>>> FindAll(std::span<const std::string> ids);
  // Reads as many of these as fit a fixed budget, in two round trips, in place of those held
  // before. What is large or damaged is left for ReadEpisode and ReadSteps to find.
  Result<> Hold(std::span<const Head> heads);
  void DropHeld() { held_.clear(); }

 private:
  struct Held {
    std::optional<Episode> episode;
    std::vector<Step> steps;
  };

  Result<Rows> Run(std::string sql, std::vector<Parameter> parameters);
  // Whoever reads listed episodes one after another will want those that follow.
  Result<> ReadAhead(const Head& head);

  std::shared_ptr<Server> server_;
  int shard_;
  Server::Line line_;
  std::unordered_map<std::int64_t, Held> held_;  // By key.
  std::vector<Head> listed_;                     // By the last List.
};

}  // namespace layoutenv::store::postgres
