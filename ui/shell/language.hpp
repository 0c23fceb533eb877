#pragma once

#include <QLocale>

namespace tenon::ui {

/// Translates Tenon and Qt's own dialogs into the first of the locale's languages that Tenon has, or else
/// English. Call before any widget is made. The translators are children of the application.
void installLanguage(const QLocale& locale);

}  // namespace tenon::ui
