#include "gateway/http.h"

#include <charconv>
#include <map>

#include "common/codec/json.h"

namespace layoutenv::gateway {
namespace {

// A `%` that begins no escape stands for itself.
std::string DecodePercents(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

std::vector<std::string_view> QueryPairs(const HttpRequest& request) {
  std::vector<std::string_view> pairs;
  for (std::string_view rest = request.target.substr(request.path().size()); !rest.empty();) {
    pairs.push_back(rest.substr(1, rest.find('&', 1) - 1));
    rest.remove_prefix(1 + pairs.back().size());
  }
  return pairs;
}

int StatusOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::kBadRequest:
      return 422;
    case ErrorCode::kTooLarge:
      return 413;
    case ErrorCode::kNotFound:
      return 404;
    case ErrorCode::kConflict:
    case ErrorCode::kEpisodeDone:
    case ErrorCode::kOutOfOrder:
      return 409;
    case ErrorCode::kForbidden:
      return 403;
    case ErrorCode::kOverloaded:
    case ErrorCode::kUnavailable:
      return 503;
    case ErrorCode::kInternal:
      break;
  }
  return 500;
}

}  // namespace

std::optional<std::string> HttpRequest::Parameter(std::string_view name) const {
  for (const std::string_view pair : QueryPairs(*this)) {
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return DecodePercents(pair.substr(name.size() + 1));
    }
  }
  return std::nullopt;
}

std::vector<std::string> HttpRequest::ParameterNames() const {
  std::vector<std::string> names;
  for (const std::string_view pair : QueryPairs(*this)) {
    names.push_back(DecodePercents(pair.substr(0, pair.find('='))));
  }
  return names;
}

HttpResponse Refusal(const Error& error, std::optional<int> status) {
  const std::map<std::string, std::string> body = {{"code", std::string(Name(error.code))},
                                                   {"detail", error.Text()}};
  HttpResponse response{status.value_or(StatusOf(error.code)), codec::ToJson(body)};
  if (response.status == 503) response.headers.emplace_back("Retry-After", "1");
  return response;
}

HttpResponse ToResponse(Result<std::string> json) {
  return json ? HttpResponse{200, std::move(*json)} : Refusal(json.error());
}

}  // namespace layoutenv::gateway
