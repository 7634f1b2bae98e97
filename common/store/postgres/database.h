// Opens a Store that keeps its episodes in the schema `layoutenv` of a PostgreSQL database.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/store/migrations.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

// Given `shards`, it creates the store if there is none. `migrations` default to the current ones.
Result<std::unique_ptr<Store>> OpenDatabase(const std::string& url, std::optional<int> shards,
                                            Migrations migrations = {});

}  // namespace layoutenv::store::postgres
