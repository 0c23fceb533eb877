#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/base/wording.hpp"
#include "core/yaml/events.hpp"
#include "core/yaml/merge_keys.hpp"
#include "core/yaml/node.hpp"
#include "core/yaml/plain_scalar.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon::yaml {
namespace {

constexpr std::size_t kDeepest = 100;
constexpr std::size_t kMostRepeatedValues = 250'000;
constexpr std::string_view kStandardTag = "tag:yaml.org,2002:";

std::string_view viewOf(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

[[noreturn]] void failLimit(SourceRange range, std::string message, std::string remedy) {
  throw Failure(
      {.code = "yaml-limit", .range = range, .message = std::move(message), .remedy = std::move(remedy)});
}

void checkDepth(std::size_t depth, SourceRange range) {
  if (depth > kDeepest)
    failLimit(range, "Maps and lists nest more than " + groupDigits(kDeepest) + " deep here.",
              "Nest them less deeply.");
}

Style styleOf(yaml_scalar_style_t style) {
  switch (style) {
    case YAML_PLAIN_SCALAR_STYLE: return Style::Plain;
    case YAML_SINGLE_QUOTED_SCALAR_STYLE: return Style::SingleQuoted;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE: return Style::DoubleQuoted;
    default: return Style::Literal;
  }
}

bool isMergeKey(const Node& key) { return key.style == Style::Plain && key.text == "<<"; }

void checkMerge(const Node& sources) {
  const auto isMap = [](const Node& node) { return node.kind == Kind::Map; };
  if (!isMap(sources) && (sources.kind != Kind::List || !std::ranges::all_of(sources.items, isMap)))
    failSyntax(sources.range, "'<<' takes a map, or a list of maps.",
               "Write '<<: *name', where '&name' marks a map.");
}

void checkKeys(const Node& map) {
  std::unordered_set<std::string_view> seen;
  for (const Entry& entry : map.entries) {
    if (!entry.key.isScalar())
      failSyntax(entry.key.range, "A key cannot be a map or a list.", "Put it in quotes.");
    if (!seen.insert(entry.key.text).second)
      failSyntax(entry.key.range, "The key " + quote(entry.key.text) + " appears twice in this map.",
                 "Remove or rename one of the two. A new item of a list starts with '- '.");
  }
}

void expandMerge(Node& map) {
  const auto merge = std::ranges::find_if(map.entries, isMergeKey, &Entry::key);
  if (merge == map.entries.end()) return;
  checkMerge(merge->value);
  map.merge.push_back(std::move(*merge));
  map.entries.erase(merge);
  map.entries = mergeEntries(map.merge.front().value, std::move(map.entries));
}

class TreeReader {
 public:
  explicit TreeReader(MaskedText text) : text_(std::move(text)), events_(text_.masked()) {}

  Node readStream() {
    events_.advance();
    if (next() == YAML_STREAM_END_EVENT) return {};
    next();
    Node root = readNode(0);
    next();
    if (next() != YAML_STREAM_END_EVENT)
      failSyntax(events_.range(), "A second YAML document starts here.",
                 "Keep one pipeline in a file, and remove the '---'.");
    return root;
  }

 private:
  yaml_event_type_t next() {
    events_.advance();
    return events_.current().type;
  }

  Node readNode(std::size_t depth) {
    checkDepth(depth, events_.range());
    const yaml_event_t& event = events_.current();
    if (event.type == YAML_ALIAS_EVENT) return readAlias(depth);
    Node node = event.type == YAML_SCALAR_EVENT           ? readScalar()
                : event.type == YAML_SEQUENCE_START_EVENT ? readList(depth)
                                                          : readMap(depth);
    if (node.anchor.empty()) return node;
    countCopy(node, depth, node.range);
    if (!anchors_.emplace(node.anchor, node).second)
      failSyntax(node.range, "The anchor " + quote(node.anchor) + " is defined twice.",
                 "Rename one of the two.");
    return node;
  }

  Node readAlias(std::size_t depth) {
    const std::string name(viewOf(events_.current().data.alias.anchor));
    const auto anchored = anchors_.find(name);
    if (anchored == anchors_.end())
      failSyntax(events_.range(), "No anchor " + quote(name) + " is complete before this alias.",
                 "Mark a value above with " + quote('&' + name) + ", or put this text in quotes.");
    countCopy(anchored->second, depth, events_.range());
    Node node = anchored->second;
    node.range = events_.range();
    node.style = Style::Alias;
    return node;
  }

  // A long text counts as the number of values that would take as much memory.
  void countCopy(const Node& node, std::size_t depth, SourceRange use) {
    checkDepth(depth, use);
    repeatedValues_ += 1 + (node.text.size() + node.anchor.size()) / sizeof(Node);
    if (repeatedValues_ > kMostRepeatedValues)
      failLimit(use, "Anchors and aliases repeat more than " + groupDigits(kMostRepeatedValues) + " values.",
                "Repeat less, or move the data to a file of its own.");
    for (const Node& item : node.items) countCopy(item, depth + 1, use);
    for (const auto* entries : {&node.entries, &node.merge}) {
      for (const Entry& entry : *entries) {
        countCopy(entry.key, depth + 1, use);
        countCopy(entry.value, depth + 1, use);
      }
    }
  }

  // `int` for `!!int`; empty without a tag.
  std::string_view standardTag(const yaml_char_t* tag) const {
    const std::string_view name = viewOf(tag);
    if (name.starts_with(kStandardTag)) return name.substr(kStandardTag.size());
    if (name.size() > 1)
      failSyntax(events_.range(), "Beam does not know the tag " + quote(name) + ".",
                 "Remove it, or put the value in quotes.");
    return {};
  }

  Node readScalar() {
    const auto& scalar = events_.current().data.scalar;
    const std::string_view value(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const std::string_view tag = standardTag(scalar.tag);
    const Style style = styleOf(scalar.style);
    const bool typed = tag.empty() ? style == Style::Plain
                                   : tag == "int" || tag == "float" || tag == "bool" || tag == "null";
    std::string text = text_.unmask(value, events_.range());
    Node node = typed ? readPlainScalar(std::move(text)) : Node::ofText(std::move(text));
    if (tag == "float" && node.kind == Kind::Int) node = Node::ofDouble(static_cast<double>(node.integer));
    node.templated = node.kind == Kind::Text && node.text != value;
    node.range = style == Style::Literal ? literalRange(value) : events_.range();
    node.style = style;
    node.anchor = viewOf(scalar.anchor);
    return node;
  }

  // Less the line break that ends it, and any blank lines that are not part of its value.
  SourceRange literalRange(std::string_view value) const {
    const std::string_view before = text_.masked().substr(0, events_.range().end);
    std::size_t end = before.find_last_not_of(" \r\n") + 1;
    if (value.ends_with("\n\n")) end = before.rfind('\n', before.rfind('\n') - 1) + 1;
    return {events_.range().begin, std::min(before.find_first_of("\r\n", end), before.size())};
  }

  Node openCollection(Kind kind, const yaml_char_t* anchor, const yaml_char_t* tag, bool flow) const {
    standardTag(tag);
    return {.kind = kind,
            .range = events_.range(),
            .style = flow ? Style::Flow : Style::Block,
            .anchor = std::string(viewOf(anchor))};
  }

  // The event that ends a block stands after the comments that follow it, and has no width.
  void closeCollection(Node& node) const {
    if (events_.range().end > events_.range().begin) node.range.end = events_.range().end;
  }

  Node readList(std::size_t depth) {
    const auto& start = events_.current().data.sequence_start;
    Node list = openCollection(Kind::List, start.anchor, start.tag, start.style == YAML_FLOW_SEQUENCE_STYLE);
    while (next() != YAML_SEQUENCE_END_EVENT)
      list.range.end = list.items.emplace_back(readNode(depth + 1)).range.end;
    closeCollection(list);
    return list;
  }

  Node readMap(std::size_t depth) {
    const auto& start = events_.current().data.mapping_start;
    Node map = openCollection(Kind::Map, start.anchor, start.tag, start.style == YAML_FLOW_MAPPING_STYLE);
    while (next() != YAML_MAPPING_END_EVENT) {
      Node key = readNode(depth + 1);
      next();
      map.range.end = map.entries.emplace_back(std::move(key), readNode(depth + 1)).value.range.end;
    }
    closeCollection(map);
    checkKeys(map);
    expandMerge(map);
    return map;
  }

  MaskedText text_;
  Events events_;
  std::unordered_map<std::string, Node> anchors_;
  std::size_t repeatedValues_ = 0;
};

Result<Node> readMasked(MaskedText text) {
  try {
    return TreeReader(std::move(text)).readStream();
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
}

}  // namespace

Result<Node> parse(std::string_view text) { return readMasked(MaskedText(text)); }

Result<Node> parseRendered(std::string_view text) { return readMasked({text, {}}); }

}  // namespace tenon::yaml
