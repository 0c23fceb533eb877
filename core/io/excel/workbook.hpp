// The parts of a workbook that lead to a sheet and say what its cells mean.
#pragma once

#include "core/io/excel/sheet_parser.hpp"

namespace tenon::excel {

/// The named sheet, or else the first visible one with data, passing over cover pages. Throws Failure.
Sheet readSheet(const std::filesystem::path& path, const std::optional<std::string>& name,
                const Workers& workers);

}  // namespace tenon::excel
