// Beam looks an input up among names and types alike, and splits it at a dot, so a name must avoid all three.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "core/pipeline/document.hpp"

namespace tenon {

class StepNames {
 public:
  explicit StepNames(const Document& document);

  /// Built into Beam, or used or provided in this document.
  bool isType(const std::string& name) const;
  bool isTaken(const std::string& name) const { return taken_.contains(name); }
  void reserveType(const std::string& type) { types_.insert(type); }
  /// The nearest free name, which is then taken: `Orders 2` after `Orders`, and `Join 1` for a type.
  std::string claim(std::string_view wanted);

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_set<std::string> types_;
  std::unordered_map<std::string, std::size_t> lastNumbers_;
};

}  // namespace tenon
