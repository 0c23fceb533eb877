#include "core/ops/kept_rows.hpp"

#include "core/table/table_builder.hpp"

namespace tenon {

// A batch as it comes would pin the whole chunk that it is from.
class KeptRows::Copies final : public Part {
 public:
  explicit Copies(KeptRows& all) : all_(all) {}

  void add(const Batch& batch) override {
    Schema types;
    for (const Column& column : batch.columns) types.push_back({"", column.type()});
    TableBuilder builder(types, all_.needed_, 1);
    builder.append(builder.keep(batch, 0));
    Batch& copy = copies_.emplace_back(builder.finish());
    copy.origin = batch.origin;
    copy.originRows = batch.originRows;
  }
  void commit() override { std::ranges::move(copies_, std::back_inserter(all_.batches_)); }

 private:
  KeptRows& all_;
  std::vector<Batch> copies_;
};

std::unique_ptr<Sink::Part> KeptRows::newPart(std::size_t /*worker*/) {
  return std::make_unique<Copies>(*this);
}

}  // namespace tenon
