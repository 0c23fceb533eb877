#include "tests/core/workspace.hpp"

#include <QDir>

#include "core/base/files.hpp"

namespace tenon::test {

std::filesystem::path Workspace::path(const std::string& name) const {
  return std::filesystem::path(folder_.path().toStdString()) / name;
}

void Workspace::write(const std::string& name, std::string_view bytes) const {
  writeFile(path(name), bytes).value();
}

std::string Workspace::read(const std::string& name) const {
  return readFile(path(name)).value_or("(unreadable)");
}

QStringList Workspace::fileNames() const {
  const QDir folder(folder_.path());
  return folder.entryList({".tenon-*"}, QDir::Dirs | QDir::Hidden) +
         folder.entryList(QDir::Files | QDir::Hidden, QDir::Name);
}

Request Workspace::request(std::string pipeline) const {
  return {.document = readDocument(std::move(pipeline)), .folder = path()};
}

std::string Workspace::rows(const Request& request, std::string_view step) {
  const Document& document = *request.document;
  if (!document.parsed) return describeError(document.diagnostics.front(), document);
  std::string text;
  const StepId id = step.empty() ? document.steps.size() - 1 : findRows(document, step).value();
  const auto summary =
      engine.print(request, id, TextFormat::JsonLines, [&](std::string_view lines) { text += lines; });
  return summary ? text : describeError(summary.error().front(), document);
}

std::string describeError(const Diagnostic& error, const Document& document) {
  Location place = locate(error, "pipeline", document.text);
  place.file = std::filesystem::path(place.file).filename().string();
  return error.code + " at " + describe(place);
}

QStringList sortedLines(std::string_view text) {
  QStringList lines = QString::fromUtf8(text).split('\n', Qt::SkipEmptyParts);
  lines.sort();
  return lines;
}

}  // namespace tenon::test
