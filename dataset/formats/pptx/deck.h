// A Deck gives the slides of a PowerPoint file, each with what its slide layout and master add.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/formats/pptx/package.h"
#include "dataset/formats/pptx/shape_tree.h"

namespace layoutenv::formats::pptx {

struct Slide {
  Part part;
  std::vector<SampleElement> background;  // The shapes of its master and slide layout that show.
  std::vector<Shape> shapes;              // Its own, which lie in front of those.
};

// Returns a record's `place` for the slide with this index.
inline std::string PlaceOfSlide(std::size_t index) { return fmt::format("slide {}", index + 1); }

// The file's bytes must outlive it. Only one thread at a time may use it.
class Deck {
 public:
  static Result<Deck> Open(std::string_view bytes);

  Vector slide_size() const { return slide_size_; }
  std::size_t slide_count() const { return slide_parts_.size(); }

  // Slides count from 0, in the order of the presentation. After an error the others can still be
  // read, unless it is kTooLarge.
  Result<Slide> ReadSlide(std::size_t index);

 private:
  // What a master or a slide layout gives to the slides that use it.
  struct Template {
    InheritedStyles styles;
    std::vector<SampleElement> background = {};
  };

  explicit Deck(Package package) : package_(std::move(package)) {}

  Result<> ReadPresentation();
  // Each reads its part only once.
  Result<const Template*> Master(const std::string& name);
  Result<const Template*> SlideLayout(const std::string& name);
  // Copies the template's shapes, unless the part with this root hides them.
  Result<std::vector<SampleElement>> BackgroundFrom(const Template& base, Node root);

  Package package_;
  Vector slide_size_;
  Style plain_style_;
  std::vector<std::string> slide_parts_;
  std::map<std::string, Template> masters_;
  std::map<std::string, Template> slide_layouts_;
};

}  // namespace layoutenv::formats::pptx
