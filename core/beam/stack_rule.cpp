#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"

namespace tenon::beam {

void reviewStack(StepReview& review) {
  const BoundStep& bound = review.bound();
  for (const Field& field : bound.input)
    if (!hasBeamType(field))
      review.refuse("In stacking inputs, Beam loses the values of " + quote(field.name) +
                        ", which have no one shape or keys that are no Python names.",
                    "Drop the field first, or read the files with one pattern.");
  for (std::size_t slot = 0; slot < bound.inputs.size(); ++slot) {
    const Schema& schema = review.inputSchema(slot);
    yaml::Node fields = passedFields(schema);
    bool converts = false;
    for (std::size_t c = 0; c < schema.size(); ++c) {
      const Field& own = schema[c];
      const Field& stacked = bound.input[findField(bound.input, own.name).value()];
      // A field with no values is exported as text.
      if (own.type == stacked.type || (isJson(own.type) && isJson(stacked.type)) ||
          (own.type == Type::Null && !isNumber(stacked.type) && stacked.type != Type::Bool &&
           !isJson(stacked.type)))
        continue;
      const std::string clash = quote(own.name) + " is " + std::string(typeName(own.type)) + " in " +
                                quote(review.inputName(slot)) + " and " +
                                std::string(typeName(stacked.type)) + " after it";
      if (isJson(stacked.type) || (stacked.type == Type::Text && own.type != Type::Int)) {
        review.refuse(clash + ". Tenon keeps each value as its file spelled it, which Beam cannot.",
                      "Give it one type in every input: under the reader's 'columns', or with str(...) in a "
                      "MapToFields.");
        continue;
      }
      const bool isNullable = review.facts.ofOutput(bound.inputs[slot])[c].mayBeNull;
      fields.set(own.name, typedField(converted(fieldReference(own.name), stacked.type, isNullable), stacked,
                                      isNullable));
      review.differ("beam-stacked-types", StepReview::When::Always,
                    clash + ". Beam would leave each value as it is.", "Export converts it first.");
      converts = true;
    }
    if (!converts) continue;
    review.rewrite.before.push_back({"MapToFields",
                                     review.inputName(slot) + " converted",
                                     "Gives each field the type that it has in the other inputs.",
                                     mapConfig(std::move(fields)),
                                     {{slot}}});
    review.fixTitle = "Convert the fields";
  }
}

}  // namespace tenon::beam
