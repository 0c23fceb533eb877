// What the option `sheet` can be set to, for a person to choose from.
#pragma once

#include <filesystem>
#include <stop_token>

#include "core/base/diagnostic.hpp"

namespace tenon {

/// In the workbook's order, hidden ones too. It reads no cell.
Result<std::vector<std::string>> readSheetNames(const std::filesystem::path& path,
                                                const std::stop_token& stop);

}  // namespace tenon
