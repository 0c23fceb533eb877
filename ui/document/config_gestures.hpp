// What the forms do to one step's config. Each call is one undo step; typing in one field merges into one.
#pragma once

#include <QCoreApplication>

#include "core/table/schema.hpp"
#include "core/transforms/spec.hpp"
#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// The text of an expression written either way: bare, or under `expression`.
std::string expressionText(const yaml::Node* node);

/// Whether Python is given as a `callable`, or by `path` and `name`, in place of an expression.
bool isFunction(const yaml::Node* node);
/// The names in a list, or the one name that stands for a list.
std::vector<std::string> namesIn(const yaml::Node* node);

/// A value on one line, in YAML's flow style.
std::string flowText(const yaml::Node& node);

/// What a new function starts as.
inline constexpr std::string_view kBlankFunction = "lambda row: None";

struct Aggregation {
  std::string function;
  std::string value;
};
Aggregation aggregationOf(const yaml::Entry& entry);

class ConfigGestures {
  Q_DECLARE_TR_FUNCTIONS(ConfigGestures)

 public:
  ConfigGestures(PipelineDocument& document, std::string step, const ParamSpec& param)
      : document_(document), step_(std::move(step)), param_(param) {}

  /// Null if the step lacks this option.
  const yaml::Node* value() const;
  /// Empty unless the option is a map.
  std::span<const yaml::Entry> entries() const;

  /// For these, the empty or default value removes the option.
  Outcome typeText(const std::string& text);
  Outcome typeExpression(const std::string& text);
  Outcome typeYaml(const std::string& text);
  Outcome choose(const std::string& choice);
  Outcome chooseFile(const std::filesystem::path& file);
  Outcome setFlag(bool on);
  Outcome setColumns(const std::vector<std::string>& names);
  /// Writes even a default, for an option whose absence leaves a reader to work it out.
  Outcome pin(const yaml::Node& value) { return set(value); }

  /// Sets what lies at `path` below the option; nothing removes it. The keystrokes in one place merge.
  Outcome typePart(yaml::Path path, const std::optional<yaml::Node>& value);
  Outcome remove() { return set(std::nullopt); }

  /// The rest are for options that map names to expressions or aggregations. New names are made unique.
  Outcome addField(const std::string& name, const std::string& expression, const Schema& input);
  Outcome addFunction(const std::string& name);
  /// Keeps `output_type` in step with the expression.
  Outcome typeField(std::size_t index, const std::string& expression, const Schema& input);
  Outcome addAggregation(const std::string& column, const Schema& input);
  Outcome setAggregation(std::size_t index, const Aggregation& aggregation);
  Outcome renameEntry(std::size_t index, const std::string& name);
  Outcome removeEntry(std::size_t index);

 private:
  Outcome set(const std::optional<yaml::Node>& value,
              const std::optional<std::string>& typedIn = std::nullopt);
  Outcome addEntry(const std::string& name, yaml::Node value);
  /// Writes the map as `change` leaves it, given the map and the entry at `index`.
  Outcome changeEntry(std::size_t index, const std::function<void(yaml::Node&, yaml::Entry&)>& change,
                      const std::optional<std::string>& typedIn = std::nullopt);

  PipelineDocument& document_;
  std::string step_;
  const ParamSpec& param_;
};

}  // namespace tenon::ui
