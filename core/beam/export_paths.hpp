// Where an export finds its files.
#pragma once

#include "core/beam/export.hpp"

namespace tenon::beam {

/// Edits that make the data paths, which start at `base`, start at the options' folder or bucket.
Edits movePaths(const Document& document, const std::filesystem::path& base, const ExportOptions& options);

/// The same for included providers, which Beam looks for beside the pipeline.
Edits moveIncludes(const Document& document, const std::filesystem::path& from,
                   const std::filesystem::path& to);

}  // namespace tenon::beam
