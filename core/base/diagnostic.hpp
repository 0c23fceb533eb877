// One description of a problem serves the canvas, the text view and the command line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tenon {

/// UTF-8 bytes of the pipeline's text, half-open.
struct SourceRange {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool operator==(const SourceRange&) const = default;
};

struct TextEdit {
  SourceRange range;
  std::string text;
};

struct Fix {
  std::string title;
  std::vector<TextEdit> edits;
};

/// Lines and columns count from 1, columns in characters. Line 0 stands for the file as a whole.
struct Location {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
};

enum class Severity : std::uint8_t { Error, Warning };

struct Diagnostic {
  std::string code;  ///< Stable: tests match on this, so the wording is free to improve.
  SourceRange range;
  std::string message;
  std::string remedy;
  std::optional<Fix> fix = std::nullopt;
  Severity severity = Severity::Error;
  std::string step;                             ///< Name of the step at fault; empty for the document itself.
  std::optional<Location> data = std::nullopt;  ///< The place in a data file, when the fault lies there.
};

using Diagnostics = std::vector<Diagnostic>;

template <class T>
using Result = std::expected<T, Diagnostic>;

/// Carries a Diagnostic out of a running stream or a deep parser. Module borders turn it into a Result.
struct Failure : std::exception {
  explicit Failure(Diagnostic cause) : diagnostic(std::move(cause)) {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }
  Diagnostic diagnostic;
};

inline constexpr std::string_view kCancelled = "cancelled";
Diagnostic cancelled();

/// `error` with the step and range of `blame`: lower layers know what went wrong, but not for which step.
Diagnostic blamed(Diagnostic error, const Diagnostic& blame);

/// Calls `action`, and lays any Failure from it on `blame`.
template <class Action>
auto blaming(const Diagnostic& blame, Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    throw Failure(blamed(failure.diagnostic, blame));
  }
}

bool hasErrors(std::span<const Diagnostic> diagnostics);

Location locate(std::string file, std::string_view text, std::size_t byteOffset);

/// The place in the data if the diagnostic has one, else its place in the pipeline.
Location locate(const Diagnostic& diagnostic, std::string pipelineFile, std::string_view pipelineText);

/// `file:line:col`, less the parts that are unknown.
std::string describe(const Location& location);

/// Edits must not overlap; their order does not matter, except among insertions at one place.
std::string applyEdits(std::string_view text, std::span<const TextEdit> edits);

}  // namespace tenon
