#include "core/ops/filter.hpp"

namespace tenon {
namespace {

class Filter final : public Operator {
 public:
  Filter(Computation condition, RowErrors& errors) : condition_(std::move(condition)), errors_(errors) {}

  void apply(Batch batch, const Emit& emit) const override {
    const SharedValues keep =
        errors_.accept(condition_, batch, condition_.expression.evaluateCondition(batch));
    auto kept = std::make_shared<Selection>(Buffer<RowId>(batch.rowCount));
    RowId* out = kept->rows.data();
    RowId row = 0;
    for (const std::int64_t flag : keep->ints) {
      *out = row++;
      out += flag;
    }
    kept->rows.resize(static_cast<std::size_t>(out - kept->rows.data()));
    emit(kept->rows.size() == batch.rowCount ? std::move(batch) : select(batch, kept));
  }

 private:
  Computation condition_;
  RowErrors& errors_;
};

}  // namespace

std::shared_ptr<const Operator> makeFilter(Computation condition, RowErrors& errors) {
  return std::make_shared<Filter>(std::move(condition), errors);
}

}  // namespace tenon
