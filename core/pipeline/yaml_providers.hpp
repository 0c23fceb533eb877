// The transforms that `providers` defines in YAML, in the pipeline or in the files that it includes.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/pipeline/expansion.hpp"

namespace tenon {

/// Whether `providers` has an `include` or a `type: yaml`.
bool hasYamlProviders(const yaml::Node& root);

/// Reads the included files, but never an address. Borrows the surroundings.
class YamlProviders {
 public:
  enum class Purpose : std::uint8_t {
    Run,    ///< New values point at the use's type, and an `include` lists the types that it leaves to Beam.
    Write,  ///< A provider that is no longer needed is left out. Throws Failure for one that Beam refuses.
  };

  YamlProviders(const yaml::Node& root, const Surroundings& surroundings);

  /// The document's tree, with a step or a composite in the place of each use that has no problem.
  yaml::Node expand(const Document& document, Purpose purpose);

  const Diagnostics& problems() const { return problems_; }
  std::vector<std::filesystem::path> includedFiles() const { return {files_.begin(), files_.end()}; }

 private:
  /// What one item of the pipeline's `providers` leads to.
  struct Listing {
    SourceRange range;
    bool isUnderstood = true;
    std::set<std::string> beamTypes = {};
  };

  void addProvider(const yaml::Node& provider, std::vector<std::filesystem::path>& includers);
  void include(const yaml::Node& provider, std::vector<std::filesystem::path>& includers);
  void refuseInclude(std::string message, std::string remedy, Severity severity = Severity::Error);
  void expandUse(yaml::Node& scope, yaml::Node& use, std::size_t depth);
  void expandScope(yaml::Node& scope, std::size_t depth);
  void updateList(yaml::Node& root, Purpose purpose) const;

  const Surroundings& surroundings_;
  std::map<std::string, yaml::Node, std::less<>> definitions_;
  std::set<std::string> providedTypes_;
  std::vector<Listing> listings_;
  std::set<std::filesystem::path> files_;
  std::size_t valueCount_ = 0;
  Diagnostics problems_;
};

}  // namespace tenon
