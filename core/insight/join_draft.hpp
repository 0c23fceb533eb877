// What the rewrites of a Join share: several edits as one, with steps found by name. Refusals throw Failure.
#pragma once

#include "core/insight/join_rewrites.hpp"

namespace tenon {

class JoinDraft {
 public:
  explicit JoinDraft(const CheckedJoin& join);

  const JoinOutline& outline() const { return outline_; }
  const std::string& name() const { return step_.name; }
  const std::string& alias(std::size_t input) const { return step_.inputs[input].alias; }
  const std::string& inputName(std::size_t input) const;
  const Schema& inputSchema(std::size_t input) const;
  /// As it was before any edit.
  JoinConfig config() const;

  const Document& document() const { return edits_.document(); }
  StepId find(const std::string& name) const { return document().find(name).value(); }
  void apply(const Edits& edits);

  /// These three return the name that the step got.
  /// On the wire into the Join.
  std::string insertBefore(std::size_t input, NewStep step);
  /// Between the Join and all that read it.
  std::string insertAfter(NewStep step);
  /// In a row of new steps below the graph.
  std::string addBelow(NewStep step, const std::vector<std::string>& inputs);

  std::vector<TextEdit> finish() const { return edits_.edits().value(); }

 private:
  /// Moves the steps from `x` on to the right.
  void makeRoom(int x);
  std::optional<Position> position(const std::string& name) const;

  const CheckedJoin& join_;
  const Step& step_;
  const JoinOutline& outline_;
  EditSequence edits_;
  std::optional<Position> nextBelow_;
};

/// `{language: python}` and these entries.
yaml::Node pythonConfig(std::vector<std::pair<std::string, yaml::Node>> entries);
yaml::Node nameList(std::span<const std::string> names);
/// An entry of a MapToFields' `fields` that may be null.
yaml::Node computedField(std::string expression, Type type);
/// A Combine with one row for each key, and their number under `countName`.
NewStep countPerKey(std::string name, std::span<const std::string> keys, const std::string& countName);
/// `wanted`, numbered if need be.
std::string freeFieldName(const std::string& wanted, std::span<const std::string> taken);

/// Runs a rewrite, and gives a refusal as the error.
template <class Rewrite>
Result<std::invoke_result_t<Rewrite>> refusable(Rewrite rewrite) {
  try {
    return rewrite();
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
}

}  // namespace tenon
