#include "core/table/column.hpp"

#include "core/table/spelling.hpp"

namespace tenon {

SharedValues Column::values() const {
  const SharedValues all = decoded_ ? dictionary() : values_;
  if (!all) return decode(selection_.get());
  return selection_ ? std::make_shared<const Values>(gather(*all, *selection_)) : all;
}

SharedValues Column::dictionary() const {
  if (!decoded_) return nullptr;
  std::call_once(decoded_->once, [&] { decoded_->values = values_ ? values_ : decode(nullptr); });
  return decoded_->values;
}

SharedValues Column::decode(const Selection* selection) const {
  auto texts = cellTexts(*spelled_.cells, {spelled_.index, spelled_.index}, selection);
  return std::make_shared<const Values>(decodeCells(spelled_.cells, std::move(texts), type_));
}

Column Column::through(std::shared_ptr<const Selection> selection) const {
  Column column = *this;
  column.selection_ = std::move(selection);
  return column;
}

Column Column::decodedOnce() const {
  Column column = *this;
  column.decoded_ = std::make_shared<Decoded>();
  return column;
}

std::pair<CellState, std::string> Column::display(std::size_t row) const {
  const Selection one{.rows = {selection_ ? selection_->rows[row] : static_cast<RowId>(row)},
                      .hasGaps = true};
  if (values_) {
    if (one.rows[0] == kNoRow) return {CellState::Null, ""};
    return {values_->state(one.rows[0]), spellValue(*values_, one.rows[0])};
  }
  if (decode(&one)->isNull(0)) return {CellState::Null, ""};
  const Column asText(Type::Text, spelled_);
  return {CellState::Present, std::string(asText.decode(&one)->texts[0])};
}

}  // namespace tenon
