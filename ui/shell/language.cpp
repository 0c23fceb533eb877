#include "ui/shell/language.hpp"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace tenon::ui {

void installLanguage(const QLocale& locale) {
  auto* own = new QTranslator(QCoreApplication::instance());
  // English has a file too, for its plurals.
  if (own->load(locale, "tenon", "_", ":/translations") || own->load(":/translations/tenon_en"))
    QCoreApplication::installTranslator(own);
  auto* qt = new QTranslator(QCoreApplication::instance());
  if (qt->load("qtbase_" + own->language(), QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
    QCoreApplication::installTranslator(qt);
}

}  // namespace tenon::ui
