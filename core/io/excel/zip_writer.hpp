#pragma once

#include <functional>
#include <span>

#include "core/base/files.hpp"

namespace tenon::excel {

struct ZipPart {
  std::string name;
  std::uint64_t size = 0;
  /// Fills the bytes from that offset of the part. It may throw.
  std::function<void(std::uint64_t offset, std::span<char> bytes)> read;
};

ZipPart zipPartOf(std::string name, std::string text);

/// The same parts give the same bytes. The archive is held in memory until it is whole.
void writeZip(std::span<const ZipPart> parts, const AtomicFile& file);

}  // namespace tenon::excel
