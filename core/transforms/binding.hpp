// What a transform's `bind` works with: its config, its inputs' schemas, and somewhere to put problems.
//
// `bind` is also called while the inputs are unknown, so that one check lists everything. Whatever needs a
// schema then gives nothing, and says nothing. Options have been checked against the spec, and bad ones read
// as absent.
#pragma once

#include <span>

#include "core/pipeline/edits.hpp"
#include "core/transforms/binder.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {

/// The code of the warning on a step that Tenon keeps but cannot run.
inline constexpr std::string_view kBeamOnly = "beam-only";

class Binding {
 public:
  Binding(const Document& document, const Step& step, const BindContext& context, BoundStep& bound)
      : document_(document), step_(step), context_(context), bound_(bound) {}

  const Document& document() const { return document_; }
  const Step& step() const { return step_; }
  const BindContext& context() const { return context_; }
  BoundStep& bound() { return bound_; }

  void setInputs(std::vector<const Schema*> inputs);
  bool knowsInputs() const { return knowsInputs_; }
  const Schema& input() const { return bound_.input; }
  /// For a Join.
  std::span<const Schema* const> inputs() const { return inputs_; }

  void acceptOption(const std::string& key, const yaml::Node& value) { options_.emplace_back(key, &value); }
  const yaml::Node* option(std::string_view key) const;
  bool flag(std::string_view key) const;
  /// The names in a ParamKind::Columns option.
  std::span<const yaml::Node> names(std::string_view key) const;

  /// The position of a field, or an error that offers the closest. `owner` names the table in that message.
  std::optional<std::size_t> field(const Schema& schema, const std::string& name, SourceRange range,
                                   const std::string& owner = "The input");

  enum class Use : std::uint8_t { Value, Condition };
  /// Compiles a scalar, or the `expression` in a map, against the input.
  std::optional<Computation> computation(const yaml::Node& node, Use use = Use::Value);
  /// The same, as a column: a lone field is passed on with its spelling.
  std::optional<Projection> projection(const yaml::Node& node);

  /// The edits that would set one of this step's options, for a Fix.
  Edits editConfig(const std::string& key, const yaml::Node& value) const;

  /// This step, at that place.
  Diagnostic blame(SourceRange range) const { return {.range = range, .step = step_.name}; }
  /// The reference holds until the next problem is added.
  Diagnostic& add(Diagnostic diagnostic);
  Diagnostic& error(std::string code, SourceRange range, std::string message, std::string remedy);
  /// An error that offers the closest of the candidates, as a fix too if `name` is all that stands in
  /// `range`.
  void unknownName(std::string code, const std::string& name, SourceRange range, std::string message,
                   std::span<const std::string> candidates);
  /// Reports the keys of a map that are not among `known`.
  void refuseOtherKeys(const yaml::Node& map, const std::vector<std::string>& known);
  Diagnostic& runsOnBeamOnly(SourceRange range, const std::string& feature);
  const Diagnostics& diagnostics() const { return diagnostics_; }

  /// Whether the inputs are known and nothing has gone wrong so far.
  bool canFinish() const;
  /// Takes effect only if `canFinish`.
  void finish(Schema schema, Work work);

 private:
  Diagnostic placeInDocument(Diagnostic error, const yaml::Node& scalar) const;

  const Document& document_;
  const Step& step_;
  const BindContext& context_;
  BoundStep& bound_;
  bool knowsInputs_ = false;
  std::vector<const Schema*> inputs_;
  std::vector<std::pair<std::string, const yaml::Node*>> options_;
  Diagnostics diagnostics_;
};

}  // namespace tenon
