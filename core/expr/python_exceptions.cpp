#include "core/expr/python_exceptions.hpp"

#include <algorithm>
#include <array>

#include "core/expr/reprs.hpp"
#include "core/expr/typing.hpp"

namespace tenon::expr {
namespace {

struct NullMessage {
  std::string_view function;
  std::string_view message;
};

constexpr auto kNullMessages = std::to_array<NullMessage>({
    {"abs", "bad operand type for abs(): 'NoneType'"},
    {"float", "float() argument must be a string or a real number, not 'NoneType'"},
    {"int", "int() argument must be a string, a bytes-like object or a real number, not 'NoneType'"},
    {"len", "object of type 'NoneType' has no len()"},
    {"round", "type NoneType doesn't define __round__ method"},
    {"[", "'NoneType' object is not subscriptable"},
    {"format", "unsupported format string passed to NoneType.__format__"},
    {"datetime.date.from", "fromisoformat: argument must be str"},
    {"datetime.datetime.from", "fromisoformat: argument must be str"},
    {"datetime.datetime.strptime", "strptime() argument 1 must be str, not None"},
    {"datetime.", "'NoneType' object cannot be interpreted as an integer"},
    {"concatenate", "sequence item: expected str instance, NoneType found"},
    {"math.", "must be real number, not NoneType"},
    {"re.", "expected string or bytes-like object, got 'NoneType'"},
    {"", "'NoneType' object is not iterable"},
});

std::string raised(std::string_view exception, std::string_view message) {
  std::string text = std::string(exception) + '(';
  appendRepr(text, message);
  return text + ')';
}

std::string className(const Node& node, const Operand& cell) {
  if (cell.values->isNull(0)) return "NoneType";
  if (node.guise == Guise::Date || node.guise == Guise::Moment || node.guise == Guise::Duration)
    return "datetime." + std::string(classWord(node));
  switch (cell.values->type) {
    case Type::Bool: return "bool";
    case Type::Int: return "int";
    case Type::Double: return "float";
    case Type::Text: return "str";
    default: return "list";
  }
}

std::string operatorMessage(const Node& call, const std::string& name, std::span<const Operand> arguments) {
  const std::string left = className(*call.arguments[0], arguments[0]);
  if (arguments.size() == 1) return "bad operand type for unary " + name + ": 'NoneType'";
  const std::string right = className(*call.arguments[1], arguments[1]);
  const std::string both = "'" + left + "' and '" + right + "'";
  if (name == "in")
    return right == "str" ? "'in <string>' requires string as left operand, not NoneType"
                          : "argument of type 'NoneType' is not iterable";
  if (name[0] == '<' || name[0] == '>') return "'" + name + "' not supported between instances of " + both;
  if (name == "+" && (left == "str" || left == "list"))
    return "can only concatenate " + left + " (not \"NoneType\") to " + left;
  return "unsupported operand type(s) for " + (name == "**" ? "** or pow()" : name) + ": " + both;
}

}  // namespace

std::string exceptionForNull(const Node& call, std::span<const Operand> arguments) {
  const Function& function = *call.function;
  const bool isMember = function.name == "member";
  const std::string name(isMember                   ? arguments[1].values->texts[0]
                         : function.name == "piece" ? "split"
                                                    : function.name);
  const bool isMethod = function.form == Function::Form::Method ||
                        function.form == Function::Form::Attribute || isMember || name == "split";
  if (isMethod && arguments[0].values->isNull(0))
    return raised("AttributeError", "'NoneType' object has no attribute '" + name + "'");
  if (isMethod) return raised("TypeError", name + "() argument must not be None");
  if (function.form == Function::Form::Operator && name.size() <= 2 && name[0] != '[')
    return raised("TypeError", operatorMessage(call, name, arguments));
  return raised("TypeError", std::ranges::find_if(kNullMessages, [&](const NullMessage& each) {
                               return name.starts_with(each.function);
                             })->message);
}

std::string exceptionForFault(const Fault& fault, std::span<const Operand> arguments) {
  std::string message;
  std::string_view rest = fault.pythonMessage.empty() ? fault.cause : fault.pythonMessage;
  for (std::size_t at = 0; (at = rest.find('{')) != std::string_view::npos; rest.remove_prefix(at + 3)) {
    message += rest.substr(0, at);
    appendRepr(message, arguments[static_cast<std::size_t>(rest[at + 1] - '0')].values->texts[0]);
  }
  return raised(fault.exception, message.append(rest));
}

}  // namespace tenon::expr
