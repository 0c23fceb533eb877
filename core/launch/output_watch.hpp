// Beam does not say what it wrote, so its writers' files are looked at before and after.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "core/base/open_file.hpp"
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
  using Stamps = std::map<std::filesystem::path, platform::FileStamp>;

  /// Of each output, and of any shards that Beam makes of it.
  Stamps stamps() const;
  /// What stands beside an output under a name that starts with `before`, the output's own name and a dash.
  std::set<std::filesystem::path> neighbours(const std::string& before) const;

  std::vector<std::filesystem::path> local_;
  std::vector<std::string> remote_;
  Stamps earlierStamps_;
  std::set<std::filesystem::path> earlierTemporaries_;
};

}  // namespace tenon
