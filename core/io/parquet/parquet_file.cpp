#include "core/io/parquet/parquet_file.hpp"

#include <simdjson.h>

#include <algorithm>
#include <set>

#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/io/parquet/decimals.hpp"
#include "core/io/parquet/snappy.hpp"

namespace tenon::pq {
namespace {

constexpr std::int64_t kMostRows = std::int64_t{1} << 40U;

Failure refusal(const ParquetFile& file, std::string code, std::string message, std::string remedy) {
  return Failure({.code = std::move(code),
                  .message = std::move(message),
                  .remedy = std::move(remedy),
                  .data = Location{file.path.string()}});
}

ReadAt readerOf(const platform::File& input) {
  return [&input](std::uint64_t offset, std::span<char> bytes) { return input.read(offset, bytes); };
}

void checkMagic(const ParquetFile& file, const platform::File& input) {
  const auto wordAt = [&](std::uint64_t offset) {
    std::string word(kMagic.size(), '\0');
    input.read(offset, word);
    return word;
  };
  if (wordAt(0) == "PARE")
    throw refusal(file, "encrypted-parquet", "The file is encrypted.", "Write it again without encryption.");
  if (wordAt(0) != kMagic)
    throw refusal(
        file, "not-parquet",
        file.stamp.size == 0 ? "The file is empty." : "The file is not Parquet, whatever its name says.",
        "If it holds text, read it with ReadFromCsv or ReadFromJson; if not, fetch it again.");
  if (file.stamp.size < 3 * kMagic.size() || wordAt(file.stamp.size - kMagic.size()) != kMagic)
    throw refusal(file, "truncated-parquet",
                  "The file is cut short: the footer that ends a Parquet file is missing.",
                  "Copy it again, or wait until the program that writes it has finished.");
}

void checkNames(const ParquetFile& file, std::span<const Shape> shapes) {
  std::set<std::string_view> names;
  for (const Shape& shape : shapes) {
    if (!simdjson::validate_utf8(shape.name)) throw std::runtime_error("a column's name is not UTF-8");
    if (!names.insert(shape.name).second)
      throw refusal(file, "duplicate-column", "The file has two columns named " + quote(shape.name) + ".",
                    "Write it again with a different name for each.");
    checkNames(file, shape.parts);
  }
}

void checkSizes(const ParquetFile& file, const Layout& layout) {
  const auto size = static_cast<std::int64_t>(file.stamp.size);
  const auto check = [](std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most)
      throw std::runtime_error("its footer gives sizes that cannot be right");
  };
  if (layout.leaves.empty())
    throw refusal(file, "empty-file", "The file has no columns.", "Write it again with at least one.");
  for (const Leaf& leaf : layout.leaves) check(leaf.storage.precision, 0, kMostDecimalDigits);
  std::int64_t rowCount = 0;
  for (const GroupFacts& group : file.groups) {
    check(group.rowCount, 0, kMostRows - rowCount);
    rowCount += group.rowCount;
    for (std::size_t leaf = 0; group.rowCount > 0 && leaf < group.chunks.size(); ++leaf) {
      const ChunkFacts& chunk = group.chunks[leaf];
      check(chunk.offset, 0, size);
      check(chunk.storedBytes, 0, size - chunk.offset);
      check(chunk.plainBytes, 0, kMostRows);
      check(chunk.levelCount, group.rowCount,
            layout.leaves[leaf].repetition > 0 ? kMostRows : group.rowCount);
    }
  }
}

// An encoded value may be a few bits, but a decoded one is at least a word.
double decodedBytes(const ChunkFacts& chunk) {
  return std::max({static_cast<double>(chunk.plainBytes), static_cast<double>(chunk.levelCount) * 8, 0.0});
}

}  // namespace

void ParquetFile::checkUnchanged(const platform::File& input) const {
  if (input.stamp() != stamp) throw fileChanged(path);
}

LeafCursor ParquetFile::cursor(const platform::File& input, std::size_t group, const Layout& layout,
                               std::size_t leaf) const {
  const auto unpack = [page = Buffer<char>()](std::string_view levels, std::string_view packed) mutable {
    page.clear();
    page.append(levels.data(), levels.size());
    appendUnpacked(packed, page);
    return std::string_view(page);
  };
  return {layout.leaves[leaf], footer->openLeaf(group, leaf, readerOf(input), unpack)};
}

void ParquetFile::rethrow(const platform::File& input) const {
  checkUnchanged(input);
  try {
    throw;
  } catch (const Failure&) {
    throw;
  } catch (const Surprise&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::system_error& error) {
    throw refusal(*this, "unreadable-file", "Cannot read the file: " + error.code().message() + ".",
                  "Check the disk.");
  } catch (const std::exception& error) {
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find('\n'));
    cause = cause.substr(0, cause.find_last_not_of(". ") + 1);
    throw refusal(*this, "damaged-parquet",
                  "The file cannot be read as Parquet" +
                      (simdjson::validate_utf8(cause) ? ": " + printable(cause) : std::string()) + ".",
                  "It may be damaged. Copy it again, or write it anew from its source.");
  }
}

std::size_t ParquetFile::rowsPerStep(std::size_t group, std::span<const std::size_t> leaves,
                                     double bytes) const {
  double total = 1;
  for (const std::size_t leaf : leaves) total += decodedBytes(groups[group].chunks[leaf]);
  return static_cast<std::size_t>(
      std::clamp<double>(bytes * static_cast<double>(groups[group].rowCount) / total, 1, kBatchRows));
}

std::uint64_t ParquetFile::weight() const {
  double total = 0;
  for (const GroupFacts& group : groups)
    for (const ChunkFacts& chunk : group.chunks) total += decodedBytes(chunk);
  return static_cast<std::uint64_t>(std::min(total, 0x1p50));
}

std::pair<std::shared_ptr<const ParquetFile>, Layout> readParquetFooter(const std::filesystem::path& path) {
  const platform::File input = openInput(path);
  const auto file = std::make_shared<ParquetFile>(path, input.stamp());
  try {
    checkMagic(*file, input);
    file->footer = arrowModule().readFooter(readerOf(input), file->stamp.size);
    Layout layout(file->footer->schema());
    file->groups = file->footer->groups();
    checkNames(*file, layout.columns);
    checkSizes(*file, layout);
    return {file, std::move(layout)};
  } catch (...) {
    file->rethrow(input);
  }
}

}  // namespace tenon::pq
