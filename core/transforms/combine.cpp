#include <algorithm>

#include "core/base/wording.hpp"
#include "core/transforms/catalogue.hpp"
#include "core/transforms/extremes.hpp"
#include "core/transforms/list_totals.hpp"
#include "core/transforms/options.hpp"
#include "core/transforms/output_type.hpp"

namespace tenon {
namespace {

std::vector<std::string> aggregateWords() { return {kAggregateNames.begin(), kAggregateNames.end()}; }

// The options of Beam's TopCombineFn, if the entry has that with none but `n` and `reverse`.
const yaml::Node* topOptions(const yaml::Node& entry) {
  const yaml::Node* options = yaml::findPath(entry, {"fn", "config"});
  const auto isKnown = [](const yaml::Entry& option) {
    return option.key.text == "n" ? option.value.kind == yaml::Kind::Int && option.value.integer > 0
                                  : option.key.text == "reverse" && option.value.kind == yaml::Kind::Bool;
  };
  const bool isTop = options != nullptr &&
                     entry.find("fn")->textOf("type") == "apache_beam.transforms.combiners.TopCombineFn";
  return isTop && options->find("n") != nullptr && std::ranges::all_of(options->entries, isKnown) ? options
                                                                                                  : nullptr;
}

// An entry is `fn`, `{fn: fn}` or `{fn: {type: fn}}`.
std::optional<AggregateFunction> aggregateFunction(Binding& binding, const yaml::Node& entry) {
  const yaml::Node* fn = entry.isScalar() ? &entry : entry.find("fn");
  if (fn != nullptr && !fn->isScalar()) fn = fn->find("type");
  if (fn == nullptr) {
    binding.error("missing-option", entry.range, "This field needs a function under 'fn'.",
                  suggestName("", aggregateWords()));
    return std::nullopt;
  }
  if (const auto* known = std::ranges::find(kAggregateNames, fn->text); known != kAggregateNames.end())
    return static_cast<AggregateFunction>(known - kAggregateNames.begin());
  if (topOptions(entry) != nullptr) return AggregateFunction::Group;
  if (const auto* known = std::ranges::find(kExportedExtremes, fn->text, &ExportedExtreme::code);
      known != kExportedExtremes.end())
    return known->function;
  if (fn->text == kNullSkippingConcat) return AggregateFunction::Concat;
  if (fn->text.contains('.') || fn->text.contains(':'))
    binding.runsOnBeamOnly(fn->range, "the function " + quote(fn->text));
  else
    binding.unknownName("bad-option", fn->text, fn->range, "There is no function " + quote(fn->text) + ".",
                        aggregateWords());
  return std::nullopt;
}

Detail totalDetail(AggregateFunction function, const Field& value) {
  if (function == AggregateFunction::Concat) return value.detail;
  if (function != AggregateFunction::Group || (value.type == Type::Nested && value.detail.parts.empty()))
    return {};
  return {.form = Detail::Form::List, .parts = {{"item", value.type, value.detail}}};
}

void bindAggregate(Binding& binding, const yaml::Entry& entry, Schema& schema, CombineStep& combine) {
  binding.refuseOtherKeys(entry.value, {"value", "fn"});
  const yaml::Node* written = entry.value.find("value");
  const yaml::Node& value = written != nullptr ? *written : entry.key;
  const auto function = aggregateFunction(binding, entry.value);
  if (function && written == nullptr && binding.knowsInputs() && !findField(binding.input(), value.text)) {
    binding.error(
        "unknown-field", value.range,
        "The input has no field " + quote(value.text) + " to take the values from.",
        "Name one under 'value', as in {value: " +
            yaml::scalar(
                closestName(value.text, fieldNames(binding.input())).value_or(binding.input()[0].name)) +
            ", fn: " + std::string(kAggregateNames[static_cast<std::size_t>(*function)]) + "}.");
    return;
  }
  auto input = binding.projection(value);
  if (!function || !input) return;
  Field item = projectedField(entry.key.text, *input, binding.input());
  if (const yaml::Node* declared = value.find("output_type"))
    applyOutputType(binding, *declared, *input, item);
  const auto type = aggregateType(*function, input->type);
  if (*function == AggregateFunction::Concat && (!type || item.detail.form == Detail::Form::Row)) {
    binding.error("wrong-type", value.range, "'concat' joins lists, and " + quote(value.text) + " is none.",
                  "Use 'group' to make a list of the values.");
    return;
  }
  if (!type) {
    binding.error("wrong-type", value.range,
                  quote(kAggregateNames[static_cast<std::size_t>(*function)]) + " cannot take " +
                      quote(value.text) + ", which is " + std::string(typeName(input->type)) + ".",
                  "A column is text if even one cell is no number. Filter such rows out, then convert with "
                  "float(...).");
    return;
  }
  if (findField(schema, entry.key.text))
    binding.error("duplicate-field", entry.key.range,
                  quote(entry.key.text) + " is already a field of 'group_by'.",
                  "Give the result another name, and name the field under 'value'.");
  schema.push_back({entry.key.text, *type, totalDetail(*function, item)});
  combine.aggregates.push_back({*function, input->type, binding.blame(entry.key.range)});
  if (*function == AggregateFunction::Min || *function == AggregateFunction::Max ||
      topOptions(entry.value) != nullptr)
    combine.aggregates.back().textOrder = orderOfTexts(item);
  if (const yaml::Node* options = topOptions(entry.value)) {
    if (isJson(input->type)) binding.runsOnBeamOnly(value.range, "TopCombineFn on lists or rows");
    combine.aggregates.back().top = options->find("n")->integer;
    combine.aggregates.back().isReversed =
        options->find("reverse") != nullptr && options->find("reverse")->integer != 0;
  }
  const bool readsNothing = *function == AggregateFunction::Count && !input->canFail();
  combine.inputs.push_back(readsNothing ? Projection() : *std::move(input));
}

void bindCombine(Binding& binding) {
  CombineStep combine;
  std::string& summary = binding.bound().report.summary;
  for (const yaml::Node& name : binding.names("group_by")) {
    summary += (summary.empty() ? "by " : ", ") + name.text;
    const auto field = binding.field(binding.input(), name.text, name.range);
    if (!field || findField(combine.keys, name.text)) continue;
    combine.keys.push_back(binding.input()[*field]);
    combine.inputs.push_back({*field, combine.keys.back().type});
  }
  if (summary.empty()) summary = "all rows";

  const yaml::Node* aggregates = binding.option("combine");
  if (aggregates == nullptr) return;
  Schema schema = combine.keys;
  for (const yaml::Entry& entry : aggregates->entries) bindAggregate(binding, entry, schema, combine);
  if (schema.empty() && binding.canFinish())
    binding.error("no-fields", aggregates->range, "This step would give no fields.",
                  "Choose fields to group by, or add a total.");
  binding.finish(std::move(schema), std::move(combine));
}

}  // namespace

TransformSpec combineSpec() {
  return {
      .type = "Combine",
      .title = "Combine",
      .summary = "Gives one row for each group, with sums, counts and other totals.",
      .synonyms = {"group by", "aggregate", "sum", "count", "summarise", "summarize", "distinct"},
      .params = {languageParam(),
                 {.key = "group_by",
                  .title = "Group by",
                  .help = "Rows that agree in these fields form a group. With none, [], all rows form one.",
                  .kind = ParamKind::Columns,
                  .required = true},
                 {.key = "combine",
                  .title = "Totals",
                  .help = "A name, a function and a value for each. 'count' counts rows and 'group' lists "
                          "their values; the others skip nulls.",
                  .kind = ParamKind::Aggregations,
                  .required = true,
                  .choices = aggregateWords()}},
      .bind = bindCombine};
}

}  // namespace tenon
