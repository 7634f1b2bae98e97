#include "dataset/formats/draft_converter.h"

#include <algorithm>
#include <cmath>

#include "common/core/text.h"
#include "dataset/formats/picture_files.h"

namespace layoutenv::formats {
namespace {

// No real layout has every box within this many pixels of the corner, or beyond this many canvases.
constexpr double kUnitsBorder = 2;

double Reach(const SampleElement& element) {
  return std::abs(std::ranges::max(element.bbox, {}, [](double x) { return std::abs(x); }));
}

Error BoxError(std::size_t index, const SampleElement& element, std::string_view complaint) {
  const auto [x1, y1, x2, y2] = element.bbox;
  return BadField(fmt::format("elements[{}].bbox", index), "[{:g}, {:g}, {:g}, {:g}] {}", x1, y1,
                  x2, y2, complaint)
      .value();
}

void ForgetMedia(Sample& sample) {
  sample.image_path = sample.saliency_image_path = std::nullopt;
  for (SampleElement& element : sample.elements) element.layer_image_path.reset();
}

}  // namespace

void DraftConverter::Report(Cause cause, std::string_view place, Error error) {
  report_.Add(cause, source_->path.string(), place, std::move(error));
}

Result<> DraftConverter::Accept(Draft draft) {
  const auto skip = [&](Cause cause, Error error) -> Result<> {
    if (error.code == ErrorCode::kTooLarge) cause = Cause::kTooLarge;
    Report(cause, draft.record.place, std::move(error));
    return {};
  };
  Sample& sample = draft.sample;
  if (draft.fault) return skip(draft.fault_cause, *draft.fault);
  for (auto& [cause, error] : draft.warnings) Report(cause, draft.record.place, std::move(error));
  // A canvas without area is for ToLayout to name.
  if (std::ranges::min(sample.canvas_size) > 0) {
    if (const Result<> units = ConvertUnits(sample); !units) {
      return skip(Cause::kWrongUnits, units.error());
    }
    if (source_->format != kOwnFormat) DropUnusableBoxes(draft);
  }
  if (options_.no_media) {
    ForgetMedia(sample);
  } else if (!draft.picture.empty()) {
    AttachPicture(draft);
  }
  Result<Layout> layout = ToLayout(sample);
  if (!layout) {
    return skip(sample.elements.empty() ? Cause::kNoElements : Cause::kBadField, layout.error());
  }
  for (std::size_t i = 0; i < sample.elements.size(); ++i) {
    if (Intersection(layout->elements[i].box, kCanvas) > 0) continue;
    Report(Cause::kOffCanvas, draft.record.place,
           BoxError(i, sample.elements[i], "lies wholly outside the canvas"));
  }
  draft.record.layout = *std::move(layout);
  draft.record.source = source_;
  Result<> taken = sink_(std::move(draft.record), std::move(sample));
  sink_failed_ = !taken;
  return taken;
}

Result<> DraftConverter::ConvertUnits(Sample& sample) const {
  auto& elements = sample.elements;
  if (elements.empty()) return {};
  const auto [width, height] = sample.canvas_size;
  const bool stated = options_.units != Units::kAuto;
  const bool in_pixels = stated ? options_.units == Units::kPixels : source_->format != kOwnFormat;
  const auto nearest = std::ranges::min_element(elements, {}, Reach);
  const auto furthest = std::ranges::max_element(elements, {}, Reach);
  const auto refuse = [&](std::string_view complaint) {
    return Failure(BoxError(furthest - elements.begin(), *furthest, complaint));
  };

  if (!in_pixels) {
    if (Reach(*furthest) > kMaxCoordinate || (!stated && Reach(*nearest) > kUnitsBorder)) {
      return refuse(
          "looks like pixels, but boxes are in fractions of the canvas; divide them by its size, "
          "or pass --units pixels (to `layoutenv dataset import`, if the file is to be served)");
    }
    return {};
  }
  if (Reach(*furthest) > 0 && Reach(*furthest) <= kUnitsBorder &&
      std::min(width, height) > kMaxCoordinate) {
    return refuse(
        "looks like fractions of the canvas, but pixels are expected; pass --units fractions");
  }
  for (SampleElement& element : elements) {
    const auto [x1, y1, x2, y2] = element.bbox;
    element.bbox = {x1 / width, y1 / height, x2 / width, y2 / height};
  }
  return {};
}

// Public datasets and models' output have such boxes, and the rest of their layouts is of use.
void DraftConverter::DropUnusableBoxes(Draft& draft) {
  std::vector<SampleElement> kept;
  kept.reserve(draft.sample.elements.size());
  std::size_t index = 0;
  for (SampleElement& element : draft.sample.elements) {
    const auto [x1, y1, x2, y2] = element.bbox;
    if (std::min(x2 - x1, y2 - y1) < 1e-9) {
      Report(Cause::kEmptyBox, draft.record.place,
             BoxError(index, element, "has no area; dropped"));
    } else if (Reach(element) > kMaxCoordinate) {
      Report(Cause::kFarBox, draft.record.place,
             BoxError(index, element, "reaches too many canvases away; dropped"));
    } else {
      kept.push_back(std::move(element));
    }
    ++index;
  }
  draft.record.dropped_elements += static_cast<int>(index - kept.size());
  draft.sample.elements = std::move(kept);
}

// These formats name pictures that users often do not have, so only a folder given for them makes
// a missing one an error.
void DraftConverter::AttachPicture(Draft& draft) {
  if (source_->folder.empty()) {
    draft.sample.image_path = draft.picture;
    return;
  }
  const PictureFiles files = FindPictureFiles(draft.picture, *source_, options_);
  if (!files.maps.empty()) {
    draft.sample.saliency_image_path = files.maps.front();
    draft.record.other_saliency_paths.assign(files.maps.begin() + 1, files.maps.end());
  }
  if (files.background) {
    draft.sample.image_path = *files.background;
  } else {
    Report(Cause::kNoPicture, draft.record.place,
           BadRequest("no background, as {} is not beside the file; --images names its folder",
                      Quote(draft.picture))
               .value());
  }
}

}  // namespace layoutenv::formats
