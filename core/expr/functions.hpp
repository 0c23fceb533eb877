// The one table of operators, functions and methods. Typing, evaluation and completion all read it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/expr/kernel.hpp"
#include "core/expr/parser.hpp"

namespace tenon::expr {

struct Node;

/// A trailing parameter that a call may leave out.
struct Option {
  std::string_view keyword;  ///< Empty if Python takes it by position only.
  Literal fallback;
  bool needsKeyword = false;
};

struct Function {
  enum class Form : std::uint8_t {
    Operator,  ///< Also the steps that typing adds, whose names no one can write.
    Plain,     ///< With its module, if it has one: `math.sqrt`.
    Attribute,
    Method,  ///< Its first parameter is the value before the dot.
  };

  Form form = Form::Operator;
  std::string_view name;
  std::vector<Overload> overloads;  ///< The first that fits is used.
  std::string_view usage;
  std::string_view summary;
  std::vector<Option> options;
  /// With several arguments: the comparison of the best so far with the next, under which the next wins.
  std::string_view yieldsWhen;
  /// Whether the last argument may be a tuple, of which any item is to give True.
  bool takesAlternatives = false;
  /// Works on the call's constants once, such as a pattern, and sets Node::prepared. Throws Failure.
  void (*prepare)(Node& call, const Term& at) = nullptr;
};

std::span<const Function> allFunctions();

/// Null if there is none. Of several methods of one name, the one for `receiver` comes first.
const Function* findFunction(Function::Form form, std::string_view name, TypeSet receiver = kAnyType);

/// The value of a module's constant, such as `math.pi`.
std::optional<Literal> findConstant(std::string_view name);

}  // namespace tenon::expr
