// Readers and writers. Beam's own guess types and lose digits, so Tenon's providers take their place.
#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/transforms/columns.hpp"
#include "core/transforms/field_types.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/transforms/spec.hpp"
#include "core/yaml/write.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;
using enum StepReview::When;

struct ProviderReason {
  std::string_view type;
  std::string_view reason;
};

constexpr auto kProviderReasons = std::to_array<ProviderReason>(
    {{"ReadFromCsv",
      "Beam guesses types as it goes: 007 becomes 7, the text NA null, and integers beside a null decimals."},
     {"ReadFromJson",
      "Beam guesses types from the first rows, drops keys that come late, and turns nested values into "
      "text."},
     {"ReadFromText",
      "Beam keeps a byte-order mark as part of the first line, and reads only UTF-8 with LF or CRLF."},
     {"ReadFromParquet",
      "Beam fails on dates, timestamps, decimals and unsigned integers, and needs files of one layout."},
     {"ReadFromAvro", "Beam fails on dates, timestamps and decimals, and needs files of one layout."},
     {"ReadFromExcel", "Beam has no Excel reader."},
     {"WriteToCsv", "Beam rounds large integers beside a null, and writes no file for no rows."},
     {"WriteToJson", "Beam rounds decimals and large integers, and drops the names in nested rows."},
     {"WriteToParquet", "Beam writes dates, timestamps and decimals as plain text or numbers."},
     {"WriteToAvro", "Beam writes dates, timestamps and decimals as plain text or numbers."},
     {"WriteToExcel", "Beam has no Excel writer."}});

bool takesOption(const Step& step, std::string_view key) {
  return std::ranges::contains(findSpec(step.type)->params, key, &ParamSpec::key);
}

void requireProvider(StepReview& review) {
  const Step& step = review.step();
  const auto* known = std::ranges::find(kProviderReasons, step.type, &ProviderReason::type);
  if (known == kProviderReasons.end() || provisionOf(review.document, step.type) != Provision::BuiltIn)
    return;
  review.rewrite.providers.insert(step.type);
  const bool isReader = step.inputs.empty();
  review.differ(isReader ? "beam-reader" : "beam-writer",
                step.type.ends_with("Excel") ? Always : WithSomeData, std::string(known->reason),
                std::string("Export adds a short Python ") + (isReader ? "reader" : "writer") +
                    " that does as Tenon does.");
  review.fixTitle = isReader ? "Add Tenon's Python reader" : "Add Tenon's Python writer";
}

void requireColumns(StepReview& review, const Schema& schema) {
  if (!takesOption(review.step(), "columns")) return;
  if (const Node* written = review.step().config->find("columns");
      written != nullptr && written->entries.size() == schema.size())
    return;
  review.rewrite.config.set("columns", columnsOf(schema));
  if (!review.fixTitle.empty()) return;
  review.differ("beam-columns", Always, "On Beam, this step must be told its columns.", "Export lists them.");
  review.fixTitle = "List the columns";
}

void refuseStandardStream(StepReview& review) {
  if (review.step().config->textOf("path") == "-")
    review.refuse("A cluster has no standard input or output.", "Name a file.");
}

}  // namespace

Node columnsOf(const Schema& schema) {
  Node columns = blockMap();
  for (const Field& field : schema)
    columns.entries.push_back(
        {Node::ofText(field.name),
         fieldTypeAsYaml(hasBeamType(field) ? field : Field{field.name, Type::Nested})});
  return columns;
}

void reviewReader(StepReview& review) {
  refuseStandardStream(review);
  requireProvider(review);
  for (const Disagreement& files : review.bound().report.disagreements)
    review.refuse("The files " + quote(files.file) + " and " + quote(files.otherFile) +
                      " need different values of " + quote(files.option) + ", and on Beam a step has one.",
                  "Read each kind with a step of its own, and Flatten them.");
  std::string found;
  for (const Finding& finding : review.bound().report.findings) {
    const Node value = findingAsYaml(finding);
    const Node* written = review.step().config->find(finding.option);
    if (finding.isUsual || (written != nullptr && (finding.option != "path" || written->text == value.text)))
      continue;
    const std::string setting = finding.option + ": " + printable(yaml::write(value, yaml::Context::Flow));
    if (finding.option == "skipfooter" || finding.option == "comment") {
      review.refuse(
          "Tenon guessed " + quote(setting) +
              " from this file. On Beam that would drop such lines from any file, even if they are rows.",
          "If every file has them, set it on this step. Otherwise remove them from the file.");
      continue;
    }
    review.rewrite.config.set(finding.option, value, {"columns"});
    found += (found.empty() ? "" : ", ") + setting;
  }
  if (!found.empty()) {
    review.differ("beam-settings", Always,
                  "Beam cannot work out what Tenon found in this file: {" + found + "}.",
                  "Export writes it down.");
    if (review.fixTitle.empty()) review.fixTitle = "Write the settings down";
  }
  requireColumns(review, review.bound().schema());
}

void reviewWriter(StepReview& review) {
  refuseStandardStream(review);
  requireProvider(review);
  Schema fields = review.bound().input;
  if (const auto* write = std::get_if<WriteStep>(&review.bound().work))
    for (std::size_t c = 0; c < fields.size(); ++c)
      fields[c] = {fields[c].name, write->written[c].type, write->written[c].detail};
  requireColumns(review, fields);
  for (const Field& field : fields)
    if (review.step().type == "WriteToParquet" && !field.detail.parts.empty() && !hasBeamType(field))
      review.refuse("Beam's rows cannot hold the parts of " + quote(field.name) +
                        ": a key is no Python name, or a part has no values.",
                    "List the parts that you need under the reader's 'columns', or write JSON.");
  if (review.step().type == "WriteToText" && isJson(review.bound().input[0].type))
    review.refuse("Beam would write the nested field " + quote(review.bound().input[0].name) +
                      " as Python, not as JSON.",
                  "Use WriteToJson.");
}

void reviewUnknown(StepReview& review) {
  const Step& step = review.step();
  const auto runsHere = [&](StepId id) {
    return review.document.steps[id].type == step.type && !review.pipeline.steps[id].standsIn &&
           review.pipeline.steps[id].report.state == StepState::Ready;
  };
  const bool isProvided = provisionOf(review.document, step.type) == Provision::Own ||
                          std::ranges::any_of(review.pipeline.order, runsHere);
  if (!ownProvider(step.type).empty() && step.type != "WriteToExcel" && takesOption(step, "columns")) {
    if (step.config->find("columns") != nullptr && step.config->find("columns")->kind == yaml::Kind::Map)
      requireProvider(review);
    else if (isProvided)
      review.refuse(
          "This file is handled as the local ones are, which takes its columns, and Tenon cannot see them.",
          "List them under 'columns', as in {id: string, qty: integer}.");
  }
  if (step.type == "Join" && review.withoutJava &&
      provisionOf(review.document, step.type) != Provision::Foreign) {
    if (step.inputs.size() > 2 || step.windowing != nullptr)
      review.refuse("Without Java, a Join that Tenon cannot preview takes two inputs and no windows.",
                    "Split it into Joins of two inputs, or export with Java.");
    else if (provisionOf(review.document, step.type) == Provision::BuiltIn) {
      review.rewrite.providers.insert("Join");
      review.differ("beam-java", Always, "Beam's own Join runs in Java.", "Export adds a Join in Python.");
      review.fixTitle = "Join in Python";
    }
  }
  if (review.bound().report.state == StepState::BeamOnly)
    review.differences.push_back(
        {{.code = "beam-unchecked",
          .range = step.typeRange,
          .message = "Tenon cannot run this step, so it cannot vouch for the rows from here on.",
          .remedy = "Export leaves it, and the steps after it, as they are written.",
          .severity = Severity::Warning,
          .step = step.name}});
}

}  // namespace tenon::beam
