#include "ui/document/text.hpp"

#include <QCoreApplication>
#include <QLocale>

namespace tenon::ui {

QString toQt(std::string_view utf8) { return QString::fromUtf8(utf8); }

QString pathToQt(const std::filesystem::path& path) { return QString::fromStdU16String(path.u16string()); }

std::filesystem::path toPath(const QString& path) { return path.toStdU16String(); }

QString wordsOf(const Diagnostic& diagnostic) {
  std::string words = diagnostic.message;
  if (!diagnostic.remedy.empty()) words += " " + diagnostic.remedy;
  if (auto place = diagnostic.data) {
    place->file = std::filesystem::path(place->file).filename().string();
    words += " (" + describe(*place) + ")";
  }
  return toQt(words);
}

QString plainTip(const QString& text) {
  return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) { return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' '); }

QString groupedNumber(std::uint64_t number) {
  QLocale locale;
  locale.setNumberOptions(QLocale::DefaultNumberOptions);  // The C locale leaves out group separators.
  return locale.toString(qulonglong{number});
}

QString rowsText(std::uint64_t rowCount) {
  if (rowCount == 1) return QCoreApplication::translate("Text", "1 row");
  return QCoreApplication::translate("Text", "%1 rows").arg(groupedNumber(rowCount));
}

QString inputLetter(std::size_t slot) {
  constexpr std::size_t kLetters = 26;
  return slot < kLetters ? QString(QChar(static_cast<char16_t>(u'A' + slot))) : QString::number(slot + 1);
}

}  // namespace tenon::ui
