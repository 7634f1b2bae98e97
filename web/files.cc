#include "web/files.h"

#include <algorithm>
#include <array>

namespace layoutenv::web {

using gateway::HttpRequest;
using gateway::HttpResponse;

namespace {

struct BuiltInFile {
  std::string_view name;
  std::string_view content;
};

constexpr auto kBuiltInFiles = std::to_array<BuiltInFile>({
#include "web_files.inc"
});

// There is no `frame-ancestors`, since a Hugging Face Space shows the page in a frame.
constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

std::string_view ContentTypeOf(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

std::optional<HttpResponse> PageFile(const HttpRequest& request) {
  if (request.method != "GET" && request.method != "HEAD") return std::nullopt;
  std::string_view path = request.path();
  const bool from_browser = request.accept.find("text/html") != std::string_view::npos;
  if (path == "/web" || (path == "/" && from_browser)) {
    // Relative, as is every address in the page, so that a proxy may add a prefix.
    return HttpResponse{307, "", "text/plain", {{"Location", "web/"}}};
  }
  constexpr std::string_view kFolder = "/web/";
  if (!path.starts_with(kFolder)) return std::nullopt;
  path.remove_prefix(kFolder.size());
  const auto* file =
      std::ranges::find(kBuiltInFiles, path.empty() ? "index.html" : path, &BuiltInFile::name);
  if (file == kBuiltInFiles.end()) return std::nullopt;
  return HttpResponse{200,
                      std::string(file->content),
                      ContentTypeOf(file->name),
                      {{"Content-Security-Policy", std::string(kContentPolicy)}}};
}

}  // namespace layoutenv::web
