#include "render/defect_marks.h"

#include <map>

#include "render/raster.h"
#include "render/styles.h"

namespace layoutenv {

void MarkDefects(const Layout& layout, std::span<const Defect> defects, double fade,
                 Bitmap& picture) {
  constexpr Colour kWrong = {0xE00000};
  constexpr Colour kRight = {0x00A040};
  constexpr std::array kNumbers = {&Box::cx, &Box::cy, &Box::w, &Box::h};

  // Of an element's defects about one number, the first and worst is shown.
  std::map<int, Box> mended;
  for (const Defect& defect : defects) {
    const Box& now = layout.elements[defect.elements[0]].box;
    Box& box = mended.try_emplace(defect.elements[0], now).first->second;
    const auto direction = static_cast<std::size_t>(defect.direction);
    double Box::* number = kNumbers[direction / 2];
    if (box.*number == now.*number)
      box.*number += direction % 2 == 0 ? defect.amount : -defect.amount;
  }

  const PixelSize size = picture.size();
  const double width = std::max(std::max(size.width, size.height) / 280.0, 1.0);
  image::RasterCanvas canvas(picture);
  canvas.Fill(image::Path().Box(image::InPixels(kCanvas, size)), {kWhite, fade});
  for (const auto& [element, box] : mended) {
    const image::Rect from = image::InPixels(layout.elements[element].box, size);
    const image::Rect to = image::InPixels(box, size);
    canvas.Stroke(
        image::Path().Box(to).Lines({from.centre(), to.centre()}).Disc(to.centre(), width),
        {kRight}, width);
    canvas.Fill(image::Path().Box(from), {kWrong, 0.25});
    canvas.Stroke(image::Path().Box(from), {kWrong}, width);
  }
}

}  // namespace layoutenv
