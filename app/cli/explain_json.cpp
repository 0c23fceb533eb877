#include <nlohmann/json.hpp>

#include "app/cli/explanation.hpp"

namespace tenon::cli {
namespace {

using Json = nlohmann::ordered_json;

Json sideAsJson(const SideCounts& side) {
  return {{"rows", side.rows},
          {"matched", side.matched},
          {"unmatched", side.unmatched()},
          {"null_keys", side.nullKeys}};
}

Json missAsJson(const Miss& miss) {
  std::string cause;
  for (const std::string& one : miss.causes) cause += (cause.empty() ? "" : "+") + one;
  Json examples = Json::array();
  for (const Miss::Example& example : miss.examples)
    examples.push_back({{"left", example.joined}, {"right", example.added}});
  return {{"cause", cause},
          {"gain", miss.gain},
          {"side", miss.isOfAdded ? "right" : "left"},
          {"duplicates", miss.duplicates},
          {"examples", examples}};
}

Json stageAsJson(const Explanation& explanation, std::size_t index) {
  const StageInsight& stage = explanation.insight.value().stages[index];
  Json misses = Json::array();
  for (const Miss& miss : explanation.misses)
    if (miss.repair.stage == index) misses.push_back(missAsJson(miss));
  Json heaviest = Json::array();
  for (const HeavyKey& key : stage.heaviest)
    heaviest.push_back({{"key", key.key}, {"left", key.joinedRows}, {"right", key.addedRows}});
  return {{"input", explanation.alias(stage.input)},
          {"kind", joinKindName(stage.kind)},
          {"cardinality", stage.cardinality()},
          {"strategy", stage.isPartitioned ? "partitioned" : "broadcast"},
          {"held", stage.holdsAdded ? "right" : "left"},
          {"rows", stage.rows},
          {"left", sideAsJson(stage.joined)},
          {"right", sideAsJson(stage.added)},
          {"ambiguous_key", stage.hasAmbiguousKey},
          {"heaviest", heaviest},
          {"misses_sought", !stage.hasTooManyKeys},
          {"misses", misses}};
}

Json suggestionAsJson(const Explanation& explanation, const KeySuggestion& key) {
  Json equalities = Json::array();
  for (const auto& [first, second] : key.fields)
    equalities.push_back(
        Json::object({{explanation.alias(key.first), first}, {explanation.alias(key.second), second}}));
  return {{"equalities", equalities},
          {"match_rate", key.matchRate()},
          {"cardinality", key.measured.cardinality()},
          {"needs_repair", key.needsRepair}};
}

}  // namespace

std::string explanationAsJson(const Explanation& explanation) {
  Json report{{"name", explanation.step.name}};
  if (const auto& insight = explanation.insight) {
    report["rows"] = insight->rows;
    for (std::size_t kind = 0; kind < insight->rowsByKind.size(); ++kind)
      report["rows_by_type"][joinKindName(static_cast<JoinKind>(kind))] = insight->rowsByKind[kind];
    for (std::size_t stage = 0; stage < insight->stages.size(); ++stage)
      report["steps"].push_back(stageAsJson(explanation, stage));
  }
  if (explanation.rowsInWindows) report.update({{"rows", *explanation.rowsInWindows}, {"windowed", true}});
  report["expectations"] = Json::array();
  for (const ExpectationResult& result : explanation.expectations)
    report["expectations"].push_back({{"each", explanation.alias(result.expectation.each)},
                                      {"has", expectationWord(result.expectation.has)},
                                      {"in", explanation.alias(result.expectation.in)},
                                      {"holds", result.holds},
                                      {"breaking", result.breaking},
                                      {"sample_keys", result.sampleKeys}});
  report["suggestions"] = Json::array();
  for (const KeySuggestion& key : explanation.suggestions)
    report["suggestions"].push_back(suggestionAsJson(explanation, key));
  return report.dump(2) + '\n';
}

}  // namespace tenon::cli
