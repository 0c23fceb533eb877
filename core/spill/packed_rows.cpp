#include "core/spill/packed_rows.hpp"

#include <algorithm>

#include "core/table/table_builder.hpp"

namespace tenon {
namespace {

// A size is one byte, unless that is one of these.
constexpr unsigned char kFailedSize = 253;
constexpr unsigned char kNullSize = 254;
constexpr unsigned char kLongSize = 255;  // Four more bytes follow.

constexpr std::size_t kWordBytes = sizeof(std::int64_t);
constexpr std::int64_t kNoLine = -1;

struct StrandBytes {
  Buffer<std::string_view> texts;
  Buffer<CellState> states;  // As in Values.
};

class SpilledOrigin final : public RowOrigin {
 public:
  SpilledOrigin(SharedSpace space, Values lines) : space_(std::move(space)), lines_(std::move(lines)) {}

  std::int64_t lineOf(RowId row) const { return lines_.ints[row]; }
  Location locate(RowId row) const override {
    return space_->locate(static_cast<std::uint32_t>(lineOf(row) >> 32U), static_cast<RowId>(lineOf(row)));
  }

  // The rows that have a line, or null if all do.
  std::shared_ptr<const Selection> knownRows() const {
    if (!std::ranges::contains(lines_.ints, kNoLine)) return nullptr;
    const auto rows = std::make_shared<Selection>(Buffer<RowId>(lines_.size), true);
    for (RowId row = 0; row < lines_.size; ++row) rows->rows[row] = lineOf(row) == kNoLine ? kNoRow : row;
    return rows;
  }

 private:
  SharedSpace space_;
  Values lines_;
};

Values linesOf(const Batch& batch, SpillSpace& space) {
  const auto* spilled = dynamic_cast<const SpilledOrigin*>(batch.origin.get());
  const std::int64_t first = spilled != nullptr ? 0 : std::int64_t{space.numberOrigin(batch.origin)} << 32U;
  Values lines(Type::Int, batch.rowCount);
  for (RowId row = 0; row < lines.size; ++row) {
    const RowId source = batch.originRows ? batch.originRows->rows[row] : row;
    if (source == kNoRow)
      lines.ints[row] = kNoLine;
    else
      lines.ints[row] = spilled != nullptr ? spilled->lineOf(source) : first + source;
  }
  return lines;
}

StrandBytes bytesOf(const Values& values) {
  if (holdsTexts(values.type)) return {values.texts, values.states};
  if (values.type == Type::Null) return {Buffer<std::string_view>(values.size, kNoText), values.states};
  const char* words = holdsInts(values.type) ? reinterpret_cast<const char*>(values.ints.data())
                                             : reinterpret_cast<const char*>(values.doubles.data());
  StrandBytes strand{Buffer<std::string_view>(values.size), values.states};
  for (std::size_t row = 0; row < values.size; ++row)
    strand.texts[row] = {words + row * kWordBytes, kWordBytes};
  return strand;
}

StrandBytes bytesOf(const Cells& records, std::size_t lastCell) {
  StrandBytes strand{cellTexts(records, {lastCell, lastCell}, nullptr)};
  for (std::size_t row = 0; row < strand.texts.size(); ++row)
    strand.texts[row] = {records.records[row], strand.texts[row].end()};
  return strand;
}

Values valuesOf(StrandBytes strand, Type type, const std::shared_ptr<const void>& owner) {
  Values values(type, holdsTexts(type) ? 0 : strand.texts.size());
  if (holdsTexts(type)) {
    values.size = strand.texts.size();
    values.texts = std::move(strand.texts);
    values.owners.push_back(owner);
  } else if (type != Type::Null) {
    char* words = holdsInts(type) ? reinterpret_cast<char*>(values.ints.data())
                                  : reinterpret_cast<char*>(values.doubles.data());
    for (std::size_t row = 0; row < values.size; ++row)
      std::memcpy(words + row * kWordBytes, strand.texts[row].data(), kWordBytes);
  }
  if (!strand.states.empty()) values.states = std::move(strand.states);
  return values;
}

// A batch as strands, and what their bytes lie in.
class Strands {
 public:
  Strands(const Batch& batch, SpillSpace* lines)
      : builder_(builderFor(batch)), kept_(builder_.keep(batch, 0)) {
    for (std::size_t c = 0; c < batch.columns.size(); ++c) {
      const Column& column = batch.columns[c];
      if (column.isAbsent())
        layout.columns.emplace_back();
      else if (const Spelled* spelled = kept_.columns[c].spelled())
        layout.columns.emplace_back(
            RowLayout::Place{strandOf(*spelled->cells), column.type(), spelled->index});
      else
        layout.columns.emplace_back(
            RowLayout::Place{add(column.values(), RowLayout::Form::Value), column.type()});
    }
    if (lines != nullptr && batch.origin)
      add(std::make_shared<Values>(linesOf(batch, *lines)), RowLayout::Form::Line);
  }

  RowLayout layout;
  std::vector<StrandBytes> bytes;

 private:
  static TableBuilder builderFor(const Batch& batch) {
    Schema types;
    FieldMask isSpelled;
    for (const Column& column : batch.columns) {
      types.push_back({"", column.type()});
      isSpelled.push_back(column.spelled() != nullptr);
    }
    return {types, isSpelled, 1};
  }

  std::size_t add(const SharedValues& values, RowLayout::Form form) {
    layout.strands.push_back({form, values->type});
    bytes.push_back(bytesOf(*values));
    sources_.push_back(values);
    return bytes.size() - 1;
  }

  std::size_t strandOf(const Cells& cells) {
    const auto known = std::ranges::find(sources_, &cells, &std::shared_ptr<const void>::get);
    if (known != sources_.end()) return static_cast<std::size_t>(known - sources_.begin());
    const Spelled* last = nullptr;
    for (const Column& column : kept_.columns)
      if (const Spelled* spelled = column.spelled(); spelled != nullptr && spelled->cells.get() == &cells &&
                                                     (last == nullptr || spelled->index > last->index))
        last = spelled;
    layout.strands.push_back({RowLayout::Form::Record, Type::Null, cells.syntax, cells.delimiter});
    bytes.push_back(bytesOf(cells, last->index));
    sources_.push_back(last->cells);
    return bytes.size() - 1;
  }

  TableBuilder builder_;
  Batch kept_;
  std::vector<std::shared_ptr<const void>> sources_;  // By strand.
};

char* writeStrand(char* out, const StrandBytes& strand, std::size_t row) {
  if (!strand.states.empty() && strand.states[row] != CellState::Present) {
    *out = static_cast<char>(strand.states[row] == CellState::Null ? kNullSize : kFailedSize);
    return out + 1;
  }
  const std::string_view text = strand.texts[row];
  *out++ = static_cast<char>(text.size() < kFailedSize ? text.size() : kLongSize);
  if (text.size() >= kFailedSize) [[unlikely]] {
    const auto size = static_cast<std::uint32_t>(text.size());
    std::memcpy(std::exchange(out, out + sizeof size), &size, sizeof size);
  }
  return copyPadded(out, text);
}

const char* readStrand(const char* in, StrandBytes& strand, std::size_t row) {
  std::uint32_t size = static_cast<unsigned char>(*in++);
  if (size >= kFailedSize) [[unlikely]] {
    if (size != kLongSize) {
      if (strand.states.empty()) strand.states.assign(strand.texts.size(), CellState::Present);
      strand.states[row] = size == kNullSize ? CellState::Null : CellState::Failed;
      strand.texts[row] = kNoText;
      return in;
    }
    std::memcpy(&size, std::exchange(in, in + sizeof size), sizeof size);
  }
  strand.texts[row] = {in, size};
  return in + size;
}

// A counting sort, which also gives each share its number of rows.
Buffer<RowId> rowsByPartition(const Buffer<std::uint32_t>& partitions,
                              std::vector<PackedRows::Share>& shares) {
  for (const std::uint32_t partition : partitions) ++shares[partition].rowCount;
  Buffer<RowId> next(shares.size());
  for (std::size_t p = 0, total = 0; p < shares.size(); total += shares[p++].rowCount)
    next[p] = static_cast<RowId>(total);
  Buffer<RowId> order(partitions.size());
  for (RowId row = 0; row < partitions.size(); ++row) order[next[partitions[row]]++] = row;
  return order;
}

}  // namespace

PackedRows packRows(const Batch& batch, const Buffer<std::uint32_t>& partitions, std::size_t partitionCount,
                    SpillSpace* lines) {
  Strands strands(batch, lines);
  PackedRows packed{.layout = std::move(strands.layout),
                    .shares = std::vector<PackedRows::Share>(partitionCount)};
  for (const Column& column : batch.columns)
    packed.verbatim.push_back(column.spelled() == nullptr || column.spelled()->verbatim);

  std::size_t mostBytes = 0;
  for (const StrandBytes& strand : strands.bytes)
    for (const std::string_view text : strand.texts) mostBytes += text.size() + 1 + sizeof(std::uint32_t);
  packed.bytes.reserve(mostBytes + 1);
  const Buffer<RowId> order = rowsByPartition(partitions, packed.shares);
  const RowId* row = order.data();
  char* out = packed.bytes.data();
  const std::span<const StrandBytes> all = strands.bytes;
  for (PackedRows::Share& share : packed.shares) {
    const char* begin = out;
    for (const RowId* end = row + share.rowCount; row != end; ++row)
      for (const StrandBytes& strand : all) out = writeStrand(out, strand, *row);
    share.byteCount = static_cast<std::size_t>(out - begin);
  }
  packed.bytes.resize(static_cast<std::size_t>(out - packed.bytes.data()));
  return packed;
}

Batch unpackRows(Buffer<char> bytes, std::size_t rowCount, const RowLayout& layout, const FieldMask& verbatim,
                 SharedSpace lines) {
  const auto owner = std::make_shared<const Buffer<char>>(std::move(bytes));
  std::vector<StrandBytes> strands(layout.strands.size());
  for (StrandBytes& strand : strands) strand.texts.resize(rowCount);
  const char* in = owner->data();
  for (std::size_t row = 0; row < rowCount; ++row)
    for (StrandBytes& strand : strands) in = readStrand(in, strand, row);

  Batch batch{.rowCount = rowCount, .columns = std::vector<Column>(layout.columns.size())};
  std::vector<std::shared_ptr<Cells>> records(strands.size());
  for (std::size_t c = 0; c < layout.columns.size(); ++c) {
    if (!layout.columns[c]) continue;
    const auto [s, type, cell] = *layout.columns[c];
    const RowLayout::Strand& strand = layout.strands[s];
    if (strand.form == RowLayout::Form::Value) {
      batch.columns[c] = Column(valuesOf(std::move(strands[s]), strand.type, owner));
      continue;
    }
    if (!records[s]) {
      records[s] = std::make_shared<Cells>(Cells{.syntax = strand.syntax,
                                                 .delimiter = strand.delimiter,
                                                 .rowCount = rowCount,
                                                 .records = Buffer<const char*>(rowCount),
                                                 .owner = owner});
      std::ranges::transform(strands[s].texts, records[s]->records.begin(),
                             [](std::string_view record) { return record.data(); });
    }
    batch.columns[c] = Column(type, {records[s], cell, verbatim[c]});
  }
  if (lines && !strands.empty() && layout.strands.back().form == RowLayout::Form::Line) {
    const auto origin = std::make_shared<SpilledOrigin>(
        std::move(lines), valuesOf(std::move(strands.back()), Type::Int, owner));
    batch.originRows = origin->knownRows();
    batch.origin = origin;
  }
  return batch;
}

}  // namespace tenon
