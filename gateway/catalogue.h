// Builds the JSON documents in which the gateway describes itself: its API, schemas, metadata and
// tasks.
#pragma once

#include <string>
#include <string_view>

#include "common/codec/value.h"

namespace layoutenv::gateway {

// schema/openapi.json.
std::string_view OpenApiJson();

// The JSON Schemas `action`, `observation` and `state` from that file.
std::string SchemasJson();

std::string MetadataJson();

// Each takes the broker's reply to `info`.
Result<std::string> TasksJson(const codec::Value& info);
Result<std::string> ManifestJson(const codec::Value& info);

}  // namespace layoutenv::gateway
