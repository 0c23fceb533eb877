// All rows of the current step's view, of which only the first and a few pages near the reader are in memory.
#pragma once

#include <deque>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// Row numbers from 0, half-open.
struct RowRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - begin; }
  bool contains(RowRange other) const { return begin <= other.begin && other.end <= end; }
};

struct RowPage {
  std::uint64_t first = 0;
  std::shared_ptr<const Preview> preview;

  RowRange range() const { return {first, first + preview->rows.rowCount}; }
};

/// The rows of one step as one view shows them. Any thread may read from it.
struct RowSource {
  Engine* engine = nullptr;
  Request request;
  StepId step = 0;
  RowView view;

  Result<RowPage> read(RowRange range, const std::stop_token& stop) const;
};

class PagedRows : public QObject {
  Q_OBJECT

 public:
  static constexpr std::uint64_t kPageRows = 4000;
  static constexpr std::size_t kMostPages = 5;

  explicit PagedRows(LiveResults& results);

  Schema schema() const { return pages_.empty() ? Schema() : pages_.front().preview->schema; }
  const RowView& view() const { return view_; }
  /// The rows are from before the last change.
  bool isStale() const { return results_.preview().stale; }
  /// How many rows there are; until that is known, how many have been seen.
  std::uint64_t extent() const { return extent_; }
  /// Null unless one page in memory holds them all. It lasts until the next `changed`.
  const RowPage* pageOf(RowRange range) const;
  /// Why the last page did not come.
  const std::optional<Diagnostic>& fault() const { return fault_; }
  /// Nothing while the rows are stale.
  std::optional<RowSource> source() const;

  /// Fetches these rows and their neighbours in the background, unless they are here or on their way.
  void want(RowRange range);

 Q_SIGNALS:
  /// The rows are of another step or view, so a place among the old ones means nothing. `changed` follows.
  void replaced();
  void changed();

 private:
  void followPreview();
  void land(const Result<RowPage>& page);

  LiveResults& results_;
  std::string step_;
  RowView view_;
  std::deque<RowPage> pages_;  ///< The preview, then the others from oldest to newest.
  std::uint64_t extent_ = 0;
  RowRange asked_;
  std::optional<Diagnostic> fault_;
  JobSlot job_;
};

}  // namespace tenon::ui
