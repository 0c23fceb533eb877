#include "core/beam/field_names.hpp"

#include "core/base/character_classes.hpp"
#include "core/base/free_name.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/expr/plain_python.hpp"
#include "core/transforms/spec.hpp"
#include "core/yaml/plain_scalar.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;

// `self` is taken in Beam's rows, and Export's own expressions call the four conversions.
std::set<std::string> hiddenNames(const BoundPipeline& pipeline) {
  std::set<std::string> hidden{"self", "bool", "float", "int", "str"};
  const auto addCallsOf = [&](const Expression& expression) {
    for (const Mention& mention : expression.mentions())
      if (mention.kind == Mention::Kind::Function) hidden.insert(mention.name);
  };
  const auto addCalls = [&](std::span<const Projection> projections) {
    for (const Projection& projection : projections)
      if (const auto* computed = std::get_if<Computation>(&projection.from)) addCallsOf(computed->expression);
  };
  for (const BoundStep& step : pipeline.steps) {
    if (const auto* filter = std::get_if<FilterStep>(&step.work)) addCallsOf(filter->condition.expression);
    if (const auto* project = std::get_if<ProjectStep>(&step.work)) addCalls(project->projections);
    if (const auto* combine = std::get_if<CombineStep>(&step.work)) addCalls(combine->inputs);
  }
  return hidden;
}

class Renamer {
 public:
  Renamer(const Step& step, const BoundStep& bound, const FieldRenames& renames)
      : step_(step), bound_(bound), renames_(renames), config_(*step.config) {}

  Node run() {
    if (bound_.report.state == StepState::Broken) return std::move(config_);
    if (std::holds_alternative<ReadStep>(bound_.work))
      renameColumns();
    else if (std::holds_alternative<CreateStep>(bound_.work))
      for (Node& element : config_.find("elements")->items) renameKeys(element);
    else if (std::holds_alternative<JoinStep>(bound_.work))
      renameInJoin();
    else if (std::holds_alternative<FilterStep>(bound_.work))
      renameInExpression(*config_.find("keep"), bound_.input, renames_);
    else if (std::holds_alternative<ProjectStep>(bound_.work))
      renameEntries("drop", "fields");
    else if (std::holds_alternative<CombineStep>(bound_.work))
      renameEntries("group_by", "combine");
    else if (const TransformSpec* spec = findSpec(step_.type);
             spec != nullptr && std::ranges::contains(spec->params, "header", &ParamSpec::key))
      restoreHeader();
    return std::move(config_);
  }

 private:
  std::string renamed(const std::string& name) const {
    return renames_.contains(name) ? renames_.at(name) : name;
  }

  bool hasRenamed(const Schema& schema) const {
    return std::ranges::any_of(schema, [&](const Field& field) { return renames_.contains(field.name); });
  }

  // One name, or all those in a list or among a map's values.
  void renameValues(Node& node) const {
    if (node.isScalar() && renames_.contains(node.text)) node = Node::ofText(renamed(node.text));
    for (Node& item : node.items) renameValues(item);
    for (yaml::Entry& entry : node.entries) renameValues(entry.value);
  }

  void renameKeys(Node& map) const {
    for (yaml::Entry& entry : map.entries) renameValues(entry.key);
  }

  void renameEntries(std::string_view names, std::string_view entries) {
    if (Node* list = config_.find(names)) renameValues(*list);
    for (yaml::Entry& entry : config_.find(entries)->entries)
      if (Node* expression = entries == "fields" ? &entry.value : entry.value.find("value"))
        renameInExpression(*expression, bound_.input, renames_);
    renameKeys(*config_.find(entries));
  }

  void renameColumns() {
    if (!hasRenamed(bound_.schema())) return;
    if (const Node* written = config_.find("columns"); written == nullptr || written->kind != yaml::Kind::Map)
      config_.set("columns", columnsOf(bound_.schema()));
    for (yaml::Entry& column : config_.find("columns")->entries) {
      if (!renames_.contains(column.key.text) || column.value.find("from") != nullptr) continue;
      if (column.value.isScalar()) column.value = Node::ofMap({{"type", column.value}});
      column.value.set("from", Node::ofText(column.key.text));
    }
    renameKeys(*config_.find("columns"));
  }

  // A clash's suffix goes on the new name, so that it may give another name than the one that was chosen.
  void renameInJoin() {
    renameValues(*config_.find("equalities"));
    const std::vector<JoinOutline::Output>& outputs = bound_.report.join.value().outputs;
    const bool isUnsure = std::ranges::any_of(outputs, [&](const JoinOutline::Output& output) {
      return output.name != output.field && isAsciiDigit(output.name.back()) &&
             (renames_.contains(output.name) || renames_.contains(output.field));
    });
    if (isUnsure) {
      Node& fields = config_.set("fields", blockMap());
      for (const JoinOutline::Output& output : outputs) {
        const std::string& alias = step_.inputs[output.input].alias;
        (fields.find(alias) != nullptr ? *fields.find(alias) : fields.set(alias, {}))
            .set(output.name, Node::ofText(output.field));
      }
      for (const Input& input : step_.inputs)
        if (fields.find(input.alias) == nullptr) fields.set(input.alias, Node::ofList({}));
    }
    if (config_.find("fields") == nullptr) return;
    for (yaml::Entry& entry : config_.find("fields")->entries) {
      if (!entry.value.isScalar()) renameValues(entry.value);
      renameKeys(entry.value);
    }
  }

  void restoreHeader() {
    if (Node* columns = config_.find("columns")) renameKeys(*columns);
    if (!hasRenamed(bound_.input) || config_.find("header") != nullptr) return;
    Node& header = config_.set("header", Node::ofList({}));
    for (const Field& field : bound_.input) header.items.push_back(Node::ofText(field.name));
  }

  const Step& step_;
  const BoundStep& bound_;
  const FieldRenames& renames_;
  Node config_;
};

}  // namespace

void renameInExpression(Node& node, const Schema& input, const FieldRenames& renames) {
  const auto renamed = [&](const std::string& name) {
    return renames.contains(name) ? renames.at(name) : name;
  };
  Node* code = codeIn(node);
  if (code == nullptr) return;
  if (findField(input, code->text)) {
    if (renames.contains(code->text)) *code = Node::ofText(renamed(code->text));
  } else if (const auto expression = nativeExpressionIn(node, input)) {
    const std::string python = plainPython(*expression, renamed);
    if (python != plainPython(*expression)) *code = Node::ofText(python);
  }
}

FieldRenames chooseFieldNames(const BoundPipeline& pipeline) {
  const std::set<std::string> hidden = hiddenNames(pipeline);
  const auto isUsable = [&](const std::string& name) {
    return isPythonName(name) && !hidden.contains(name) &&
           yaml::readPlainScalar(name).kind == yaml::Kind::Text;
  };
  std::set<std::string> taken;
  for (const BoundStep& step : pipeline.steps)
    if (step.report.schema) taken.insert_range(fieldNames(step.schema()));
  FieldRenames renames;
  for (const std::string& name : std::set(taken)) {
    if (isUsable(name)) continue;
    std::string stem = nearestPythonName(name);
    if (!isUsable(stem)) stem += '_';
    renames[name] = firstFreeName(stem, [&](const std::string& other) { return taken.contains(other); });
    taken.insert(renames[name]);
  }
  return renames;
}

std::vector<Rewrite> renameFields(const Document& document, const BoundPipeline& pipeline,
                                  const FieldRenames& renames) {
  std::vector<Rewrite> rewrites;
  for (StepId id = 0; id < document.steps.size(); ++id) {
    if (pipeline.steps[id].standsIn) continue;
    Node config = Renamer(document.steps[id], pipeline.steps[id], renames).run();
    if (!yaml::sameValue(config, *document.steps[id].config))
      rewrites.push_back({.step = id, .config = std::move(config)});
  }
  return rewrites;
}

}  // namespace tenon::beam
