#include <algorithm>
#include <numeric>

#include "core/base/wording.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/join_fields.hpp"

namespace tenon {
namespace {

std::string aliasList(const Step& step, std::span<const std::size_t> inputs) {
  std::vector<std::string> aliases;
  for (const std::size_t input : inputs) aliases.push_back(step.inputs[input].alias);
  return listNames(aliases);
}

void checkConnected(Binding& binding, const std::vector<OrderedStage>& stages) {
  const Step& step = binding.step();
  const std::vector<std::size_t> reached = runOrder(0, stages);
  for (std::size_t input = 0; input < step.inputs.size(); ++input) {
    if (std::ranges::contains(reached, input)) continue;
    binding.error(
        "unconnected-input", step.inputs[input].aliasRange,
        "No equality links " + quote(step.inputs[input].alias) + " to " + aliasList(step, reached) + ".",
        "Add an equality between one of its fields and a field of " +
            std::string(reached.size() > 1 ? "one of those." : "that input."));
  }
}

void warnOfOrder(Binding& binding, const JoinConfig& config, std::span<const std::size_t> listed,
                 const std::vector<OrderedStage>& stages) {
  const std::vector<std::size_t> named = orderOfEqualities(config);
  if (named.size() != listed.size() || !keepDifferentRows(config, listed, named)) return;
  const Step& step = binding.step();
  binding.add(
      {.code = "join-order",
       .range = config.equalities[0][0].range,
       .message =
           "The inputs are joined in the order of 'input': " + aliasList(step, runOrder(0, stages)) +
           ". Beam's manual says that 'equalities' sets the order, which here would keep other rows: " +
           aliasList(step, runOrder(named[0], orderJoin(config, named))) + ".",
       .remedy = "Write 'input' and 'equalities' in the same order, the one that you mean.",
       .severity = Severity::Warning});
}

std::string keyName(const Binding& binding, const JoinKey& key) {
  return quote(binding.step().inputs[key.input].alias + '.' + key.field);
}

Diagnostic ambiguousKey(const Binding& binding, const JoinKey& text, const JoinKey& number) {
  return blamed(
      {.code = "ambiguous-key",
       .message = keyName(binding, text) + " is text and " + keyName(binding, number) + " holds numbers.",
       .remedy =
           "Say which you mean with a MapToFields before the Join: to compare as numbers, join on float(" +
           fieldReference(text.field) + "); to compare as text, on str(" + fieldReference(number.field) +
           ")."},
      binding.blame(text.range));
}

void bindLink(Binding& binding, const JoinStep& join, const JoinLink& link, JoinStep::Stage& stage) {
  const auto column = [&](const JoinKey& key) {
    return joinField(binding, key.input, key.field, key.range).transform([&](std::size_t field) {
      return join.firstColumn[key.input] + field;
    });
  };
  const auto joined = column(*link.joined);
  const auto added = column(*link.added);
  if (!joined || !added) return;

  const Type joinedType = join.wide[*joined].type;
  const Type addedType = join.wide[*added].type;
  const auto type = comparisonType(joinedType, addedType);
  if (!type) {
    binding.error("key-types", link.added->range,
                  keyName(binding, *link.joined) + " is " + std::string(typeName(joinedType)) + " and " +
                      keyName(binding, *link.added) + " is " + std::string(typeName(addedType)) +
                      ", so they are never equal.",
                  "Convert one of them with a MapToFields before the Join.");
    return;
  }
  KeyColumn& joinedKey = stage.joinedKeys.emplace_back(*joined, *type);
  KeyColumn& addedKey = stage.addedKeys.emplace_back(*added, *type);
  if (joinedType == Type::Text && isNumber(addedType))
    joinedKey.ambiguity = ambiguousKey(binding, *link.joined, *link.added);
  if (addedType == Type::Text && isNumber(joinedType))
    addedKey.ambiguity = ambiguousKey(binding, *link.added, *link.joined);
}

std::string joinSummary(const Step& step, const JoinConfig& config) {
  if (config.outer.empty()) return std::string(joinKindName(config.kind)) + " join";
  std::string summary;
  for (const std::size_t input : config.outer)
    summary += (summary.empty() ? "keeps all of " : ", ") + step.inputs[input].alias;
  return summary;
}

void bindJoin(Binding& binding) {
  const Step& step = binding.step();
  if (step.inputs.size() < 2 || step.inputForm != InputForm::Map) return;
  Diagnostics problems;
  const JoinConfig config = readJoinConfig(step, problems);
  for (const Diagnostic& problem : problems) binding.add(problem);

  std::vector<std::size_t> listed(step.inputs.size());
  std::ranges::iota(listed, 0);
  const std::vector<OrderedStage> stages = orderJoin(config, listed);
  if (problems.empty() && binding.option("equalities") != nullptr) checkConnected(binding, stages);
  if (stages.size() + 1 == listed.size()) warnOfOrder(binding, config, listed, stages);

  StepReport& report = binding.bound().report;
  report.summary = joinSummary(step, config);
  JoinOutline& outline = report.join.emplace();
  const Windowing& windows = binding.bound().windows.current;
  outline.isWindowed = !windows.isGlobal();
  if (windows.kind == Windowing::Kind::Sessions && step.inputs.size() > 2)
    binding.runsOnBeamOnly(step.typeRange, "a Join of more than two inputs in sessions");
  for (const OrderedStage& stage : stages) {
    outline.stages.push_back({stage.input, stage.kind});
    for (const JoinLink& link : stage.links)
      outline.stages.back().links.emplace_back(*link.joined, *link.added);
  }
  if (!binding.knowsInputs()) return;

  JoinStep join{.firstColumn = {0}};
  for (const Schema* input : binding.inputs()) {
    join.wide.append_range(*input);
    join.firstColumn.push_back(join.wide.size());
  }
  for (const OrderedStage& ordered : stages) {
    JoinStep::Stage stage{ordered.input, ordered.kind};
    for (const JoinLink& link : ordered.links) bindLink(binding, join, link, stage);
    join.stages.push_back(std::move(stage));
  }

  Schema schema;
  outline.outputs = joinOutputs(binding, config, stages);
  for (const JoinOutline::Output& output : outline.outputs) {
    join.outputs.push_back(join.firstColumn[output.input] +
                           findField(*binding.inputs()[output.input], output.field).value());
    schema.push_back(
        {output.name, join.wide[join.outputs.back()].type, join.wide[join.outputs.back()].detail});
  }
  if (schema.empty() && binding.canFinish())
    binding.error("no-fields", step.typeRange, "This Join would give no fields.",
                  "Keep at least one under 'fields'.");
  binding.finish(std::move(schema), std::move(join));
}

}  // namespace

TransformSpec joinSpec() {
  return {
      .type = "Join",
      .title = "Join",
      .summary = "Puts side by side the rows of two or more inputs whose keys are equal.",
      .category = Category::Join,
      .arity = Arity::Named,
      .synonyms = {"merge", "lookup", "vlookup", "match", "enrich"},
      .params =
          {{.key = "type",
            .title = "Type",
            .help = "inner, left, right, outer, or {outer: [...]} with the inputs that keep unmatched rows.",
            .kind = ParamKind::Yaml},
           {.key = "equalities",
            .title = "Keys",
            .help = "Choose the fields that must be equal: a name that all inputs share, or a list such as "
                    "[{a: cust, b: id}].",
            .kind = ParamKind::Yaml,
            .required = true},
           {.key = "fields",
            .title = "Fields",
            .help =
                "For each alias, a list of fields, a map {new: old}, or '*'. Other inputs keep all theirs.",
            .kind = ParamKind::Yaml},
           {.key = "side_input",
            .title = "Side input",
            .help = "For an export without Java: the alias of an input that every worker holds in memory."}},
      .bind = bindJoin};
}

}  // namespace tenon
