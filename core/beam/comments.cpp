#include "core/beam/comments.hpp"

#include <algorithm>

namespace tenon::beam {
namespace {

void markRange(SourceRange range, std::vector<bool>& marks) {
  std::fill(marks.begin() + static_cast<std::ptrdiff_t>(range.begin),
            marks.begin() + static_cast<std::ptrdiff_t>(range.end), true);
}

void markScalars(const yaml::Node& node, std::vector<bool>& isInScalar) {
  if (node.style == yaml::Style::Alias) return;
  if (node.isScalar()) markRange(node.range, isInScalar);
  for (const yaml::Node& item : node.items) markScalars(item, isInScalar);
  for (const auto* entries : {&node.entries, &node.merge}) {
    for (const yaml::Entry& entry : *entries) {
      markScalars(entry.key, isInScalar);
      markScalars(entry.value, isInScalar);
    }
  }
}

}  // namespace

std::vector<SourceRange> commentsOf(const Document& document) {
  const std::string& text = document.text;
  std::vector<bool> isInScalar(text.size());
  markScalars(document.root, isInScalar);
  std::vector<SourceRange> comments;
  for (std::size_t at = text.find('#'); at < text.size(); at = text.find('#', at + 1)) {
    if (isInScalar[at]) continue;
    comments.push_back({at, std::min(text.find_first_of("\r\n", at), text.size())});
    at = comments.back().end;
  }
  return comments;
}

std::vector<std::size_t> separatingTabs(const Document& document) {
  const std::string& text = document.text;
  if (!text.contains('\t')) return {};
  std::vector<bool> isText(text.size());
  markScalars(document.root, isText);
  for (const SourceRange comment : commentsOf(document)) markRange(comment, isText);
  std::vector<std::size_t> tabs;
  for (std::size_t at = 0; at < text.size(); ++at)
    if (text[at] == '\t' && !isText[at]) tabs.push_back(at);
  return tabs;
}

TextEdit commentAbove(std::string_view text, const yaml::Node& item, std::span<const std::string> lines) {
  const std::size_t before = text.find_last_not_of(" \r\n", item.range.begin - 1);
  const std::size_t at = text[before] == '-' ? before : item.range.begin;
  const std::size_t column = at - (text.rfind('\n', at) + 1);
  const std::string nextLine = (text.contains("\r\n") ? "\r\n" : "\n") + std::string(column, ' ');
  std::string comment = column > 0 && text[at - 1] != ' ' ? " " : "";
  for (const std::string& line : lines) comment += line + nextLine;
  return {{at, at}, comment};
}

}  // namespace tenon::beam
