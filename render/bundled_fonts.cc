#include "render/bundled_fonts.h"

#include <dlfcn.h>
#include <fontconfig/fontconfig.h>

#include <filesystem>
#include <mutex>
#include <set>

namespace layoutenv::image {
namespace {

const FcChar8* FontconfigName(const std::filesystem::path& path) {
  return reinterpret_cast<const FcChar8*>(path.c_str());
}

void LoadBundledFonts() {
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(&FcInit), &library) == 0) return;
  // tools/wheel/bundle.py fills this folder.
  const auto folder = std::filesystem::path(library.dli_fname).replace_filename("layoutenv-fonts");
  std::error_code absent;
  // In order, since the first of two equally good fonts wins.
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, absent),
                                              {});
  if (files.empty()) return;

  FcConfig* config = FcConfigCreate();
  FcConfigSetRescanInterval(config, 0);
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".conf") {
      FcConfigParseAndLoad(config, FontconfigName(file), FcTrue);
    } else {
      // Unlike a folder, a single file needs no cache, so nothing is written anywhere.
      FcConfigAppFontAddFile(config, FontconfigName(file));
    }
  }
  FcConfigSetCurrent(config);
  FcConfigDestroy(config);
}

}  // namespace

void UseBundledFonts() {
  static std::once_flag loaded;
  std::call_once(loaded, LoadBundledFonts);
}

}  // namespace layoutenv::image
