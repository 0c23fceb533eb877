// The files that a reader's `path` stands for: one of that name, those that a pattern matches, or Beam's
// shards.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon {

/// In a pattern, `*` is any run of characters in one name and `?` is any one. Neither matches the dot that
/// starts a hidden name, and `[` is itself.
struct InputFiles {
  InputFiles() = default;
  /// `base` is never a pattern.
  InputFiles(const std::filesystem::path& base, const std::string& written);

  /// Whether a file written there would be read, or would replace or hide one that is.
  bool wouldInclude(const std::filesystem::path& path) const;

  std::filesystem::path named;  ///< The path as it stands, from the base.
  /// Sorted. Just `named`, which may not exist, unless it is a pattern or has shards.
  std::vector<std::filesystem::path> files;
  /// Those in which a new or a removed file may change `files`.
  std::vector<std::filesystem::path> folders;
  std::string shardPattern;  ///< For shards: `written` as a pattern that matches them.
  std::optional<Diagnostic> fault;

 private:
  void expand(const std::filesystem::path& base, const std::filesystem::path& pattern);
  void findShards(const std::filesystem::path& base, const std::filesystem::path& written);
  void checkShards();

  std::filesystem::path patternRoot_;
  std::vector<std::string> patternNames_;  ///< Below the root, from the first that has a wildcard.
};

/// Absolute, with links followed as far as the path exists.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

}  // namespace tenon
