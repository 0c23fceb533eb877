// An installed example may lie where its user cannot write, yet running it writes files beside it.
#pragma once

#include <QString>
#include <filesystem>

#include "core/base/diagnostic.hpp"

namespace tenon::ui {

QString examplesFolder();
bool isReadOnlyExample(const QString& pipeline);

/// Copies the pipeline's folder into `parent` and returns the pipeline's copy. Files that an earlier copy
/// left there stay as they are, since they may hold edits.
Result<std::filesystem::path> ownCopyOfExample(const std::filesystem::path& pipeline,
                                               const std::filesystem::path& parent);

}  // namespace tenon::ui
