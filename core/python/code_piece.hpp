#pragma once

#include <filesystem>

#include "core/base/diagnostic.hpp"

namespace tenon {

/// The code of the warning on a step whose Python may not run yet. Like a Beam-only step, it holds up those
/// after it.
inline constexpr std::string_view kUntrusted = "untrusted-code";

/// Python that a pipeline holds or names.
struct CodePiece {
  enum class Kind : std::uint8_t { Expression, Callable, File };

  Kind kind = Kind::Expression;
  std::string text;                 ///< For a file, all of it.
  std::filesystem::path file = {};  ///< These two are for Kind::File.
  std::string function = {};
  std::string step = {};
  SourceRange range = {};  ///< In the pipeline.
};

/// For an error that Python gives by line. It leaves out the indentation.
SourceRange rangeOfLine(std::string_view text, std::size_t line);

}  // namespace tenon
