// Creates CURVE keys, and reads and writes them in ZeroMQ's certificate format. No error from these
// functions quotes a secret key.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::transport {

// Every key is 40 characters of Z85.
struct KeyPair {
  std::string public_key;
  std::string secret_key;
};

// What an agent or a worker needs to reach a broker that has keys.
struct ClientKeys {
  KeyPair own;
  std::string broker_key;
};

using AllowList = std::set<std::string, std::less<>>;

KeyPair DrawKeyPair();

std::string PublicCertificate(std::string_view public_key);
// With the broker's key among its metadata, the file is all that an agent or a worker needs.
std::string SecretCertificate(const KeyPair& pair, std::string_view broker_key = {});

Result<std::string> ReadPublicKey(const std::filesystem::path& certificate);
Result<KeyPair> ReadKeyPair(const std::filesystem::path& secret_certificate);

// Returns no keys if both paths are empty. `broker_certificate` overrides the broker's key in the
// secret certificate.
Result<std::optional<ClientKeys>> ReadClientKeys(
    const std::filesystem::path& secret_certificate,
    const std::filesystem::path& broker_certificate = {});
// The same from LAYOUTENV_KEY and LAYOUTENV_BROKER_KEY.
Result<std::optional<ClientKeys>> ClientKeysFromEnvironment();

// From a file of one or more certificates, or from a folder's *.key files.
Result<AllowList> ReadAllowList(const std::filesystem::path& path);

}  // namespace layoutenv::transport
