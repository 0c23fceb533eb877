#include "core/yaml/splicer.hpp"

#include <algorithm>

namespace tenon::yaml {
namespace {

bool isWritten(const Node& node) { return node.range.begin < node.range.end; }
bool hasChildren(const Node& node) { return !node.items.empty() || !node.entries.empty(); }

std::size_t beginOf(const Child& child) {
  return (child.key != nullptr ? child.key : child.value)->range.begin;
}

Node collectionOf(const Child& child, Style style) {
  if (child.key == nullptr) return {.kind = Kind::List, .items = {*child.value}, .style = style};
  return {.kind = Kind::Map, .entries = {{*child.key, *child.value}}, .style = style};
}

}  // namespace

// A block child runs from its key or dash to the end of its last line. The gap before the next has the
// comments.
struct Splicer::Block {
  const Node& node;
  Children children;
  std::size_t parentOffset;
  std::vector<std::size_t> begins = {};
  bool started = false;
  std::size_t passed = 1;  // Removed children before this one have had their comments kept.
};

struct Splicer::Flow {
  Children children;
  bool needsComma = false;

  SourceRange gap(std::size_t index) const {
    return {children.written[index - 1].value->range.end, beginOf(children.written[index])};
  }
};

Splicer::Splicer(const MaskedText& text, Context context)
    : text_(text),
      punctuation_(text.masked()),
      context_(context),
      newline_(punctuation_.newline()),
      patch_(text.original()) {}

std::optional<std::vector<TextEdit>> Splicer::spliceDocument(const Node& old, const Node& now) {
  const std::string_view text = text_.original();
  const bool endsLine = text.empty() || text.ends_with('\n') || text == kByteOrderMark;
  root_ = &old;
  if (!isWritten(old) && now.kind != Kind::Null) {
    patch_.keep({0, text.size()});
    writeLines((endsLine ? "" : "\n") + write(now, context_) + '\n', 0);
    return patch_.finish();
  }
  patch_.keep({0, old.range.begin});
  std::size_t end = old.style == Style::Block ? punctuation_.lineEnd(old.range.end) : old.range.end;
  spliceInline(old, now, context_);
  if (keptAhead_.contains(end)) end = keptAhead_[end];
  patch_.keep({end, text.size()});
  if (context_ == Context::Cautious && !endsLine) patch_.write(newline_);
  if (insideTemplateBlock_) return std::nullopt;
  return patch_.finish();
}

std::vector<TextEdit> Splicer::spliceItem(const Node& list, std::size_t index, const Node& now,
                                          std::size_t begin) {
  dropsAnchors_ = true;
  const std::size_t dash = punctuation_.dashOf(list, index);
  patch_.keep({begin, dash});
  spliceBlockChild({.value = &list.items[index]}, {.value = &now}, dash);
  return patch_.finish();
}

bool Splicer::canKeep(const Node& old, const Node& now) const {
  if (old.style == Style::Alias) {
    const Node* anchored = anchors_.find(old.anchor);
    return anchored != nullptr && sameValue(*anchored, now);
  }
  if (old.kind != now.kind) return false;
  if (old.style == Style::Block) return hasChildren(now);
  if (old.style == Style::Flow) {
    const bool bracketed = punctuation_.at(punctuation_.opening(old)) == (old.kind == Kind::Map ? '{' : '[');
    return (bracketed && (hasChildren(old) || punctuation_.within(old.range).contains('#'))) ||
           sameValue(old, now);
  }
  // A `|` text that ends the file gains a newline from anything that is put after it.
  const bool fragile = old.style == Style::Literal && old.range.end == text_.original().size();
  return !(fragile && context_ == Context::Cautious) && sameValue(old, now);
}

void Splicer::keepNode(const Node& old, const Node& now, std::size_t parentOffset) {
  if (old.style == Style::Block)
    spliceBlock(old, now, parentOffset);
  else if (old.style == Style::Flow)
    spliceFlow(old, now);
  else
    keepHead(old, old.range.end);
  if (old.style != Style::Alias && !old.anchor.empty() && !dropsAnchors_) anchors_.define(old.anchor, now);
}

void Splicer::keepHead(const Node& old, std::size_t end) {
  std::size_t begin = old.range.begin;
  if (dropsAnchors_ && !old.anchor.empty()) {
    const std::size_t anchor = text_.masked().find('&', begin);
    patch_.keep({begin, anchor});
    begin = anchor + 1 + old.anchor.size();
    if (old.style != Style::Block && punctuation_.at(begin) == ' ') ++begin;
  }
  patch_.keep({begin, end});
}

void Splicer::spliceInline(const Node& old, const Node& now, Context context, std::size_t column) {
  if (canKeep(old, now)) {
    keepNode(old, now, 0);
    return;
  }
  if (old.style != Style::Alias && old.isScalar() && !old.anchor.empty() && !dropsAnchors_) {
    patch_.write('&' + old.anchor + ' ');
    anchors_.define(old.anchor, now);
  }
  Node styled = now;
  const bool quoted = old.style == Style::SingleQuoted || old.style == Style::DoubleQuoted;
  if (quoted && !old.text.empty() && now.isScalar()) styled.style = old.style;
  writeLines(write(styled, context), column);
}

void Splicer::writeLines(std::string_view text, std::size_t column) {
  patch_.write(indentLines(text, column, newline_));
}

void Splicer::spliceBlock(const Node& old, const Node& now, std::size_t parentOffset) {
  Block block{old, planChildren(old, now, anchors_), parentOffset};
  const std::vector<Child>& written = block.children.written;
  for (std::size_t i = 0; i < written.size(); ++i)
    block.begins.push_back(old.kind == Kind::Map ? beginOf(written[i]) : punctuation_.dashOf(old, i));
  keepHead(old, block.begins.front());
  std::optional<std::size_t> previous;
  for (const Child& child : block.children.wanted) {
    if (!child.old) {
      passClosingLines(block, previous);
      writeBlockChild(block, child);
    } else {
      previous = child.old;
      keepCommentsOfRemoved(block, *child.old);
      if (*child.old > 0)
        keepBlockGap(block, blockGap(block, *child.old));
      else if (block.started)
        writeLines("\n", punctuation_.column(block.begins.front()));
      spliceBlockChild(written[*child.old], child, block.begins[*child.old]);
    }
    block.started = true;
  }
  keepCommentsOfRemoved(block, written.size());
}

SourceRange Splicer::blockGap(const Block& block, std::size_t index) const {
  const std::size_t begin = punctuation_.lineEnd(block.children.written[index - 1].value->range.end);
  const auto ahead = keptAhead_.find(begin);
  return {ahead == keptAhead_.end() ? begin : ahead->second, block.begins[index]};
}

// The first child's indent stands before the block, so whatever comes first goes without its own.
void Splicer::keepBlockGap(Block& block, SourceRange gap) {
  if (gap.begin >= gap.end) return;
  patch_.keep({block.started ? gap.begin : punctuation_.skipSpace(gap.begin), gap.end});
  block.started = true;
}

void Splicer::keepCommentsOfRemoved(Block& block, std::size_t upTo) {
  for (; block.passed < upTo; ++block.passed)
    if (block.children.removed[block.passed])
      keepBlockGap(block, punctuation_.throughComments(blockGap(block, block.passed)));
}

// A new child goes after the `{% endif %}` that follows its neighbour, and a new last section after all
// comments.
void Splicer::passClosingLines(const Block& block, std::optional<std::size_t> previous) {
  const int depth = text_.blockDepth(block.parentOffset);
  std::size_t offset = block.begins.front();
  if (previous) {
    const std::size_t lineEnd = punctuation_.lineEnd(block.children.written[*previous].value->range.end);
    std::size_t& kept = keptAhead_.emplace(lineEnd, lineEnd).first->second;
    const bool endsFile = &block.node == root_ && *previous + 1 == block.begins.size();
    offset = kept;
    while ((endsFile || text_.blockDepth(offset) > depth) &&
           punctuation_.at(punctuation_.skipSpace(offset)) == '#')
      offset = punctuation_.lineEnd(punctuation_.skipSpace(offset));
    patch_.keep({kept, offset});
    kept = offset;
  }
  if (text_.blockDepth(offset) != depth) insideTemplateBlock_ = true;
}

void Splicer::writeBlockChild(const Block& block, const Child& now) {
  const std::size_t last = block.begins.size() - 1;
  const std::string_view gap = last > 0 ? punctuation_.within(blockGap(block, last)) : "";
  const bool spaced = gap.starts_with("\n\n") || gap.starts_with("\r\n\r\n");
  const std::string lead = !block.started ? "" : spaced ? "\n\n" : "\n";
  writeLines(lead + write(collectionOf(now, Style::Block), context_),
             punctuation_.column(block.begins.front()));
}

void Splicer::spliceBlockChild(const Child& old, const Child& now, std::size_t begin) {
  const std::size_t headEnd = old.key != nullptr ? old.key->range.end : begin;
  if (old.key != nullptr) spliceInline(*old.key, *now.key, Context::Flow);
  const Node& value = *old.value;
  if (!canKeep(value, *now.value)) {
    const std::size_t afterIndicator = punctuation_.skipComments(headEnd) + 1;
    patch_.keep({headEnd, afterIndicator});
    replaceBlockValue(old, *now.value, afterIndicator, punctuation_.column(begin));
    return;
  }
  std::size_t valueBegin = value.range.begin;
  if (dropsAnchors_ && value.style == Style::Block && !value.anchor.empty() &&
      punctuation_.at(valueBegin) == '&')
    while (punctuation_.at(valueBegin - 1) == ' ') --valueBegin;
  patch_.keep({headEnd, valueBegin});
  keepNode(value, *now.value, begin);
  if (value.style != Style::Block) patch_.keep({value.range.end, punctuation_.lineEnd(value.range.end)});
}

// The comments that stand before and after the old value stay.
void Splicer::replaceBlockValue(const Child& old, const Node& now, std::size_t afterIndicator,
                                std::size_t column) {
  const Node& value = *old.value;
  const bool wasBlock = value.style == Style::Block;
  const SourceRange before = punctuation_.throughComments({afterIndicator, value.range.begin});
  SourceRange after{value.range.end, wasBlock ? value.range.end : punctuation_.lineEnd(value.range.end)};
  if (value.style == Style::Literal)
    after = {text_.masked().find_first_of(" \r\n", text_.masked().find_first_of("|>", value.range.begin)),
             punctuation_.lineEnd(value.range.begin)};
  const bool commented = before.begin < before.end || punctuation_.within(after).contains('#');
  if (takesLines(now)) {
    patch_.keep(before);
    patch_.keep(punctuation_.throughComments(after));
    writeLines((old.key != nullptr || commented ? "\n" : " ") + write(now, context_), column + 2);
    return;
  }
  const bool inPlace = isWritten(value) && !wasBlock;
  if (inPlace)
    patch_.keep({afterIndicator, value.range.begin});
  else
    patch_.write(" ");
  spliceInline(value, now, commented ? Context::Cautious : context_, column);
  if (!inPlace) patch_.keep(before);
  patch_.keep(punctuation_.throughComments(after));
}

void Splicer::spliceFlow(const Node& old, const Node& now) {
  Flow flow{planChildren(old, now, anchors_)};
  const std::vector<Child>& written = flow.children.written;
  const std::size_t inside = punctuation_.opening(old) + 1;
  const std::size_t lastBegin = written.empty() ? inside : beginOf(written.back());
  const SourceRange lastGap =
      written.size() > 1 ? flow.gap(written.size() - 1) : SourceRange{old.range.begin, lastBegin};
  const bool onLines = punctuation_.within(lastGap).contains('\n');
  std::size_t passed = 1;
  const auto keepRemovedComments = [&](std::size_t upTo) {
    for (; passed < upTo; ++passed)
      if (flow.children.removed[passed] && punctuation_.within(flow.gap(passed)).contains('#'))
        keepFlowGap(flow, flow.gap(passed), false);
  };
  keepHead(old, written.empty() ? inside : beginOf(written.front()));
  for (const Child& child : flow.children.wanted) {
    if (child.old.value_or(0) > 0) {
      keepRemovedComments(*child.old);
      keepFlowGap(flow, flow.gap(*child.old), false);
    } else if (flow.needsComma) {
      writeLines(onLines ? ",\n" : ", ", onLines ? punctuation_.column(lastBegin) : 0);
    }
    spliceFlowChild(child.old ? &written[*child.old] : nullptr, child);
    flow.needsComma = true;
  }
  keepRemovedComments(written.size());
  keepFlowGap(flow, {written.empty() ? inside : written.back().value->range.end, old.range.end}, true);
}

void Splicer::keepFlowGap(Flow& flow, SourceRange gap, bool evenIfBlank) {
  const std::size_t comma = punctuation_.skipComments(gap.begin);
  if (flow.needsComma || comma >= gap.end || punctuation_.at(comma) != ',') {
    patch_.keep(gap);
  } else if (evenIfBlank || punctuation_.within(gap).contains('#')) {
    patch_.keep({gap.begin, comma});
    patch_.keep({comma + 1, gap.end});
  }
  flow.needsComma = false;
}

void Splicer::spliceFlowChild(const Child* old, const Child& now) {
  if (old == nullptr) {
    if (now.key != nullptr) patch_.write(write(*now.key, Context::Flow) + ": ");
    patch_.write(write(*now.value, Context::Flow));
    return;
  }
  if (old->key != nullptr) {
    spliceInline(*old->key, *now.key, Context::Flow);
    if (isWritten(*old->value) || now.value->kind == Kind::Null)
      patch_.keep({old->key->range.end, old->value->range.begin});
    else
      patch_.write(": ");
  }
  spliceInline(*old->value, *now.value, Context::Flow);
}

}  // namespace tenon::yaml
