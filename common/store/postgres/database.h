// A store that is a schema in a PostgreSQL database.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/store/migrations.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

// With `shards`, creates the store if there is none. Without `migrations`, they are the program's.
Result<std::unique_ptr<Store>> OpenDatabase(const std::string& url, std::optional<int> shards,
                                            Migrations migrations = {});

}  // namespace layoutenv::store::postgres
