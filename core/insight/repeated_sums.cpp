#include "core/insight/repeated_sums.hpp"

#include <cmath>

#include "core/base/wording.hpp"
#include "core/ops/aggregate.hpp"
#include "core/plan/lineage.hpp"

namespace tenon {
namespace {

std::string roundedFigure(double figure) {
  constexpr double kLargestWithCents = 1e15;
  if (!(std::abs(figure) < kLargestWithCents) || (figure != 0 && std::abs(figure) < 1))
    return doubleAsString(figure);
  const auto cents = static_cast<std::uint64_t>(std::llround(std::abs(figure) * 100));
  return (figure < 0 ? "-" : "") + groupDigits(cents / 100) +
         (cents % 100 == 0 ? "" : '.' + std::to_string(100 + cents % 100).substr(1));
}

// The aggregate of one field over all rows of a step.
std::string overallFigure(Runner& runner, StepId step, std::size_t field, AggregateFunction function) {
  const BoundStep& bound = runner.pipeline().steps[step];
  const std::string key = "figure " + bound.fingerprint + ' ' + std::to_string(field) +
                          std::string(kAggregateNames[static_cast<std::size_t>(function)]);
  if (const auto known = runner.results().find<std::string>(key)) return *known;

  const auto result = std::make_shared<Batch>();
  RowErrors none(RowErrors::Policy::Stop);
  const Type type = bound.schema()[field].type;
  FieldMask needed(bound.schema().size());
  needed[field] = true;
  runner.run({&step, 1}, Runner::Purpose::Look, [&] {
    return std::vector<Target>{{step,
                                makeAggregateSink({}, {{function, type, bound.blame}}, result),
                                {makeProject({{field, type}}, bound.blame, none)},
                                needed}};
  });
  const SharedValues values = result->columns[0].values();
  double figure = 0;
  if (values->size > 0)
    figure = values->type == Type::Int ? static_cast<double>(values->ints[0]) : values->doubles[0];
  const auto text = std::make_shared<std::string>(roundedFigure(figure));
  runner.results().add({key, text});
  return *text;
}

// Empty if the two cannot be compared.
std::string bothFigures(Runner& runner, StepId id, std::size_t aggregate, const JoinCrossing& crossing) {
  const BoundStep& step = runner.pipeline().steps[id];
  const auto& combine = std::get<CombineStep>(step.work);
  const auto* field = std::get_if<std::size_t>(&combine.inputs[combine.keys.size() + aggregate].from);
  if (field == nullptr || !crossing.isUnchanged || step.inputs.size() > 1) return {};
  const AggregateFunction function = combine.aggregates[aggregate].function;
  const StepId source = runner.pipeline().steps[crossing.join].inputs[crossing.input];
  try {
    return std::string(function == AggregateFunction::Sum ? " It totals " : " It averages ") +
           overallFigure(runner, step.inputs[0], *field, function) + " here, and " +
           overallFigure(runner, source, crossing.field, function) + " in " +
           quote(runner.pipeline().steps[source].blame.step) + ".";
  } catch (const Failure& failure) {  // A total may overflow although no group's does.
    if (failure.diagnostic.code == kCancelled) throw;
    return {};
  }
}

}  // namespace

Diagnostics repeatedSums(Runner& runner, const RepeatedInputs& repeated,
                         std::span<const std::optional<std::uint64_t>> rows) {
  constexpr std::uint64_t kMostRowsForFigures = 100'000'000;
  const auto isRepeated = [&](const JoinCrossing& crossing) {
    return repeated.contains({crossing.join, crossing.input});
  };
  Diagnostics warnings;
  for (const StepId id : runner.document().order) {
    const auto combine = [&] { return std::get_if<CombineStep>(&runner.pipeline().steps[id].work); };
    for (std::size_t a = 0; combine() != nullptr && a < combine()->aggregates.size(); ++a) {
      const auto inputRows = rows[runner.pipeline().steps[id].inputs[0]];
      if (!inputRows) break;
      const auto crossing = findRepetition(runner.pipeline(), id, a, isRepeated);
      if (!crossing) continue;
      const Step& join = runner.document().steps[crossing->join];
      const std::string name = runner.pipeline().steps[id].schema()[combine()->keys.size() + a].name;
      warnings.push_back(
          blamed({.code = "repeated-values",
                  .message = quote(name) + " counts values more than once, since " + quote(join.name) +
                             " repeats rows of " + quote(join.inputs[crossing->input].alias) + "." +
                             (*inputRows <= kMostRowsForFigures ? bothFigures(runner, id, a, *crossing) : ""),
                  .remedy = "To count each value once, combine it before the Join.",
                  .severity = Severity::Warning},
                 combine()->aggregates[a].blame));
    }
  }
  return warnings;
}

}  // namespace tenon
