#include "core/io/csv/csv_columns.hpp"

#include <algorithm>

#include "core/io/csv/csv_records.hpp"
#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

CellKind kindUnder(const ColumnRule& rule, std::string_view plain) {
  const CellKind kind = classifyCell(plain);
  return kind == kNullWordCell && !rule.keepsUsualNulls ? kTextCell : kind;
}

// Stops at the first text, since nothing can change the column's type after that. Nothing if
// digits are grouped.
std::optional<CellKinds> kindsInColumn(const Cells& cells, PlainKinds& plainKinds, std::size_t column,
                                       const ColumnRule& rule) {
  Selection unsettled;
  CellKinds kinds = plainKinds.settle(column, unsettled.rows);
  for (const std::string_view cell : cellTexts(cells, {column, column}, &unsettled)) {
    const std::string_view text = withoutQuotes(cell);
    CellKind kind = kTextCell;
    if (rule.numbers.decimal == '.') {
      kind = plainNumberKind(text);
      if (kind == kEmptyCell) kind = kindUnder(rule, text);
    } else if (const auto plain = inPlainStyle(text, {rule.numbers.decimal})) {
      kind = kindUnder(rule, *plain);
    }
    if (kind == kTextCell)
      return readsAsNumber(text, rule.numbers) ? std::nullopt : std::optional<CellKinds>(kTextCell);
    kinds |= kind;
  }
  return kinds;
}

void pointDecimals(Cells& cells, std::size_t column, char decimal) {
  char* const text = cells.text.data();
  const std::uint32_t* mark = cells.marks.data() + column;
  for (std::size_t row = cells.rowCount, stride = cells.stride; row > 0; --row, mark += stride) {
    char* const cell = text + mark[0];
    const std::size_t size = mark[1] - 1 - mark[0];
    const auto at =
        static_cast<std::size_t>(std::countr_zero(scan::bits(scan::equal(scan::load(cell), decimal))));
    if (size > 16) [[unlikely]]
      std::replace(cell, cell + size, decimal, '.');
    else if (at < size)
      cell[at] = '.';
  }
}

// For cells whose plain spelling has another length: they are written anew, as a grid of their own.
class RespelledColumn {
 public:
  RespelledColumn(const Cells& cells, std::size_t column, const ColumnRule& rule)
      : rule_(rule), column_(column), texts_(cellTexts(cells, {column, column}, nullptr)) {
    if (rule.nullWords.empty()) return;
    for (std::string_view& cell : texts_)
      if (std::ranges::contains(rule.nullWords, unquotedCell(cell))) cell = {};
  }

  Column read(CellKinds& kinds) {
    if ((kinds & kTextCell) == 0) respell(kinds);
    const Type type = typeOfKinds(kinds);
    if (type == Type::Text) {
      start();
      for (const std::string_view cell : texts_) add(cell);
    }
    return {type, {cells_, 0, type != Type::Text}};
  }

 private:
  void start() {
    cells_ = std::make_shared<Cells>(Cells{.rowCount = texts_.size(), .stride = 1, .marks = {0}});
    cells_->text.reserve(texts_.size() + 1);
  }

  void add(std::string_view cell) {
    cells_->text.append(cell.data(), cell.size());
    cells_->text.append('\n');
    cells_->marks.append(static_cast<std::uint32_t>(cells_->text.size()));
  }

  void respell(CellKinds& kinds) {
    start();
    for (std::size_t row = 0; row < texts_.size() && (kinds & kTextCell) == 0; ++row) {
      const std::string_view text = withoutQuotes(texts_[row]);
      const std::optional<std::string> plain = inPlainStyle(text, rule_.numbers);
      const CellKind kind = plain ? kindUnder(rule_, *plain) : kTextCell;
      if (!rule_.type) kinds |= kind;
      if (kind == kEmptyCell || kind == kNullWordCell || (rule_.type && withoutSpaces(text).empty()))
        add({});
      else if (!rule_.type || typeOfKinds(kinds | kind) == rule_.type)
        add(plain.value_or(""));
      else if (const auto spelled = spelledAs(*rule_.type, text, rule_.numbers))
        add(*spelled);
      else
        throw MisfitCell(row, column_);
    }
  }

  const ColumnRule& rule_;
  std::size_t column_;
  Buffer<std::string_view> texts_;
  std::shared_ptr<Cells> cells_;
};

}  // namespace

CellKinds ColumnRule::firstKinds() const {
  switch (type.value_or(Type::Null)) {
    case Type::Null: return kEmptyCell;
    case Type::Bool: return kBoolCell;
    case Type::Int: return kIntCell;
    case Type::Double: return kDoubleCell;
    default: return kTextCell;
  }
}

Column readCsvColumn(const std::shared_ptr<Cells>& cells, PlainKinds& plainKinds, std::size_t column,
                     const ColumnRule& rule, CellKinds& kinds) {
  const NumberStyle& numbers = rule.numbers;
  if (rule.nullWords.empty() && (kinds & kTextCell) != 0) return {Type::Text, {cells, column}};
  const bool mayStayInPlace = rule.nullWords.empty() && numbers.decimal != cells->delimiter &&
                              (numbers.thousands.empty() || numbers.groupsNeedDecimal);
  const std::optional<CellKinds> here =
      mayStayInPlace ? kindsInColumn(*cells, plainKinds, column, rule) : std::nullopt;
  const Type type = typeOfKinds(kinds | here.value_or(kEmptyCell));
  if (!here || (rule.type && type != rule.type)) return RespelledColumn(*cells, column, rule).read(kinds);
  kinds |= *here;
  if (type == Type::Double && numbers.decimal != '.') pointDecimals(*cells, column, numbers.decimal);
  return {type, {cells, column, type == Type::Text || (*here & kNullWordCell) == 0}};
}

}  // namespace tenon
