#include "core/io/text/raw_lines.hpp"

#include <unicode/unistr.h>

#include "core/io/text/text_stream.hpp"

namespace tenon {

namespace {

std::string topOfText(const std::filesystem::path& path, const std::string& encoding) {
  constexpr std::size_t kEnoughBytes = std::size_t{1} << 20U;
  std::string bytes;
  try {
    TextStream stream(path, encoding);
    for (std::string_view piece; bytes.size() < kEnoughBytes && !(piece = stream.next()).empty();)
      bytes += piece;
  } catch (const Failure& failure) {
    if (failure.diagnostic.code != "wrong-encoding") throw;
    return topOfText(path, {});
  }
  return bytes;
}

}  // namespace

std::vector<std::string> readRawLines(const std::filesystem::path& path, const std::string& encoding,
                                      std::size_t count) {
  std::string text;
  icu::UnicodeString::fromUTF8(topOfText(path, encoding)).toUTF8String(text);
  std::vector<std::string> lines;
  for (std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < text.size() && lines.size() < count;) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    lines.push_back(text.substr(at, end - at));
    at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

}  // namespace tenon
