// A temporary folder with an engine, and rows in a form that is easy to compare.
#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include "core/engine/engine.hpp"

namespace tenon::test {

class Workspace {
 public:
  std::filesystem::path path(const std::string& name = {}) const;
  void write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const;
  /// Hidden ones too, sorted.
  QStringList fileNames() const;

  Request request(std::string pipeline) const;
  /// All rows of the named step, or of the last, as JSON lines; or else `describeError`.
  std::string rows(const Request& request, std::string_view step = {});

  Engine engine;

 private:
  QTemporaryDir folder_;
};

/// `code at file:line:col`, with the file's name alone.
std::string describeError(const Diagnostic& error, const Document& document);

QStringList sortedLines(std::string_view text);

}  // namespace tenon::test
