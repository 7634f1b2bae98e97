#include "analysis/export_line.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace layoutenv::analysis {
namespace {

// A spreadsheet that expects semicolons or tabs sees no quotes in mid-line, so it begins a cell
// after each of these, wherever it stands.
bool MayEndCell(char c) { return c == ';' || c == '\t' || c == '\r' || c == '\n'; }

bool IsBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool BeginsWithSign(std::string_view text) {
  constexpr std::array<std::string_view, 8> kSigns = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  if (text.empty() || (text.front() > '@' && text.front() <= '~')) return false;
  return std::ranges::any_of(kSigns, [&](auto sign) { return text.starts_with(sign); });
}

// Spreadsheets skip blanks before a formula's sign. A leading apostrophe gets a second one, so that
// dropping the first always gives the text back.
bool NeedsApostrophe(std::string_view text) {
  return !text.empty() && (IsBlank(text.front()) || text.front() == '\'' || BeginsWithSign(text));
}

// The same for what follows a place where a cell may end. Quotes vanish there, as blanks do.
bool RestNeedsApostrophe(std::string_view rest) {
  if (rest.starts_with('\'')) return true;
  while (!rest.empty() && !MayEndCell(rest.front()) &&
         (IsBlank(rest.front()) || rest.front() == '"')) {
    rest.remove_prefix(1);
  }
  return BeginsWithSign(rest);
}

void AppendCsvText(std::string& csv, std::string_view text) {
  const auto is_special = [](unsigned char c) {
    return c < ' ' || c == '"' || c == ',' || c == ';';
  };
  // Quotes tell an empty text from an absent one.
  const bool quoted = text.empty() || std::ranges::any_of(text, is_special);
  if (quoted) csv += '"';
  if (NeedsApostrophe(text)) csv += '\'';
  if (!quoted) {
    csv += text;
    return;
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') csv += '"';
    csv += text[i];
    if (MayEndCell(text[i]) && RestNeedsApostrophe(text.substr(i + 1))) csv += '\'';
  }
  csv += '"';
}

}  // namespace

std::string_view ExportLine::Finish() {
  text_ += syntax_ == Syntax::kJson ? "}\n" : "\n";
  return text_;
}

bool ExportLine::Open(std::string_view name) {
  if (syntax_ == Syntax::kJson) {
    text_.append(text_.empty() ? "{\"" : ",\"").append(name).append("\":");
    return true;
  }
  if (!text_.empty()) text_ += ',';
  if (syntax_ == Syntax::kCsvHeader) text_ += name;
  return syntax_ == Syntax::kCsv;
}

void ExportLine::PutNull() {
  if (syntax_ == Syntax::kJson) text_ += "null";
}

void ExportLine::PutInteger(std::int64_t value) {
  std::array<char, 24> digits{};
  text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

void ExportLine::PutNumber(double value) {
  if (!std::isfinite(value)) {
    PutNull();
    return;
  }
  std::array<char, 32> digits{};
  const std::string_view text(digits.data(),
                              std::to_chars(digits.begin(), digits.end(), value + 0.0).ptr);
  text_ += text;
  // Readers that guess a column's type from its first rows must see a float.
  if (std::ranges::none_of(text, [](char c) { return c == '.' || c == 'e'; })) text_ += ".0";
}

void ExportLine::PutText(std::string_view text) {
  if (syntax_ == Syntax::kJson) {
    codec::AppendJsonText(text_, text);
  } else {
    AppendCsvText(text_, text);
  }
}

void ExportLine::PutJson(std::string_view json) {
  if (syntax_ == Syntax::kJson) {
    text_ += json;
    return;
  }
  // Escaped, a semicolon ends no cell, and the JSON needs no apostrophes within it.
  std::string cell;
  for (std::size_t end = json.find(';'); end != std::string_view::npos; end = json.find(';')) {
    cell.append(json.substr(0, end)).append("\\u003b");
    json.remove_prefix(end + 1);
  }
  AppendCsvText(text_, cell.append(json));
}

}  // namespace layoutenv::analysis
