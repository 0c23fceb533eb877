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
  return std::make_shared<const Values>(decodeCells(spelled_.cells, spelled_.index, selection, type_));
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

Values Column::asText() const {
  const SharedValues typed = values();
  Values texts(Type::Text, typed->size);
  if (spelled_.cells) {
    texts = *Column(Type::Text, spelled_).decode(selection_.get());
  } else {
    TextArena& arena = texts.addArena();
    for (std::size_t row = 0; row < texts.size; ++row) texts.texts[row] = arena.copy(spellValue(*typed, row));
  }
  for (std::size_t row = 0; row < typed->states.size(); ++row)
    if (typed->isNull(row)) texts.setNull(row, typed->state(row));
  return texts;
}

std::pair<CellState, std::string> Column::display(std::size_t row) const {
  const Selection one{.rows = {selection_ ? selection_->rows[row] : static_cast<RowId>(row)},
                      .hasGaps = true};
  const Values text = through(std::make_shared<Selection>(one)).asText();
  return {text.state(0), std::string(text.texts[0])};
}

}  // namespace tenon
