// Creates a database on a user's PostgreSQL server, so that benchmarks leave their episodes alone.
#pragma once

#include <memory>
#include <string>

#include "common/core/error.h"

namespace layoutenv::bench {

// The object owns the database, and drops it on destruction.
class ScratchDatabase {
 public:
  // The URL names a database that exists, and a role that may create others.
  static Result<std::unique_ptr<ScratchDatabase>> Create(const std::string& server_url);
  ScratchDatabase() = default;
  ScratchDatabase(const ScratchDatabase&) = delete;
  ScratchDatabase& operator=(const ScratchDatabase&) = delete;
  ~ScratchDatabase();

  // It may hold a password.
  std::string url() const;

 private:
  std::string server_url_;
  std::string name_;
};

}  // namespace layoutenv::bench
