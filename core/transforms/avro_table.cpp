#include "core/transforms/avro_table.hpp"

#include <atomic>

#include "core/base/files.hpp"
#include "core/transforms/field_types.hpp"

namespace tenon {
namespace {

struct AvroPiece {
  std::uint64_t offset = 0;  // In the scratch file.
  std::size_t size = 0;
  std::size_t rowCount = 0;
  std::uint64_t firstRow = 0;
};

struct DecodedAvro {
  std::filesystem::path path;
  platform::FileStamp stamp;
  platform::File scratch;
  Schema schema = {};
  std::vector<AvroPiece> pieces = {};
  std::uint64_t size = 0;
};

class AvroRowNumbers final : public RowOrigin {
 public:
  AvroRowNumbers(std::string file, std::uint64_t firstRow) : file_(std::move(file)), firstRow_(firstRow) {}
  Location locate(RowId row) const override { return {file_, firstRow_ + row + 1}; }

 private:
  std::string file_;
  std::uint64_t firstRow_;
};

class AvroSource final : public Source {
 public:
  AvroSource(std::shared_ptr<const DecodedAvro> file, FieldMask needed)
      : file_(std::move(file)), needed_(std::move(needed)) {}

  std::uint64_t weight() const override { return file_->size; }
  std::size_t divide(double /*expansion*/) override { return file_->pieces.size(); }

  void read(std::size_t chunk, const Emit& emit) const override {
    const AvroPiece& piece = file_->pieces[chunk];
    Buffer<char> bytes(piece.size);
    file_->scratch.read(piece.offset, bytes);
    const python::Answer columns(std::move(bytes));
    Batch batch{.rowCount = piece.rowCount,
                .origin = std::make_shared<AvroRowNumbers>(file_->path.string(), piece.firstRow)};
    for (std::size_t c = 0; c < needed_.size(); ++c)
      batch.columns.push_back(needed_[c] ? Column(columns.column(c, file_->schema[c].type, piece.rowCount))
                                         : Column());
    for (std::size_t row = 0; row < piece.rowCount; row += kBatchRows)
      emit(slice(batch, row, std::min(row + kBatchRows, piece.rowCount)));
  }

 private:
  std::shared_ptr<const DecodedAvro> file_;
  FieldMask needed_;
};

class AvroTable final : public Table {
 public:
  explicit AvroTable(std::shared_ptr<const DecodedAvro> file) : file_(std::move(file)) {}

  Schema schema() const override { return file_->schema; }
  platform::FileStamp stamp() const override { return file_->stamp; }
  std::uint64_t weight() const override { return file_->size; }
  std::shared_ptr<Source> source(FieldMask needed, Diagnostic /*blame*/) const override {
    return std::make_shared<AvroSource>(file_, std::move(needed));
  }

 private:
  std::shared_ptr<const DecodedAvro> file_;
};

class AvroDecoder {
 public:
  AvroDecoder(const TableOpening& opening, const Schema& declared, python::WorkerPool& python)
      : opening_(opening), python_(python) {
    const python::Answer survey = ask({{"call", "survey"}, {"only", fieldNames(declared)}});
    columns_ = survey.head().at("columns");
    cuts_ = survey.head().at("cuts").get<std::vector<std::uint64_t>>();
    for (const Field& field : declared) {
      const bool isDecimal =
          columns_.contains(field.name) && columns_[field.name].value("format", "") == "decimal";
      if (!isDecimal || (field.type != Type::Text && field.type != Type::Double)) continue;
      columns_[field.name]["type"] = outputTypeWord(field.type).value();
      settled_.push_back(field.name);
    }
  }

  void decodeInto(DecodedAvro& file) {
    file.pieces.resize(cuts_.size() - 1);
    while (auto wider = decodePieces(file)) columns_ = *std::move(wider);
    for (std::uint64_t rowCount = 0; AvroPiece& piece : file.pieces)
      piece.firstRow = std::exchange(rowCount, rowCount + piece.rowCount);
    for (const auto& column : columns_.items())
      file.schema.push_back(readFieldType(column.key(), yaml::parse(column.value().dump()).value()).value());
  }

 private:
  python::Answer ask(const python::Json& head) const {
    python::Question question(head);
    question.add(std::filesystem::absolute(opening_.file).native());
    return python_.ask(python::Service::Avro, question);
  }

  // Stops with other columns if a piece needs those.
  std::optional<python::Json> decodePieces(DecodedAvro& file) const {
    std::mutex mutex;
    std::optional<python::Json> wider;
    std::atomic<std::size_t> next = 0;
    file.size = 0;
    opening_.workers.forEachWorker(std::min(opening_.workers.count(), file.pieces.size()), [&](std::size_t) {
      for (std::size_t p = next++; p < file.pieces.size(); p = next++) {
        const python::Answer answer = ask({{"call", "read_piece"},
                                           {"columns", columns_},
                                           {"settled", settled_},
                                           {"range", {cuts_[0], cuts_[p], cuts_[p + 1]}}});
        const std::scoped_lock lock(mutex);
        if (answer.head().contains("columns")) wider = answer.head().at("columns");
        if (wider) return;
        file.pieces[p] = {file.size, answer.bytes().size(), answer.head().at("rows")};
        file.scratch.write(std::exchange(file.size, file.size + answer.bytes().size()), answer.bytes());
      }
    });
    return wider;
  }

  const TableOpening& opening_;
  python::WorkerPool& python_;
  python::Json columns_;
  std::vector<std::string> settled_;
  std::vector<std::uint64_t> cuts_;  // The end of the header, then that of each piece.
};

}  // namespace

std::shared_ptr<const Table> openAvro(const TableOpening& opening, const Schema& declared,
                                      python::WorkerPool& python) {
  const platform::File input = openInput(opening.file);
  try {
    const auto file = std::make_shared<DecodedAvro>(opening.file, input.stamp(),
                                                    platform::File::createScratch(folderForCopies()));
    AvroDecoder(opening, declared, python).decodeInto(*file);
    if (input.stamp() != file->stamp) throw fileChanged(opening.file);
    return std::make_shared<AvroTable>(file);
  } catch (const std::system_error& error) {
    throw noScratchSpace(opening.file.string(), error.code());
  } catch (Failure& failure) {
    if (failure.diagnostic.code.ends_with("-avro")) failure.diagnostic.data = Location{opening.file.string()};
    throw;
  }
}

}  // namespace tenon
