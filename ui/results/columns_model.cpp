#include "ui/results/columns_model.hpp"

#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr qsizetype kLongestSample = 40;

/// Short, on one line, and in quotes where an edge could not be seen without them.
QString sampleText(const std::string& value) {
  QString text = toQt(value).replace('\n', u'¶');
  if (text.size() > kLongestSample) text = text.left(kLongestSample) + u'…';
  return text.isEmpty() || text != text.trimmed() ? '"' + text + '"' : text;
}

Qt::Alignment figureAlignment(int figure) {
  const bool isCount = figure == ColumnsModel::kNulls || figure == ColumnsModel::kDistinct;
  return Qt::AlignVCenter | (isCount ? Qt::AlignRight : Qt::AlignLeft);
}

}  // namespace

void ColumnsModel::show(std::vector<ColumnProfile> profiles) {
  beginResetModel();
  profiles_ = std::move(profiles);
  endResetModel();
}

int ColumnsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(profiles_.size());
}

int ColumnsModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : kFigureCount; }

QString ColumnsModel::nullsOf(const ColumnProfile& profile) {
  QString count = groupedNumber(profile.nullCount);
  if (profile.nullCount == 0) return count;
  const std::uint64_t percent = profile.nullCount * 100 / profile.rowCount;
  return percent == 0 ? tr("%1 (<1%)").arg(count) : tr("%1 (%2%)").arg(count, groupedNumber(percent));
}

QString ColumnsModel::topOf(const ColumnProfile& profile) {
  if (profile.top.size() > 1 && profile.top.front().count == 1) return tr("Each value occurs once");
  QStringList values;
  for (const auto& [value, count] : profile.top)
    values.append(tr("%1 ×%2").arg(sampleText(value), groupedNumber(count)));
  return values.join(",   ");
}

QString ColumnsModel::textOf(const ColumnProfile& profile, int figure) {
  switch (figure) {
    case kName: return toQt(profile.field.name);
    case kType:
      if (const auto& cause = profile.textCause)
        return tr("text, as line %1 has “%2”")
            .arg(groupedNumber(cause->place.line), sampleText(cause->value));
      return typeText(profile.field);
    case kNulls: return nullsOf(profile);
    case kDistinct:
      return profile.distinctCount ? groupedNumber(*profile.distinctCount)
                                   : tr("over %1").arg(groupedNumber(kMostDistinct));
    case kRange:
      if (profile.nullCount == profile.rowCount) return {};
      return tr("%1  to  %2").arg(sampleText(profile.least), sampleText(profile.greatest));
    case kHistogram: {
      QStringList counts;
      for (const std::uint64_t count : profile.histogram) counts.append(groupedNumber(count));
      return counts.isEmpty() ? QString() : tr("Rows in equal parts of the range: %1").arg(counts.join("; "));
    }
    default: return topOf(profile);
  }
}

QVariant ColumnsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const ColumnProfile& about = profile(index.row());
  const auto* cause = index.column() == kType && about.textCause ? &*about.textCause : nullptr;
  switch (role) {
    case Qt::DisplayRole: return textOf(about, index.column());
    case Qt::TextAlignmentRole: return figureAlignment(index.column()).toInt();
    case Qt::ToolTipRole:
      if (cause == nullptr) return plainTip(textOf(about, index.column()));
      return plainTip(tr("Most of this column is numbers. The first cell that is not is “%1”, at %2.")
                          .arg(sampleText(cause->value), toQt(describe(cause->place))));
    default: return {};
  }
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::TextAlignmentRole) return figureAlignment(section).toInt();
  if (role != Qt::DisplayRole) return {};
  return QStringList{tr("Column"), tr("Type"),      tr("Nulls"),      tr("Distinct"),
                     tr("Range"),  tr("Histogram"), tr("Most common")}
      .value(section);
}

}  // namespace tenon::ui
