#include "ui/shell/examples.hpp"

#include <QCoreApplication>
#include <QDir>

#include "core/base/files.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {

QString examplesFolder() {
  return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/tenon/examples");
}

bool isReadOnlyExample(const QString& pipeline) {
  const QFileInfo folder(QFileInfo(pipeline).canonicalPath());
  return folder.dir() == QDir(examplesFolder()) && !folder.isWritable();
}

Result<std::filesystem::path> ownCopyOfExample(const std::filesystem::path& pipeline,
                                               const std::filesystem::path& parent) {
  const QDir example = QFileInfo(pathToQt(pipeline)).absoluteDir();
  const auto folder = parent / toPath(QDir(example.canonicalPath()).dirName());
  for (const QFileInfo& file : example.entryInfoList(QDir::Files)) {
    const auto copy = folder / toPath(file.fileName());
    if (QFileInfo::exists(pathToQt(copy))) continue;
    // A plain copy would be as read-only as its original.
    const auto copied = readFile(toPath(file.filePath())).and_then([&](const std::string& bytes) {
      return writeFile(copy, bytes);
    });
    if (!copied) return std::unexpected(copied.error());
  }
  return folder / pipeline.filename();
}

}  // namespace tenon::ui
