# Builds the web page's shared style sheet and the report's own into analysis/report_style.h.
set(sheets "${PROJECT_SOURCE_DIR}/gateway/web/base.css" "${CMAKE_CURRENT_LIST_DIR}/report.css")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sheets})
set(style "")
foreach(sheet IN LISTS sheets)
  file(READ "${sheet}" text)
  string(APPEND style "${text}")
endforeach()
file(CONFIGURE OUTPUT generated/analysis/report_style.h @ONLY CONTENT [[
#pragma once

#include <string_view>

namespace layoutenv::analysis {
inline constexpr std::string_view kReportStyle = R"css(@style@)css";
}
]])
target_include_directories(layoutenv_analysis PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
