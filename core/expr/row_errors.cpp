#include "core/expr/row_errors.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/wording.hpp"
#include "core/expr/date_spelling.hpp"
#include "core/expr/python_exceptions.hpp"
#include "core/table/spelling.hpp"

namespace tenon::expr {
namespace {

std::string describeCell(const Values& cell, Guise guise) {
  if (cell.isNull(0)) return "None";
  std::string time;
  if (guise == Guise::Date) appendSpelling(time, Date{cell.ints[0]});
  if (guise == Guise::Moment) appendSpelling(time, Moment(cell.texts[0]));
  if (guise == Guise::Duration) appendSpelling(time, Duration{cell.ints[0]});
  if (!time.empty()) return time;
  switch (cell.type) {
    case Type::Bool: return cell.ints[0] != 0 ? "True" : "False";
    case Type::Text: return quote(cell.texts[0]);
    case Type::TextList: return "a list of " + countOf(List(cell.texts[0]).size(), "item");
    default: return spellValue(cell, 0);
  }
}

// Adds the values that fail `node` when null, as the text to put before `is None`. It stops at branches,
// which may test for null themselves.
void collectGuards(const Source& source, const Node& node, std::vector<std::string>& guards) {
  if (node.kind != Node::Kind::Call) return;
  for (std::size_t i = 0; i < node.arguments.size(); ++i) {
    const Node& argument = *node.arguments[i];
    if (node.takesNull(i) || argument.kind == Node::Kind::Constant) continue;
    if (!argument.isShared) collectGuards(source, argument, guards);
    if (!argument.mayBeNull || (argument.kind == Node::Kind::Call && argument.overload == nullptr)) continue;
    const std::string text(source[argument.range]);
    const std::string guard = argument.kind == Node::Kind::Choice ? "(" + text + ")" : text;
    if (!std::ranges::contains(guards, guard)) guards.push_back(guard);
  }
}

RowError nullError(const Source& source, const Node& root, const Node& call, const Node& culprit) {
  RowError error{.code = "null-operand", .message = quote(source[call.range]) + " needs a value, but "};
  if (culprit.kind == Node::Kind::Constant) {
    error.message += "is given None.";
    error.remedy = "Replace None with a value. To test for null, write 'is None'.";
    return error;
  }
  std::vector<std::string> guards;
  collectGuards(source, call, guards);
  collectGuards(source, root, guards);
  std::string test;
  for (const std::string& guard : guards) test += (test.empty() ? "" : " or ") + guard + " is None";
  error.message += quote(source[culprit.range]) + " is null.";
  error.remedy = "To pass null through, write: " +
                 printable("None if " + test + " else " + std::string(source[root.range]));
  return error;
}

RowError faultError(const Source& source, const Node& call, std::span<const Operand> arguments,
                    const Fault& fault) {
  std::string message = quote(source[call.range]) + " " + std::string(fault.cause);
  std::string_view separator = ": ";
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Node& argument = *call.arguments[i];
    const bool isUnreadJson = argument.type == Type::Nested || (call.function->name == "from JSON");
    if (argument.kind == Node::Kind::Constant || isUnreadJson) continue;
    message += std::exchange(separator, " and ");
    message += quote(source[argument.range]) + " is " + describeCell(*arguments[i].values, argument.guise);
  }
  return {.code = std::string(fault.code), .message = message + ".", .remedy = std::string(fault.remedy)};
}

}  // namespace

std::optional<RowError> explainFailure(const Source& source, const Node& root, const Node& call,
                                       std::span<const Operand> arguments, const Fault* fault) {
  const Node* culprit = nullptr;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const CellState state = arguments[i].values->state(0);
    if (state == CellState::Failed) return std::nullopt;
    if (state == CellState::Null && !call.takesNull(i) && culprit == nullptr)
      culprit = call.arguments[i].get();
  }
  RowError error = culprit != nullptr ? nullError(source, root, call, *culprit)
                                      : faultError(source, call, arguments, *fault);
  error.exception =
      culprit != nullptr ? exceptionForNull(call, arguments) : exceptionForFault(*fault, arguments);
  return error;
}

}  // namespace tenon::expr
