#include "core/insight/text_cause.hpp"

#include "core/io/csv/csv_numbers.hpp"
#include "core/ops/collect.hpp"

namespace tenon {
namespace {

NumberStyle styleOf(std::span<const Finding> findings) {
  NumberStyle style;
  for (const Finding& finding : findings) {
    const auto* mark = std::get_if<std::string>(&finding.value);
    if (mark != nullptr && finding.option == "decimal") style.decimal = mark->front();
    if (mark != nullptr && finding.option == "thousands") style.thousands = *mark;
  }
  return style;
}

struct NumberTally {
  NumberStyle style;
  std::uint64_t numbers = 0;
  std::uint64_t others = 0;
  std::optional<ColumnProfile::TextCause> first = {};

  void add(const Batch& batch, const Column& column) {
    if (column.type() != Type::Text || column.spelled() == nullptr ||
        column.spelled()->cells->syntax != Syntax::Csv)
      return;
    const SharedValues values = column.values();
    for (std::size_t row = 0; row < values->size; ++row) {
      const CellKind kind =
          inPlainStyle(values->texts[row], style).transform(classifyCell).value_or(kTextCell);
      if (kind == kEmptyCell || kind == kNullWordCell) continue;
      if (kind == kDoubleCell) style.takesBareExponents = true;
      if (isNumber(typeOfKinds(kind)))
        ++numbers;
      else if (others++ == 0)
        first = {batch.locate(row).value(), std::string(values->texts[row])};
    }
  }
};

}  // namespace

void findTextCauses(Runner& runner, StepId step, std::span<ColumnProfile> profiles) {
  if (!std::holds_alternative<ReadStep>(runner.pipeline().steps[step].work)) return;
  const NumberStyle style = styleOf(runner.pipeline().steps[step].report.findings);
  std::vector<NumberTally> tallies(profiles.size(), {style});
  const auto sink = std::make_shared<VisitSink>([&](const Batch& batch) {
    for (std::size_t c = 0; c < tallies.size(); ++c) tallies[c].add(batch, batch.columns[c]);
  });
  runner.run({&step, 1}, Runner::Purpose::Look, [&] { return std::vector<Target>{{step, sink}}; });
  for (std::size_t c = 0; c < tallies.size(); ++c)
    if (tallies[c].numbers >= tallies[c].others) profiles[c].textCause = tallies[c].first;
}

}  // namespace tenon
