// Prints the texts that the editor takes from core/, in a form that lupdate reads. See
// ui/document/spec_text.hpp.
#include <iomanip>
#include <iostream>

#include "core/table/schema.hpp"
#include "core/transforms/spec.hpp"

int main() {
  using namespace tenon;
  const auto list = [](std::string_view text) {
    if (!text.empty()) std::cout << "QT_TRANSLATE_NOOP(\"Specs\", " << std::quoted(text) << ");\n";
  };
  for (const TransformSpec& spec : transformSpecs()) {
    list(spec.title);
    list(spec.summary);
    for (const ParamSpec& param : spec.params) {
      list(param.title);
      list(param.help);
    }
  }
  for (int type = 0; type <= static_cast<int>(Type::Nested); ++type) list(typeName(static_cast<Type>(type)));
}
