#include "core/expr/format_typing.hpp"

#include <algorithm>
#include <set>

#include "core/base/character_classes.hpp"
#include "core/expr/format_template.hpp"
#include "core/expr/refusals.hpp"

namespace tenon::expr {

NodePtr makeFormatted(NodePtr value, std::string_view conversion, std::string_view spec, const Term& at) {
  const auto function = [](std::string_view name) -> const Function& {
    return *findFunction(Function::Form::Plain, name);
  };
  if (!conversion.empty() || spec.empty())
    value = makeCall(function(conversion == "!r" ? "repr" : "str"), {value}, at);
  return spec.empty() ? value
                      : makeCall(function("format"), {value, makeConstant(std::string(spec), at.token)}, at);
}

NodePtr makeFilledTemplate(const Node& pattern, std::span<const NodePtr> arguments, const Term& call) {
  const Text text = constantText(pattern, "template");
  std::vector<std::string> keys;
  for (const TermPtr& argument : std::span(call.children).subspan(1))
    keys.push_back(argument->keyword.empty() ? std::to_string(keys.size()) : argument->keyword);
  std::vector<NodePtr> pieces;
  std::set<std::size_t> used;
  std::size_t unnumbered = 0;
  bool hasNumbered = false;
  for (const TemplatePart& part : splitTemplate(text, {0, text.size()}, pattern.range)) {
    pieces.push_back(makeConstant(std::string(text.substr(part.text.begin, part.text.end - part.text.begin)),
                                  pattern.range));
    if (!part.value) continue;
    std::string key(text.substr(part.value->begin, part.value->end - part.value->begin));
    hasNumbered |= !key.empty() && isAsciiDigit(key[0]);
    if (key.empty()) key = std::to_string(unnumbered++);
    const auto position = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (position == keys.size() || (hasNumbered && unnumbered > 0))
      refuseUnsupported(pattern.range, "braces that do not simply name an argument", "Write an f-string.");
    used.insert(position);
    pieces.push_back(makeFormatted(share(arguments[position]), part.conversion, part.spec, call));
  }
  if (used.size() < arguments.size())
    refuseUnsupported(call.token, "format() with an argument that it does not use", "Remove it.");
  return makeOperation("concatenate", std::move(pieces), call);
}

}  // namespace tenon::expr
