// Cells and errors spelled as oracle.py spells them: `None`, `True`, `1.0`, `'text'`, `["a"]`, `IndexError`.
#pragma once

#include <string>
#include <vector>

#include "core/expr/expression.hpp"

namespace tenon::test {

using Spellings = std::vector<std::string>;

struct Table {
  Schema schema;
  Batch batch{.rowCount = 1};

  /// `Failed` spells a cell that an earlier step failed.
  Table& add(const std::string& name, Type type, const Spellings& cells, Detail detail = {});
};

Spellings spellCells(const Values& values);

/// The cells of the result, with Python's name for the error of each row that fails. A compile error is its
/// code.
Spellings outcomes(const std::string& text, const Table& table);

}  // namespace tenon::test
