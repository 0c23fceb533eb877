#include "ui/jobs/figure_text.hpp"

#include <QCoreApplication>
#include <QLocale>
#include <algorithm>

namespace tenon::ui {

QString secondsText(double seconds) {
  return QCoreApplication::translate("Text", "%1 s")
      .arg(QLocale().toString(std::max(seconds, 0.01), 'f', seconds < 10 ? 2 : 1));
}

}  // namespace tenon::ui
