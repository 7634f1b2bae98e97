#include "gateway/token.h"

#include <sodium.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "common/core/files.h"
#include "common/core/hash.h"
#include "common/core/text.h"
#include "gateway/routes.h"

namespace layoutenv::gateway {
namespace {

constexpr std::size_t kShortestToken = 16;
constexpr std::size_t kLongestToken = 1024;

// Without the blanks and the byte order mark that editors put around it.
Result<std::string_view> CheckedToken(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  text = text.substr(0, text.find_last_not_of(kBlanks) + 1);
  const auto fits = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("-._~+/=").find(c) != std::string_view::npos;
  };
  if (text.size() < kShortestToken || text.size() > kLongestToken ||
      !std::ranges::all_of(text, fits)) {
    return BadRequest("a token is one line of {} to {} ASCII letters, digits and -._~+/=",
                      kShortestToken, kLongestToken);
  }
  return text;
}

bool NeedsNoToken(const HttpRequest& request) {
  // A browser's preflight never has credentials.
  if (request.method == "OPTIONS") return request.path() != kWebSocketPath;
  const bool reads = request.method == "GET" || request.method == "HEAD";
  return reads && request.path() == "/health";
}

std::string BasicPassword(std::string_view base64) {
  std::string pair(base64.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(pair.data()), pair.size(), base64.data(),
                        base64.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    return {};
  }
  pair.resize(size);
  return pair.substr(pair.find(':') + 1);
}

std::optional<std::string> OfferedToken(const HttpRequest& request) {
  std::string_view value = request.authorization;
  const std::string scheme = AsciiLower(value.substr(0, value.find(' ')));
  value.remove_prefix(std::min(value.find_first_not_of(' ', scheme.size()), value.size()));
  if (scheme == "bearer") return std::string(value);
  if (scheme == "basic") return BasicPassword(value);
  return request.path() == kWebSocketPath ? request.Parameter("access_token") : std::nullopt;
}

}  // namespace

Token::Token(std::string_view text) : hash_(ContentHash(text)) {}

Result<std::optional<Token>> Token::Read(const std::filesystem::path& file) {
  if (file.empty()) {
    const char* text = std::getenv("LAYOUTENV_TOKEN");  // NOLINT(concurrency-mt-unsafe): never set.
    if (text == nullptr || *text == '\0') return std::nullopt;
    return Token(LE_TRY_ABOUT("LAYOUTENV_TOKEN", CheckedToken(text)));
  }
  // If no such file exists, the argument may be the token itself, and must not be quoted.
  if (std::error_code error; !std::filesystem::exists(file, error)) {
    return BadField("--token-file", "{}", error ? error.message() : "there is no such file");
  }
  const std::string text = LE_TRY(ReadFile(file, 4 * kLongestToken));
  return Token(LE_TRY_ABOUT(Printable(file.native()), CheckedToken(text)));
}

std::optional<HttpResponse> Token::Challenge(const HttpRequest& request) const {
  if (NeedsNoToken(request)) return std::nullopt;
  const std::optional<std::string> offered = OfferedToken(request);
  if (offered && sodium_memcmp(Token(*offered).hash_.data(), hash_.data(), hash_.size()) == 0) {
    return std::nullopt;
  }
  HttpResponse response = Refusal(
      {ErrorCode::kForbidden,
       offered ? "the token is wrong" : "a token is needed: send `Authorization: Bearer TOKEN`"},
      401);
  response.headers.emplace_back("WWW-Authenticate",
                                offered ? R"(Bearer error="invalid_token")" : "Bearer");
  // The request's origin has been admitted, and its page must be able to see why it is refused.
  if (!request.origin.empty()) {
    response.headers.emplace_back("Access-Control-Allow-Origin", request.origin);
  }
  return response;
}

}  // namespace layoutenv::gateway
