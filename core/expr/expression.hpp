// Python expressions, typed against a schema and evaluated a batch at a time. They mean what they mean in
// Python; what Tenon cannot do that way is refused by name.
#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/table/batch.hpp"

namespace tenon {

/// A fault in one row, such as arithmetic on a null.
struct RowError {
  std::size_t row = 0;
  std::string code;
  std::string message;  ///< Names the part of the expression and the values at fault.
  std::string remedy;
  /// The `repr` of what Python would raise, such as `ZeroDivisionError('division by zero')`.
  std::string exception;
};

struct Evaluation {
  SharedValues values;  ///< CellState::Failed in each row that raised an error, or read a Failed cell.
  std::optional<RowError> firstError;
  /// Only from the function of Expression::ofFunction, in the order of the rows. Read it with `errorsIn`.
  std::vector<RowError> errors;
};

/// A name in the text of an expression, and what it turned out to be.
struct Mention {
  enum class Kind : std::uint8_t { Field, Function, Module };

  Kind kind = Kind::Field;
  std::string name;
  SourceRange range;  ///< For a field in a lambda, with the `row.` before it.
  SourceRange nameRange;
};

/// Immutable and cheap to copy; any number of threads may evaluate it at once.
class Expression {
 public:
  /// A diagnostic's range and fix count bytes of `text`.
  static Result<Expression> compile(std::string_view text, const Schema& input);
  /// For a filter. Only truth counts, so `name and qty > 1` may mix types, and the type is always Bool.
  static Result<Expression> compileCondition(std::string_view text, const Schema& input);

  /// For `lambda row: row.qty * 2`, as the text of a `callable`. Any other Python is
  /// `unsupported-expression`.
  static Result<Expression> compileLambda(std::string_view text, const Schema& input, bool isCondition);
  /// For code that runs elsewhere. `evaluate` reads only `fields`, gives values of `result`'s type and fills
  /// Evaluation::errors; many threads call it at once.
  static Expression ofFunction(std::string text, const Field& result, std::vector<std::size_t> fields,
                               std::function<Evaluation(const Batch&)> evaluate);

  /// False if it is from `ofFunction`.
  bool isNative() const;
  Type type() const;
  /// The shape of a nested result.
  const Detail& detail() const;
  const std::string& text() const;
  /// Whether Python gives a narrower type than `type` in some rows, as `x or 0` does for a decimal `x`.
  bool isWidened() const;
  /// The fields that cannot be null where it is true: those that its outermost `and` tests with `is not
  /// None`.
  const std::vector<std::size_t>& requiredFields() const;
  /// Whether the result can be null, given that any field can.
  bool mayBeNull() const;
  /// Positions in the input schema of the fields that it reads, each once.
  const std::vector<std::size_t>& fields() const;
  /// The same for each of the terms that its outermost `+` and `-` put together.
  const std::vector<std::vector<std::size_t>>& fieldsByTerm() const;
  /// The field, if the expression is nothing more; such a column is passed on with its spelling.
  std::optional<std::size_t> asField() const;

  /// Whether Python gives a `date` or a `datetime`, of which the column holds the `isoformat()`.
  bool givesDate() const;
  /// Whether it is from `compileLambda`.
  bool isLambda() const;
  /// In the order of the text.
  const std::vector<Mention>& mentions() const;

  /// Their ranges count bytes of the text.
  const Diagnostics& warnings() const;

  Evaluation evaluate(const Batch& batch) const;
  /// Python's truth value of the result, as a Bool that is never Null.
  Evaluation evaluateCondition(const Batch& batch) const;
  /// The error of each row that raised one, in order, given what either of those gave for the batch. A row
  /// that only read a Failed cell has none.
  std::vector<RowError> errorsIn(const Batch& batch, const Evaluation& evaluation) const;

 private:
  struct Program;
  static Result<Expression> build(std::string_view text, const Schema& input, bool isCondition,
                                  bool isLambda);

  std::shared_ptr<const Program> program_;
};

/// How an expression refers to a field: its name, in backticks if that is no Python identifier.
std::string fieldReference(std::string_view name);

struct FunctionHelp {
  std::string_view name;   ///< With its module, if it has one: `math.sqrt`.
  bool isMethod = false;   ///< Also for an attribute, such as `year`.
  std::string_view usage;  ///< Such as `text.split(sep, maxsplit)`.
  std::string_view summary;
};

/// Every function and method that an expression may call, for completion.
std::vector<FunctionHelp> expressionFunctions();

}  // namespace tenon
