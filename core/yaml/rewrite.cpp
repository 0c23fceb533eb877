#include "core/yaml/rewrite.hpp"

#include <algorithm>

#include "core/yaml/splicer.hpp"

namespace tenon::yaml {
namespace {

Diagnostic unsafeEdit(SourceRange range, std::string message) {
  return {.code = "unsafe-edit",
          .range = range,
          .message = std::move(message),
          .remedy = "Make this change in the YAML text."};
}

std::string outdent(std::string_view text, std::size_t columns) {
  std::string result;
  for (std::size_t end = 0; (end = text.find('\n')) < text.size();) {
    result.append(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end)).push_back('\n');
    text.remove_prefix(end + 1);
    text.remove_prefix(std::min({columns, text.find_first_not_of(' '), text.size()}));
  }
  return result.append(text);
}

}  // namespace

Result<std::vector<TextEdit>> rewrite(std::string_view text, const Node& old, const Node& wanted) {
  const MaskedText masked(text);
  const std::string statements = masked.statements();
  SourceRange place;
  for (const Context context : {Context::Block, Context::Cautious}) {
    auto edits = Splicer(masked, context).spliceDocument(old, wanted);
    if (!edits) break;
    if (!edits->empty()) place = edits->front().range;
    const std::string result = applyEdits(text, *edits);
    const Result<Node> reread = parse(result);
    if (!reread && reread.error().code == "yaml-limit")
      return std::unexpected(unsafeEdit(place, "After this change: " + reread.error().message));
    if (reread && sameValue(*reread, wanted) && MaskedText(result).statements() == statements)
      return *std::move(edits);
  }
  return std::unexpected(unsafeEdit(
      place, statements.empty() ? "Tenon cannot make this change without altering the text around it."
                                : "This change could alter what the Jinja statements enclose."));
}

void excerpt(const MaskedText& text, const Node& list, std::size_t index, Node& wanted,
             bool withCommentsAbove) {
  if (list.style != Style::Block || wanted.isScalar()) return;
  const Punctuation punctuation(text.masked());
  const std::size_t dash = punctuation.dashOf(list, index);
  std::size_t begin = dash;
  if (withCommentsAbove)
    begin = index == 0 ? punctuation.commentsAbove(dash).begin
                       : punctuation.skipSpace(punctuation.lineEnd(list.items[index - 1].range.end));
  const std::vector<TextEdit> edits = Splicer(text, Context::Cautious).spliceItem(list, index, wanted, begin);
  wanted.text = outdent(applyEdits(text.original(), edits), punctuation.column(dash));
}

}  // namespace tenon::yaml
