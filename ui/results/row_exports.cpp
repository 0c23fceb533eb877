#include "ui/results/row_exports.hpp"

#include <QClipboard>
#include <QGuiApplication>

#include "ui/document/text.hpp"

namespace tenon::ui {

RowExports::RowExports(LiveResults& results, const PagedRows& rows) : rows_(rows) {
  results.track(copyJob_);
  connect(&saveJob_, &JobSlot::busyChanged, this, &RowExports::savingChanged);
}

void RowExports::copy(const CellRange& cells, bool withNames) {
  if (cells.rows.size() > kMostCopiedRows) {
    Q_EMIT reported(tr("Nothing was copied: the limit is %1. Select fewer, or use “Save rows as”.")
                        .arg(rowsText(kMostCopiedRows)));
    return;
  }
  const RowPage* held = rows_.pageOf(cells.rows);
  const auto source = rows_.source();
  if (held == nullptr && !source) {
    Q_EMIT reported(tr("Nothing was copied: these rows are out of date."));
    return;
  }
  if (held == nullptr) Q_EMIT reported(tr("Copying %1…").arg(rowsText(cells.rows.size())));
  copyJob_.start([this, cells, withNames, source = source.value_or(RowSource()),
                  known = held != nullptr ? *held : RowPage()](const Job& job) {
    const Result<RowPage> page = known.preview ? known : source.read(cells.rows, job.stop());
    if (!page) return job.deliver([this, words = wordsOf(page.error())] { Q_EMIT reported(words); });
    const std::uint64_t copied = std::min(cells.rows.end, page->range().end) - cells.rows.begin;
    job.deliver([this, copied, text = toQt(tsvOf(*page, cells, withNames))] {
      QGuiApplication::clipboard()->setText(text);
      Q_EMIT reported(tr("Copied %1.").arg(rowsText(copied)));
    });
  });
}

void RowExports::save(const RowSource& source, const std::filesystem::path& path) {
  const QString name = pathToQt(path.filename());
  saveJob_.start([this, source, path, name](const Job& job) {
    Request request = source.request;
    request.stop = job.stop();
    request.onProgress = job.progressTo([this, name](int percent) {
      Q_EMIT reported(tr("Saving %1: %2%").arg(name, QString::number(percent)));
    });
    job.deliver([this, name, saved = source.engine->saveRows(request, source.step, source.view, path)] {
      Q_EMIT reported(saved ? tr("Saved %1 to %2.").arg(rowsText(*saved), name)
                      : saved.error().code == kCancelled
                          ? tr("Stopped. Nothing was written to %1.").arg(name)
                          : tr("Nothing was written to %1. %2").arg(name, wordsOf(saved.error())));
    });
  });
  Q_EMIT reported(tr("Saving %1…").arg(name));
}

}  // namespace tenon::ui
