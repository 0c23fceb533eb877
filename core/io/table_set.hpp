// Several files of one format as one table: their rows in turn, with columns matched by name.
#pragma once

#include <span>

#include "core/io/table.hpp"

namespace tenon {

/// Differs whenever the list, or any file in it, does. For one file it is that file's own. Throws Failure.
platform::FileStamp stampOfFiles(std::span<const std::filesystem::path> files);

/// Opens the files one after the other. A run holds only those open that it is reading. Throws Failure.
std::shared_ptr<const Table> openTableSet(std::span<const std::filesystem::path> files,
                                          const TableFactory& open, std::size_t chunkBytes,
                                          const Workers& workers);

}  // namespace tenon
