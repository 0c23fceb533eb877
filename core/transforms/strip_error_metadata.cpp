#include "core/transforms/binding.hpp"
#include "core/transforms/graph_specs.hpp"

namespace tenon {
namespace {

void bindStripErrorMetadata(Binding& binding) {
  if (!binding.knowsInputs()) return;
  for (const char* name : {"failed_row", "element", "record"}) {
    const auto field = findField(binding.input(), name);
    if (!field) continue;
    if (const Detail& detail = binding.input()[*field].detail; detail.form == Detail::Form::Row)
      return binding.finish(detail.parts, UnpackStep{*field});
    binding.error(
        "wrong-type", binding.step().typeRange,
        "The values of '" + std::string(name) + "' are not rows with one set of fields.",
        "Read the errors of one step at a time, and check its output in a ValidateWithSchema of its own.");
    return;
  }
  binding.error("unknown-field", binding.step().typeRange,
                "The input has no field 'element', so these are no error rows.",
                "Read the output that a step names under 'error_handling', as in Clean.errors.");
}

}  // namespace

TransformSpec stripErrorMetadataSpec() {
  return {.type = "StripErrorMetadata",
          .title = "Recover failed rows",
          .summary = "Turns the rows of an error output back into the rows that failed.",
          .synonyms = {"errors", "dead letter", "retry", "unwrap"},
          .bind = bindStripErrorMetadata};
}

}  // namespace tenon
