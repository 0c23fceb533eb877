// JSON Schema, as far as rows need it. Faults are found in the order, and told in the words, of the Python
// package that Beam uses, since they end up in error rows.
#pragma once

#include <map>

#include "core/expr/expression.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// Immutable, so any thread may use it.
class JsonSchema {
 public:
  explicit JsonSchema(yaml::Node schema);

  /// A keyword whose value is of the wrong kind; null if there is none.
  const yaml::Node* malformed() const { return malformed_ ? &*malformed_ : nullptr; }
  /// A keyword that Tenon cannot apply, such as `$ref`; null if there is none.
  const yaml::Node* unsupported() const { return unsupported_ ? &*unsupported_ : nullptr; }

  /// The first fault, if the value has one.
  std::optional<std::string> findFault(const yaml::Node& value) const { return faultOf(schema_, value); }

 private:
  using Fault = std::optional<std::string>;

  void prepare(const yaml::Node& schema);
  Fault faultOf(const yaml::Node& schema, const yaml::Node& value) const;
  Fault faultOfAny(const yaml::Entry& rule, const yaml::Node& value) const;
  Fault faultOfText(const yaml::Entry& rule, const yaml::Node& value) const;
  Fault faultOfList(const yaml::Entry& rule, const yaml::Node& value) const;
  Fault faultOfRow(const yaml::Node& schema, const yaml::Entry& rule, const yaml::Node& value) const;

  yaml::Node schema_;
  std::map<std::string, Expression> patterns_;
  std::optional<yaml::Node> malformed_;
  std::optional<yaml::Node> unsupported_;
};

/// The words under a schema's `type`, which is one or a list.
std::span<const yaml::Node> typeWordsOf(const yaml::Node& schema);

}  // namespace tenon
