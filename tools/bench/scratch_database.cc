#include "tools/bench/scratch_database.h"

#include "common/core/log.h"
#include "common/core/random.h"
#include "common/store/postgres/connection.h"
#include "common/store/postgres/url.h"

namespace layoutenv::bench {
namespace {

namespace postgres = store::postgres;

Result<> RunOnServer(const std::string& url, const std::string& sql) {
  return LE_TRY(postgres::Connection::Open(url))->Script(sql);
}

}  // namespace

Result<std::unique_ptr<ScratchDatabase>> ScratchDatabase::Create(const std::string& server_url) {
  if (!postgres::IsUrl(server_url)) return BadRequest("--postgres takes a postgresql:// URL");
  LE_TRY(postgres::CheckUrl(server_url));
  const std::string name = "layoutenv_bench_" + DrawId();
  LE_TRY_ABOUT("cannot make a database to measure in",
               RunOnServer(server_url, "CREATE DATABASE " + name));
  auto database = std::make_unique<ScratchDatabase>();
  database->server_url_ = server_url;
  database->name_ = name;
  return database;
}

ScratchDatabase::~ScratchDatabase() {
  if (name_.empty()) return;
  const Result<> dropped = RunOnServer(server_url_, "DROP DATABASE " + name_);
  if (!dropped) log::Warning("drop the database {} yourself: {}", name_, dropped.error().Text());
}

// The last dbname overrides any other, and the URL's path.
std::string ScratchDatabase::url() const {
  const bool has_query = server_url_.find('?') != std::string::npos;
  const bool is_open = server_url_.ends_with('?') || server_url_.ends_with('&');
  const std::string_view joint = has_query ? "&" : "?";
  return fmt::format("{}{}dbname={}", server_url_, is_open ? "" : joint, name_);
}

}  // namespace layoutenv::bench
