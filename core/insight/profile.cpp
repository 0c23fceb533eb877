#include "core/insight/profile.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/insight/text_cause.hpp"
#include "core/ops/accumulators.hpp"
#include "core/ops/collect.hpp"
#include "core/ops/group_numbers.hpp"
#include "core/table/spelling.hpp"
#include "core/transforms/extremes.hpp"

namespace tenon {
namespace {

constexpr std::size_t kTopValues = 5;
constexpr std::size_t kHistogramBars = 16;

double numberAt(const Values& values, std::size_t row) {
  return values.type == Type::Int ? static_cast<double>(values.ints[row]) : values.doubles[row];
}

Aggregate extremeOf(const Field& field, AggregateFunction function) {
  return {.function = function,
          .input = isJson(field.type) ? Type::Text : field.type,
          .textOrder = orderOfTexts(field)};
}

// Gathers one column's figures from batches that come in order.
class Profiler {
 public:
  explicit Profiler(const Field& field)
      : profile_{field},
        extremes_{extremeOf(field, AggregateFunction::Min), extremeOf(field, AggregateFunction::Max)},
        folds_(makeAccumulators(extremes_)) {
    for (const auto& fold : folds_) fold->growTo(1);
  }

  void add(const SharedValues& values) {
    profile_.rowCount += values->size;
    profile_.nullCount += values->states.size() -
                          static_cast<std::size_t>(std::ranges::count(values->states, CellState::Present));
    const Buffer<RowId> oneGroup(values->size, 0);
    for (const auto& fold : folds_) fold->add(oneGroup, *values, 0);
    if (frequent_.size() <= kMostDistinct + 1) countValues(values);
  }

  void endFirstPass() {
    const Values least = folds_[0]->finish();
    const Values greatest = folds_[1]->finish();
    profile_.least = spellValue(least, 0);
    profile_.greatest = spellValue(greatest, 0);
    if (isNumber(least.type) && !least.isNull(0)) {
      low_ = numberAt(least, 0);
      // A few integers get a bar each.
      span_ = numberAt(greatest, 0) - low_ + (least.type == Type::Int ? 1 : 0);
      const double bars = least.type == Type::Int ? std::min<double>(span_, kHistogramBars) : kHistogramBars;
      if (std::isfinite(span_)) profile_.histogram.resize(span_ > 0 ? static_cast<std::size_t>(bars) : 1);
    }
    std::erase_if(frequent_, [](const ColumnProfile::Frequent& value) { return value.count == 0; });
    if (frequent_.size() > kMostDistinct) return;
    profile_.distinctCount = frequent_.size();
    std::ranges::stable_sort(frequent_, std::greater(), &ColumnProfile::Frequent::count);
    profile_.top.assign_range(std::span(frequent_).first(std::min(frequent_.size(), kTopValues)));
  }

  bool wantsSecondPass() const { return !profile_.histogram.empty(); }

  void addToHistogram(const Values& values) {
    const std::size_t bars = profile_.histogram.size();
    const double scale = span_ > 0 ? static_cast<double>(bars) / span_ : 0;
    for (std::size_t row = 0; row < values.size; ++row)
      if (const double place = (numberAt(values, row) - low_) * scale; !values.isNull(row) && place >= 0)
        ++profile_.histogram[static_cast<std::size_t>(std::min(place, static_cast<double>(bars - 1)))];
  }

  const ColumnProfile& profile() const { return profile_; }

 private:
  void countValues(const SharedValues& values) {
    Selection firstRows;
    const Buffer<RowId> groups = numbers_.numberRows({&values, 1}, values->size, firstRows);
    for (const RowId row : firstRows.rows) frequent_.push_back({spellValue(*values, row)});
    for (std::size_t row = 0; row < groups.size(); ++row)
      frequent_[groups[row]].count += values->isNull(row) ? 0 : 1;
  }

  ColumnProfile profile_;
  std::array<Aggregate, 2> extremes_;
  Accumulators folds_;
  GroupNumbers numbers_;
  std::vector<ColumnProfile::Frequent> frequent_;
  double low_ = 0;
  double span_ = 0;
};

}  // namespace

std::vector<ColumnProfile> profileColumns(Runner& runner, StepId step) {
  runner.verify({&step, 1});
  std::vector<std::unique_ptr<Profiler>> profilers;
  const auto streamInto = [&](const std::function<void(Profiler&, const Column&)>& add) {
    const auto sink = std::make_shared<VisitSink>([&](const Batch& batch) {
      for (std::size_t c = 0; c < profilers.size(); ++c) add(*profilers[c], batch.columns[c]);
    });
    runner.run({&step, 1}, Runner::Purpose::Look, [&] { return std::vector<Target>{{step, sink}}; });
  };
  for (const Field& field : runner.pipeline().steps[step].report.schema.value_or(Schema()))
    profilers.push_back(std::make_unique<Profiler>(field));

  streamInto([](Profiler& profiler, const Column& column) { profiler.add(column.values()); });
  for (const auto& profiler : profilers) profiler->endFirstPass();
  if (std::ranges::any_of(profilers, &Profiler::wantsSecondPass)) {
    streamInto([](Profiler& profiler, const Column& column) {
      if (profiler.wantsSecondPass()) profiler.addToHistogram(*column.values());
    });
  }
  std::vector<ColumnProfile> profiles;
  profiles.reserve(profilers.size());
  for (const auto& profiler : profilers) profiles.push_back(profiler->profile());
  findTextCauses(runner, step, profiles);
  return profiles;
}

}  // namespace tenon
