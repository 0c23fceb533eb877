#include "core/yaml/punctuation.hpp"

#include <algorithm>

#include "core/yaml/template_tags.hpp"

namespace tenon::yaml {

std::string_view Punctuation::within(SourceRange range) const {
  return range.begin < std::min(range.end, text_.size()) ? text_.substr(range.begin, range.end - range.begin)
                                                         : "";
}

std::string_view Punctuation::newline() const {
  return text_.substr(lineEnd(0)).starts_with("\r\n") ? "\r\n" : "\n";
}

std::size_t Punctuation::column(std::size_t offset) const {
  const std::size_t lineStart = text_.substr(0, offset).find_last_of("\r\n") + 1;
  return offset - (lineStart == 0 && offset > 0 && text_.starts_with(kByteOrderMark) ? kByteOrderMark.size()
                                                                                     : lineStart);
}

std::size_t Punctuation::lineEnd(std::size_t offset) const {
  return std::min(text_.find_first_of("\r\n", offset), text_.size());
}

std::size_t Punctuation::skipSpace(std::size_t offset) const {
  return std::min(text_.find_first_not_of(" \t\r\n", offset), text_.size());
}

std::size_t Punctuation::skipComments(std::size_t offset) const {
  while (at(offset = skipSpace(offset)) == '#') offset = lineEnd(offset);
  return offset;
}

SourceRange Punctuation::throughComments(SourceRange range) const {
  const std::size_t last = within(range).rfind('#');
  return {range.begin, last == std::string_view::npos ? range.begin : lineEnd(range.begin + last)};
}

SourceRange Punctuation::commentsAbove(std::size_t offset) const {
  std::size_t begin = offset;
  for (std::size_t line = offset - column(offset); line > kByteOrderMark.size();) {
    const std::size_t previousEnd = line - (within({line - 2, line}) == "\r\n" ? 2 : 1);
    line = previousEnd - column(previousEnd);
    const std::size_t first = skipSpace(line);
    if (first >= previousEnd) continue;
    if (at(first) != '#') break;
    begin = first;
  }
  return {begin, offset};
}

std::size_t Punctuation::opening(const Node& collection) const {
  std::size_t offset = collection.range.begin;
  while (at(offset) == '&' || at(offset) == '!')
    offset = skipComments(text_.find_first_of(" \t\r\n[{", offset));
  return offset;
}

std::size_t Punctuation::dashOf(const Node& blockList, std::size_t index) const {
  return index == 0 ? opening(blockList) : skipComments(blockList.items[index - 1].range.end);
}

}  // namespace tenon::yaml
