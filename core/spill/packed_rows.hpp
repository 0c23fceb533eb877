// Rows as bytes that can go to a file and come back. Cells keep their spelling and stay unparsed. Each row
// stands alone, so any packed rows of one layout can be put end to end.
#pragma once

#include "core/spill/spill_space.hpp"

namespace tenon {

/// A row is a series of strands, each a size and that many bytes.
struct RowLayout {
  enum class Form : std::uint8_t {
    Record,  ///< Neighbouring cells, as Cells::records has them.
    Value,
    Line,
  };
  struct Strand {
    Form form = Form::Value;
    Type type = Type::Null;  ///< Of a value.
    Syntax syntax = Syntax::Csv;
    char delimiter = ',';
    bool operator==(const Strand&) const = default;
  };
  struct Place {
    std::size_t strand = 0;
    Type type = Type::Null;
    std::size_t cell = 0;
    bool operator==(const Place&) const = default;
  };

  std::vector<Strand> strands;
  std::vector<std::optional<Place>> columns;
  bool operator==(const RowLayout&) const = default;
};

struct PackedRows {
  struct Share {
    std::size_t rowCount = 0;
    std::size_t byteCount = 0;
  };
  RowLayout layout;
  FieldMask verbatim;         ///< By column, as in Spelled.
  Buffer<char> bytes;         ///< One partition's rows after another's, each in the order of the batch.
  std::vector<Share> shares;  ///< By partition.
};

/// Row i goes to `partitions[i]`. With a space, rows remember their lines through it.
PackedRows packRows(const Batch& batch, const Buffer<std::uint32_t>& partitions, std::size_t partitionCount,
                    SpillSpace* lines);

/// `lines` is the space that they were packed with, or null to forget them.
Batch unpackRows(Buffer<char> bytes, std::size_t rowCount, const RowLayout& layout, const FieldMask& verbatim,
                 SharedSpace lines);

}  // namespace tenon
