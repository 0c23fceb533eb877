#include "core/base/wording.hpp"
#include "core/ops/row_functions.hpp"
#include "core/transforms/graph_specs.hpp"
#include "core/transforms/json_values.hpp"
#include "core/transforms/options.hpp"
#include "core/transforms/validation.hpp"

namespace tenon {
namespace {

std::optional<RowError> findNonList(std::span<const std::string> names, bool isCrossProduct,
                                    std::span<const SharedValues> columns, std::size_t row) {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const bool isNull = columns[c]->isNull(row);
    if (isNull || !columns[c]->texts[row].starts_with('['))
      return RowError{
          .code = "no-list",
          .message = quote(names[c]) + " is " + (isNull ? "null" : quote(columns[c]->texts[row])) +
                     " in this row, and no list.",
          .remedy = "Filter such rows out first, as with '" + printable(fieldReference(names[c])) +
                    " is not None', or send them to an output with 'error_handling'.",
          .exception = pythonException(
              "TypeError", isNull ? "'NoneType' object is not iterable" : "the value is no list")};
    if (isCrossProduct && columns[c]->texts[row].size() == 2) break;  // Python gets no further.
  }
  return std::nullopt;
}

void bindExplode(Binding& binding) {
  Schema schema = binding.input();
  std::vector<ExplodedList> lists;
  std::vector<std::size_t> fields;
  std::vector<std::string> names;
  std::string& summary = binding.bound().report.summary;
  for (const yaml::Node& name : binding.names("fields")) {
    summary += (summary.empty() ? "" : ", ") + name.text;
    const auto field = binding.field(binding.input(), name.text, name.range);
    if (!field) continue;
    const Field& list = binding.input()[*field];
    if (std::ranges::contains(fields, *field))
      binding.error("duplicate-field", name.range, quote(name.text) + " is listed twice.",
                    "Remove one of them.");
    else if (const std::string_view type = jsonTypeOf(list); !type.empty() && type != "array")
      binding.error("wrong-type", name.range,
                    quote(name.text) + " is of type " + std::string(type) + ", and no list.",
                    "Make a list in a MapToFields before this step, as with text.split(',').");
    schema[*field] = itemOf(list);
    lists.push_back({*field, schema[*field].type});
    fields.push_back(*field);
    names.push_back(name.text);
  }

  const yaml::Node* written = binding.option("fields");
  if (written == nullptr) return;
  if (binding.names("fields").empty())
    binding.error("no-fields", written->range, "There is no field to explode.",
                  "Choose one that holds lists.");
  if (binding.names("fields").size() > 1 && binding.step().config->find("cross_product") == nullptr) {
    Diagnostic& error = binding.error(
        "missing-option", written->range, "With several fields, Explode needs 'cross_product'.",
        "Set it to true for every combination of their items, or to false to pair them by position.");
    if (auto edits = binding.editConfig("cross_product", yaml::Node::ofBool(false)))
      error.fix = Fix{"Pair them by position", *std::move(edits)};
  }
  const bool isCrossProduct = binding.flag("cross_product");
  Computation hasLists = checkByRow(
      std::move(fields),
      [names, isCrossProduct](std::span<const SharedValues> columns, std::size_t row) {
        return findNonList(names, isCrossProduct, columns, row);
      },
      binding.blame(written->range));
  binding.finish(std::move(schema), ExplodeStep{std::move(lists), isCrossProduct, std::move(hasLists)});
}

}  // namespace

TransformSpec explodeSpec() {
  return {
      .type = "Explode",
      .title = "Explode",
      .summary = "Gives a row for each item of a list, with the other fields repeated.",
      .synonyms = {"unnest", "flatten list", "expand", "split into rows"},
      .params =
          {{.key = "fields",
            .title = "Lists",
            .help = "Each item takes its list's place. An empty list gives no row.",
            .kind = ParamKind::Columns,
            .required = true},
           {.key = "cross_product",
            .title = "Every combination",
            .help =
                "For several lists. Otherwise their items are paired by position, and filled up with null.",
            .kind = ParamKind::Flag},
           errorHandlingParam()},
      .bind = bindExplode};
}

}  // namespace tenon
