#include <map>

#include "core/base/wording.hpp"
#include "core/expr/plain_python.hpp"
#include "core/ops/row_functions.hpp"
#include "core/transforms/graph_specs.hpp"
#include "core/transforms/json_values.hpp"
#include "core/transforms/options.hpp"

namespace tenon {
namespace {

struct Routes {
  std::map<std::string, std::int64_t, std::less<>> positions;
  std::optional<std::int64_t> otherwise;
  std::string by;  // As Beam's messages spell it.

  std::optional<RowError> operator()(std::span<const SharedValues> columns, std::size_t row, Values& out,
                                     TextArena& /*arena*/) const {
    const Values& tags = *columns[0];
    const auto known = tags.isNull(row) ? positions.end() : positions.find(tags.texts[row]);
    if (known != positions.end() || otherwise) {
      out.ints[row] = known != positions.end() ? known->second : *otherwise;
      return std::nullopt;
    }
    const std::string message =
        tags.isNull(row)
            ? R"(Returned output name "None" of type <class 'NoneType'> from ")" + by + "\" must be a string."
            : "Unknown output name \"" + std::string(tags.texts[row]) + "\" from " + by;
    return RowError{
        .code = "unknown-output",
        .message = "'by' gives " + (tags.isNull(row) ? "null" : quote(tags.texts[row])) +
                   " for this row, which is none of the outputs.",
        .remedy = "Add it to 'outputs', or name an output for all other rows under 'unknown_output'.",
        .exception = pythonException("ValueError", message)};
  }
};

void checkOutputNames(Binding& binding) {
  const yaml::Node* listed = binding.option("outputs");
  if (listed == nullptr) return;
  const auto isName = [](const yaml::Node& tag) { return tag.kind == yaml::Kind::Text && !tag.text.empty(); };
  if (listed->items.empty() || !std::ranges::all_of(listed->items, isName))
    binding.error("bad-option", listed->range, "'outputs' must be a list of names.",
                  "Write it as in [small, large], with quotes around a number or a word such as 'no'.");
}

void bindPartition(Binding& binding) {
  checkOutputNames(binding);
  const yaml::Node* by = binding.option("by");
  if (by == nullptr) return;
  binding.refuseOtherKeys(*by, {"expression", "output_type", "callable", "path", "name"});
  StepReport& report = binding.bound().report;
  report.summary = by->isScalar() ? by->text : by->textOf("expression");
  const auto tag = binding.computation(*by);
  if (!tag) return;
  if (const Type type = tag->expression.type(); type != Type::Text && type != Type::Null)
    binding.error("wrong-type", by->range,
                  "'by' must give the name of an output, but gives " + std::string(typeName(type)) + ".",
                  "Give text, as in 'large' if qty > 9 else 'small'.");

  Routes routes;
  for (const TaggedOutput& output : report.outputs) {
    if (output.holdsErrors) continue;
    const std::int64_t position = std::ssize(routes.positions);
    routes.positions[output.tag] = position;
    if (output.tag == binding.step().config->textOf("unknown_output")) routes.otherwise = position;
  }
  yaml::Node shown = by->isScalar() ? yaml::Node::ofMap({{"expression", *by}}) : *by;
  shown.erase("output_type");
  if (shown.find("expression") != nullptr && tag->expression.isNative())
    shown.set("expression", yaml::Node::ofText(plainExpression(tag->expression)));
  routes.by = pythonRepr(shown);
  binding.finish(binding.input(), PartitionStep{*tag, convertByRow(*tag, Type::Int, std::move(routes))});
}

}  // namespace

TransformSpec partitionSpec() {
  return {
      .type = "Partition",
      .title = "Partition",
      .summary = "Sends each row to one of several outputs.",
      .synonyms = {"split", "route", "branch", "switch"},
      .params =
          {languageParam(),
           {.key = "by",
            .title = "Send to",
            .help =
                "A Python expression that gives an output's name, such as 'large' if qty > 9 else 'small'.",
            .kind = ParamKind::Expression,
            .required = true},
           {.key = "outputs",
            .title = "Outputs",
            .help = "A list of names, such as [small, large]. Other steps read them as Name.small.",
            .kind = ParamKind::Yaml,
            .required = true},
           {.key = "unknown_output",
            .title = "Output for the rest",
            .help = "For rows that give null or another name. Without it, such a row is an error."},
           errorHandlingParam()},
      .bind = bindPartition};
}

}  // namespace tenon
