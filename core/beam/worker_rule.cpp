// Python that runs in workers. Beam runs the same code, but for the few things that Tenon adds to it.
#include "core/base/wording.hpp"
#include "core/beam/field_names.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/python/code_piece.hpp"
#include "core/python/interpreter.hpp"

namespace tenon::beam {
namespace {

std::vector<Computation> workerCodeOf(const Work& work) {
  std::vector<Computation> all;
  const auto addAll = [&](std::span<const Projection> projections) {
    for (const Projection& projection : projections)
      if (const auto* computed = std::get_if<Computation>(&projection.from)) all.push_back(*computed);
  };
  if (const auto* filter = std::get_if<FilterStep>(&work)) all.push_back(filter->condition);
  if (const auto* project = std::get_if<ProjectStep>(&work)) addAll(project->projections);
  if (const auto* combine = std::get_if<CombineStep>(&work)) addAll(combine->inputs);
  if (const auto* partition = std::get_if<PartitionStep>(&work)) all.push_back(partition->written);
  if (const auto* stamping = std::get_if<TimestampStep>(&work)) all.push_back(stamping->written);
  std::erase_if(all, [](const Computation& each) { return each.expression.isNative(); });
  return all;
}

// Without the types of its results, no later step could be rewritten.
void refuseWaitingCode(StepReview& review) {
  const auto waiting = std::ranges::find_if(review.pipeline.diagnostics, [&](const Diagnostic& each) {
    return (each.code == kUntrusted || each.code == kPythonMissing) && each.step == review.step().name;
  });
  if (waiting != review.pipeline.diagnostics.end())
    review.refuse("Export needs to run this step's Python, to learn the types of its results.",
                  waiting->remedy);
}

void refuseRenamedReads(StepReview& review, std::span<const Computation> code) {
  const FieldRenames renames = chooseFieldNames(review.pipeline);
  std::vector<std::string> names;
  for (std::size_t c = 0; const Field& field : review.bound().input) {
    const auto readsIt = [at = c++](const Computation& each) {
      return std::ranges::contains(each.expression.fields(), at);
    };
    if (renames.contains(field.name) && std::ranges::any_of(code, readsIt)) names.push_back(field.name);
  }
  if (!names.empty())
    review.refuse(
        "Beam's fields cannot be named " + listNames(names) + ", and this step's Python may read that name.",
        "Rename the field where it is read, under the reader's 'columns'.");
}

// Beam takes a file's function as it is unless its results need converting, which makes a callable of it.
void respellWorkerCode(StepReview& review, yaml::Node& node, const Computation& computation) {
  const std::string& python = computation.expression.text();
  if (python.empty()) return;
  if (yaml::Node* written = codeIn(node); written != nullptr && node.find("path") == nullptr) {
    if (written->text == python) return;
    *written = yaml::Node::ofText(python);
  } else {
    node.erase("path");
    node.erase("name");
    node.set("callable", yaml::Node::ofText(python), {"output_type"});
  }
  review.differ(
      "beam-expression", StepReview::When::Always,
      "Beam needs this code as plain Python, with its modules imported and its numbers of one type.",
      "Export writes it so.", computation.blame.range);
  review.fixTitle = "Write it as plain Python";
}

// The rule for a Combine builds on its values as expressions, which a function is not.
void computeValuesFirst(StepReview& review, const CombineStep& combine) {
  yaml::Node fields = blockMap();
  Schema taken = review.bound().input;
  for (std::size_t column = combine.keys.size();
       yaml::Entry& total : review.rewrite.config.find("combine")->entries) {
    if (!needsWorker(combine.inputs[column++])) continue;
    taken.push_back({freeFieldName(taken, "computed")});
    fields.set(taken.back().name,
               std::exchange(*total.value.find("value"), yaml::Node::ofText(taken.back().name)));
  }
  AddedStep step{"MapToFields", review.step().name + " values", "Computes what the totals are taken of.",
                 mapConfig(std::move(fields), true)};
  for (std::size_t slot = 0; slot < review.bound().inputs.size(); ++slot) step.feeds.push_back({slot});
  review.rewrite.before.push_back(std::move(step));
  review.differ("beam-output-type", StepReview::When::WithSomeData,
                "Beam guesses the type of a function's values, and does not skip its nulls.",
                "Export computes them in a step of their own.");
  review.fixTitle = "Compute the values first";
}

}  // namespace

bool reviewWorkerCode(StepReview& review) {
  const std::vector<Computation> code = workerCodeOf(review.bound().work);
  refuseWaitingCode(review);
  if (code.empty()) return false;
  refuseRenamedReads(review, code);
  if (const auto* combine = std::get_if<CombineStep>(&review.bound().work)) {
    computeValuesFirst(review, *combine);
    return true;
  }
  if (const auto* project = std::get_if<ProjectStep>(&review.bound().work)) {
    std::vector<yaml::Entry>& entries = review.rewrite.config.find("fields")->entries;
    for (std::size_t column = project->projections.size() - entries.size(); yaml::Entry& entry : entries)
      if (const Projection& projection = project->projections[column++]; needsWorker(projection))
        respellWorkerCode(review, entry.value, std::get<Computation>(projection.from));
  }
  for (const char* key : {"keep", "by", "timestamp"})
    if (yaml::Node* node = review.rewrite.config.find(key)) respellWorkerCode(review, *node, code[0]);
  return false;
}

}  // namespace tenon::beam
