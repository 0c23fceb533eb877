#include "core/io/excel/xml_text.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>
#include <optional>

#include "core/base/wording.hpp"

namespace tenon::excel {
namespace {

constexpr std::size_t kEscapeBytes = 7;

std::optional<char16_t> escapedUnit(std::string_view text) {
  std::uint16_t unit = 0;
  if (text.size() < kEscapeBytes || !text.starts_with("_x") || text[6] != '_' ||
      std::from_chars(&text[2], &text[6], unit, 16).ptr != &text[6])
    return std::nullopt;
  return unit;
}

}  // namespace

void appendEscaped(std::string& xml, std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text[0];
    switch (c) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '"': xml += "&quot;"; break;
      case '\t': xml += "&#9;"; break;
      case '\n': xml += "&#10;"; break;
      case '\r': xml += "&#13;"; break;
      // LibreOffice takes fewer than four digits for an escape too.
      case '_':
        xml += text.size() > 2 && text[1] == 'x' && std::isxdigit(static_cast<unsigned char>(text[2])) != 0
                   ? "_x005F_"
                   : "_";
        break;
      default:
        if (static_cast<unsigned char>(c) < ' ') {
          xml += std::format("_x{:04X}_", static_cast<int>(c));
        } else if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) {
          xml += text.starts_with("\uFFFE") ? "_xFFFE_" : "_xFFFF_";
          text.remove_prefix(2);
        } else {
          xml += c;
        }
    }
  }
}

void unescape(std::string& text) {
  if (!text.contains("_x")) return;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    icu::UnicodeString units;
    for (auto unit = escapedUnit(rest); unit; unit = escapedUnit(rest)) {
      units.append(*unit);
      rest.remove_prefix(kEscapeBytes);
    }
    units.toUTF8String(plain);
    const std::string_view unescaped = rest.substr(0, rest.find("_x", 1));
    plain += unescaped;
    rest.remove_prefix(unescaped.size());
  }
  text = std::move(plain);
}

std::size_t utf16Length(std::string_view text) {
  const auto startsPair = [](char c) { return static_cast<unsigned char>(c) >= 0xF0; };
  return characterCount(text) + static_cast<std::size_t>(std::ranges::count_if(text, startsPair));
}

}  // namespace tenon::excel
