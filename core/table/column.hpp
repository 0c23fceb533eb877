// A column is a logical type and an encoding: decoded values, or cells still spelled as in their file, and in
// either case maybe seen through row numbers. Every operator accepts every encoding, and nothing is decoded
// or gathered until a step asks for values.
#pragma once

#include <memory>
#include <mutex>

#include "core/table/cells.hpp"
#include "core/table/values.hpp"

namespace tenon {

/// One cell of each row of a Cells.
struct Spelled {
  std::shared_ptr<const Cells> cells;
  std::size_t index = 0;
  /// Whether the bytes are right as they are in an output of the same syntax. `NA` among numbers is not.
  bool verbatim = true;
};

/// Cheap to copy and immutable, so any thread may use it. A default one stands for a field that no step
/// needs.
class Column {
 public:
  Column() = default;
  explicit Column(SharedValues values) : type_(values->type), values_(std::move(values)) {}
  explicit Column(Values values) : Column(std::make_shared<const Values>(std::move(values))) {}
  Column(Type type, Spelled spelled) : type_(type), spelled_(std::move(spelled)) {}

  bool isAbsent() const { return !values_ && !spelled_.cells; }
  Type type() const { return type_; }
  /// Whether it is known to come from a table in memory, and not from the chunk that streams.
  bool isHeld() const { return decoded_ || (spelled_.cells && !spelled_.cells->records.empty()); }

  /// Decodes and gathers anew on each call.
  SharedValues values() const;

  /// Null unless the cells still have their spelling.
  const Spelled* spelled() const { return spelled_.cells ? &spelled_ : nullptr; }
  /// Null when the column is all rows of its encoding, in order.
  const std::shared_ptr<const Selection>& selection() const { return selection_; }
  /// The same encoding through other row numbers, which replace any that this column has.
  Column through(std::shared_ptr<const Selection> selection) const;

  /// For a small table that many batches select from: its cells are decoded once, on first use.
  Column decodedOnce() const;
  /// For such a column, the values that `selection` picks from, the same object for every batch; else null.
  SharedValues dictionary() const;
  /// For such a column, what stands for it in every batch without decoding it; else null.
  std::shared_ptr<const void> tableIdentity() const { return decoded_; }
  /// How many rows there are for `selection` to pick from.
  std::size_t encodedRowCount() const { return values_ ? values_->size : spelled_.cells->rowCount; }

  /// The cell as its file spelled it, less any quoting, or as Tenon would; empty for null. Slow: for display.
  std::pair<CellState, std::string> display(std::size_t row) const;
  /// The same for every row, as values of Type::Text.
  Values asText() const;

 private:
  struct Decoded {
    std::once_flag once;
    SharedValues values;
  };

  SharedValues decode(const Selection* selection) const;

  Type type_ = Type::Null;
  SharedValues values_;
  Spelled spelled_;
  std::shared_ptr<const Selection> selection_;
  std::shared_ptr<Decoded> decoded_;
};

}  // namespace tenon
