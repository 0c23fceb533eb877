#include "core/transforms/catalogue.hpp"
#include "core/transforms/options.hpp"

namespace tenon {
namespace {

void bindFilter(Binding& binding) {
  const yaml::Node* keep = binding.option("keep");
  if (keep == nullptr) return;
  binding.refuseOtherKeys(*keep, {"expression", "callable", "path", "name"});
  const yaml::Node* inner = keep->find("expression");
  binding.bound().report.summary = (inner != nullptr ? inner : keep)->text;
  if (auto condition = binding.computation(*keep, Binding::Use::Condition))
    binding.finish(binding.input(), FilterStep{*std::move(condition)});
}

}  // namespace

TransformSpec filterSpec() {
  return {.type = "Filter",
          .title = "Filter",
          .summary = "Keeps the rows for which a condition holds.",
          .synonyms = {"where", "keep", "remove rows"},
          .params = {languageParam(),
                     {.key = "keep",
                      .title = "Keep rows where",
                      .help = "A Python condition, such as country == 'NO' and qty > 1.",
                      .kind = ParamKind::Expression,
                      .required = true},
                     errorHandlingParam()},
          .bind = bindFilter};
}

}  // namespace tenon
