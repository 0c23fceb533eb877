#include "core/io/text/raw_lines.hpp"

#include <unicode/unistr.h>

#include "core/base/files.hpp"

namespace tenon {

std::vector<std::string> readRawLines(const std::filesystem::path& path, std::size_t count) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20U;
  std::string bytes(kMostBytes, '\0');
  bytes.resize(openInput(path).read(0, bytes));
  std::string text;
  icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
  std::vector<std::string> lines;
  for (std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < text.size() && lines.size() < count;) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    lines.push_back(text.substr(at, end - at));
    at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

}  // namespace tenon
