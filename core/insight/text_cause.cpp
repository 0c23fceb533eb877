#include "core/insight/text_cause.hpp"

#include "core/ops/collect.hpp"

namespace tenon {
namespace {

struct NumberTally {
  std::uint64_t numbers = 0;
  std::uint64_t others = 0;
  std::optional<ColumnProfile::TextCause> first;

  void add(const Batch& batch, const Column& column) {
    if (column.type() != Type::Text || column.spelled() == nullptr ||
        column.spelled()->cells->syntax != Syntax::Csv)
      return;
    const SharedValues values = column.values();
    for (std::size_t row = 0; row < values->size; ++row) {
      const CellKind kind = classifyCell(values->texts[row]);
      if (kind == kEmptyCell || kind == kNullWordCell) continue;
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
  std::vector<NumberTally> tallies(profiles.size());
  const auto sink = std::make_shared<VisitSink>([&](const Batch& batch) {
    for (std::size_t c = 0; c < tallies.size(); ++c) tallies[c].add(batch, batch.columns[c]);
  });
  runner.run({&step, 1}, Runner::Purpose::Look, [&] { return std::vector<Target>{{step, sink}}; });
  for (std::size_t c = 0; c < tallies.size(); ++c)
    if (tallies[c].numbers >= tallies[c].others) profiles[c].textCause = tallies[c].first;
}

}  // namespace tenon
