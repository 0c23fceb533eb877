// All that Tenon asks of Arrow: footers, decoding pages, and compression. Arrow is slow to load and to
// compile, so it lives behind this interface in a module of one file, which is loaded on first use. It starts
// no thread. Its failures are std::exceptions in Arrow's words.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::pq {

inline constexpr std::string_view kMagic = "PAR1";
inline constexpr int kDeepestSchema = 300;

/// These two are in the order of the format's own numbers.
enum class Physical : std::uint8_t { Bool, Int32, Int64, Int96, Float, Double, Bytes, FixedBytes, Group };
enum class Repetition : std::uint8_t { Required, Optional, Repeated };

enum class Logical : std::uint8_t {
  None,
  Null,
  Text,
  Json,
  Uuid,
  Unsigned,
  Decimal,
  Half,
  Date,
  Time,
  LocalTimestamp,
  Timestamp,
  List,
  Map,
};

struct Storage {
  Physical physical = Physical::Group;
  Logical logical = Logical::None;
  int precision = 0;
  int scale = 0;  ///< Digits after the point, of a decimal or of seconds.
  int width = 0;  ///< Of Physical::FixedBytes.
};

/// A part of a file's schema. The format calls its leaves columns, and numbers them depth first.
struct Node {
  std::string name;
  Repetition repetition = Repetition::Optional;
  Storage storage = {};
  std::vector<Node> children = {};
};

/// The least and greatest are encoded as PLAIN, with no length in front.
struct Statistics {
  std::optional<std::int64_t> nullCount;
  std::optional<std::pair<std::string, std::string>> range;
};

/// What the footer says of one leaf in one row group.
struct ChunkFacts {
  std::int64_t offset = 0;
  std::int64_t storedBytes = 0;
  std::int64_t plainBytes = 0;  ///< Before compression.
  std::int64_t levelCount = 0;
  Statistics statistics = {};
  /// These two are for writing.
  std::int64_t dictionaryBytes = 0;
  int dataPageCount = 0;
};

struct GroupFacts {
  std::int64_t rowCount = 0;
  std::vector<ChunkFacts> chunks;
};

class LeafReader {
 public:
  struct Counts {
    std::size_t levels = 0;
    std::size_t values = 0;
  };

  virtual ~LeafReader() = default;
  /// Reads up to `count` levels, and none only at the end. Values that are not null come as int64_t from
  /// booleans and integers, as double from floats, and otherwise as string_views that last until the next
  /// call.
  virtual Counts read(std::size_t count, std::int16_t* definitions, std::int16_t* repetitions,
                      void* values) = 0;
};

/// Fills the bytes from an offset unless the file ends first, and returns how many it read.
using ReadAt = std::function<std::size_t(std::uint64_t, std::span<char>)>;

/// Gives a page's levels and then what its Snappy data stands for, which last until the next call.
using UnpackPage = std::function<std::string_view(std::string_view levels, std::string_view packed)>;

/// Any thread may use it.
class Footer {
 public:
  virtual ~Footer() = default;
  virtual std::vector<Node> schema() const = 0;
  /// Whether Tenon wrote the file, so that bytes which are not marked as text are none.
  virtual bool marksText() const = 0;
  virtual std::vector<GroupFacts> groups() const = 0;
  /// The footer must outlive the reader.
  virtual std::unique_ptr<LeafReader> openLeaf(std::size_t group, std::size_t leaf, ReadAt read,
                                               UnpackPage unpack) const = 0;
};

class ArrowModule {
 public:
  virtual ~ArrowModule() = default;
  virtual std::unique_ptr<const Footer> readFooter(ReadAt read, std::uint64_t fileSize) const = 0;
  /// All that follows the last row group.
  virtual std::string writeFooter(std::span<const Node> schema, std::span<const GroupFacts> groups) const = 0;

  virtual std::size_t longestCompressed(std::size_t size) const = 0;
  /// With Snappy. Returns the size.
  virtual std::size_t compress(std::string_view bytes, std::span<char> out) const = 0;
};

/// Throws Failure if the module is missing.
const ArrowModule& arrowModule();

}  // namespace tenon::pq
