#include "core/transforms/own_providers.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace tenon {
namespace {

struct ProviderText {
  std::string_view name;  // A transform's type, or the module of a part that several share.
  std::string_view source;
};

constexpr auto kProviderTexts = std::to_array<ProviderText>({
    {
        "input_files",
#include "resources/providers/input_files.py.inc"
    },
    {
        "text_input",
#include "resources/providers/text_input.py.inc"
    },
    {
        "text_output",
#include "resources/providers/text_output.py.inc"
    },
    {
        "avro_input",
#include "resources/providers/avro_input.py.inc"
    },
    {
        "avro_output",
#include "resources/providers/avro_output.py.inc"
    },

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
        "ReadFromAvro",
#include "resources/providers/read_avro.py.inc"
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
        "WriteToAvro",
#include "resources/providers/write_avro.py.inc"
    },
    {
        "ReadFromText",
#include "resources/providers/read_text.py.inc"
    },
});

// Beam takes each provider as one text, so a shared part is written out where it is imported.
class ProviderSource {
 public:
  explicit ProviderSource(std::string_view source) {
    const std::size_t afterSummary = source.find('\n') + 1;
    summary_ = source.substr(0, afterSummary);
    add(source.substr(afterSummary));
  }

  std::string text() const {
    std::string text = summary_ + '\n';
    for (const auto& [isFrom, line] : imports_) text += line;
    return text + "\n\n" + code_;
  }

 private:
  void add(std::string_view source) {
    constexpr std::string_view kSharedImport = "from resources.providers.";
    bool isInHead = true;
    for (std::string line; !source.empty(); source.remove_prefix(line.size())) {
      line = source.substr(0, source.find('\n') + 1);
      if (line.starts_with(kSharedImport)) {
        const std::string module =
            line.substr(kSharedImport.size(), line.find(" import") - kSharedImport.size());
        if (!parts_.insert(module).second) continue;
        add(std::ranges::find(kProviderTexts, module, &ProviderText::name)->source);
        code_ += "\n\n";
      } else if (line.starts_with("import ") || line.starts_with("from ")) {
        imports_.emplace(line.starts_with("from "), line);
      } else if (!isInHead || line != "\n") {
        isInHead = false;
        code_ += line;
      }
    }
  }

  std::string summary_;
  std::set<std::string> parts_;
  std::set<std::pair<bool, std::string>> imports_;
  std::string code_;
};

}  // namespace

std::string_view ownProvider(std::string_view type) {
  static const auto kSources = [] {
    std::map<std::string_view, std::string> sources;
    for (const auto& [name, source] : kProviderTexts) sources[name] = ProviderSource(source).text();
    return sources;
  }();
  return kSources.contains(type) ? kSources.at(type) : std::string_view();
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
