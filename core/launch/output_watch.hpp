// Beam does not say what it wrote, so its writers' files are looked at before and after.
#pragma once

#include <filesystem>
#include <set>

#include "core/base/platform.hpp"
#include "core/pipeline/document.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {

/// The `path` of each reader or writer, as written.
std::vector<std::string> dataPaths(const Document& pipeline, Category category);

inline bool isRemote(std::string_view path) { return path.contains("://"); }

class OutputWatch {
 public:
  OutputWatch(const Document& pipeline, const std::filesystem::path& folder);

  /// The local files that have changed, and the remote paths, which cannot be looked at.
  std::vector<std::string> written() const;
  /// Removes the `beam-temp-` folders that a run which was cut short has left beside its outputs.
  void removeLeftovers() const;

 private:
  struct Output {
    std::filesystem::path path;
    std::optional<platform::FileStamp> stamp;
  };

  std::set<std::filesystem::path> temporaries() const;

  std::vector<Output> local_;
  std::vector<std::string> remote_;
  std::set<std::filesystem::path> earlierTemporaries_;
};

}  // namespace tenon
