#include "core/pipeline/output_tags.hpp"

#include <unordered_set>

namespace tenon {

std::vector<OutputTag> outputTags(const Step& step) {
  std::vector<OutputTag> tags;
  std::unordered_set<std::string_view> taken;
  const auto add = [&](std::string_view tag, bool holdsErrors) {
    if (!tag.empty() && taken.insert(tag).second) tags.push_back({tag, holdsErrors});
  };
  if (step.type == "Partition") {
    if (const yaml::Node* listed = step.config->find("outputs"))
      for (const yaml::Node& tag : listed->items) add(tag.text, false);
    add(step.config->textOf("unknown_output"), false);
  }
  if (const yaml::Node* handling = step.config->find("error_handling")) add(handling->textOf("output"), true);
  return tags;
}

}  // namespace tenon
