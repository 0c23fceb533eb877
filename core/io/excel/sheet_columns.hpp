// Any cell of a sheet may hold any kind of value, while a column has one type.
#pragma once

#include "core/io/excel/sheet.hpp"
#include "core/table/spelling.hpp"

namespace tenon::excel {

/// Finds a column's type from all its cells. A text counts as a value only when spelled exactly as the value
/// would be: `42` does, but `042` and `1.10` were kept as text for a reason. A column with nothing but texts
/// stays text if its author marked any of them so.
class TypeSurvey {
 public:
  void add(const Sheet& sheet, const Cell& cell);
  Field field(std::string name) const;

 private:
  void addForm(Detail::Form form);

  CellKinds kinds_ = kEmptyCell;
  Detail::Form form_ = Detail::Form::Plain;
  bool hasValue_ = false;
  bool hasMarkedText_ = false;
};

/// The cell as a value of the field: a Bool, Int, Double, Moment or Text, or for null an Error. A field of
/// plain text takes any cell as it is. Nothing if the cell does not fit.
std::optional<Cell> asValueOf(const Field& field, const Sheet& sheet, const Cell& cell);

/// Stores a cell that fits the field. Texts point into the sheet or into `arena`.
void storeCell(const Field& field, const Sheet& sheet, const Cell& cell, Values& values, std::size_t row,
               TextArena& arena);

}  // namespace tenon::excel
