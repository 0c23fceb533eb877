#include "core/io/excel/zip_writer.hpp"

#include <zip.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "core/base/buffer.hpp"

namespace tenon::excel {
namespace {

// Higher levels take three times as long for a file that is a fifth smaller.
constexpr zip_uint32_t kDeflateLevel = 3;
constexpr zip_uint16_t kFirstDosDate = 0x21;

struct PartFeed {
  const ZipPart& part;
  std::exception_ptr& error;
  std::uint64_t offset = 0;
};

zip_int64_t feedPart(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
  auto& feed = *static_cast<PartFeed*>(state);
  switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_OPEN: feed.offset = 0; return 0;
    case ZIP_SOURCE_STAT: {
      auto* facts = static_cast<zip_stat_t*>(data);
      facts->size = feed.part.size;
      facts->valid |= ZIP_STAT_SIZE;
      return sizeof(zip_stat_t);
    }
    case ZIP_SOURCE_READ:
      try {
        const std::size_t count = std::min(size, feed.part.size - feed.offset);
        feed.part.read(std::exchange(feed.offset, feed.offset + count), {static_cast<char*>(data), count});
        return static_cast<zip_int64_t>(count);
      } catch (...) {
        feed.error = std::current_exception();
        return -1;
      }
    case ZIP_SOURCE_ERROR: {
      zip_error_t error;
      zip_error_init_with_code(&error, ZIP_ER_CANCELLED);
      return zip_error_to_data(&error, data, size);
    }
    default: return 0;
  }
}

// With the archive in memory, libzip can fail only for the lack of it.
void requireMemory(bool hasSucceeded) {
  if (!hasSucceeded) throw std::bad_alloc();
}

void addPart(zip_t* archive, PartFeed& feed) {
  zip_source_t* source = zip_source_function(archive, feedPart, &feed);
  const zip_int64_t added = zip_file_add(archive, feed.part.name.c_str(), source, 0);
  if (added < 0) zip_source_free(source);
  const auto index = static_cast<zip_uint64_t>(added);
  requireMemory(added >= 0 && zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, kDeflateLevel) == 0 &&
                zip_file_set_dostime(archive, index, 0, kFirstDosDate, 0) == 0);
}

void copyOut(zip_source_t* bytes, const AtomicFile& file) {
  requireMemory(zip_source_open(bytes) == 0);
  Buffer<char> piece(std::size_t{1} << 18U);
  for (std::uint64_t offset = 0;;) {
    const zip_int64_t count = zip_source_read(bytes, piece.data(), piece.size());
    requireMemory(count >= 0);
    if (count == 0) return;
    file.write(offset, {piece.data(), static_cast<std::size_t>(count)});
    offset += static_cast<std::uint64_t>(count);
  }
}

}  // namespace

ZipPart zipPartOf(std::string name, std::string text) {
  const std::size_t size = text.size();
  return {std::move(name), size, [text = std::move(text)](std::uint64_t offset, std::span<char> bytes) {
            text.copy(bytes.data(), bytes.size(), offset);
          }};
}

void writeZip(std::span<const ZipPart> parts, const AtomicFile& file) {
  std::exception_ptr error;
  std::deque<PartFeed> feeds;
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> bytes(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open_from_source(bytes.get(), ZIP_TRUNCATE, nullptr),
                                                   zip_discard);
  requireMemory(archive != nullptr);
  zip_source_keep(bytes.get());
  for (const ZipPart& part : parts) addPart(archive.get(), feeds.emplace_back(part, error));
  const bool isClosed = zip_close(archive.get()) == 0;
  if (isClosed) std::ignore = archive.release();
  if (error) std::rethrow_exception(error);
  requireMemory(isClosed);
  copyOut(bytes.get(), file);
}

}  // namespace tenon::excel
