#include "core/insight/expectation_checks.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/insight/join_counts.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

constexpr std::size_t kSampleKeys = 5;

using Has = Expectation::Has;

using Sides = std::pair<KeySide, KeySide>;

// Nothing if no link joins the two.
std::optional<Sides> linkedKeys(Runner& runner, StepId id, std::size_t each, std::size_t in) {
  const JoinStep& join = readyJoin(runner, id);
  std::vector<std::size_t> eachFields;
  std::vector<std::size_t> inFields;
  for (const JoinStep::Stage& stage : join.stages) {
    for (std::size_t k = 0; k < stage.addedKeys.size(); ++k) {
      auto [own, other] = std::pair(stage.joinedKeys[k].column, stage.addedKeys[k].column);
      if (stage.input == each) std::swap(own, other);
      if (join.inputOf(own) != each || join.inputOf(other) != in) continue;
      eachFields.push_back(own - join.firstColumn[each]);
      inFields.push_back(other - join.firstColumn[in]);
    }
  }
  if (eachFields.empty()) return std::nullopt;
  const std::vector<StepId>& inputs = runner.pipeline().steps[id].inputs;
  return Sides{KeySide::whole(frequenciesOf(runner, inputs[each], eachFields)),
               KeySide::whole(frequenciesOf(runner, inputs[in], inFields))};
}

bool breaks(Has has, const KeyMatch& match, std::size_t row) {
  const std::uint64_t matches = match.matchesOfJoined(row);
  switch (has) {
    case Has::AtLeastOne: return matches == 0;
    case Has::AtMostOne: return matches > 1;
    case Has::ExactlyOne: return matches != 1;
    default: return match.joinedKeys().hasNull(row);
  }
}

void tally(ExpectationResult& result, const KeyMatch& match) {
  const WeightedRows& keys = match.joinedKeys();
  for (std::size_t row = 0; row < keys.size(); ++row) {
    result.rows += (*keys.weights)[row];
    if (!breaks(result.expectation.has, match, row)) continue;
    result.breaking += (*keys.weights)[row];
    if (result.sampleKeys.size() < kSampleKeys) result.sampleKeys.push_back(keys.describe(row));
  }
}

// Fills in results that have only their expectations, all about these two sides.
void judge(const Runner& runner, const Sides& sides, std::span<ExpectationResult> results) {
  matchKeys(runner, sides.first, sides.second,
            [&](const WeightedRows& /*each*/, const WeightedRows& /*in*/, const KeyMatch& match) {
              for (ExpectationResult& result : results) tally(result, match);
            });
  for (ExpectationResult& result : results) {
    const double rate = result.expectation.rate;
    result.holds = result.breaking == 0 || (rate < 1 && static_cast<double>(result.rows - result.breaking) /
                                                                static_cast<double>(result.rows) >=
                                                            rate);
  }
}

Diagnostic brokenError(const ExpectationResult& result, const Step& step) {
  constexpr std::array kWanted{"at least one match in ", "at most one match in ", "exactly one match in ",
                               "a key to "};
  const Expectation& expectation = result.expectation;
  const std::string rate = doubleAsString(expectation.rate);
  return {.code = "broken-expectation",
          .range = expectation.range,
          .message = (expectation.rate < 1 ? "At least " + rate + " of the rows of " : "Every row of ") +
                     quote(step.inputs[expectation.each].alias) + " should have " +
                     kWanted[static_cast<std::size_t>(expectation.has)] +
                     quote(step.inputs[expectation.in].alias) + ", but " + groupDigits(result.breaking) +
                     " of " + groupDigits(result.rows) + (result.breaking == 1 ? " does" : " do") +
                     " not. Their keys include " + listNames(result.sampleKeys) + ".",
          .remedy = "Correct the data or the keys, or change the expectation.",
          .step = step.name};
}

}  // namespace

std::vector<ExpectationResult> checkAllExpectations(Runner& runner, StepId join) {
  const std::size_t inputCount = readyJoin(runner, join).stages.size() + 1;
  const std::vector<Expectation>& saved = runner.pipeline().steps[join].expectations;
  std::vector<ExpectationResult> results;
  for (std::size_t pair = 0; pair < inputCount * inputCount; ++pair) {
    const auto sides = linkedKeys(runner, join, pair / inputCount, pair % inputCount);
    if (!sides) continue;
    const std::size_t first = results.size();
    for (const Has has : {Has::ExactlyOne, Has::AtLeastOne, Has::AtMostOne, Has::Key}) {
      const Expectation offered{pair / inputCount, pair % inputCount, has};
      const auto like =
          std::ranges::find_if(saved, [&](const Expectation& one) { return one.isLike(offered); });
      results.push_back({like != saved.end() ? *like : offered, like != saved.end()});
    }
    judge(runner, *sides, std::span(results).subspan(first));
  }
  return results;
}

Diagnostics brokenExpectations(Runner& runner, StepId join) {
  const Step& step = runner.document().steps[join];
  Diagnostics errors;
  for (const Expectation& expectation : std::vector(runner.pipeline().steps[join].expectations)) {
    if (const auto sides = linkedKeys(runner, join, expectation.each, expectation.in)) {
      ExpectationResult result{expectation, true};
      judge(runner, *sides, {&result, 1});
      if (!result.holds) errors.push_back(brokenError(result, step));
    } else {
      errors.push_back({.code = "bad-expectation",
                        .range = expectation.range,
                        .message = "No equality links " + quote(step.inputs[expectation.each].alias) +
                                   " to " + quote(step.inputs[expectation.in].alias) +
                                   ", so this cannot be checked.",
                        .remedy = "Link the two directly, or remove the expectation.",
                        .step = step.name});
    }
    if (errors.empty() || errors.back().range != expectation.range) continue;
    if (auto edits = setExpectation(runner.document(), join, expectation, false))
      errors.back().fix = Fix{"Remove the expectation", *std::move(edits)};
  }
  return errors;
}

}  // namespace tenon
