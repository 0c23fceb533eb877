#include "core/transforms/own_providers.hpp"

#include <algorithm>
#include <array>

namespace tenon {
namespace {

struct ProviderText {
  std::string_view type;
  std::string_view source;
};

constexpr auto kProviderTexts = std::to_array<ProviderText>({
    {
        "Join",
#include "resources/providers/join.py.inc"
    },
    {
        "ReadFromCsv",
#include "resources/providers/read_csv.py.inc"
    },
    {
        "ReadFromJson",
#include "resources/providers/read_json.py.inc"
    },
    {
        "ReadFromExcel",
#include "resources/providers/read_excel.py.inc"
    },
    {
        "ReadFromParquet",
#include "resources/providers/read_parquet.py.inc"
    },
    {
        "WriteToCsv",
#include "resources/providers/write_csv.py.inc"
    },
    {
        "WriteToJson",
#include "resources/providers/write_json.py.inc"
    },
    {
        "WriteToExcel",
#include "resources/providers/write_excel.py.inc"
    },
    {
        "WriteToParquet",
#include "resources/providers/write_parquet.py.inc"
    },
    {
        "ReadFromText",
#include "resources/providers/read_text.py.inc"
    },
});

}  // namespace

std::string_view ownProvider(std::string_view type) {
  const auto* found = std::ranges::find(kProviderTexts, type, &ProviderText::type);
  return found != kProviderTexts.end() ? found->source : std::string_view();
}

Provision provisionOf(const Document& document, std::string_view type) {
  const yaml::Node* providers = document.root.find("providers");
  if (providers == nullptr) return Provision::BuiltIn;
  for (const yaml::Node& provider : providers->items) {
    const yaml::Node* source = yaml::findPath(provider, {"transforms", std::string(type)});
    if (source == nullptr) continue;
    const bool isOwn =
        provider.textOf("type") == "python" && !source->text.empty() && source->text == ownProvider(type);
    return isOwn ? Provision::Own : Provision::Foreign;
  }
  return Provision::BuiltIn;
}

}  // namespace tenon
