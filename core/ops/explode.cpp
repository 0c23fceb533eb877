#include "core/ops/explode.hpp"

#include <algorithm>

#include "core/ops/json_parts.hpp"

namespace tenon {
namespace {

// The items of all lists in a column, one list after the other.
struct Items {
  Column column;
  Buffer<RowId> starts;  // For each row, and last the number of items.

  Items(const Column& lists, Type type) {
    const SharedValues values = lists.values();
    Buffer<std::string_view> parts;
    starts.resize(values->size + 1);
    for (std::size_t row = 0; row < values->size; ++row) {
      starts[row] = static_cast<RowId>(parts.size());
      if (!values->isNull(row)) appendJsonParts(values->texts[row], parts);
    }
    starts[values->size] = static_cast<RowId>(parts.size());
    column = Column(valuesOfJson(parts, type, values));
  }

  RowId countIn(RowId row) const { return starts[row + 1] - starts[row]; }
};

// One batch's output, which leaves in pieces since a row may give any number.
class Explosion {
 public:
  Explosion(Batch batch, std::span<const ExplodedList> lists, const Emit& emit)
      : batch_(std::move(batch)), lists_(lists), emit_(emit), chosen_(lists.size()) {
    for (const ExplodedList& list : lists)
      items_.emplace_back(std::exchange(batch_.columns[list.field], {}), list.item);
  }

  void addEachItem() {
    const Buffer<RowId>& starts = items_[0].starts;
    for (RowId row = 0; row < batch_.rowCount; ++row) {
      for (RowId item = starts[row]; item < starts[row + 1]; ++item) {
        chosen_[0].append(item);
        endRow(row);
      }
    }
  }

  void addSideBySide(RowId row) {
    RowId longest = 0;
    for (const Items& items : items_) longest = std::max(longest, items.countIn(row));
    for (RowId place = 0; place < longest; ++place) {
      for (std::size_t l = 0; l < items_.size(); ++l)
        chosen_[l].append(place < items_[l].countIn(row) ? items_[l].starts[row] + place : kNoRow);
      endRow(row);
    }
  }

  void addCombinations(RowId row) {
    if (std::ranges::any_of(items_, [&](const Items& items) { return items.countIn(row) == 0; })) return;
    places_.assign(items_.size(), 0);
    for (std::size_t turning = 1; turning > 0;) {
      for (std::size_t l = 0; l < items_.size(); ++l) chosen_[l].append(items_[l].starts[row] + places_[l]);
      endRow(row);
      turning = items_.size();
      while (turning > 0 && ++places_[turning - 1] == items_[turning - 1].countIn(row))
        places_[--turning] = 0;
    }
  }

  void flush() {
    Batch piece = select(batch_, std::make_shared<Selection>(std::exchange(rows_, {})));
    for (std::size_t l = 0; l < lists_.size(); ++l)
      piece.columns[lists_[l].field] = items_[l].column.through(
          std::make_shared<Selection>(std::exchange(chosen_[l], {}), lists_.size() > 1));
    emit_(std::move(piece));
  }

 private:
  void endRow(RowId row) {
    rows_.append(row);
    if (rows_.size() == kBatchRows) flush();
  }

  Batch batch_;
  std::span<const ExplodedList> lists_;
  const Emit& emit_;
  std::vector<Items> items_;
  Buffer<RowId> rows_;
  std::vector<Buffer<RowId>> chosen_;
  Buffer<RowId> places_;
};

class Explode final : public Operator {
 public:
  Explode(std::vector<ExplodedList> lists, bool isCrossProduct)
      : lists_(std::move(lists)), isCrossProduct_(isCrossProduct) {}

  void apply(Batch batch, const Emit& emit) const override {
    const std::size_t rowCount = batch.rowCount;
    Explosion explosion(std::move(batch), lists_, emit);
    if (lists_.size() == 1)
      explosion.addEachItem();
    else if (isCrossProduct_)
      for (RowId row = 0; row < rowCount; ++row) explosion.addCombinations(row);
    else
      for (RowId row = 0; row < rowCount; ++row) explosion.addSideBySide(row);
    explosion.flush();
  }

 private:
  std::vector<ExplodedList> lists_;
  bool isCrossProduct_;
};

class Unpack final : public Operator {
 public:
  Unpack(std::size_t field, Schema parts) : field_(field), parts_(std::move(parts)) {}

  void apply(Batch batch, const Emit& emit) const override {
    const SharedValues rows = batch.columns[field_].values();
    std::vector cells(parts_.size(), Buffer<std::string_view>(rows->size, {}));
    Buffer<std::string_view> members;
    TextArena keys;
    for (std::size_t row = 0; row < rows->size; ++row) {
      members.clear();
      appendJsonParts(rows->texts[row], members);
      for (std::size_t m = 0; 2 * m + 1 < members.size(); ++m) {
        const std::string_view key = textOfJson(members[2 * m], keys);
        if (const auto part = m < parts_.size() && parts_[m].name == key ? m : findField(parts_, key))
          cells[*part][row] = members[2 * m + 1];
      }
    }
    for (std::size_t p = 0; p < parts_.size(); ++p)
      batch.columns.emplace_back(valuesOfJson(cells[p], parts_[p].type, rows));
    emit(std::move(batch));
  }

 private:
  std::size_t field_;
  Schema parts_;
};

}  // namespace

std::shared_ptr<const Operator> makeExplode(std::vector<ExplodedList> lists, bool isCrossProduct) {
  return std::make_shared<Explode>(std::move(lists), isCrossProduct);
}

std::shared_ptr<const Operator> makeUnpack(std::size_t field, Schema parts) {
  return std::make_shared<Unpack>(field, std::move(parts));
}

}  // namespace tenon
