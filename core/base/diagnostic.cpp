#include "core/base/diagnostic.hpp"

#include <algorithm>

#include "core/base/wording.hpp"

namespace tenon {

Diagnostic cancelled() { return {.code = std::string(kCancelled), .message = "Cancelled."}; }

Diagnostic blamed(Diagnostic error, const Diagnostic& blame) {
  error.step = blame.step;
  error.range = blame.range;
  return error;
}

bool hasErrors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::contains(diagnostics, Severity::Error, &Diagnostic::severity);
}

Location locate(std::string file, std::string_view text, std::size_t byteOffset) {
  const std::string_view before = text.substr(0, byteOffset);
  const std::size_t lineStart = before.rfind('\n') + 1;
  return {.file = std::move(file),
          .line = 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')),
          .column = 1 + characterCount(before.substr(lineStart))};
}

Location locate(const Diagnostic& diagnostic, std::string pipelineFile, std::string_view pipelineText) {
  if (diagnostic.data) return *diagnostic.data;
  return locate(std::move(pipelineFile), pipelineText, diagnostic.range.begin);
}

std::string describe(const Location& location) {
  std::string text = location.file;
  if (location.line > 0) text += ':' + std::to_string(location.line);
  if (location.column > 0) text += ':' + std::to_string(location.column);
  return text;
}

std::string applyEdits(std::string_view text, std::span<const TextEdit> edits) {
  std::vector<TextEdit> ordered(edits.begin(), edits.end());
  std::ranges::stable_sort(ordered, {},
                           [](const TextEdit& edit) { return std::pair(edit.range.begin, edit.range.end); });
  std::string result;
  std::size_t copied = 0;
  for (const TextEdit& edit : ordered) {
    result += text.substr(copied, edit.range.begin - copied);
    result += edit.text;
    copied = edit.range.end;
  }
  result += text.substr(copied);
  return result;
}

}  // namespace tenon
