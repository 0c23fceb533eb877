#include "core/insight/join_warnings.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/insight/expectation_checks.hpp"
#include "core/insight/join_counts.hpp"
#include "core/insight/join_rewrites.hpp"
#include "core/insight/misses.hpp"
#include "core/insight/repeated_sums.hpp"
#include "core/insight/step_counts.hpp"

namespace tenon {
namespace {

// Words one Join's warnings.
class JoinWarner {
 public:
  JoinWarner(const Runner& runner, std::span<const StepReport> reports, StepId join, Diagnostics& out)
      : join_{runner.document(), reports, join}, out_(out) {}

  void nearMiss(const Miss& miss, bool isExact) {
    const std::string subject =
        isExact ? countOf(miss.gain, "row") + " would match " : "Some rows would match ";
    const std::string message = subject + "in the join with " + addedAlias(miss.repair.stage) + " but for " +
                                describeCauses(miss) + ", such as " + quote(miss.examples[0].joined) +
                                " and " + quote(miss.examples[0].added) + ".";
    if (miss.duplicates > 0)
      return add(
          "near-miss", miss.repair.stage,
          message +
              " Cleaning would give some rows several matches, so these keys may well mean different things.",
          "Look at the unmatched rows. If they do not belong, filter them out before the Join; if they do, "
          "the Join editor and 'tenon explain' show how to clean the keys.",
          "", std::unexpected(Diagnostic()));
    std::string keys;
    for (const KeyRepair::Cleaning& cleaning : miss.repair.cleanings)
      keys += (keys.empty() ? "" : "; and ") + cleaning.expression +
              (cleaning.onAdded ? " for " + addedAlias(miss.repair.stage) : "");
    add("near-miss", miss.repair.stage, message,
        "Join on a cleaned key, such as " + keys + ". The editor's Fix adds that step.", "Clean the keys",
        repairKeys(join_, miss.repair));
  }

  void placeholder(std::size_t stage, const HeavyKey& key) {
    add("placeholder-key", stage,
        "The key " + quote(key.key) + " is text here, so its " + countOf(key.joinedRows, "row") +
            " each match " + countOf(key.addedRows, "row") + " of " + addedAlias(stage) + ".",
        "If it means that the key is missing, join on a field that is None in its place. The editor's Fix "
        "adds that step.",
        "Read " + quote(key.key) + " as null", readKeyAsNull(join_, stage, key.key));
  }

  void manyToMany(std::size_t stage, const StageInsight& insight) {
    const HeavyKey& key = insight.heaviest[0];
    add("many-to-many", stage,
        "Keys repeat on both sides of the join with " + addedAlias(stage) + ", which gives " +
            countOf(insight.rows, "row") + ". The key " + quote(key.key) + " alone pairs " +
            groupDigits(key.joinedRows) + " with " + groupDigits(key.addedRows) + ".",
        "Add a second key, or put a Combine before the Join.", "", std::unexpected(Diagnostic()));
  }

 private:
  const JoinOutline::Stage& outline(std::size_t stage) const {
    return join_.steps[join_.join].join.value().stages[stage];
  }
  std::string addedAlias(std::size_t stage) const {
    return quote(join_.document.steps[join_.join].inputs[outline(stage).input].alias);
  }

  void add(std::string code, std::size_t stage, std::string message, std::string remedy, std::string fixTitle,
           Edits fix) {
    out_.push_back({.code = std::move(code),
                    .range = outline(stage).links[0].first.range,
                    .message = std::move(message),
                    .remedy = std::move(remedy),
                    .fix = fix ? std::optional(Fix{std::move(fixTitle), *std::move(fix)}) : std::nullopt,
                    .severity = Severity::Warning,
                    .step = join_.document.steps[join_.join].name});
  }

  CheckedJoin join_;
  Diagnostics& out_;
};

void noteRepeats(const JoinOutline& outline, StepId join, std::size_t stage, bool joinedRepeats,
                 bool addedRepeats, RepeatedInputs& repeated) {
  if (addedRepeats) repeated.emplace(join, outline.stages[stage].input);
  if (!joinedRepeats) return;
  repeated.emplace(join, 0);
  for (std::size_t earlier = 0; earlier < stage; ++earlier)
    repeated.emplace(join, outline.stages[earlier].input);
}

void reviewJoin(Runner& runner, std::span<const StepReport> reports, StepId join, RepeatedInputs& repeated,
                Diagnostics& out) {
  JoinWarner warner(runner, reports, join, out);
  const std::vector<StageInsight> stages = countStages(runner, join);
  for (std::size_t s = 0; s < stages.size(); ++s) {
    noteRepeats(reports[join].join.value(), join, s, stages[s].joined.ambiguous > 0,
                stages[s].added.ambiguous > 0, repeated);
    if (const auto& key = stages[s].placeholder)
      warner.placeholder(s, *key);
    else if (stages[s].cardinality() == "n:m")
      warner.manyToMany(s, stages[s]);
  }
  const std::vector<Miss> misses = findJoinMisses(runner, join);
  for (const Miss& miss : misses)
    if (&miss == misses.data() || miss.repair.stage != (&miss - 1)->repair.stage) warner.nearMiss(miss, true);
  out.append_range(brokenExpectations(runner, join));
}

WeightedRows sampledRows(const MatchCounts& side) {
  return {side.sampledKeys, std::make_shared<Buffer<std::uint64_t>>(side.sampledKeys[0]->size, 1)};
}

}  // namespace

Diagnostics reviewJoins(Runner& runner) {
  const RowCounts counts = countSteps(runner);
  if (!runner.pipeline().obstacles({}).empty()) return {};
  const std::vector<StepReport> reports = runner.pipeline().reports();
  Diagnostics found;
  RepeatedInputs repeated;
  for (const StepId id : runner.document().order) {
    const auto isAffordable = [&](StepId input) {
      return counts.rows[input] && counts.rows[input] <= kMostStreamedRows;
    };
    if (reports[id].state != StepState::Ready || !reports[id].join ||
        !std::ranges::all_of(runner.pipeline().steps[id].inputs, isAffordable))
      continue;
    try {
      reviewJoin(runner, reports, id, repeated, found);
    } catch (const Failure& failure) {  // Counting reports what stops a step.
      if (failure.diagnostic.code == kCancelled) throw;
    }
  }
  found.append_range(repeatedSums(runner, repeated, counts.rows));
  return found;
}

Diagnostics warningsAfterRun(Runner& runner, std::span<const JoinMatches> seen, const RunFigures& figures) {
  const std::vector<StepReport> reports = runner.pipeline().reports();
  Diagnostics found;
  RepeatedInputs repeated;
  for (const JoinMatches& matches : seen) {
    const JoinOutline& outline = reports[matches.step].join.value();
    const auto stage = static_cast<std::size_t>(
        std::ranges::find(outline.stages, matches.input, &JoinOutline::Stage::input) -
        outline.stages.begin());
    noteRepeats(outline, matches.step, stage, matches.joined.repeats, matches.added.repeats, repeated);
    if (outline.isWindowed) continue;
    JoinWarner warner(runner, reports, matches.step, found);
    if (matches.joined.placeholderRows > 1 && matches.added.placeholderRows > 1)
      warner.placeholder(
          stage, {matches.joined.placeholder, matches.joined.placeholderRows, matches.added.placeholderRows});
    if (matches.joined.sampledKeys[0]->size == 0 || matches.added.sampledKeys[0]->size == 0) continue;
    const KeyMatch sample(sampledRows(matches.joined), sampledRows(matches.added), Workers(1, {}, {}));
    if (const auto misses = findStageMisses(sample, outline.stages[stage], stage, runner.workers());
        !misses.empty())
      warner.nearMiss(misses[0], false);
  }
  std::vector<std::optional<std::uint64_t>> rows;
  for (const auto& step : figures)
    rows.push_back(step.transform([](const StepFigures& ran) { return ran.rows; }));
  found.append_range(repeatedSums(runner, repeated, rows));
  return found;
}

}  // namespace tenon
