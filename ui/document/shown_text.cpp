#include "ui/document/shown_text.hpp"

#include <algorithm>

namespace tenon::ui {
namespace {

constexpr char32_t kStandIn = U'\uFFFD';

struct ShownCharacter {
  char32_t code;
  std::size_t byteCount;
};

ShownCharacter firstCharacter(std::string_view bytes) {
  if (bytes.starts_with("\r\n")) return {U'\n', 2};
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80U) return {lead == '\r' ? U'\n' : lead, 1};
  const std::size_t length = lead >= 0xF0U ? 4 : lead >= 0xE0U ? 3 : 2;
  const std::string_view sequence = bytes.substr(0, length);
  if (!QByteArrayView(sequence).isValidUtf8()) return {kStandIn, 1};
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : sequence.substr(1)) code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  return {code, length};
}

/// QTextDocument gives these a meaning of its own, or draws nothing for them.
char32_t visibleCharacter(char32_t code) {
  constexpr char32_t kControlPictures = 0x2400;
  if (code < U' ' && code != U'\n' && code != U'\t') return kControlPictures + code;
  if (code == 0x85 || code == QChar::LineSeparator || code == QChar::ParagraphSeparator) return U'\u2424';
  return code == 0xFDD0 || code == 0xFDD1 || code == QChar::ObjectReplacementCharacter ? kStandIn : code;
}

}  // namespace

ShownText::ShownText(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  offsets_.reserve(bytes.size() + 1);
  for (std::size_t at = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; at < bytes.size();) {
    const auto [code, byteCount] = firstCharacter(bytes.substr(at));
    for (const char16_t unit : QChar::fromUcs4(visibleCharacter(code))) {
      text_.append(QChar(unit));
      offsets_.push_back(at);
    }
    at += byteCount;
  }
  offsets_.push_back(bytes.size());
}

std::size_t ShownText::byteOffset(int position) const {
  return offsets_[std::clamp<qsizetype>(position, 0, text_.size())];
}

int ShownText::position(std::size_t byteOffset) const {
  return static_cast<int>(std::lower_bound(offsets_.begin(), offsets_.end() - 1, byteOffset) -
                          offsets_.begin());
}

}  // namespace tenon::ui
