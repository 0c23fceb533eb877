// How one text became another, so that a view can follow an edit without losing its cursor.
#pragma once

#include <QString>
#include <vector>

namespace tenon::ui {

struct TextChange {
  int position = 0;  ///< In the earlier text.
  int removedCount = 0;
  QString inserted;

  bool isEmpty() const { return removedCount == 0 && inserted.isEmpty(); }
};

/// All that lies between the start and the end that the two share. It never splits a character.
TextChange changeBetween(QStringView before, QStringView after);

/// One change for each run of lines that differ, first to last.
std::vector<TextChange> changesBetween(QStringView before, QStringView after);

}  // namespace tenon::ui
