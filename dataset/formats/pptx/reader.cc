// PowerPoint's format, in which each slide is a layout. shape_tree.h says what is read.

#include "common/core/text.h"
#include "dataset/formats/format.h"
#include "dataset/formats/pptx/deck.h"

namespace layoutenv::formats {
namespace pptx {
namespace {

Result<bool> IsDeck(InputFile& file) { return IsOfficeContainer(file.bytes()); }

Result<> ReadDeck(InputFile& file, DraftConverter& converter) {
  Deck deck = LE_TRY(Deck::Open(file.bytes()));
  const std::string stem = Printable(converter.source().path.stem().string());
  // A deck that passes a limit is refused as a whole, so nothing is handed on before its end.
  std::vector<Draft> drafts(deck.slide_count());
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    converter.Progress(static_cast<double>(i) / static_cast<double>(drafts.size()));
    Draft& draft = drafts[i];
    draft.record.place = PlaceOfSlide(i);
    Result<Slide> slide = deck.ReadSlide(i);
    if (!slide) {
      if (slide.error().code == ErrorCode::kTooLarge) return Failure(slide.error());
      draft.fault = slide.error();
      continue;
    }
    Sample& sample = draft.sample;
    sample.id = SampleId{fmt::format("{}/{}", stem, i + 1)};
    sample.canvas_size = {deck.slide_size().x / kEmuPerPixel, deck.slide_size().y / kEmuPerPixel};
    sample.elements = std::move(slide->background);
    for (Shape& shape : slide->shapes) sample.elements.push_back(std::move(shape.element));
  }
  for (Draft& draft : drafts) LE_TRY(converter.Accept(std::move(draft)));
  return {};
}

}  // namespace
}  // namespace pptx

const FileFormat kPptx = {"pptx", {".pptx", ".pptm", ".ppsx"}, pptx::IsDeck, pptx::ReadDeck};

}  // namespace layoutenv::formats
