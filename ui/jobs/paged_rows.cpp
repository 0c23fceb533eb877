#include "ui/jobs/paged_rows.hpp"

#include <algorithm>

namespace tenon::ui {
namespace {

constexpr std::uint64_t kRowsAhead = 300;

std::uint64_t rowsBefore(std::uint64_t row, std::uint64_t distance) { return row - std::min(row, distance); }

}  // namespace

Result<RowPage> RowSource::read(RowRange range, const std::stop_token& stop) const {
  Request stoppable = request;
  stoppable.stop = stop;
  return engine->preview(stoppable, step, range.size(), range.begin, view).transform([&](Preview&& preview) {
    return RowPage{range.begin, std::make_shared<const Preview>(std::move(preview))};
  });
}

PagedRows::PagedRows(LiveResults& results) : results_(results) {
  results.track(job_);
  connect(&results, &LiveResults::previewChanged, this, &PagedRows::followPreview);
  connect(&results, &LiveResults::reportsChanged, this, &PagedRows::followPreview);
}

const RowPage* PagedRows::pageOf(RowRange range) const {
  const auto found =
      std::ranges::find_if(pages_, [&](const RowPage& page) { return page.range().contains(range); });
  return found != pages_.end() ? &*found : nullptr;
}

std::optional<RowSource> PagedRows::source() const {
  const auto id = results_.previewId();
  if (!id || pages_.empty() || isStale()) return std::nullopt;
  return RowSource{&results_.engine(), results_.request(), *id, view_};
}

void PagedRows::followPreview() {
  const StepPreview& preview = results_.preview();
  const bool isNew = preview.rows != (pages_.empty() ? nullptr : pages_.front().preview);
  const bool isOther = isNew && (!preview.rows || preview.name() != step_ || preview.view != view_);
  if (isNew || preview.stale) {
    asked_ = {};
    fault_.reset();
    job_.abandon();
  }
  if (isNew) {
    step_ = preview.name();
    view_ = preview.view;
    pages_.clear();
    if (preview.rows) pages_.push_back({0, preview.rows});
    // After an edit the old extent stands until the rows are counted, so that the reader keeps their place.
    extent_ = std::max<std::uint64_t>(isOther ? 0 : extent_, preview.rows ? preview.rows->rows.rowCount : 0);
  }
  extent_ = results_.viewRowCount().value_or(extent_);
  if (isOther) Q_EMIT replaced();
  Q_EMIT changed();
}

void PagedRows::want(RowRange range) {
  const std::uint64_t end = results_.viewRowCount().value_or(range.end + kRowsAhead);
  const RowRange needed{rowsBefore(range.begin, kRowsAhead), std::min(range.end + kRowsAhead, end)};
  if (needed.begin >= needed.end || pageOf(needed) != nullptr || asked_.contains(needed)) return;
  auto from = source();
  if (!from) return;
  const std::uint64_t first = rowsBefore(range.begin, kPageRows / 2);
  asked_ = {first, first + kPageRows};
  job_.start([this, from = *std::move(from), range = asked_](const Job& job) {
    job.deliver([this, page = from.read(range, job.stop())] { land(page); });
  });
}

void PagedRows::land(const Result<RowPage>& page) {
  fault_ = page ? std::nullopt : std::optional(page.error());
  if (page && page->range().size() > 0) {
    if (pages_.size() == kMostPages) pages_.erase(pages_.begin() + 1);
    pages_.push_back(*page);
    extent_ = std::max(extent_, page->range().end);
  }
  Q_EMIT changed();
}

}  // namespace tenon::ui
