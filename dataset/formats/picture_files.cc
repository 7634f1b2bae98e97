#include "dataset/formats/picture_files.h"

#include <algorithm>

namespace layoutenv::formats {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

// PKU PosterLayout ships these files for the rows train/0.png and 0.png:
//
//   train/inpainted_poster/0_mask.png          test/image_canvas/0.png
//   train/saliencymaps_basnet/0_mask.png       test/saliencymaps_basnet/0.png
//   train/saliencymaps_pfpn/0_mask_pred.png    test/saliencymaps_pfpn/0_pred.png
//
// The two parts use the same numbers for different posters.
class PictureFinder {
 public:
  PictureFinder(const fs::path& picture, const RecordSource& source)
      : picture_(picture),
        folder_(source.folder),
        is_pku_(source.format == "pku"),
        is_train_(is_pku_ && picture.parent_path().filename() == "train"),
        shipped_stem_(picture.stem().string() + (is_train_ ? "_mask" : "")) {}

  std::optional<fs::path> BackgroundBesideFile() const {
    Paths names = ShippedBackgrounds("");
    names.insert(names.end(), {picture_, "images" / picture_});
    return FirstFile(names);
  }

  fs::path BackgroundIn(const fs::path& folder) const {
    Paths names = ShippedBackgrounds(folder);
    if (is_train_) names.push_back(folder / ShippedName(""));
    names.insert(names.end(), {folder / picture_, folder / picture_.filename()});
    if (is_pku_) names.push_back(folder / picture_.stem().concat("_mask.png"));
    return FirstFile(names).value_or(folder / picture_);
  }

  // Where one of the two is there, so must be the other, unless its whole folder is absent.
  Paths ShippedMaps(const fs::path& root) const {
    for (const fs::path& part : Parts(root)) {
      Paths maps = {part / "saliencymaps_basnet" / ShippedName(""),
                    part / "saliencymaps_pfpn" / ShippedName("_pred")};
      if (!FirstFile(maps)) continue;
      std::erase_if(maps, [&](const fs::path& map) {
        std::error_code error;
        return !fs::is_directory(folder_ / map.parent_path(), error);
      });
      return maps;
    }
    return {};
  }

  // The folder may hold the backgrounds too, and none of them is a map.
  Paths MapsIn(const fs::path& folder, const std::optional<fs::path>& background) const {
    Paths maps = ShippedMaps(folder);
    if (!maps.empty()) return maps;
    const auto first_with = [&](std::initializer_list<const char*> endings) {
      Paths names;
      for (const char* ending : endings) {
        const fs::path name = folder / picture_.stem().concat(ending);
        if (!background || name != folder_ / *background) names.push_back(name);
      }
      return FirstFile(names);
    };
    if (const auto array = first_with({".npy"})) return {*array};
    const auto plain = is_train_ ? first_with({"_mask.png", ".png", ".jpg", ".jpeg"})
                                 : first_with({".png", ".jpg", ".jpeg", "_mask.png"});
    const auto predicted = is_train_ ? first_with({"_mask_pred.png", "_pred.png"})
                                     : first_with({"_pred.png", "_mask_pred.png"});
    if (plain) maps.push_back(*plain);
    if (predicted && (is_pku_ || !plain)) maps.push_back(*predicted);
    if (maps.empty()) maps.push_back(folder / picture_.stem().concat(".npy"));
    return maps;
  }

 private:
  std::string ShippedName(std::string_view suffix) const {
    return fmt::format("{}{}{}", shipped_stem_, suffix, picture_.extension().string());
  }

  // `root` is the whole dataset's folder, or that of one part.
  Paths Parts(const fs::path& root) const {
    return is_pku_ ? Paths{root / (is_train_ ? "train" : "test"), root} : Paths{};
  }

  Paths ShippedBackgrounds(const fs::path& root) const {
    Paths names = Parts(root);
    for (fs::path& name : names) {
      name = name / (is_train_ ? "inpainted_poster" : "image_canvas") / ShippedName("");
    }
    return names;
  }

  std::optional<fs::path> FirstFile(const Paths& names) const {
    const auto found = std::ranges::find_if(names, [&](const fs::path& name) {
      std::error_code error;
      return fs::is_regular_file(folder_ / name, error);
    });
    return found == names.end() ? std::nullopt : std::optional(*found);
  }

  fs::path picture_;
  fs::path folder_;
  bool is_pku_;
  bool is_train_;
  std::string shipped_stem_;
};

}  // namespace

PictureFiles FindPictureFiles(const fs::path& picture, const RecordSource& source,
                              const ReadOptions& options) {
  const PictureFinder finder(picture, source);
  PictureFiles files{options.images ? finder.BackgroundIn(*options.images)
                                    : finder.BackgroundBesideFile()};
  for (const fs::path& folder : options.saliency) {
    const Paths maps = finder.MapsIn(folder, files.background);
    files.maps.insert(files.maps.end(), maps.begin(), maps.end());
  }
  if (files.maps.empty() && options.images) files.maps = finder.ShippedMaps(*options.images);
  if (files.maps.empty()) files.maps = finder.ShippedMaps("");
  return files;
}

}  // namespace layoutenv::formats
