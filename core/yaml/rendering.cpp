#include "core/yaml/rendering.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"
#include "core/yaml/template_tags.hpp"
#include "core/yaml/write.hpp"

namespace tenon::yaml {
namespace {

constexpr std::size_t kMostRenderedMegabytes = 64;

// Each less its line break.
std::vector<SourceRange> lineRanges(std::string_view text) {
  std::vector<SourceRange> lines;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    lines.push_back({at, end > at && text[end - 1] == '\r' ? end - 1 : end});
    at = end + 1;
  }
  return lines;
}

// Finds the written line that a rendered one came from: one that is the same, or that is so up to its first
// tag.
class LineTracer {
 public:
  explicit LineTracer(std::string_view written) : lines_(lineRanges(written)) {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const std::string_view line = written.substr(lines_[i].begin, lines_[i].end - lines_[i].begin);
      const std::size_t tag = findTagOpening(line);
      if (tag == std::string_view::npos)
        whole_[line].push_back(i);
      else if (tag <= kLongestStart && line.find_first_not_of(' ') < tag)
        starts_[line.substr(0, tag)].push_back(i);
    }
  }

  // With the number of bytes at its start that are the same.
  std::pair<SourceRange, std::size_t> trace(std::string_view line) {
    if (line.find_first_not_of(' ') == std::string_view::npos) return {following(), 0};
    if (const auto same = whole_.find(line); same != whole_.end()) return {choose(same->second), line.size()};
    for (std::size_t size = std::min(line.size(), kLongestStart); size > 0; --size)
      if (const auto alike = starts_.find(line.substr(0, size)); alike != starts_.end())
        return {choose(alike->second), size};
    return {following(), 0};
  }

 private:
  static constexpr std::size_t kLongestStart = 200;

  SourceRange following() const {
    return lines_.empty() ? SourceRange() : lines_[std::min(next_, lines_.size() - 1)];
  }

  // The next in the text; a loop goes back to the nearest.
  SourceRange choose(const std::vector<std::size_t>& candidates) {
    const auto found = std::ranges::lower_bound(candidates, next_);
    next_ = (found != candidates.end() ? *found : candidates.back()) + 1;
    return lines_[next_ - 1];
  }

  std::vector<SourceRange> lines_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> whole_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> starts_;
  std::size_t next_ = 0;
};

std::vector<TextEdit> escapeScalars(std::string_view text, Node& root) {
  std::map<std::size_t, TextEdit> byPlace;  // An alias shows the same place again.
  forEachNode(root, [&](const Node& node) {
    const std::string_view written = text.substr(node.range.begin, node.range.end - node.range.begin);
    if (node.kind != Kind::Text || findTagOpening(written) == std::string_view::npos) return;
    const Node quoted{.kind = Kind::Text, .text = node.text, .style = Style::DoubleQuoted};
    byPlace[node.range.begin] = {
        node.range, (node.anchor.empty() ? "" : '&' + node.anchor + ' ') + write(quoted, Context::Flow)};
  });
  std::vector<TextEdit> edits;
  edits.reserve(byPlace.size());
  for (auto& [begin, edit] : byPlace) edits.push_back(std::move(edit));
  return edits;
}

}  // namespace

void forEachNode(Node& node, const std::function<void(Node&)>& visit) {
  visit(node);
  for (Node& item : node.items) forEachNode(item, visit);
  for (auto* entries : {&node.entries, &node.merge}) {
    for (Entry& entry : *entries) {
      forEachNode(entry.key, visit);
      forEachNode(entry.value, visit);
    }
  }
}

std::string withoutTags(std::string_view rendered) {
  Result<Node> root = parseRendered(rendered);
  if (!root) throw Failure(root.error());
  const std::string quoted = applyEdits(rendered, escapeScalars(rendered, *root));

  // What is left stands in comments, or between flow maps.
  std::vector<TextEdit> spaces;
  for (std::size_t at = afterOpeningComments(quoted); (at = findTagOpening(quoted, at)) < quoted.size(); ++at)
    spaces.push_back({{at + 1, at + 1}, " "});
  std::string text = applyEdits(quoted, spaces);
  if (const Result<Node> reread = parse(text); !reread || !sameValue(*reread, *root))
    throw Failure({.code = "unsafe-edit",
                   .message = "Jinja would change the filled-in text a second time.",
                   .remedy = "Put the values that hold '{{', '{%' or '{#' in double quotes."});
  return text;
}

bool isVariableName(std::string_view name) {
  constexpr std::array<std::string_view, 9> kReserved = {"true", "false", "none", "True",    "False",
                                                         "None", "not",   "self", "datetime"};
  return !name.empty() && !isAsciiDigit(name.front()) && std::ranges::all_of(name, isWordByte) &&
         !std::ranges::contains(kReserved, name);
}

std::optional<PlainTag> plainTag(std::string_view text, SourceRange tag) {
  if (tag.end - tag.begin <= 4) return std::nullopt;
  std::string_view inside = text.substr(tag.begin + 2, tag.end - tag.begin - 4);
  if (text[tag.begin + 1] == '#' && !inside.starts_with('-') && !inside.ends_with('-')) return PlainTag{tag};
  inside.remove_prefix(std::min(inside.find_first_not_of(" \t"), inside.size()));
  inside = inside.substr(0, inside.find_last_not_of(" \t") + 1);
  if (text[tag.begin + 1] != '{' || !isVariableName(inside)) return std::nullopt;
  return PlainTag{tag, std::string(inside)};
}

std::optional<std::vector<PlainTag>> plainTags(std::string_view text) {
  std::vector<PlainTag> tags;
  for (const SourceRange range : templateTags(text)) {
    std::optional<PlainTag> tag = plainTag(text, range);
    if (!tag) return std::nullopt;
    tags.push_back(*std::move(tag));
  }
  return tags;
}

Rendering Rendering::ofTags(std::string_view written, std::span<const PlainTag> tags,
                            const std::function<std::string(const PlainTag&)>& valueOf) {
  Rendering result;
  std::size_t copied = 0;
  const auto copyUpTo = [&](std::size_t end) {
    result.pieces_.push_back({result.text_.size(), {copied, end}, true});
    result.text_ += written.substr(copied, end - copied);
  };
  for (const PlainTag& tag : tags) {
    copyUpTo(tag.range.begin);
    result.pieces_.push_back({result.text_.size(), tag.range});
    if (!tag.name.empty()) result.text_ += valueOf(tag);
    copied = tag.range.end;
    if (result.text_.size() > kMostRenderedMegabytes << 20U)
      throw Failure({.code = "yaml-limit",
                     .range = tag.range,
                     .message = "With its variables filled in, the text is larger than " +
                                groupDigits(kMostRenderedMegabytes) + " MB.",
                     .remedy = "Move the data to a file of its own."});
  }
  copyUpTo(written.size());
  return result;
}

Rendering Rendering::ofLines(std::string_view written, std::string rendered) {
  Rendering result;
  result.text_ = std::move(rendered);
  LineTracer tracer(written);
  for (const auto [begin, end] : lineRanges(result.text_)) {
    const auto [line, same] = tracer.trace(std::string_view(result.text_).substr(begin, end - begin));
    result.pieces_.push_back({begin, {line.begin, line.begin + same}, true});
    result.pieces_.push_back({begin + same, {line.begin + same, line.end}});
  }
  return result;
}

const Rendering::Piece& Rendering::pieceAt(std::size_t byteOffset) const {
  return *(std::ranges::upper_bound(pieces_, byteOffset, {}, &Piece::begin) - 1);
}

SourceRange Rendering::inWritten(SourceRange rendered) const {
  const Piece& first = pieceAt(rendered.begin);
  const std::size_t begin = first.written.begin + (first.isCopy ? rendered.begin - first.begin : 0);
  if (rendered.end <= rendered.begin) return {begin, begin};
  const Piece& last = pieceAt(rendered.end - 1);
  const std::size_t end = last.isCopy ? last.written.begin + rendered.end - last.begin : last.written.end;
  return {begin, std::max(begin, end)};
}

}  // namespace tenon::yaml
