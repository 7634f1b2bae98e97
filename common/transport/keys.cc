#include "common/transport/keys.h"

#include <zmq.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "common/core/files.h"
#include "common/core/text.h"

namespace layoutenv::transport {
namespace {

constexpr std::size_t kKeyLength = 40;
constexpr std::size_t kMaxCertificateBytes = std::size_t{4} << 20U;
using KeyBuffer = std::array<char, kKeyLength + 1>;

bool IsKey(const std::string& text) {
  std::array<std::uint8_t, 32> bytes{};
  const auto is_visible = [](char c) { return c > ' ' && c < '\x7F'; };
  return text.size() == kKeyLength && std::ranges::all_of(text, is_visible) &&
         zmq_z85_decode(bytes.data(), text.c_str()) != nullptr;
}

std::string_view Stripped(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// A value may be quoted, and followed by a comment.
std::string_view Unquoted(std::string_view value) {
  if (!value.starts_with('"') && !value.starts_with('\'')) return value.substr(0, value.find(' '));
  return value.substr(1, value.find(value.front(), 1) - 1);
}

// The keys of a file, by the name of their field.
class Certificate {
 public:
  static Result<Certificate> Read(const std::filesystem::path& path) {
    Result<std::string> text = ReadFile(path, kMaxCertificateBytes);
    const std::string& name = path.native();
    const bool may_be_secret = (IsKey(name) && name.find(".key") == std::string::npos) ||
                               name.find('\n') != std::string::npos;
    if (!text && may_be_secret) {
      return BadRequest("cannot read a key's file; give the file's path, not its content");
    }
    return Certificate(Printable(name), LE_TRY(std::move(text)));
  }

  Result<std::vector<std::string>> All(std::string_view field) const {
    std::vector<std::string> keys;
    std::string_view rest = text_;
    for (int number = 1; !rest.empty(); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos || Stripped(line.substr(0, equals)) != field) continue;
      if (!IsKey(keys.emplace_back(Unquoted(Stripped(line.substr(equals + 1)))))) {
        return BadRequest("{}, line {}: {} must be {} characters of Z85", name_, number, field,
                          kKeyLength);
      }
    }
    return keys;
  }

  Result<std::string> One(std::string_view field, std::string_view advice) const {
    std::vector<std::string> keys = LE_TRY(All(field));
    if (keys.empty()) return Lacks(field, advice);
    if (keys.size() > 1) return BadRequest("{} has more than one {}", name_, field);
    return std::move(keys.front());
  }

  Failure Lacks(std::string_view field, std::string_view advice) const {
    if (text_.find('\0') != std::string::npos) advice = "it must be text in ASCII or UTF-8";
    return BadRequest("{} has no {}; {}", name_, field, advice);
  }

  Result<KeyPair> Pair() const {
    std::string secret = LE_TRY(One("secret-key", "give a .key_secret file of `layoutenv keygen`"));
    KeyBuffer derived{};
    LE_CHECK(zmq_curve_public(derived.data(), secret.c_str()) == 0);
    for (const std::string& stated : LE_TRY(All("public-key"))) {
      if (stated != derived.data()) {
        return BadRequest("{}: its public-key does not belong to its secret-key", name_);
      }
    }
    return KeyPair{derived.data(), std::move(secret)};
  }

 private:
  Certificate(std::string name, std::string text)
      : name_(std::move(name)), text_(std::move(text)) {}

  std::string name_;
  std::string text_;
};

constexpr std::string_view kGivePublicFile = "give a .key file of `layoutenv keygen`";

}  // namespace

KeyPair DrawKeyPair() {
  KeyBuffer public_key{};
  KeyBuffer secret_key{};
  LE_CHECK(zmq_curve_keypair(public_key.data(), secret_key.data()) == 0);
  return {public_key.data(), secret_key.data()};
}

std::string PublicCertificate(std::string_view public_key) {
  return fmt::format(
      "# ZeroMQ CURVE public certificate\nmetadata\ncurve\n    public-key = \"{}\"\n", public_key);
}

std::string SecretCertificate(const KeyPair& pair, std::string_view broker_key) {
  return fmt::format(
      "# ZeroMQ CURVE secret certificate. Let only its owner read it.\nmetadata\n{}"
      "curve\n    public-key = \"{}\"\n    secret-key = \"{}\"\n",
      broker_key.empty() ? "" : fmt::format("    broker-key = \"{}\"\n", broker_key),
      pair.public_key, pair.secret_key);
}

Result<std::string> ReadPublicKey(const std::filesystem::path& certificate) {
  return LE_TRY(Certificate::Read(certificate)).One("public-key", kGivePublicFile);
}

Result<KeyPair> ReadKeyPair(const std::filesystem::path& secret_certificate) {
  return LE_TRY(Certificate::Read(secret_certificate)).Pair();
}

Result<std::optional<ClientKeys>> ReadClientKeys(const std::filesystem::path& secret_certificate,
                                                 const std::filesystem::path& broker_certificate) {
  if (secret_certificate.empty()) {
    if (broker_certificate.empty()) return std::nullopt;
    return BadRequest("the broker's key is given without one's own; set LAYOUTENV_KEY or --key");
  }
  const Certificate certificate = LE_TRY(Certificate::Read(secret_certificate));
  KeyPair own = LE_TRY(certificate.Pair());
  std::string broker_key = LE_TRY(
      broker_certificate.empty()
          ? certificate.One("broker-key", "name broker.key in LAYOUTENV_BROKER_KEY or --broker-key")
          : ReadPublicKey(broker_certificate));
  return ClientKeys{std::move(own), std::move(broker_key)};
}

Result<std::optional<ClientKeys>> ClientKeysFromEnvironment() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we never set any.
    return value != nullptr ? value : "";
  };
  return ReadClientKeys(variable("LAYOUTENV_KEY"), variable("LAYOUTENV_BROKER_KEY"));
}

Result<AllowList> ReadAllowList(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
      const bool hidden = entry.path().filename().native().starts_with('.');
      if (entry.path().extension() == ".key" && !hidden) files.push_back(entry.path());
    }
    if (files.empty()) {
      return BadRequest("{}: {}", Printable(path.native()),
                        error ? error.message() : "the folder has no .key file");
    }
  } else {
    files.push_back(path);
  }
  AllowList allowed;
  for (const std::filesystem::path& file : files) {
    const Certificate certificate = LE_TRY(Certificate::Read(file));
    const std::vector<std::string> keys = LE_TRY(certificate.All("public-key"));
    if (keys.empty()) return certificate.Lacks("public-key", kGivePublicFile);
    allowed.insert(keys.begin(), keys.end());
  }
  return allowed;
}

}  // namespace layoutenv::transport
