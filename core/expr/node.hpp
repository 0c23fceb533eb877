// A typed expression. All of Python's forms come down to four kinds of node.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/expr/functions.hpp"

namespace tenon::expr {

struct Node;
using NodePtr = std::shared_ptr<Node>;

struct Node {
  enum class Kind : std::uint8_t {
    Constant,
    Field,
    Call,
    Choice,  ///< A Bool that is never null, then the results for true and false, each of this type or Null.
  };

  Kind kind = Kind::Constant;
  Type type = Type::Null;
  Guise guise = Guise::None;
  SourceRange range;
  bool mayBeNull = false;
  bool isWidened = false;  ///< Whether Python would have a narrower type in some rows.
  bool isShared = false;   ///< Whether it has several parents, so that its values are worth keeping.
  std::vector<NodePtr> arguments;

  SharedValues constant;
  std::size_t field = 0;
  Detail detail;
  const Function* function = nullptr;
  std::shared_ptr<const void> prepared;
  const Overload* overload =
      nullptr;  ///< Null for a call that fails in every row, on an argument of Type::Null.

  bool takesNull(std::size_t argument) const {
    return overload != nullptr && overload->parameter(argument).takesNull;
  }
  /// The one member that stands for its class.
  TypeSet typeSet() const { return guise == Guise::None ? only(type) : only(guise); }
};

/// The text that a tree's ranges count.
struct Source {
  std::string text;

  std::string_view operator[](SourceRange range) const {
    return std::string_view(text).substr(range.begin, range.end - range.begin);
  }
};

}  // namespace tenon::expr
