#include "core/python/code_piece.hpp"

namespace tenon {

SourceRange rangeOfLine(std::string_view text, std::size_t line) {
  std::size_t begin = 0;
  for (; line > 1 && text.find('\n', begin) != std::string_view::npos; --line)
    begin = text.find('\n', begin) + 1;
  const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
  return {std::min(text.find_first_not_of(' ', begin), end), end};
}

}  // namespace tenon
