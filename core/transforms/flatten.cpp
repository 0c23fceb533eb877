#include "core/base/wording.hpp"
#include "core/transforms/binding.hpp"
#include "core/transforms/catalogue.hpp"

namespace tenon {
namespace {

// Any step reads a list of inputs one after the other, so this one has nothing left to do.
void bindFlatten(Binding& binding) {
  binding.bound().report.summary = countOf(binding.step().inputs.size(), "input");
  binding.finish(binding.input(), PassStep{});
}

}  // namespace

TransformSpec flattenSpec() {
  return {.type = "Flatten",
          .title = "Flatten",
          .summary = "Stacks the rows of its inputs, matching fields by name and filling the rest with null.",
          .category = Category::Join,
          .arity = Arity::Many,
          .synonyms = {"union", "append", "concatenate", "stack"},
          .bind = bindFlatten};
}

}  // namespace tenon
