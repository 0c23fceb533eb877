#include "core/transforms/binding.hpp"
#include "core/transforms/catalogue.hpp"

namespace tenon {

TransformSpec reshuffleSpec() {
  return {.type = "Reshuffle",
          .title = "Reshuffle",
          .summary = "Passes the rows on unchanged. Beam spreads them over its workers anew.",
          .synonyms = {"redistribute", "repartition"},
          .params = {{.key = "num_buckets",
                      .title = "Buckets",
                      .help = "Matters on Beam only.",
                      .kind = ParamKind::Yaml}},
          .bind = [](Binding& binding) { binding.finish(binding.input(), PassStep{}); }};
}

}  // namespace tenon
