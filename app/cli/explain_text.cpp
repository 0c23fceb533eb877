#include "app/cli/explanation.hpp"
#include "core/base/wording.hpp"

namespace tenon::cli {
namespace {

std::string sideLine(const std::string& name, const SideCounts& side) {
  return "  " + name + ": " + groupDigits(side.matched) + " of " + countOf(side.rows, "row") + " matched, " +
         groupDigits(side.unmatched()) + " not" +
         (side.nullKeys > 0 ? " (" + countOf(side.nullKeys, "null key") + ")" : "") + '\n';
}

std::string missLine(const Miss& miss) {
  return "  Keys miss by " + describeCauses(miss) + ", as " + quote(miss.examples[0].joined) + " and " +
         quote(miss.examples[0].added) + ": " + countOf(miss.gain, "more row") + " would match, " +
         (miss.duplicates > 0 ? groupDigits(miss.duplicates) + " twice" : "with no new duplicates") + '\n';
}

std::string stageLines(const Explanation& explanation, std::size_t index) {
  const StageInsight& stage = explanation.insight.value().stages[index];
  const std::string joined = index == 0 ? printable(explanation.alias(0)) : "the rows so far";
  const std::string added = printable(explanation.alias(stage.input));
  const std::string& held = stage.holdsAdded ? added : joined;
  std::string text = "\nStep " + std::to_string(index + 1) + ": " + joined + ' ' +
                     std::string(joinKindName(stage.kind)) + " join " + added + ", " +
                     std::string(stage.cardinality()) + ", " + countOf(stage.rows, "row") +
                     (stage.isPartitioned ? " (partitioned: " + held + " will not fit in memory)\n"
                                          : " (broadcast of " + held + ")\n");
  text += sideLine(joined, stage.joined) + sideLine(added, stage.added);
  if (stage.cardinality() != "1:1") {
    text += "  Heaviest keys:";
    for (const HeavyKey& key : stage.heaviest)
      text += (&key == stage.heaviest.data() ? " " : ", ") + quote(key.key) + ' ' +
              groupDigits(key.joinedRows) + " x " + groupDigits(key.addedRows);
    text += '\n';
  }
  if (stage.hasAmbiguousKey)
    text += "  Text such as '004' meets numbers, so a run stops. These figures compare as text.\n";
  if (stage.hasTooManyKeys && stage.joined.unmatched() + stage.added.unmatched() > 0)
    text += "  There are too many keys to look for the causes of misses. A larger --memory allows it.\n";
  for (const Miss& miss : explanation.misses)
    if (miss.repair.stage == index) text += missLine(miss);
  return text;
}

std::string expectationLine(const Explanation& explanation, const ExpectationResult& result) {
  const Expectation& expectation = result.expectation;
  return "  each " + printable(explanation.alias(expectation.each)) + " has " +
         expectationWord(expectation.has) + " in " + printable(explanation.alias(expectation.in)) +
         (result.holds ? ": holds"
                       : ": broken by " + countOf(result.breaking, "row") + ", such as " +
                             listNames(result.sampleKeys)) +
         '\n';
}

std::string suggestionLine(const Explanation& explanation, const KeySuggestion& key) {
  std::string text;
  for (const auto& [first, second] : key.fields)
    text.append(text.empty() ? "" : " and ")
        .append(explanation.alias(key.first) + '.')
        .append(first)
        .append(" = " + explanation.alias(key.second) + '.')
        .append(second);
  return "  " + printable(text + ": " + describeMatch(key, explanation.alias(key.first))) + '\n';
}

}  // namespace

std::string explanationAsText(const Explanation& explanation) {
  std::string text = printable(explanation.step.name);
  if (const auto& insight = explanation.insight) {
    text += ": " + countOf(insight->rows, "row") + "\n ";
    for (std::size_t kind = 0; kind < insight->rowsByKind.size(); ++kind)
      text += (kind == 0 ? " " : ", ") + std::string(joinKindName(static_cast<JoinKind>(kind))) + ' ' +
              groupDigits(insight->rowsByKind[kind]);
    text += '\n';
    for (std::size_t stage = 0; stage < insight->stages.size(); ++stage)
      text += stageLines(explanation, stage);
  } else if (explanation.rowsInWindows) {
    text += ": " + countOf(*explanation.rowsInWindows, "row") +
            "\n  It matches rows within windows, for which Tenon has no counts of keys.\n";
  } else {
    text += ": cannot run yet\n";
  }
  if (!explanation.expectations.empty()) text += "\nExpectations\n";
  for (const ExpectationResult& result : explanation.expectations)
    text += expectationLine(explanation, result);
  if (!explanation.suggestions.empty()) text += "\nSuggested keys\n";
  for (const KeySuggestion& key : explanation.suggestions) text += suggestionLine(explanation, key);
  return text;
}

}  // namespace tenon::cli
