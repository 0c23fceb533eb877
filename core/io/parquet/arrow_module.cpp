#include "core/io/parquet/arrow_module.hpp"

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <arrow/util/compression.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/column_reader.h>
#include <parquet/file_reader.h>
#include <parquet/statistics.h>

#include <algorithm>
#include <utility>

#include "core/io/parquet/arrow_pages.hpp"

namespace tenon::pq {
namespace {

using parquet::LogicalType;
using Unit = LogicalType::TimeUnit;

// resources/providers/write_parquet.py sets this key too.
constexpr const char* kMarksText = "tenon.marks_text";

template <class T>
T valueOf(arrow::Result<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().message());
  return std::move(result).ValueUnsafe();
}

// Each reader has one of its own, so threads share no position.
class Input final : public arrow::io::RandomAccessFile {
 public:
  Input(pq::ReadAt read, std::int64_t size) : read_(std::move(read)), size_(size) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<std::int64_t> GetSize() override { return size_; }
  arrow::Result<std::int64_t> Tell() const override { return position_; }
  arrow::Status Seek(std::int64_t position) override {
    position_ = position;
    return arrow::Status::OK();
  }

  arrow::Result<std::int64_t> Read(std::int64_t count, void* out) override {
    const auto size = static_cast<std::int64_t>(
        read_(position_, {static_cast<char*>(out), static_cast<std::size_t>(count)}));
    position_ += size;
    return size;
  }
  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(std::int64_t count) override {
    auto buffer =
        valueOf(arrow::AllocateResizableBuffer(std::min(count, size_), arrow::system_memory_pool()));
    ARROW_RETURN_NOT_OK(buffer->Resize(valueOf(Read(buffer->size(), buffer->mutable_data()))));
    return std::shared_ptr<arrow::Buffer>(std::move(buffer));
  }

 private:
  pq::ReadAt read_;
  std::int64_t size_;
  std::int64_t position_ = 0;
};

constexpr int kLongestFooterList = 32768;

// Buffered, so that a page at a time is in memory and not the leaf's whole chunk.
parquet::ReaderProperties readerProperties() {
  parquet::ReaderProperties properties(arrow::system_memory_pool());
  properties.enable_buffered_stream();
  properties.set_page_checksum_verification(true);
  // Arrow follows a schema's nesting on the stack, and this is the only limit that it takes on that.
  properties.set_thrift_container_size_limit(kLongestFooterList);
  return properties;
}

int digitsOf(Unit::unit unit) { return unit == Unit::MILLIS ? 3 : unit == Unit::MICROS ? 6 : 9; }
Unit::unit unitOf(int digits) {
  return digits == 3 ? Unit::MILLIS : digits == 6 ? Unit::MICROS : Unit::NANOS;
}

Storage annotationOf(const LogicalType& type) {
  switch (type.type()) {
    case LogicalType::Type::NIL: return {.logical = Logical::Null};
    case LogicalType::Type::STRING:
    case LogicalType::Type::ENUM: return {.logical = Logical::Text};
    case LogicalType::Type::JSON: return {.logical = Logical::Json};
    case LogicalType::Type::UUID: return {.logical = Logical::Uuid};
    case LogicalType::Type::FLOAT16: return {.logical = Logical::Half};
    case LogicalType::Type::DATE: return {.logical = Logical::Date};
    case LogicalType::Type::LIST: return {.logical = Logical::List};
    case LogicalType::Type::MAP: return {.logical = Logical::Map};
    case LogicalType::Type::INT:
      return {.logical = static_cast<const parquet::IntLogicalType&>(type).is_signed() ? Logical::None
                                                                                       : Logical::Unsigned};
    case LogicalType::Type::DECIMAL: {
      const auto& decimal = static_cast<const parquet::DecimalLogicalType&>(type);
      return {.logical = Logical::Decimal, .precision = decimal.precision(), .scale = decimal.scale()};
    }
    case LogicalType::Type::TIME:
      return {.logical = Logical::Time,
              .scale = digitsOf(static_cast<const parquet::TimeLogicalType&>(type).time_unit())};
    case LogicalType::Type::TIMESTAMP: {
      const auto& timestamp = static_cast<const parquet::TimestampLogicalType&>(type);
      return {.logical = timestamp.is_adjusted_to_utc() ? Logical::Timestamp : Logical::LocalTimestamp,
              .scale = digitsOf(timestamp.time_unit())};
    }
    default: return {};
  }
}

std::shared_ptr<const LogicalType> logicalTypeOf(const Storage& storage) {
  switch (storage.logical) {
    case Logical::Text: return LogicalType::String();
    case Logical::Json: return LogicalType::JSON();
    case Logical::Unsigned: return LogicalType::Int(64, false);
    case Logical::Decimal: return LogicalType::Decimal(storage.precision, storage.scale);
    case Logical::Date: return LogicalType::Date();
    case Logical::Time: return LogicalType::Time(false, unitOf(storage.scale));
    case Logical::LocalTimestamp: return LogicalType::Timestamp(false, unitOf(storage.scale));
    case Logical::Timestamp: return LogicalType::Timestamp(true, unitOf(storage.scale));
    case Logical::List: return LogicalType::List();
    case Logical::Map: return LogicalType::Map();
    default: return storage.physical == Physical::Group ? nullptr : LogicalType::None();
  }
}

Node fromArrow(const parquet::schema::Node& from, int depth) {
  if (depth > kDeepestSchema) throw std::runtime_error("its columns are nested too deeply");
  Node node{from.name(), static_cast<Repetition>(from.repetition()), annotationOf(*from.logical_type())};
  if (from.is_primitive()) {
    const auto& leaf = static_cast<const parquet::schema::PrimitiveNode&>(from);
    if (leaf.physical_type() >= parquet::Type::UNDEFINED) throw std::runtime_error("a column has no type");
    node.storage.physical = static_cast<Physical>(leaf.physical_type());
    node.storage.width = leaf.type_length();
  } else {
    const auto& group = static_cast<const parquet::schema::GroupNode&>(from);
    for (int c = 0; c < group.field_count(); ++c)
      node.children.push_back(fromArrow(*group.field(c), depth + 1));
  }
  return node;
}

parquet::schema::NodeVector toArrow(std::span<const Node> nodes) {
  parquet::schema::NodeVector made;
  for (const auto& [name, repetition, storage, children] : nodes) {
    const auto repeats = static_cast<parquet::Repetition::type>(repetition);
    made.push_back(
        storage.physical == Physical::Group
            ? parquet::schema::GroupNode::Make(name, repeats, toArrow(children), logicalTypeOf(storage))
            : parquet::schema::PrimitiveNode::Make(name, repeats, logicalTypeOf(storage),
                                                   static_cast<parquet::Type::type>(storage.physical),
                                                   storage.width > 0 ? storage.width : -1));
  }
  return made;
}

template <class Stored, class Given>
class TypedReader final : public LeafReader {
 public:
  explicit TypedReader(std::shared_ptr<parquet::ColumnReader> reader) : reader_(std::move(reader)) {}

  Counts read(std::size_t count, std::int16_t* definitions, std::int16_t* repetitions,
              void* values) override {
    constexpr bool kIsDirect = std::is_same_v<Value, Given>;
    if (!kIsDirect && count > capacity_) stored_ = std::make_unique_for_overwrite<Value[]>(capacity_ = count);
    std::int64_t valueCount = 0;
    const std::int64_t levelCount = static_cast<parquet::TypedColumnReader<Stored>&>(*reader_).ReadBatch(
        static_cast<std::int64_t>(count), definitions, repetitions,
        kIsDirect ? static_cast<Value*>(values) : stored_.get(), &valueCount);
    if constexpr (!kIsDirect)
      std::transform(stored_.get(), stored_.get() + valueCount, static_cast<Given*>(values),
                     [this](const Value& value) { return given(value); });
    return {static_cast<std::size_t>(levelCount), static_cast<std::size_t>(valueCount)};
  }

 private:
  using Value = Stored::c_type;

  Given given(const Value& value) const {
    if constexpr (std::is_same_v<Value, parquet::ByteArray>)
      return {reinterpret_cast<const char*>(value.ptr), value.len};
    else if constexpr (std::is_same_v<Value, parquet::FixedLenByteArray>)
      return {reinterpret_cast<const char*>(value.ptr),
              static_cast<std::size_t>(reader_->descr()->type_length())};
    else if constexpr (std::is_same_v<Value, parquet::Int96>)
      return {reinterpret_cast<const char*>(&value), sizeof value};
    else
      return value;
  }

  std::shared_ptr<parquet::ColumnReader> reader_;
  std::unique_ptr<Value[]> stored_;
  std::size_t capacity_ = 0;
};

ChunkFacts factsOf(const parquet::ColumnChunkMetaData& chunk) {
  if (!chunk.file_path().empty()) throw std::runtime_error("it only lists rows that lie in other files");
  const bool startsWithDictionary = chunk.has_dictionary_page() && chunk.dictionary_page_offset() > 0;
  ChunkFacts facts{startsWithDictionary ? chunk.dictionary_page_offset() : chunk.data_page_offset(),
                   chunk.total_compressed_size(), chunk.total_uncompressed_size(), chunk.num_values()};
  // Arrow withholds the statistics of writers that are known to get them wrong.
  if (const auto statistics = chunk.is_stats_set() ? chunk.encoded_statistics() : nullptr) {
    if (statistics->has_null_count) facts.statistics.nullCount = statistics->null_count;
    if (statistics->has_min && statistics->has_max)
      facts.statistics.range = {statistics->min(), statistics->max()};
  }
  return facts;
}

class ArrowFooter final : public Footer {
 public:
  ArrowFooter(ReadAt read, std::int64_t fileSize)
      : fileSize_(fileSize), metadata_(open(std::move(read), nullptr)->metadata()) {}

  std::vector<Node> schema() const override {
    return fromArrow(*metadata_->schema()->group_node(), 0).children;
  }

  bool marksText() const override {
    return metadata_->key_value_metadata() && metadata_->key_value_metadata()->Contains(kMarksText);
  }

  std::vector<GroupFacts> groups() const override {
    std::vector<GroupFacts> all;
    for (int g = 0; g < metadata_->num_row_groups(); ++g) {
      const auto group = metadata_->RowGroup(g);
      if (group->num_columns() != metadata_->num_columns())
        throw std::runtime_error("a row group has other columns than the file");
      GroupFacts& facts = all.emplace_back(group->num_rows());
      for (int c = 0; c < group->num_columns(); ++c) facts.chunks.push_back(factsOf(*group->ColumnChunk(c)));
    }
    return all;
  }

  std::unique_ptr<LeafReader> openLeaf(std::size_t group, std::size_t leaf, ReadAt read,
                                       UnpackPage unpack) const override {
    auto reader = parquet::ColumnReader::Make(
        metadata_->schema()->Column(static_cast<int>(leaf)),
        openPages(static_cast<int>(group), static_cast<int>(leaf), std::move(read), std::move(unpack)),
        arrow::system_memory_pool());
    switch (reader->type()) {
      case parquet::Type::BOOLEAN:
        return std::make_unique<TypedReader<parquet::BooleanType, std::int64_t>>(reader);
      case parquet::Type::INT32:
        return std::make_unique<TypedReader<parquet::Int32Type, std::int64_t>>(reader);
      case parquet::Type::INT64:
        return std::make_unique<TypedReader<parquet::Int64Type, std::int64_t>>(reader);
      case parquet::Type::FLOAT: return std::make_unique<TypedReader<parquet::FloatType, double>>(reader);
      case parquet::Type::DOUBLE: return std::make_unique<TypedReader<parquet::DoubleType, double>>(reader);
      case parquet::Type::INT96:
        return std::make_unique<TypedReader<parquet::Int96Type, std::string_view>>(reader);
      case parquet::Type::BYTE_ARRAY:
        return std::make_unique<TypedReader<parquet::ByteArrayType, std::string_view>>(reader);
      default: return std::make_unique<TypedReader<parquet::FLBAType, std::string_view>>(reader);
    }
  }

 private:
  // Arrow keeps the files of old writers, whose sizes and flags it knows to mend.
  std::unique_ptr<parquet::PageReader> openPages(int group, int leaf, ReadAt read, UnpackPage unpack) const {
    using Version = parquet::ApplicationVersion;
    const auto groupFacts = metadata_->RowGroup(group);
    const auto chunk = groupFacts->ColumnChunk(leaf);
    const ChunkFacts facts = factsOf(*chunk);
    const Version& writer = metadata_->writer_version();
    if (chunk->compression() != parquet::Compression::SNAPPY || chunk->crypto_metadata() ||
        writer.VersionLt(Version::PARQUET_816_FIXED_VERSION()) ||
        writer.VersionLt(Version::PARQUET_CPP_10353_FIXED_VERSION()) || facts.offset < 0 ||
        facts.storedBytes < 0 || facts.storedBytes > fileSize_ - facts.offset)
      return open(std::move(read), metadata_)->RowGroup(group)->GetColumnPageReader(leaf);
    parquet::ReaderProperties properties = readerProperties();
    auto stream = properties.GetStream(std::make_shared<Input>(std::move(read), fileSize_), facts.offset,
                                       facts.storedBytes);
    return std::make_unique<SnappyPages>(
        parquet::PageReader::Open(std::move(stream), facts.levelCount, parquet::Compression::UNCOMPRESSED,
                                  properties, *metadata_->schema()->Column(leaf)),
        std::move(unpack));
  }

  std::unique_ptr<parquet::ParquetFileReader> open(ReadAt read,
                                                   std::shared_ptr<parquet::FileMetaData> known) const {
    return parquet::ParquetFileReader::Open(std::make_shared<Input>(std::move(read), fileSize_),
                                            readerProperties(), std::move(known));
  }

  std::int64_t fileSize_;
  std::shared_ptr<parquet::FileMetaData> metadata_;
};

void describeChunk(const ChunkFacts& facts, parquet::ColumnChunkMetaDataBuilder& chunk) {
  parquet::EncodedStatistics statistics;
  statistics.set_is_signed(chunk.descr()->sort_order() == parquet::SortOrder::SIGNED);
  if (facts.statistics.nullCount) statistics.set_null_count(*facts.statistics.nullCount);
  if (const auto& range = facts.statistics.range) {
    statistics.set_min(range->first).set_max(range->second);
    statistics.is_min_value_exact = statistics.is_max_value_exact = true;
  }
  chunk.SetStatistics(statistics);

  const bool hasDictionary = facts.dictionaryBytes > 0;
  std::map<parquet::Encoding::type, std::int32_t> dictionaryPages;
  if (hasDictionary) dictionaryPages[parquet::Encoding::PLAIN] = 1;
  chunk.Finish(
      facts.levelCount, hasDictionary ? facts.offset : 0, -1, facts.offset + facts.dictionaryBytes,
      facts.storedBytes, facts.plainBytes, hasDictionary, false, dictionaryPages,
      {{hasDictionary ? parquet::Encoding::RLE_DICTIONARY : parquet::Encoding::PLAIN, facts.dataPageCount}});
}

class Module final : public ArrowModule {
 public:
  std::unique_ptr<const Footer> readFooter(ReadAt read, std::uint64_t fileSize) const override {
    return std::make_unique<ArrowFooter>(std::move(read), static_cast<std::int64_t>(fileSize));
  }

  std::string writeFooter(std::span<const Node> schema, std::span<const GroupFacts> groups) const override {
    parquet::SchemaDescriptor descriptor;
    descriptor.Init(
        parquet::schema::GroupNode::Make("schema", parquet::Repetition::REQUIRED, toArrow(schema)));
    const auto file =
        parquet::FileMetaDataBuilder::Make(&descriptor, parquet::WriterProperties::Builder()
                                                            .compression(arrow::Compression::SNAPPY)
                                                            ->created_by(TENON_WRITER)
                                                            ->build());
    for (const GroupFacts& facts : groups) {
      parquet::RowGroupMetaDataBuilder* group = file->AppendRowGroup();
      group->set_num_rows(facts.rowCount);
      std::int64_t plainBytes = 0;
      for (const ChunkFacts& chunk : facts.chunks) {
        describeChunk(chunk, *group->NextColumnChunk());
        plainBytes += chunk.plainBytes;
      }
      group->Finish(plainBytes);
    }
    std::string footer = file->Finish(arrow::key_value_metadata({kMarksText}, {"true"}))->SerializeToString();
    const auto size = static_cast<std::uint32_t>(footer.size());
    return footer.append(reinterpret_cast<const char*>(&size), sizeof size).append(kMagic);
  }

  std::size_t longestCompressed(std::size_t size) const override {
    return snappy_->MaxCompressedLen(static_cast<std::int64_t>(size), nullptr);
  }

  std::size_t compress(std::string_view bytes, std::span<char> out) const override {
    return valueOf(snappy_->Compress(std::ssize(bytes), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                     std::ssize(out), reinterpret_cast<std::uint8_t*>(out.data())));
  }

 private:
  // It keeps no state, so threads share it.
  std::unique_ptr<arrow::util::Codec> snappy_ =
      valueOf(arrow::util::Codec::Create(arrow::Compression::SNAPPY));
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const ArrowModule* tenonArrowModule() {
  static const Module kModule;
  return &kModule;
}

}  // namespace tenon::pq
