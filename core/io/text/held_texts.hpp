// Neighbouring columns that a join took from one small table are rendered once, for all the table's rows.
// They are then one strand of every batch, whatever their number and types.
#pragma once

#include <functional>
#include <mutex>

#include "core/io/text/row_writer.hpp"

namespace tenon {

/// Thread-safe.
class HeldTexts {
 public:
  /// The first strand has no lead. The texts may point into the arena and into what the owners keep.
  using Render =
      std::function<std::vector<Strand>(const Batch&, TextArena&, std::vector<SharedValues>& owners)>;

  explicit HeldTexts(Render render) : render_(std::move(render)) {}

  /// How many of the columns, from the first, select the same rows of a small table.
  static std::size_t runLength(std::span<const Column> columns);

  /// The text of such a run in each row, which lasts as long as the run. Empty until the table has been
  /// picked from often enough for that to pay, and always if it is too large.
  Buffer<std::string_view> textsOf(std::span<const Column> run);

 private:
  struct Table {
    std::vector<std::weak_ptr<const void>> columns;  ///< A spilled join has many tables, which must not stay.
    std::size_t pickCount = 0;
    bool isTried = false;
    SharedValues texts;  ///< First for a gap, so that kNoRow wraps round to it.
  };

  SharedValues textsOfTable(std::span<const Column> run);
  SharedValues renderAll(std::span<const Column> run) const;

  Render render_;
  std::mutex mutex_;
  std::vector<Table> tables_;
};

}  // namespace tenon
