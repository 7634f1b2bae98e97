#include "common/store/store.h"

#include <chrono>

#include "common/store/postgres/database.h"
#include "common/store/postgres/url.h"
#include "common/store/sqlite/folder.h"

namespace layoutenv::store {
namespace {

// A mistyped URL, or libpq's other syntax, must not become a folder with a password in its name.
bool LooksLikeDatabase(std::string_view location) {
  return location.starts_with("postgresql:") || location.starts_with("postgres:") ||
         location.find("password=") != std::string_view::npos ||
         location.find("dbname=") != std::string_view::npos;
}

Result<> CheckLocation(const std::string& location) {
  if (location.empty()) return BadRequest("the store's location is empty; name a folder");
  // The rest of a URL may hold a password, so it is not quoted.
  const std::size_t scheme = location.find("://");
  if (scheme != std::string::npos) {
    return BadRequest("a store is a folder or a postgresql:// URL, not a {} URL",
                      Quote(location.substr(0, scheme)));
  }
  if (!LooksLikeDatabase(location)) return {};
  return BadRequest("a store in PostgreSQL is named by a URL that starts with postgresql://");
}

}  // namespace

std::int64_t Now() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

bool IsDatabaseUrl(std::string_view location) { return postgres::IsUrl(location); }

std::string Describe(const std::string& location) {
  if (IsDatabaseUrl(location)) return postgres::DescribeUrl(location);
  return CheckLocation(location) ? Printable(location) : "the store";
}

Result<std::unique_ptr<Store>> Store::Open(const std::string& location) {
  if (IsDatabaseUrl(location)) return postgres::OpenDatabase(location, std::nullopt);
  LE_TRY(CheckLocation(location));
  return sqlite::OpenFolder(location);
}

Result<std::unique_ptr<Store>> Store::OpenOrCreate(const std::string& location, int shards) {
  if (IsDatabaseUrl(location)) return postgres::OpenDatabase(location, shards);
  LE_TRY(CheckLocation(location));
  LE_TRY(sqlite::CreateFolder(location, shards));
  return sqlite::OpenFolder(location);
}

bool ShardReader::IsDeleted(const Summary& listed) {
  const Result<std::optional<Head>> head = Find(listed.episode_id);
  return head && (!*head || (*head)->episode != listed.head.episode);
}

Result<Recording> ShardReader::ReadRecording(const Head& head, MediaDecoder& decoder) {
  Episode episode = LE_TRY(ReadEpisode(head));
  const MediaHash saliency = episode.setup.saliency;
  return Recording::Of(std::move(episode), LE_TRY(ReadSteps(head)), decoder,
                       [&] { return ReadMedia(saliency); });
}

}  // namespace layoutenv::store
