// Holds the advice that ends an error message about a file in none of the known formats.
#pragma once

#include <string_view>

namespace layoutenv::formats {

inline constexpr std::string_view kSampleAdvice =
    R"(describe a layout in JSON, such as {"canvas_size": [600, 800], "image_path": "back.png", )"
    R"("elements": [{"type": "Title", "bbox": [0.1, 0.1, 0.9, 0.2]}]})";

}  // namespace layoutenv::formats
