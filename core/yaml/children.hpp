// The children of a map or list as the text has them, and as it must come to have them.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

struct Child {
  const Node* key = nullptr;  ///< Null in a list.
  const Node* value = nullptr;
  std::optional<std::size_t> old;  ///< For a wanted child, the written one that it continues.
};

struct Children {
  std::vector<Child> written;  ///< With `<<` in place of the entries that it brings.
  std::vector<Child> wanted;
  std::vector<bool> removed;  ///< For each written child.
};

/// The anchors that the new text has defined so far, with their new values.
class Anchors {
 public:
  void define(std::string_view name, const Node& value) { values_[name] = &value; }
  /// Null if the anchor is gone, or comes later.
  const Node* find(std::string_view name) const;
  /// What the value of a `<<` stands for now; null if it uses an anchor that is gone.
  const Node* resolveMerge(const Node& sources);

 private:
  std::unordered_map<std::string_view, const Node*> values_;
  std::deque<Node> resolved_;
};

/// A `<<` stays if overrides can make up the difference. Otherwise its entries are written out.
Children planChildren(const Node& old, const Node& now, Anchors& anchors);

}  // namespace tenon::yaml
