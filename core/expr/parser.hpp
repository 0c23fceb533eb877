// Second stage: tokens as a tree, which knows nothing of fields or types.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::expr {

/// The greatest height of a tree. Every later stage recurses, and relies on it.
inline constexpr std::size_t kDeepestNesting = 500;

/// The first alternative is None.
using Literal = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

struct Term;
using TermPtr = std::unique_ptr<Term>;

struct Term {
  enum class Kind : std::uint8_t {
    Constant,
    Name,
    QuotedName,  ///< Also `row.name` in a lambda.
    Operator,    ///< One or two children; `[]` has the value and the index; `[:]` the value and three bounds.
    Not,
    And,
    Or,
    Conditional,  ///< The condition, then the two results.
    Comparison,   ///< The first operand, then a Link for each further one.
    Link,         ///< An operator and its right operand.
    Function,
    Method,  ///< The first child is the value before the dot.
    Attribute,
    Format,       ///< An f-string: constants and placeholders.
    Placeholder,  ///< Its name is the conversion, such as `!r`, and its literal the format.
    List,
    Tuple,
    Set,
  };

  Kind kind = Kind::Constant;
  SourceRange range;  ///< The whole term, less any brackets that only group it.
  SourceRange token;  ///< Its operator or name.
  std::string name;   ///< Of the field, operator or function.
  Literal literal;
  std::vector<TermPtr> children;
  std::string keyword;  ///< For an argument that was passed by name.
  std::size_t height = 1;

  bool isNone() const { return kind == Kind::Constant && literal.index() == 0; }
};

/// Throws Failure.
TermPtr parse(std::string_view text);
/// The body of `lambda row: ...`. Throws Failure.
TermPtr parseLambda(std::string_view text);

}  // namespace tenon::expr
