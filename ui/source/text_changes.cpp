#include "ui/source/text_changes.hpp"

#include <QList>
#include <algorithm>
#include <span>

namespace tenon::ui {
namespace {

using LineSpan = std::span<const QStringView>;

/// Each keeps its ending.
std::vector<QStringView> linesOf(QStringView text) {
  std::vector<QStringView> lines;
  while (!text.isEmpty()) {
    const qsizetype ending = text.indexOf(u'\n');
    lines.push_back(text.first(ending < 0 ? text.size() : ending + 1));
    text = text.sliced(lines.back().size());
  }
  return lines;
}

/// The fewest lines to skip on each side for the two to agree again; all of them if that is too far off.
std::pair<std::size_t, std::size_t> linesToSkip(LineSpan before, LineSpan after) {
  constexpr std::size_t kFarthest = 200;
  for (std::size_t distance = 1; distance <= kFarthest; ++distance)
    for (std::size_t removed = 0; removed <= distance; ++removed) {
      const std::size_t added = distance - removed;
      if (removed < before.size() && added < after.size() && before[removed] == after[added] &&
          !before[removed].trimmed().isEmpty())
        return {removed, added};
    }
  return {before.size(), after.size()};
}

QStringView joinedLines(LineSpan lines) {
  return lines.empty() ? QStringView() : QStringView(lines.front().begin(), lines.back().end());
}

}  // namespace

TextChange changeBetween(QStringView before, QStringView after) {
  qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
  if (head > 0 && before[head - 1].isHighSurrogate()) --head;
  before = before.sliced(head);
  after = after.sliced(head);
  qsizetype tail = std::ranges::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).in1 -
                   before.rbegin();
  if (tail > 0 && before[before.size() - tail].isLowSurrogate()) --tail;
  return {static_cast<int>(head), static_cast<int>(before.size() - tail), after.chopped(tail).toString()};
}

std::vector<TextChange> changesBetween(QStringView before, QStringView after) {
  const auto oldLines = linesOf(before);
  const auto newLines = linesOf(after);
  LineSpan oldRest = oldLines;
  LineSpan newRest = newLines;
  std::vector<TextChange> changes;
  for (int position = 0; !oldRest.empty() || !newRest.empty();) {
    const bool same = !oldRest.empty() && !newRest.empty() && oldRest.front() == newRest.front();
    const auto [removed, added] =
        same ? std::pair<std::size_t, std::size_t>(1, 1) : linesToSkip(oldRest, newRest);
    const QStringView passed = joinedLines(oldRest.first(removed));
    if (!same) {
      changes.push_back(changeBetween(passed, joinedLines(newRest.first(added))));
      changes.back().position += position;
    }
    position += static_cast<int>(passed.size());
    oldRest = oldRest.subspan(removed);
    newRest = newRest.subspan(added);
  }
  return changes;
}

}  // namespace tenon::ui
