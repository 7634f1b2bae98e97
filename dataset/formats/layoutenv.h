// Declares the parts of LayoutEnv's own format that layoutenv_reader.cc takes from other files.
#pragma once

#include "dataset/formats/format.h"

namespace layoutenv::formats {

// Needs a record whose fields have been read without an error.
OwnKeys ReadOwnKeys(const codec::Value& record);

// Writes a list for the ending .json, and JSON Lines for any other.
std::unique_ptr<LayoutWriter> MakeLayoutEnvWriter(std::string_view ending, LayoutWriter::Sink sink);

}  // namespace layoutenv::formats
