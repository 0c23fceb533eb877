// Gathers many batches into one table that no longer pins their input chunks. Spelled cells stay spelled.
#pragma once

#include <memory>
#include <vector>

#include "core/table/batch.hpp"

namespace tenon {

class TableBuilder {
 public:
  TableBuilder(const Schema& schema, const FieldMask& needed, std::size_t workerCount);

  /// For bytes that must live as long as the table. Only that worker may use it.
  TextArena& arena(std::size_t worker) const { return (*arenas_)[worker].arena; }

  /// Copies the needed columns' bytes, which is most of the work. Workers may call this at the same time.
  Batch keep(const Batch& batch, std::size_t worker) const;

  /// Adds what `keep` returned, one call at a time. Throws Failure past the most rows that a RowId can count.
  void append(const Batch& kept);

  std::size_t rowCount() const { return rowCount_; }
  /// Roughly the memory that the table takes.
  std::size_t heldBytes() const;
  Batch finish();

 private:
  struct alignas(64) WorkerArena {
    TextArena arena;
  };
  /// Columns whose cells share records.
  struct Pack {
    std::shared_ptr<Cells> cells;
    std::vector<std::size_t> columns;
  };
  struct Growing {
    std::size_t position = 0;  ///< In the schema.
    Type type = Type::Null;
    Values values;  ///< Unless spelled. Texts in a column of numbers are their spellings.
    Spelled spelled;
  };

  void adoptLayout(const Batch& kept);
  bool fits(const Pack& pack, const Batch& kept) const;
  void loosen(Growing& growing);

  std::size_t width_;
  std::shared_ptr<std::vector<WorkerArena>> arenas_;
  std::vector<Growing> columns_;
  std::vector<Pack> packs_;
  std::size_t rowCount_ = 0;
};

}  // namespace tenon
