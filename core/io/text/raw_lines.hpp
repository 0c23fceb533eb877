// The top of a text file as a person would see it, however bad the file is.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tenon {

/// Throws Failure if the file cannot be opened or unpacked. An encoding that the file belies is passed over.
std::vector<std::string> readRawLines(const std::filesystem::path& path, const std::string& encoding,
                                      std::size_t count);

}  // namespace tenon
