// Data files as a person meets them: in a file dialog, or in a heap dropped on the canvas.
#pragma once

#include <QStringList>

#include "core/transforms/spec.hpp"

namespace tenon::ui {

/// Whether it reads lines of text, which may be compressed and which a person can read raw.
bool readsText(const TransformSpec& spec);

/// For a file dialog's filter, such as `*.csv`.
QStringList filePatterns(const TransformSpec& spec);

struct DataSource {
  QString path;  ///< Of a file, or a pattern.
  QString firstFile;
};

/// One for each file, except that a whole set of Beam's shards (`out-00000-of-00003`) makes one.
std::vector<DataSource> gatherShards(const QStringList& files);

}  // namespace tenon::ui
