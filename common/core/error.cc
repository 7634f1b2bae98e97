#include "common/core/error.h"

#include <cstdlib>
#include <system_error>

#include "common/core/log.h"

namespace layoutenv {

Error Error::Within(std::string_view outer) && {
  const bool needs_dot = !outer.empty() && !field.empty() && field.front() != '[';
  field = fmt::format("{}{}{}", outer, needs_dot ? "." : "", field);
  return std::move(*this);
}

Error Error::About(std::string_view subject) && {
  return {code, fmt::format("{}: {}", subject, Text()), {}, step};
}

std::string Error::Text() const {
  return field.empty() ? message : fmt::format("{}: {}", field, message);
}

Failure FormatFailure(ErrorCode code, std::string_view field, fmt::string_view format,
                      fmt::format_args args) {
  return Failure(Error{code, fmt::vformat(format, args), std::string(field)});
}

Failure PassOn(Error&& error) noexcept { return Failure(std::move(error)); }

std::string SystemMessage(int error_number) {
  return std::generic_category().message(error_number);
}

void InvariantBroken(const char* condition, const char* file, int line) {
  log::Fatal(fmt::format("{}:{}: broken invariant: {}", file, line, condition));
  std::abort();
}

}  // namespace layoutenv
