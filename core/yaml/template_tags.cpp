#include "core/yaml/template_tags.hpp"

#include <algorithm>
#include <array>

namespace tenon::yaml {
namespace {

constexpr std::string_view kTagKinds = "{%#";
constexpr std::array<std::string_view, 3> kTagClosings = {"}}", "%}", "#}"};
constexpr std::string_view kPlaceholder = "\xEE\x80\x80";  // A character for private use.

std::string_view slice(std::string_view text, SourceRange range) {
  return text.substr(range.begin, range.end - range.begin);
}

bool opensLine(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  const std::size_t last = before.find_last_not_of(' ');
  return last == std::string_view::npos || before[last] == '\n' || before == kByteOrderMark;
}

int depthChange(std::string_view tag) {
  if (tag[1] != '%') return 0;
  std::string_view word = tag.substr(tag.find_first_not_of("-+ \t\r\n", 2));
  word = word.substr(0, word.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  if (word.starts_with("end")) return -1;
  if (word == "set") return tag.contains('=') ? 0 : 1;
  constexpr std::array<std::string_view, 8> kBlocks = {"if",     "for",  "macro", "call",
                                                       "filter", "with", "block", "raw"};
  return std::ranges::contains(kBlocks, word) ? 1 : 0;
}

}  // namespace

std::size_t findTagOpening(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find('{', from); at < text.size(); at = text.find('{', at + 1))
    if (at + 1 < text.size() && kTagKinds.contains(text[at + 1])) return at;
  return std::string_view::npos;
}

std::size_t afterOpeningComments(std::string_view text) {
  std::size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  while ((at = text.find_first_not_of(" \t\r\n", at)) < text.size() && text[at] == '#')
    at = text.find('\n', at);
  return at < text.size() ? text.rfind('\n', at) + 1 : text.size();
}

std::vector<SourceRange> templateTags(std::string_view text) {
  std::vector<SourceRange> tags;
  std::array<bool, kTagClosings.size()> neverCloses{};
  for (std::size_t at = afterOpeningComments(text); (at = findTagOpening(text, at)) < text.size();) {
    const std::size_t kind = kTagKinds.find(text[at + 1]);
    const std::size_t closing =
        neverCloses[kind] ? std::string_view::npos : text.find(kTagClosings[kind], at + 2);
    neverCloses[kind] = closing == std::string_view::npos;
    if (!neverCloses[kind]) tags.push_back({at, closing + 2});
    at = neverCloses[kind] ? at + 1 : closing + 2;
  }
  return tags;
}

bool touchesTag(std::span<const SourceRange> tags, SourceRange range) {
  const auto tag = std::ranges::upper_bound(tags, range.begin, {}, &SourceRange::end);
  return tag != tags.end() && tag->begin < range.end;
}

MaskedText::MaskedText(std::string_view original, std::vector<SourceRange> tags)
    : original_(original), masked_(original), tags_(std::move(tags)) {
  int depth = 0;
  for (const SourceRange tag : tags_) {
    std::string mask = original[tag.begin + 1] != '{' && opensLine(original, tag.begin) ? "#" : "";
    mask += kPlaceholder;
    mask.resize(tag.end - tag.begin, '_');
    masked_.replace(tag.begin, mask.size(), mask);
    depth += depthChange(slice(original, tag));
    depthAfterTag_.push_back(depth);
  }
}

std::span<const SourceRange> MaskedText::tagsIn(SourceRange range) const {
  return {std::ranges::lower_bound(tags_, range.begin, {}, &SourceRange::begin),
          std::ranges::lower_bound(tags_, range.end, {}, &SourceRange::begin)};
}

std::string MaskedText::unmask(std::string_view value, SourceRange range) const {
  std::string result;
  for (const SourceRange tag : tagsIn(range)) {
    const std::size_t at = value.find(slice(masked_, tag));
    if (at == std::string_view::npos) continue;
    result.append(value.substr(0, at)).append(slice(original_, tag));
    value.remove_prefix(at + tag.end - tag.begin);
  }
  return result.append(value);
}

int MaskedText::blockDepth(std::size_t byteOffset) const {
  const std::size_t tagCount = tagsIn({0, byteOffset}).size();
  return tagCount == 0 ? 0 : depthAfterTag_[tagCount - 1];
}

std::string MaskedText::statements() const {
  std::string result;
  for (const SourceRange tag : tags_)
    if (original_[tag.begin + 1] == '%') result += slice(original_, tag);
  return result;
}

}  // namespace tenon::yaml
