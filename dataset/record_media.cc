#include "dataset/record_media.h"

#include <algorithm>
#include <cmath>

#include "common/core/text.h"
#include "dataset/saliency.h"
#include "render/colour.h"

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
  if (record.other_saliency_paths.empty()) {
    return LE_TRY_IN("saliency_image_path", LoadMediaFile(*record.source, path, ReadSaliency));
  }
  const std::string merged = LE_TRY_IN("saliency_image_path", MergeSaliencyMaps(record));
  return std::make_shared<const SaliencyMap>(LE_TRY(ReadSaliency(merged)));
}

Result<std::string> MergeSaliencyMaps(const Record& record) {
  const RecordSource& source = *record.source;
  Bitmap merged = *LE_TRY(LoadMediaFile(source, record.layout.saliency_image_path, DecodePicture));
  for (const std::string& path : record.other_saliency_paths) {
    Bitmap other = *LE_TRY(LoadMediaFile(source, path, DecodePicture));
    if (other.pixels.size() > merged.pixels.size()) std::swap(merged, other);
    if (other.size() != merged.size()) other = Resample(other, merged.size());
    std::ranges::transform(
        merged.pixels, other.pixels, merged.pixels.begin(), [](std::uint32_t a, std::uint32_t b) {
          return kOpaque | std::max(Colour{a}.luma(), Colour{b}.luma()) * 0x010101U;
        });
  }
  return EncodePicture(merged, PictureFormat::kPng);
}

void ReportPictureSize(const Record& record, std::optional<PixelSize> size, ReadReport& report) {
  if (!size) return;
  const Layout& layout = record.layout;
  const std::string_view format = record.source->format;
  // COCO states the picture's own size. Elsewhere a picture may be a scaled copy of the canvas.
  const bool is_stated = format == "coco" || format == "cgl";
  const double scale =
      is_stated ? 1 : std::max(size->width, size->height) / std::max(layout.width, layout.height);
  const auto fits = [scale](int pixels, double side) {
    return std::abs(pixels - side * scale) <= 1 + 0.01 * pixels;
  };
  if (fits(size->width, layout.width) && fits(size->height, layout.height)) return;
  report.Add(Cause::kPictureSize, record.source->path.string(), record.place,
             BadField("image_path",
                      "{} has {} by {} pixels, and is stretched to the canvas of {:g} by {:g}",
                      Quote(std::filesystem::path(layout.image_path).filename().string()),
                      size->width, size->height, layout.width, layout.height)
                 .value());
}

Result<> MediaChecker::Check(const Record& record) {
  const Layout& layout = record.layout;
  LE_TRY_IN("image_path", CheckPicture(*record.source, layout.image_path));
  LE_TRY(CheckSaliency(record));
  for (std::size_t i = 0; i < layout.elements.size(); ++i) {
    LE_TRY_IN(LayerField(i), CheckPicture(*record.source, layout.elements[i].layer_image_path));
  }
  return {};
}

std::optional<PixelSize> MediaChecker::SizeOfBackground(const Record& record) const {
  const auto found = good_pictures_.find(record.source->folder / record.layout.image_path);
  return found == good_pictures_.end() ? std::nullopt : std::optional(found->second);
}

Result<> MediaChecker::CheckPicture(const RecordSource& source, std::string_view path) {
  if (path.empty()) return {};
  // Another source may not be allowed to reach a file that is known to be good.
  LE_TRY(source.media.Locate(source.folder, path));
  if (good_pictures_.contains(source.folder / path)) return {};
  const PixelSize size = LE_TRY(LoadMediaFile(source, path, DecodePicture))->size();
  good_pictures_.emplace(source.folder / path, size);
  return {};
}

Result<> MediaChecker::CheckSaliency(const Record& record) {
  const RecordSource& source = *record.source;
  const std::string& path = record.layout.saliency_image_path;
  if (path.empty()) return {};
  const auto file = LE_TRY_IN("saliency_image_path", source.media.Locate(source.folder, path));
  if (good_maps_.contains(file) && record.other_saliency_paths.empty()) return {};
  LE_TRY(LoadSaliency(record, nullptr));
  good_maps_.insert(file);
  return {};
}

}  // namespace layoutenv
