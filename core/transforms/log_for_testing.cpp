#include "core/io/json/json.hpp"
#include "core/transforms/binding.hpp"
#include "core/transforms/catalogue.hpp"

namespace tenon {
namespace {

void bindLogForTesting(Binding& binding) {
  const yaml::Node* prefix = binding.option("prefix");
  binding.finish(binding.input(),
                 LogStep{makeJsonWriter(binding.input(), prefix != nullptr ? prefix->text : "")});
}

}  // namespace

TransformSpec logForTestingSpec() {
  return {.type = "LogForTesting",
          .title = "Log rows",
          .summary = "Prints each row as JSON during a run, and passes it on.",
          .category = Category::Write,
          .synonyms = {"print", "debug", "show"},
          .params = {{.key = "prefix", .title = "Prefix", .help = "Text to print before each row."},
                     {.key = "level",
                      .title = "Level",
                      .help = "The level of the log on Beam. Tenon prints every level.",
                      .kind = ParamKind::Choice,
                      .choices = {"INFO", "DEBUG", "ERROR"}}},
          .bind = bindLogForTesting};
}

}  // namespace tenon
