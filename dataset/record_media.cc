#include "dataset/record_media.h"

#include "common/core/text.h"
#include "dataset/saliency.h"

namespace layoutenv {
namespace {

template <class T>
Result<std::shared_ptr<const T>> LoadMediaFile(const RecordSource& source, std::string_view path,
                                               Result<T> (*decode)(std::string_view)) {
  if (path.empty()) return nullptr;
  const std::string bytes = LE_TRY(source.media.Read(source.folder, path));
  return std::make_shared<const T>(LE_TRY_ABOUT(Quote(path), decode(bytes)));
}

std::string LayerField(std::size_t element) {
  return fmt::format("elements[{}].layer_image_path", element);
}

}  // namespace

Result<std::shared_ptr<const Bitmap>> LoadBackground(const Record& record) {
  return LE_TRY_IN("image_path",
                   LoadMediaFile(*record.source, record.layout.image_path, DecodePicture));
}

Result<Artwork> LoadArtwork(const Record& record) {
  Artwork artwork{LE_TRY(LoadBackground(record))};
  for (const Element& element : record.layout.elements) {
    artwork.layers.push_back(
        LE_TRY_IN(LayerField(artwork.layers.size()),
                  LoadMediaFile(*record.source, element.layer_image_path, DecodePicture)));
  }
  return artwork;
}

Result<std::shared_ptr<const SaliencyMap>> LoadSaliency(const Record& record,
                                                        const Bitmap* background) {
  const std::string& path = record.layout.saliency_image_path;
  if (path.empty() && background != nullptr) {
    const std::string estimate = LE_TRY(EstimateSaliency(*background));
    return std::make_shared<const SaliencyMap>(LE_TRY(ReadSaliency(estimate)));
  }
  return LE_TRY_IN("saliency_image_path", LoadMediaFile(*record.source, path, ReadSaliency));
}

Result<> MediaChecker::Check(const Record& record) {
  const Layout& layout = record.layout;
  LE_TRY_IN("image_path", CheckFile(*record.source, layout.image_path, false));
  LE_TRY_IN("saliency_image_path", CheckFile(*record.source, layout.saliency_image_path, true));
  for (std::size_t i = 0; i < layout.elements.size(); ++i) {
    LE_TRY_IN(LayerField(i), CheckFile(*record.source, layout.elements[i].layer_image_path, false));
  }
  return {};
}

Result<> MediaChecker::CheckFile(const RecordSource& source, std::string_view path, bool is_map) {
  if (path.empty()) return {};
  std::pair key(LE_TRY(source.media.Locate(source.folder, path)).string(), is_map);
  if (good_.contains(key)) return {};
  if (is_map) {
    LE_TRY(LoadMediaFile(source, path, ReadSaliency));
  } else {
    LE_TRY(LoadMediaFile(source, path, DecodePicture));
  }
  good_.insert(std::move(key));
  return {};
}

}  // namespace layoutenv
