// Walks the old tree beside the wanted one, keeping the text of all that they share.
#pragma once

#include <unordered_map>

#include "core/yaml/children.hpp"
#include "core/yaml/patch.hpp"
#include "core/yaml/punctuation.hpp"
#include "core/yaml/template_tags.hpp"
#include "core/yaml/write.hpp"

namespace tenon::yaml {

/// For one use. Its result is not checked: `rewrite` does that.
class Splicer {
 public:
  /// `context` is Block or Cautious.
  Splicer(const MaskedText& text, Context context);

  /// Nothing if a new value would fall inside a Jinja block.
  std::optional<std::vector<TextEdit>> spliceDocument(const Node& old, const Node& now);
  /// Edits that leave just one item of a block list, from `begin` on, with no anchors or aliases.
  std::vector<TextEdit> spliceItem(const Node& list, std::size_t index, const Node& now, std::size_t begin);

 private:
  struct Block;
  struct Flow;

  bool canKeep(const Node& old, const Node& now) const;
  void keepNode(const Node& old, const Node& now, std::size_t parentOffset);
  void keepHead(const Node& old, std::size_t end);
  void spliceInline(const Node& old, const Node& now, Context context, std::size_t column = 0);
  void writeLines(std::string_view text, std::size_t column);

  void spliceBlock(const Node& old, const Node& now, std::size_t parentOffset);
  SourceRange blockGap(const Block& block, std::size_t index) const;
  void keepBlockGap(Block& block, SourceRange gap);
  void keepCommentsOfRemoved(Block& block, std::size_t upTo);
  void passClosingLines(const Block& block, std::optional<std::size_t> previous);
  void writeBlockChild(const Block& block, const Child& now);
  void spliceBlockChild(const Child& old, const Child& now, std::size_t begin);
  void replaceBlockValue(const Child& old, const Node& now, std::size_t afterIndicator, std::size_t column);

  void spliceFlow(const Node& old, const Node& now);
  void keepFlowGap(Flow& flow, SourceRange gap, bool evenIfBlank);
  void spliceFlowChild(const Child* old, const Child& now);

  const MaskedText& text_;
  Punctuation punctuation_;
  Context context_;
  std::string_view newline_;
  Patch patch_;
  Anchors anchors_;
  bool dropsAnchors_ = false;
  bool insideTemplateBlock_ = false;
  const Node* root_ = nullptr;
  // From a child's line end to the end of the comment lines after it that have been kept already.
  std::unordered_map<std::size_t, std::size_t> keptAhead_;
};

}  // namespace tenon::yaml
