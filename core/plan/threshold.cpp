#include "core/plan/threshold.hpp"

#include <map>

#include "core/base/wording.hpp"
#include "core/ops/collect.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

class ThresholdSink final : public VisitSink {
 public:
  explicit ThresholdSink(ErrorHandling handling)
      : VisitSink([this](const Batch& batch) { count(batch); }), handling_(std::move(handling)) {}

  void finish(const Workers& /*workers*/) override {
    for (const auto& [window, tally] : tallies_) {
      if (static_cast<double>(tally.failed) <= static_cast<double>(tally.rows) * handling_.threshold)
        continue;
      throw Failure(
          blamed({.code = "too-many-errors",
                  .message = groupDigits(tally.failed) + " of " + countOf(tally.rows, "row") +
                             (tallies_.size() > 1 ? " in one window" : "") +
                             " failed, which is more than the threshold of " +
                             doubleAsString(handling_.threshold) + ". The first: " + tally.firstError,
                  .remedy = "Preview the step's error output to see why, or raise the threshold."},
                 handling_.blame));
    }
  }

 private:
  struct Tally {
    std::uint64_t rows = 0;
    std::uint64_t failed = 0;
    std::string firstError;
  };

  void count(const Batch& batch) {
    const SharedValues errors = batch.columns[0].values();
    const SharedValues windows = batch.columns[1].values();
    for (std::size_t row = 0; row < batch.rowCount; ++row) {
      Tally& tally = tallies_[windows->ints[row]];
      ++tally.rows;
      if (!errors->isNull(row) && tally.failed++ == 0) tally.firstError = errors->texts[row];
    }
  }

  ErrorHandling handling_;
  std::map<std::int64_t, Tally> tallies_;
};

}  // namespace

std::shared_ptr<Sink> makeThresholdSink(ErrorHandling handling) {
  return std::make_shared<ThresholdSink>(std::move(handling));
}

}  // namespace tenon
